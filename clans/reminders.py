"""What a clan's rules do, looked up as a page is drawn, so that an edit reaches every clan."""

import re
from collections.abc import Sequence
from functools import lru_cache
from uuid import UUID

from campaigns.bands.cards import KitLine, Trait, injury_row
from campaigns.roster import Reminder
from campaigns.words import listed
from clans.models import ClanPower
from clans.rules.content import RATING_MARK, STATS, AbilityRule, GodPower, Item, rated
from clans.rules.fighter import Injury
from clans.rules.gear import Gear
from tables.engine.rulebook import Rulebook
from tables.packs import shipped_pack

_BRACKETS = re.compile(r" ?\(([^()]*)\)")
_ICONS = {"weapon": "sword", "armour": "shirt", "shield": "shield", "other": "backpack"}


class Glossary:
    """A campaign's reminders."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self._abilities = {each.name: each for each in rules.every(AbilityRule)}

    def explain(self, written: str) -> Reminder | None:
        """An ability as a card writes it, such as "Brace", "Fire (2)" or "Aid (DR) (1)"."""
        name = _BRACKETS.sub("", written).strip()
        # A renamed ability keeps its slug, and warriors keep the name that they were hired with.
        slug = name.lower().replace(" ", "-")
        rule = self._abilities.get(name) or self.rules.find(AbilityRule, slug)
        if rule is None or not rule.note:
            return None
        text = rule.note
        if brackets := _BRACKETS.findall(written):
            text = RATING_MARK.sub(lambda _: brackets[-1], text)
        return Reminder(written, text, rule.source)

    def named_in(self, text: str, *, besides: str = "") -> list[Reminder]:
        """The abilities that a text mentions."""
        if not self._abilities:
            return []
        found = []
        for mention in _mentions(tuple(self._abilities)).finditer(text):
            if mention["name"] != besides:
                found.append(self.explain(mention["name"] + mention["brackets"]))
        return _each_once(found)

    def ability(self, name: str, rating: int | None, note: str = "") -> Trait:
        written = rated(name, rating)
        found = self.explain(written)
        if found is None:
            return Trait(written, reminder=note)
        related = self.named_in(found.text, besides=_BRACKETS.sub("", name))
        return Trait(written, source=found.source, reminder=found.text, related=related)

    def item(self, item_id: UUID, name: str, gear: Gear) -> KitLine:
        """Its numbers stay as they were when it was acquired; only the words are today's."""
        current = self.rules.find(Item, gear.slug) or gear
        abilities = [*gear.all_traits, *(rated(each.name, each.rating) for each in gear.abilities)]
        related = [*map(self.explain, abilities), *self.named_in(current.note)]
        return KitLine(
            item_id,
            name,
            gear.summary(),
            reminder=current.note,
            source=current.profile_source or current.source,
            related=_each_once(related),
            icon=_icon(gear),
        )

    def power(self, power: ClanPower) -> Trait:
        detail = "imprinted" if power.imprinted_on_id else f"{power.cost} Godspark"
        return self._power(power.slug, power.name, detail, power.note)

    def power_on_offer(self, rule: GodPower) -> Trait:
        return self._power(rule.slug, rule.name, f"{rule.cost} Godspark", "")

    def _power(self, slug: str, name: str, detail: str, own_note: str) -> Trait:
        rule = self.rules.find(GodPower, slug)
        original = shipped_pack(self.rules.game).find(GodPower, slug)
        if rule and original and not rule.effect:
            # A campaign's own copy of a power may be older than the words for what it does.
            rule = rule.model_copy(update={"effect": original.effect, "boosts": original.boosts})
        rule = rule or original
        text = rule.reminder() if rule else ""
        return Trait(
            name,
            detail,
            "talent",
            source=rule.source if rule else None,
            reminder=f"{text} {own_note}".strip(),
            related=self.named_in(rule.effect) if rule else (),
        )

    def injury(self, stages: Sequence[Injury]) -> Trait:
        """All the times that a warrior has had one injury."""
        first = stages[0]
        name = first.name if len(stages) == 1 else f"{first.name} ×{len(stages)}"
        brief, in_full = [], []
        for stat, title in STATS.items():
            if change := sum(stage.change_to(stat) for stage in stages):
                sign, verb = ("−", "lowers") if change < 0 else ("+", "raises")
                brief.append(f"{sign}{abs(change)} {stat.upper()}")
                in_full.append(f"{verb} {stat.upper()} ({title}) by {abs(change)}")
        text = f"A permanent injury that {listed(in_full) or 'changes no stat'}."
        if row := injury_row(self.rules, first.name):
            text = f"{text} {row.note}".strip()
        return Trait(name, ", ".join(brief), "injury", first.source, text)


@lru_cache(maxsize=32)
def _mentions(names: tuple[str, ...]) -> re.Pattern[str]:
    # Longest first, so that "Affects Phasing" is not read as "Phasing".
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"\b(?P<name>{choices})(?:ing)?\b(?P<brackets>(?: \(\w+\))*)")


def _each_once(found: Sequence[Reminder | None]) -> list[Reminder]:
    return [each for each in dict.fromkeys(found) if each]


def _icon(gear: Gear) -> str:
    if gear.is_legendary:
        return "crown"
    if gear.category == "weapon" and gear.range[:1].isdigit():
        return "bow-arrow"
    return "gem" if gear.rune else _ICONS[gear.category]
