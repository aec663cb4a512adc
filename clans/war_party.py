"""A clan as it went to one game, without what it has hired, bought or moved since."""

from collections.abc import Sequence
from functools import cached_property

from campaigns.bands.later_changes import LaterChanges
from campaigns.models import Entry, Kind
from clans.clan import Clan, fighter_of
from clans.models import Appearance, ClanItem, Tally, Warrior

# In the data of a Result's entry: the player said that the gear, as it is now, was in the game.
GEAR_AS_NOW = "gear_as_now"


class WarParty:
    def __init__(self, clan: Clan, unrecorded: Sequence[Entry] = ()) -> None:
        """`unrecorded` are the entries of an action under way, which may be the Result itself."""
        assert clan.side is not None
        self._unrecorded = unrecorded
        self.clan, self.side = clan, clan.side
        # A clan that is tracked at the table may make ready until it takes the field.
        self.changes = LaterChanges(self.side, begun_by=Tally)

    @property
    def late_hires(self) -> list[Warrior]:
        """Hired too late for the game, unless the player has marked them as in it."""
        return [each for each in self.clan.warriors if self._is_late(each)]

    def _is_late(self, warrior: Warrior) -> bool:
        marked = self.clan.appearances.get(warrior.pk)
        played = marked and marked.part in (Appearance.Part.FIELDED, Appearance.Part.REMOVED)
        return self.changes.is_new(warrior) and not played

    def late_gear(self, warrior: Warrior) -> list[ClanItem]:
        """What the warrior carries now, and did not carry in the game."""
        then = self.carried_by(warrior)
        return [item for item in self.clan.carried_by(warrior) if item not in then]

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
        results = Entry.objects.filter(action__side=self.side, kind=Kind.RESULT).standing()
        return results.filter(data__has_key=GEAR_AS_NOW).exists()
