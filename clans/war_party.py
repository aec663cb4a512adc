"""A clan as it went to one game, without what it has hired, bought or moved since."""

from collections.abc import Sequence
from functools import cached_property

from campaigns.models import Entry
from clans.clan import GEAR_AS_NOW, Clan, fighter_of
from clans.models import ClanItem, Warrior


class WarParty:
    def __init__(self, clan: Clan, unrecorded: Sequence[Entry] = ()) -> None:
        """`unrecorded` are the entries of an action under way, which may be the Result itself."""
        self._unrecorded = unrecorded
        self.clan, self.changes = clan, clan.later_changes

    def carried_by(self, warrior: Warrior) -> list[ClanItem]:
        """What the warrior carried in the game, of all that the clan still has."""
        if self._is_as_now(warrior):
            return self.clan.carried_by(warrior)
        older = (item for item in self.clan.items if not self.changes.is_new(item))
        return [item for item in older if self.changes.as_it_was(item).carrier_id == warrior.pk]

    @property
    def borne(self) -> list[ClanItem]:
        """What the survivors bring to the Raid."""
        return [item for survivor in self.clan.survivors for item in self.carried_by(survivor)]

    def value(self, warrior: Warrior) -> int:
        """What the warrior was worth in the game, less whatever has been used up."""
        if self._is_as_now(warrior):
            return self.clan.fighter(warrior).value
        gear = [self.changes.as_it_was(item) for item in self.carried_by(warrior)]
        gear += [item for item in self.changes.sold(ClanItem) if item.carrier_id == warrior.pk]
        return fighter_of(self.clan.rules, self.changes.as_it_was(warrior), gear).value

    def _is_as_now(self, warrior: Warrior) -> bool:
        # A late hire who is said to have played has no earlier gear to go back to.
        return not self.changes or self.changes.is_new(warrior) or self._gear_is_as_now

    @cached_property
    def _gear_is_as_now(self) -> bool:
        if any(GEAR_AS_NOW in entry.data for entry in self._unrecorded):
            return True
        return self.clan.had_its_gear_as_now
