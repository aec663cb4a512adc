"""A War Clan: its own kinds of row, and Ragnarok's answers to what the shared actions ask."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.fields.json import KT

from campaigns.bands.loaded_band import one_of
from campaigns.bands.roster_band import RosterBand
from campaigns.models import Campaign, Entry, Kind
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.models import Appearance, ClanItem, ClanPower, Tally, WarClan, Warrior
from clans.rules.content import Item, Profile
from clans.rules.fighter import Fighter, Injury, Raise, as_hired
from clans.rules.gear import Gear, forge, market_objection, overloads, overloads_of
from clans.rules.names import warrior_name
from clans.rules.prowess import prowess
from clans.rules.rulings import gear_of_the_fallen_is_lost
from tables.engine.effects import GainItem
from tables.engine.rulebook import Rulebook

# In the data of a Result's entry: the player said that the gear, as it is now, was in the game.
GEAR_AS_NOW = "gear_as_now"
_CATEGORY_ORDER = {"weapon": 0, "armour": 1, "shield": 2}
# Gear stays where it is from the first step of a post-game until the Raid ends.
_LOCKED_STEPS = ("", "result", "injuries", "raid")


class Clan(RosterBand[Warrior, ClanItem, Appearance]):
    system = "ragnarok"
    figure_model = Warrior
    item_model = ClanItem
    appearance_model = Appearance
    takes_the_field_with = Tally
    profile_kind = Profile
    item_kind = Item
    status_of_a_leaver = Warrior.Status.LEFT

    @cached_property
    def record(self) -> WarClan:
        [record] = self.load(WarClan, band=self.id)
        return record

    # Warriors

    @property
    def warriors(self) -> list[Warrior]:
        return self.figures

    def warrior(self, pk: UUID, *, gone_too: bool = False) -> Warrior:
        return self.figure(pk, gone_too=gone_too)

    def figure_order(self, figure: Warrior) -> tuple[bool]:
        return (not figure.is_jarl,)

    @property
    def jarl(self) -> Warrior | None:
        return next((warrior for warrior in self.warriors if warrior.is_jarl), None)

    @property
    def survivors(self) -> list[Warrior]:
        parts = self.appearances
        return [each for each in self.warriors if each.pk in parts and parts[each.pk].survived]

    @property
    def most_models(self) -> int:
        return self.rules.number("most-models" if self.has_played else "most-starting-models")

    @property
    def excesses(self) -> list[str]:
        return self.excess_of_warriors + self.excess_of_gear

    @property
    def excess_of_warriors(self) -> list[str]:
        size = len(self.warriors)
        if size <= self.most_models:
            return []
        return [f"The clan has {counted(size, 'warrior')}, and the limit is {self.most_models}."]

    @property
    def excess_of_gear(self) -> list[str]:
        found = []
        for warrior in self.warriors:
            categories = [item.gear_data["category"] for item in self.carried_by(warrior)]
            for too_much in overloads_of(self.rules, categories).values():
                found.append(f"{warrior} carries {too_much}.")
        return found

    def carried_by(self, warrior: Warrior) -> list[ClanItem]:
        # Released with this name for its argument.
        return super().carried_by(warrior)

    def fighter(self, warrior: Warrior) -> Fighter:
        return fighter_of(self.rules, warrior, self.carried_by(warrior))

    def own_rating(self, figure: Warrior, stat: str) -> int | None:
        return self.fighter(figure).rating(stat)

    def healing_objection(self, warrior: Warrior) -> str:
        """Why this warrior is out healing, or nothing if they are fit to improve."""
        part = self.appearances.get(warrior.pk)
        if part and part.fell and not part.revived:
            return f"{warrior} was removed from play in this game, and is out healing."
        return f"{warrior} is still recovering." if warrior.games_to_miss else ""

    def as_hired(self, profile: Profile) -> Profile:
        return as_hired(self.rules, profile)

    def size_objection(self, profile: Profile) -> str:
        count = len(self.warriors) + 1
        if count > self.most_models:
            return f"{self} would have {count} warriors, and the limit is {self.most_models}."
        return ""

    def vacancy_objection(self, profile: Profile) -> str:
        return self._has_a_jarl() if profile.leader else ""

    def _has_a_jarl(self) -> str:
        if jarl := self.jarl:
            return f"A clan has only one {jarl.profile.name}, and {self} already has {jarl}."
        return ""

    def make_room(self, act: Act, profile: Profile) -> None:
        if profile.leader:
            self.vacate_the_lead(act)

    def vacate_the_lead(self, act: Act) -> None:
        """A Jarl cannot be displaced. Whoever only leads in his place steps down."""
        if objection := self._has_a_jarl():
            raise Refusal(objection)
        for warrior in self.warriors:
            act.update(warrior, leads=False)

    def name_for(self, profile: Profile, rng: Random) -> str:
        return warrior_name(rng, [each.name for each in self.everyone])

    def figure_fields(self, profile: Profile) -> Mapping[str, Any]:
        return {"is_jarl": profile.leader, "size": profile.size}

    @property
    def loses_gear_of_the_fallen(self) -> bool:
        return gear_of_the_fallen_is_lost(self.rules)

    # Gear

    @property
    def hall(self) -> list[ClanItem]:
        return self.stash

    def item_order(self, item: ClanItem) -> tuple[int]:
        return (_CATEGORY_ORDER.get(item.gear_data["category"], len(_CATEGORY_ORDER)),)

    @property
    def lock(self) -> str:
        if self.side and self.side.step in _LOCKED_STEPS:
            return f"Warriors and gear stay as they are until the Raid of {self.side.game} ends."
        return ""

    gear_lock = lock

    def gear_of(self, item: Item, carrier: Warrior | None = None) -> Gear:
        return forge(self.rules, item)

    def found_gear(self, item: Item, effect: GainItem) -> Gear:
        return forge(self.rules, item, effect.quality)

    def market_objection(self, item: Item, carrier: Warrior | None) -> str:
        return market_objection(self.rules, item)

    def place(self, carrier: Warrior | None) -> Mapping[str, Any]:
        return {**super().place(carrier), "hall_id": None if carrier else self.id}

    def item_fields(self, gear: Gear) -> Mapping[str, Any]:
        if not gear.is_legendary:
            return {}
        if held := legend_holders(self.band.campaign).get(gear.slug):
            raise Refusal(held, field="item")
        return {"legend": gear.slug}

    def item_news(self, item: ClanItem, *, held: bool) -> Mapping[str, Any]:
        return legend_data(item, held=held)

    def load_objection(self, carrier: Warrior, gear: Gear, without: Sequence[ClanItem] = ()) -> str:
        too_much = overloads(self.rules, self.load_with(carrier, gear, without)).get(gear.category)
        return f"{carrier} would carry {too_much}." if too_much else ""

    def in_the_way(self, carrier: Warrior, gear: Gear) -> list[ClanItem]:
        """The least valuable thing of its kind, if the warrior has no room for another."""
        carried = self.carried_by(carrier)
        alike = [item for item in carried if item.gear.category == gear.category]
        load = [*(item.gear for item in carried), gear]
        if not (alike and gear.category in overloads(self.rules, load)):
            return []
        return [min(alike, key=lambda item: (bool(item.legend), item.gear_data["price"] or 0))]

    def benefit(self, figure: Warrior, gear: Gear, instead_of: Sequence[ClanItem]) -> float:
        now = self.fighter(figure)
        then = replace(now, gear=tuple(self.load_with(figure, gear, instead_of)))
        gain = prowess(then) - prowess(now)
        # It does nobody any good for the games that its bearer misses.
        return gain / (1 + figure.games_to_miss)

    def is_ordinary(self, item: ClanItem) -> bool:
        return item.gear.is_standard and not item.gear.runes

    def is_for_keeps(self, item: ClanItem) -> bool:
        return bool(item.legend or item.gear.rune or item.gear.consumable)

    def make_alike(self, act: Act, bought: ClanItem, model: ClanItem) -> None:
        if model.given_name in bought.gear.forms:
            act.update(bought, given_name=model.given_name)

    def late_gear(self, figure: Warrior) -> list[ClanItem]:
        late = super().late_gear(figure)
        return [] if late and self.had_its_gear_as_now else late

    @cached_property
    def had_its_gear_as_now(self) -> bool:
        results = Entry.objects.filter(action__side=self.side, kind=Kind.RESULT).standing()
        return results.filter(data__has_key=GEAR_AS_NOW).exists()

    # God Powers

    @cached_property
    def powers(self) -> list[ClanPower]:
        """Those on the clan's list, and those imprinted."""
        return sorted(self.load(ClanPower, clan=self.id), key=lambda power: (power.name, power.pk))

    @property
    def listed_powers(self) -> list[ClanPower]:
        return [power for power in self.powers if power.imprinted_on_id is None]

    def power(self, pk: UUID) -> ClanPower:
        return one_of(self.powers, pk, f"{self} does not have that God Power.")


def fighter_of(rules: Rulebook, warrior: Warrior, items: list[ClanItem]) -> Fighter:
    return Fighter(
        rules,
        warrior.profile,
        gear=tuple(item.gear for item in items),
        injuries=tuple(Injury.model_validate(each) for each in warrior.injuries),
        raises=tuple(Raise.model_validate(each) for each in warrior.raises),
        adjustments=warrior.adjustments,
    )


def legend_holders(campaign: Campaign) -> dict[str, str]:
    """For each Legendary Item that is held, the sentence that says so."""
    return {slug: already_held(name, clan) for slug, name, clan in legends_held(campaign.pk)}


def already_held(legend: str, clan: str) -> str:
    return f"{legend} is already held by {clan}."


def legends_held(campaign: UUID) -> QuerySet[Any, Any]:
    """Each one's slug and name, and its clan's name."""
    held = ClanItem.objects.filter(campaign=campaign).exclude(legend="")
    return held.values_list("legend", KT("gear_data__name"), "clan__band__name")


def legend_data(item: ClanItem, *, held: bool) -> dict[str, Any]:
    """Marks an entry as a Legendary Item changing hands."""
    return {"legend": item.legend, "held": held} if item.legend else {}
