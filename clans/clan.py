"""One clan's rows, each kind loaded in one query when first needed."""

from functools import cached_property
from uuid import UUID

from campaigns.bands.loaded_band import LoadedBand, one_of
from clans.models import Appearance, ClanItem, ClanPower, Warrior
from clans.rules.fighter import Fighter, Injury, Raise
from tables.engine.rulebook import Rulebook

_CATEGORY_ORDER = {"weapon": 0, "armour": 1, "shield": 2}
# Gear stays where it is from the first step of a post-game until the Raid ends.
_LOCKED_STEPS = ("", "result", "injuries", "raid")


class Clan(LoadedBand):
    system = "ragnarok"

    @cached_property
    def everyone(self) -> list[Warrior]:
        warriors = self.load(Warrior, clan=self.id)
        return sorted(warriors, key=lambda each: (not each.is_jarl, each.position, each.pk))

    @cached_property
    def items(self) -> list[ClanItem]:
        return sorted(
            self.load(ClanItem, clan=self.id),
            key=lambda item: (
                _CATEGORY_ORDER.get(item.gear_data["category"], 3),
                item.name,
                item.pk,
            ),
        )

    @cached_property
    def powers(self) -> list[ClanPower]:
        """Those on the clan's list, and those imprinted."""
        return sorted(self.load(ClanPower, clan=self.id), key=lambda power: (power.name, power.pk))

    @cached_property
    def appearances(self) -> dict[UUID, Appearance]:
        """Each warrior's part in the game of this post-game."""
        return {each.warrior_id: each for each in Appearance.objects.filter(side=self.side)}

    @property
    def warriors(self) -> list[Warrior]:
        return [warrior for warrior in self.everyone if warrior.is_active]

    @property
    def survivors(self) -> list[Warrior]:
        return [
            w for w in self.warriors if w.pk in self.appearances and self.appearances[w.pk].survived
        ]

    @property
    def listed_powers(self) -> list[ClanPower]:
        return [power for power in self.powers if power.imprinted_on_id is None]

    @property
    def hall(self) -> list[ClanItem]:
        return [item for item in self.items if item.carrier_id is None]

    @property
    def most_models(self) -> int:
        return self.rules.number("most-models" if self.has_played else "most-starting-models")

    @property
    def gear_lock(self) -> str:
        """Why nothing can be bought, sold or moved just now, or nothing if it can."""
        if self.side and self.side.step in _LOCKED_STEPS:
            return f"Warriors and gear stay as they are until the Raid of {self.side.game} ends."
        return ""

    def carried_by(self, warrior: Warrior) -> list[ClanItem]:
        return [item for item in self.items if item.carrier_id == warrior.pk]

    def whereabouts(self, item: ClanItem) -> str:
        return self.warrior(item.carrier_id).name if item.carrier_id else "Treasure Hall"

    def fighter(self, warrior: Warrior) -> Fighter:
        return fighter_of(self.rules, warrior, self.carried_by(warrior))

    def healing_objection(self, warrior: Warrior) -> str:
        """Why this warrior is out healing, or nothing if they are fit to improve."""
        part = self.appearances.get(warrior.pk)
        if part and part.part == Appearance.Part.REMOVED and not part.revived:
            return f"{warrior} was removed from play in this game, and is out healing."
        return f"{warrior} is still recovering." if warrior.games_to_miss else ""

    def warrior(self, pk: UUID, *, gone_too: bool = False) -> Warrior:
        return one_of(
            self.everyone if gone_too else self.warriors, pk, f"That warrior is not in {self}."
        )

    def item(self, pk: UUID) -> ClanItem:
        return one_of(self.items, pk, f"{self} does not have that item.")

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
