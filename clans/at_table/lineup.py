"""A clan as it stands on the table in one game."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Q

from campaigns.models import Side
from campaigns.wizard.flow import unfinished_sides
from campaigns.writes.refusals import Refusal
from clans.clan import Clan
from clans.models import Appearance, ClanItem, ClanPower, Tally, Warrior
from clans.rules.content import Item, Profile
from tables.engine.rulebook import Rulebook

Part = Appearance.Part


def is_used_in_play(item: Item) -> bool:
    """What is kept for the game's start or for the post-game is not for a warrior to use."""
    other_use = (
        item.initiative_rerolls
        or item.injury_roll_bonus
        or item.raid_roll_bonus
        or item.revives
        or item.cures_injury
    )
    return item.consumable and bool(item.heals or not other_use)


@dataclass(frozen=True)
class Fielded:
    """A warrior who took the field. Being removed from play and having 0 HP go together."""

    warrior: Warrior
    appearance: Appearance
    most_hp: int

    @property
    def is_removed(self) -> bool:
        return self.appearance.part == Part.REMOVED

    @property
    def hp(self) -> int:
        # Their most HP may have fallen since the damage was counted, by a correction or lost gear.
        return 0 if self.is_removed else max(self.most_hp - self.appearance.damage, 1)


class Lineup:
    def __init__(self, side: Side, rules: Rulebook) -> None:
        self.side = side
        self.clan = Clan(side.band, rules, side)

    @cached_property
    def tally(self) -> Tally | None:
        """None until the clan takes the field."""
        return Tally.objects.filter(side=self.side).first()

    @cached_property
    def fit(self) -> list[Warrior]:
        """A missed game counts as served even while its post-game is still open."""
        served = dict.fromkeys((w.pk for w in self.clan.warriors if w.games_to_miss), 0)
        if served:
            earlier = unfinished_sides(self.clan.id).filter(game__number__lt=self.side.game.number)
            unreported = earlier.filter(step="").count()
            sat_out = Appearance.objects.filter(
                ~Q(side__step=""), side__in=earlier, part=Part.RECOVERING
            )
            missed = list(sat_out.values_list("warrior", flat=True))
            served = {pk: unreported + missed.count(pk) for pk in served}
        return [w for w in self.clan.warriors if w.games_to_miss <= served.get(w.pk, 0)]

    @property
    def fielded(self) -> list[Fielded]:
        marked = ((w, self.clan.appearances.get(w.pk)) for w in self.clan.warriors)
        return [
            Fielded(warrior, part, max(self.clan.fighter(warrior).effective("hp") or 0, 1))
            for warrior, part in marked
            if part and part.part in (Part.FIELDED, Part.REMOVED)
        ]

    def find(self, warrior_id: UUID) -> Fielded:
        warrior = self.clan.warrior(warrior_id)
        for each in self.fielded:
            if each.warrior == warrior:
                return each
        raise Refusal(f"{warrior} was not fielded in this game.")

    @property
    def is_under_way(self) -> bool:
        """Whether anything has been counted that only happens once a game has started."""
        hurt = any(each.damage for each in self.clan.appearances.values())
        return hurt or bool(self.tally and self.tally.godspark)

    def discount_of(self, warrior: Warrior) -> int:
        # A profile that was frozen before the rules had this field takes the rules' word for it.
        profile = self.clan.rules.find(Profile, warrior.profile_data["slug"])
        usual = profile.godspark_discount if profile else 0
        return int(warrior.profile_data.get("godspark_discount", usual))

    @property
    def attuned(self) -> Fielded | None:
        """Whoever is standing and pays least for God Powers, if anyone pays less than the rest."""
        standing = [each for each in self.fielded if not each.is_removed]
        best = max(standing, key=lambda each: self.discount_of(each.warrior), default=None)
        return best if best and self.discount_of(best.warrior) else None

    def cost_of(self, power: ClanPower, user: Fielded | None) -> int:
        return max(power.cost - (self.discount_of(user.warrior) if user else 0), 0)

    def usable_by(self, bearer: Fielded) -> list[ClanItem]:
        """One of each kind. A removed warrior can use only what revives."""
        return _one_of_each(
            item
            for item in self.clan.carried_by(bearer.warrior)
            if is_used_in_play(item.gear) and (item.gear.revives or not bearer.is_removed)
        )

    @property
    def packs(self) -> list[ClanItem]:
        """What the Treasure Hall can spend as the game starts, one of each kind."""
        return _one_of_each(item for item in self.clan.hall if item.gear.initiative_rerolls)


def _one_of_each(items: Iterable[ClanItem]) -> list[ClanItem]:
    return list({item.name: item for item in items}.values())
