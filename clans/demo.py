"""A sample Ragnarok campaign, played through the real actions."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from random import Random
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from campaigns.founding import create_campaign
from campaigns.games import record_game
from campaigns.models import Band, Campaign, Member, Side
from campaigns.refusals import Refusal
from campaigns.wizard import flow, rolls
from campaigns.writing import acting
from clans.actions import founding, improvement, injuries, market, raid, result, roster
from clans.clan import Clan
from clans.rules.gear import rune_objection

CLANS = (
    "Frost Ravens",
    "Sons of Surtr",
    "The Oathbroken",
    "Hel's Harvest",
    "Wolves of Vík",
    "Iron Serpents",
    "Daughters of Rán",
    "Ashen Shields",
)
SCENARIOS = ("The Burning Hall", "Ford of Bones", "Barrow Raid", "The Last Longship", "Wolf Winter")
NIGHTS = 3


def play(organiser: User, players: Sequence[User], rng: Random) -> Campaign:
    campaign = create_campaign(organiser, "The Long Winter", "ragnarok").campaign
    seats = []
    for user, name in zip(players, CLANS, strict=False):
        member = Member.objects.create(campaign=campaign, user=user, name=user.username)
        seats.append(Seat(member, name, rng))
    for night in range(NIGHTS):
        played_on = timezone.localdate() - timedelta(weeks=NIGHTS - 1 - night)
        order = rng.sample(seats, len(seats))
        for pair in zip(order[::2], order[1::2], strict=False):
            bands = [seat.band.pk for seat in pair]
            game = pair[0].do(
                record_game,
                bands,
                played_on=played_on,
                scenario=rng.choice(SCENARIOS),
                ending=rng.choice([*bands, *bands, "draw"]),
            )
            for seat in pair:
                # The first player is left a post-game to try.
                if seat is not seats[0] or night < NIGHTS - 1:
                    seat.play_post_game(game.sides.get(band=seat.band))
    return campaign


class Seat:
    """A sample player, who makes plain choices."""

    def __init__(self, member: Member, clan_name: str, rng: Random) -> None:
        self.member, self.rng = member, rng
        self.band: Band = self.do(founding.found_clan, clan_name, ready_made=True)

    def do(self, action: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        with acting(self.member, rng=self.rng) as act:
            return action(act, *arguments, **keywords)

    def attempt(self, action: Callable[..., Any], *arguments: Any) -> None:
        with suppress(Refusal):
            self.do(action, *arguments)

    def clan(self, side: Side | None = None) -> Clan:
        return Clan(self.band, self.member.campaign.rules, side)

    def play_post_game(self, side: Side) -> None:
        fit = [warrior.pk for warrior in self.clan().warriors if not warrior.games_to_miss]
        won = side.outcome == Side.Outcome.WON
        removed = self.rng.sample(fit, min(len(fit), self.rng.randint(1, 2) + (0 if won else 2)))
        self.do(result.record_result, side.pk, fit, removed, glory=40 if won else 15)
        plays = {"injuries": self._heal, "improvement": self._improve, "market": self._shop}
        while not (side := Side.objects.get(pk=side.pk)).is_done:
            if side.step in plays:
                plays[side.step](side)
            self.attempt(rolls.roll_all, side.pk)
            if any(roll.is_held for roll in rolls.rolls_of(side)):
                self.do(raid.keep_results, side.pk)
                self.attempt(rolls.roll_all, side.pk)
            self.do(flow.next_step, side.pk)

    def _heal(self, side: Side) -> None:
        first = rolls.rolls_of(side)[0]
        for item in injuries.remedies(self.clan(side), first)[:1]:
            self.do(injuries.spend_remedy, side.pk, first.pk, item.pk)

    def _improve(self, side: Side) -> None:
        clan = self.clan(side)
        for warrior in self.rng.sample(clan.warriors, min(2, len(clan.warriors))):
            stat = self.rng.choice(["ma", "df", "dr"])
            self.attempt(improvement.raise_rating, side.pk, warrior.pk, stat)
        if clan.listed_powers and self.rng.random() < 0.4:
            self.attempt(improvement.lower_power, side.pk, clan.listed_powers[0].pk)

    def _shop(self, side: Side) -> None:
        clan, pk = self.clan(), self.band.pk
        if not any(warrior.is_jarl or warrior.leads for warrior in clan.warriors):
            self.do(roster.name_leader, pk, clan.warriors[0].pk)
        if len(clan.warriors) < 8:
            self.attempt(roster.hire, pk, "bondi")
        for item in clan.hall:
            gear = item.gear
            if gear.rune:
                weapons = [w for w in self.clan().items if not rune_objection(w.gear, gear)]
                self.attempt(market.bind_rune, pk, item.pk, weapons[0].pk)
            elif gear.group == "equipment" and not gear.quality:
                self.do(market.sell, pk, item.pk)
            elif not gear.consumable or gear.raid_roll_bonus:
                self.attempt(market.move, pk, item.pk, self.rng.choice(clan.warriors).pk)
