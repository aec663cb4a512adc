"""A sample Ragnarok campaign, played through the real actions."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from random import Random

from django.contrib.auth.models import User
from django.utils import timezone

from campaigns.bands.actions.corrections import correct_money, remove_item
from campaigns.bands.actions.market import buy, move, sell
from campaigns.bands.actions.roster import hire
from campaigns.bands.sample_identity import dress
from campaigns.games.actions import record_game
from campaigns.models import Band, Campaign, Side
from campaigns.progress import Progress, counting, unreported
from campaigns.rolls.throws import Throw
from campaigns.settings.actions import create_campaign
from campaigns.wizard import flow, rolls
from campaigns.writes.sample_player import SamplePlayer
from campaigns.writes.undo import undo_action
from clans.actions import corrections, founding, improvement, injuries, market, raid, result, roster
from clans.clan import Clan
from clans.models import ClanItem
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
# Each clan's emblem, motto and lore.
IDENTITIES = (
    (
        "raven",
        "We feed after the battle",
        "They left a hall that the ice had swallowed, and followed the ravens south. "
        "The birds have not been wrong about a battle yet.",
    ),
    (
        "sword",
        "All things burn",
        "Smiths' sons from the ash fields, who have never let their forge go out.",
    ),
    ("axe", "Never again", "They swore to a king, once. Nobody who asks about it asks twice."),
    ("moon", "She counts everyone", "Gravediggers who found the trade too slow."),
    (
        "wolf",
        "One pack, one share",
        "Three farms pooled their last axes in the second year of winter.",
    ),
    ("bolt", "Strike once", "Their mail was won at dice, link by link."),
    (
        "ship",
        "The sea keeps what it is owed",
        "Nine sisters and their crews, ashore until the fjord thaws.",
    ),
    (
        "tree",
        "We stand where it fell",
        "Their shields were cut from the roof beam of a burnt hall.",
    ),
)
# Each night's four games: a scenario, and what the players noted.
NIGHTS = (
    (
        ("Barrow Raid", "The barrow's owner objected, loudly."),
        ("Ford of Bones", ""),
        ("The Burning Hall", "The roof came down in the last round, on friend and foe."),
        ("Wolf Winter", ""),
    ),
    (
        ("The Last Longship", "Two crews, one boat, and nobody left fit to row it."),
        ("Ice on the Fjord", ""),
        ("The Troll Bridge", "Nobody paid the toll."),
        ("Ford of Bones", ""),
    ),
    (
        ("The Hanged God's Tree", ""),
        ("Wolf Winter", "Settled by one arrow, at the very edge of its range."),
        ("Barrow Raid", ""),
        ("The Serpent's Shore", "A rematch has been demanded."),
    ),
)
# The tale of one sword, which no seed can be trusted to tell: found, buried with the Jarl who
# bore it, and found by a rival. By night and seat, each step's first throws.
FINDER, RIVAL = 1, 2
SWORD = "gramr"
THROWS = {
    (0, FINDER): {"raid": [Throw("real", "61"), Throw("picked", pick=10)]},
    (1, FINDER): {"injuries": [Throw("real", "1 1")]},
    (2, RIVAL): {"raid": [Throw("real", "65"), Throw("real", "4 6")]},
}


# Given the campaign and a night, it says who plays whom.
Matchmaker = Callable[[Campaign, date], Sequence[Sequence[Band]]]


def play(
    organiser: User,
    players: Sequence[User],
    rng: Random,
    progress: Progress = unreported,
    matchmaker: Matchmaker | None = None,
) -> Campaign:
    progress("Founding the clans")
    campaign = create_campaign(organiser, "The Long Winter", "ragnarok").campaign
    seats = [Seat(campaign, user, rng, name) for user, name in zip(players, CLANS, strict=True)]
    for night, games in enumerate(counting(NIGHTS, len(NIGHTS), "Playing Ragnarok", progress)):
        played_on = timezone.localdate() - timedelta(weeks=len(NIGHTS) - 1 - night)
        # The finder plays first, before anyone else can come upon the sword.
        order = sorted(rng.sample(seats, len(seats)), key=lambda seat: seat is not seats[FINDER])
        if matchmaker:
            tables = {band: table for table in matchmaker(campaign, played_on) for band in table}
            order = _in_pairs(order, tables)
        for (scenario, notes), *pair in zip(games, order[::2], order[1::2], strict=True):
            bands = [seat.band.pk for seat in pair]
            ending = rng.choice([*bands, *bands, "draw"])
            game = pair[0].do(
                record_game,
                bands,
                played_on=played_on,
                scenario=scenario,
                notes=notes,
                ending=ending,
            )
            for seat in pair:
                # The first player is left a post-game to try.
                if seat is not seats[0] or games is not NIGHTS[-1]:
                    throws = THROWS.get((night, seats.index(seat)), {})
                    seat.play_post_game(game.sides.get(band=seat.band), throws)
        if games is NIGHTS[-2]:
            _settle_a_wager(SamplePlayer(campaign, organiser, rng), seats)
            seats[-1].make_mistakes()
    _make_offerings(seats[1:])
    return campaign


def _in_pairs(order: Sequence["Seat"], tables: dict[Band, Sequence[Band]]) -> list["Seat"]:
    """The same order, but with each opponent brought up beside the first of the two."""
    paired: list[Seat] = []
    for seat in order:
        if seat not in paired:
            paired += [each for each in order if each.band in tables[seat.band]]
    return paired


def _make_offerings(seats: Sequence["Seat"]) -> None:
    """By now every Legendary Item is held, and the post-game left to try could find none."""
    by_clan = {seat.band.pk: seat for seat in seats}
    legends = ClanItem.objects.filter(clan__in=by_clan).exclude(legend__in=["", SWORD])
    for item in legends.order_by("-legend")[:4]:
        by_clan[item.clan_id].do(market.discard, item.clan_id, item.pk)


def _settle_a_wager(organiser: SamplePlayer, seats: Sequence["Seat"]) -> None:
    """A Legendary Item passes between clans, which takes two corrections."""
    legends = ClanItem.objects.filter(clan__in=[seat.band.pk for seat in seats])
    if stake := legends.exclude(legend__in=["", SWORD]).order_by("legend").first():
        winner = next(seat.band for seat in reversed(seats) if seat.band.pk != stake.clan_id)
        organiser.do(remove_item, stake.clan_id, stake.pk, f"Wagered against {winner}")
        organiser.do(corrections.add_item, winner.pk, stake.legend, "Won in a wager")


class Seat(SamplePlayer):
    """A sample player, who makes plain choices."""

    def __init__(self, campaign: Campaign, user: User, rng: Random, clan_name: str) -> None:
        super().__init__(campaign, user, rng)
        self.band: Band = self.do(founding.found_clan, clan_name, ready_made=True)
        if clan_name in CLANS:
            dress(self, self.band, IDENTITIES[CLANS.index(clan_name)], self.clan().warriors)

    def clan(self, side: Side | None = None) -> Clan:
        return Clan(self.band, self.member.campaign.rules, side)

    def make_mistakes(self) -> None:
        self.do(correct_money, self.band.pk, 120, "Miscounted the scenario's Glory")
        self.do(buy, self.band.pk, "spear")
        self.do(undo_action, self.member.campaign.actions.latest("pk").pk)

    def play_post_game(self, side: Side, throws: dict[str, list[Throw]]) -> None:
        fit = [warrior for warrior in self.clan().warriors if not warrior.games_to_miss]
        followers = [warrior.pk for warrior in fit if not warrior.is_jarl]
        won = side.outcome == Side.Outcome.WON
        casualties = self.rng.randint(1, 2) + (0 if won else 2)
        removed = self.rng.sample(followers, min(len(followers), casualties))
        if "injuries" in throws:
            removed += [warrior.pk for warrior in fit if warrior.is_jarl]
        fielded = [warrior.pk for warrior in fit]
        self.do(result.record_result, side.pk, fielded, removed, glory=40 if won else 15)
        plays = {"injuries": self._heal, "improvement": self._improve, "market": self._shop}
        while not (side := Side.objects.get(pk=side.pk)).is_done:
            if side.step in throws:
                for throw in throws[side.step]:
                    self.do(rolls.roll_next, side.pk, throw)
            elif side.step in plays:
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
            self.attempt(hire, pk, "bondi")
        for item in clan.hall:
            gear = item.gear
            if gear.slug == SWORD:
                self._hand_on_the_sword(clan, item)
            elif gear.rune:
                weapons = [w for w in self.clan().items if not rune_objection(w.gear, gear)]
                self.attempt(market.bind_rune, pk, item.pk, weapons[0].pk)
            elif gear.group == "equipment" and not gear.quality:
                self.do(sell, pk, item.pk)
            elif not gear.consumable or gear.raid_roll_bonus:
                self.attempt(move, pk, item.pk, self.rng.choice(clan.warriors).pk)

    def _hand_on_the_sword(self, clan: Clan, sword: ClanItem) -> None:
        if jarl := next((warrior for warrior in clan.warriors if warrior.is_jarl), None):
            self.attempt(move, self.band.pk, sword.pk, jarl.pk)
        else:
            self.do(market.discard, self.band.pk, sword.pk)
