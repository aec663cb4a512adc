"""The forms for a game's words, resources, limits and experience."""

import re
from typing import Any

from django import forms

from campaigns.game_system import Accent
from skirmish.rules.content import MOST_RESOURCES, Resource
from skirmish.rules.outline import LONGEST_WORD, MOST_DEEDS, MOST_RANKS, Deed, Ladder, Rating
from skirmish.rules.slugs import free_slug
from skirmish.set_up.forms.base import GameForm, Words, number, rank_choices, tick, ticks
from tables.pieces import key_of

MOST_MONEY = 100_000
_SPARE_DEEDS = 2


def plural_of(noun: str) -> str:
    if noun.endswith("man") and not noun.endswith(("human", "shaman")):
        return f"{noun[:-3]}men"
    if re.search(r"[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh", "hero")) else f"{noun}s"


_NOUNS = {
    "band": ("What a player brings", "gang, crew or warband"),
    "figure": ("One of its members", "fighter, model or hero"),
    "stash": ("Where spare gear is kept", "stash, hold or armoury"),
    "money": ("The money", "Credits or Crowns"),
}
_PLURALS = {"band": "Several that players bring", "figure": "Several members"}


def _mid_sentence(noun: str) -> str:
    """A phone gives every word a capital. One with more than that is left as it is."""
    return noun.lower() if noun[1:] == noun[1:].lower() else noun


class WordsForm(GameForm):
    def own_fields(self) -> dict[str, forms.Field]:
        words = self.game.words
        fields = {
            "name": Words("The game's name", words.name if self.game.is_named else ""),
            "accent": forms.ChoiceField(
                label="Its colour",
                choices=[(each.value, each.capitalize()) for each in Accent],
                initial=words.accent,
                widget=forms.RadioSelect,
            ),
        }
        for name, (label, examples) in _NOUNS.items():
            word = getattr(words, name)
            # At first the usual word is only a placeholder, which nobody has to delete.
            fields[name] = Words(label, word if self.game.is_named else "", LONGEST_WORD - 2)
            fields[name].required, fields[name].help_text = False, f"Such as {examples}."
            fields[name].widget.attrs["placeholder"] = word
        for name, label in _PLURALS.items():
            plural = getattr(words, f"{name}s")
            unusual = "" if plural == plural_of(getattr(words, name)) else plural
            fields[f"{name}s"] = Words(label, unusual, LONGEST_WORD, required=False)
        return fields

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        for name in _NOUNS:
            data[name] = data[name] or getattr(self.game.words, name)
        for name in ("band", "bands", "figure", "figures", "stash"):
            data[name] = _mid_sentence(data[name])
        data["bands"] = data["bands"] or plural_of(data["band"])
        data["figures"] = data["figures"] or plural_of(data["figure"])
        data["money"] = data["money"][0].upper() + data["money"][1:]
        return {"pieces": [self.game.words.model_copy(update=data)]}


class ResourcesForm(GameForm):
    def own_fields(self) -> dict[str, forms.Field]:
        fields = {
            "money": Words("The money", self.game.words.money, LONGEST_WORD),
            "purse": number(
                "To start with", self.game.limits.starting_money or None, 0, MOST_MONEY
            ),
        }
        for place in range(MOST_RESOURCES):
            old = self._old(place)
            name, start = (old.name, old.start) if old else ("", None)
            fields[f"name-{place}"] = Words(f"Counter {place + 1}", name, 24, required=False)
            fields[f"start-{place}"] = number("To start with", start, most=MOST_MONEY)
        return fields

    def _old(self, place: int) -> Resource | None:
        return self.game.resources[place] if place < len(self.game.resources) else None

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        counters = zip(self.group("name-"), self.group("start-"), strict=True)
        return [(self["money"], self["purse"]), *counters]

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        game = self.game
        pieces: list[Any] = [game.words.model_copy(update={"money": data["money"]})]
        if (data["purse"] or 0) != game.limits.starting_money:
            pieces.append(game.limits.model_copy(update={"starting_money": data["purse"] or 0}))
        removed, used = [], {each.slug for each in game.resources}
        names = {data["money"].casefold(), "experience"}
        for place in range(MOST_RESOURCES):
            old, name = self._old(place), data[f"name-{place}"]
            if not name:
                removed += [key_of(old)] if old else []
                continue
            if name.casefold() in names:
                self.add_error(f"name-{place}", f"The game already counts {name}.")
            names.add(name.casefold())
            slug = old.slug if old else free_slug(name, used)
            used.add(slug)
            start = data[f"start-{place}"] or 0
            pieces.append(Resource(slug=slug, name=name, source="house", start=start))
        return {"pieces": pieces, "removed": removed}


class LimitsForm(GameForm):
    def own_fields(self) -> dict[str, forms.Field]:
        limits, words, rating = self.game.limits, self.game.words, self.game.limits.rating
        empty = "Empty for no limit."
        return {
            "starting_money": number(
                f"{words.money} to start with", limits.starting_money or None, most=MOST_MONEY
            ),
            "fewest": number(f"Fewest {words.figures}", limits.fewest),
            "most": number(f"Most {words.figures}", limits.most, least=1, help_text=empty),
            "items_carried": number(
                "Items that each may carry", limits.items_carried, help_text=empty
            ),
            "resale": number("Resale, as % of the price", limits.resale, most=100),
            "dead_lose_gear": tick(
                "The dead lose their gear",
                limits.dead_lose_gear,
                help_text=f"Otherwise it goes to the {words.stash}.",
            ),
            "rating-price": tick("Their price", rating.price),
            "rating-gear": tick("The price of what they carry", rating.gear),
            "rating-each_figure": number("A flat amount", rating.each_figure),
            "rating-each_experience": number("For each experience", rating.each_experience),
            "rating-each_advance": number("For each advance", rating.each_advance),
        }

    def limits(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("rating-")]

    def rating(self) -> list[forms.BoundField]:
        return self.group("rating-")

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        rating = {name: data.pop(f"rating-{name}") or 0 for name in Rating.model_fields}
        for name in ("starting_money", "fewest", "resale"):
            data[name] = data[name] or 0
        if data["most"] is not None and data["fewest"] > data["most"]:
            self.add_error("most", "The most cannot be less than the fewest.")
        changes = {**data, "rating": Rating.model_validate(rating)}
        return {"pieces": [self.game.limits.model_copy(update=changes)]}


class TotalsField(forms.CharField):
    def __init__(self, label: str, totals: tuple[int, ...], help_text: str) -> None:
        initial = ", ".join(map(str, totals))
        super().__init__(
            label=label, initial=initial, help_text=help_text, required=False, max_length=400
        )

    def clean(self, value: Any) -> tuple[int, ...]:
        text = super().clean(value).lower()
        if every := re.fullmatch(r"every ([1-9][0-9]{0,2})", text):
            return tuple(range(int(every[1]), 10_000, int(every[1])))[:60]
        parts = [part for part in re.split(r"[\s,;]+|and", text.rstrip(".")) if part]
        if len(parts) > 60 or not all(re.fullmatch(r"[1-9][0-9]{0,3}", each) for each in parts):
            raise forms.ValidationError("Give up to 60 totals, such as 2, 5, 9. Or: every 10.")
        return tuple(sorted(set(map(int, parts))))


class ExperienceForm(GameForm):
    def own_fields(self) -> dict[str, forms.Field]:
        rules, game = self.game.experience, self.game
        fields = {
            "award-taking_part": number("Taking part", rules.taking_part or None),
            "award-surviving": number("Surviving: not removed from play", rules.surviving or None),
            "award-winning": number("Being on the winning side", rules.winning or None),
            "earns_none": ticks(
                "These classes earn none", rank_choices(self._ranks), rules.earns_none
            ),
            "way": forms.ChoiceField(
                label="An advance",
                choices=[("totals", "Is due at set totals"), ("price", "Is bought")],
                initial="totals" if rules.price is None else "price",
                widget=forms.RadioSelect,
            ),
            "totals": TotalsField("The totals", rules.totals, "Such as 2, 5, 9. Or: every 10."),
            "price": number("Its price", rules.price, most=MOST_MONEY),
            "paid_in": forms.ChoiceField(
                label="Paid in",
                choices=[("experience", "Experience"), ("money", game.words.money)]
                + [(each.slug, each.name) for each in game.resources],
                initial=rules.paid_in,
            ),
        }
        for place in range(min(len(rules.deeds) + _SPARE_DEEDS, MOST_DEEDS)):
            old = rules.deeds[place] if place < len(rules.deeds) else None
            name, worth = (old.name, old.experience) if old else ("", None)
            fields[f"deed-{place}"] = Words(f"Deed {place + 1}", name, 40, required=False)
            fields[f"worth-{place}"] = number("Each time", 1 if worth is None else worth)
        ladders = {ladder.rank: ladder.totals for ladder in rules.ladders}
        for place, rank in enumerate(self._ranks):
            fields[f"ladder-{place}"] = TotalsField(rank.capitalize(), ladders.get(rank, ()), "")
        return fields

    @property
    def _ranks(self) -> list[str]:
        rules = self.game.experience
        named = [*self.game.ranks, *rules.earns_none, *(each.rank for each in rules.ladders)]
        return list(dict.fromkeys(named))[:MOST_RANKS]

    def awards(self) -> list[forms.BoundField]:
        return self.group("award-")

    def ladders(self) -> list[forms.BoundField]:
        return self.group("ladder-")

    def deeds(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return list(zip(self.group("deed-"), self.group("worth-"), strict=True))

    def _deeds_in(self, data: dict[str, Any]) -> tuple[Deed, ...]:
        old, deeds = self.game.experience.deeds, []
        used = {deed.slug for deed in old}
        for place in range(len(self.group("deed-"))):
            if name := data[f"deed-{place}"]:
                slug = old[place].slug if place < len(old) else free_slug(name, used)
                used.add(slug)
                worth = data[f"worth-{place}"]
                deeds.append(Deed(slug=slug, name=name, experience=1 if worth is None else worth))
        return tuple(deeds)

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        is_bought = data["way"] == "price"
        if is_bought and not data["price"]:
            self.add_error("price", "Say what an advance costs.")
            return data
        own = ((rank, data[f"ladder-{place}"]) for place, rank in enumerate(self._ranks))
        changes = {
            **{
                name: data[f"award-{name}"] or 0 for name in ("taking_part", "surviving", "winning")
            },
            "deeds": self._deeds_in(data),
            "earns_none": tuple(data["earns_none"]),
            "totals": data["totals"],
            "ladders": tuple(Ladder(rank=rank, totals=totals) for rank, totals in own if totals),
            "price": data["price"] if is_bought else None,
            "paid_in": data["paid_in"],
        }
        return {"pieces": [self.game.experience.model_copy(update=changes)]}
