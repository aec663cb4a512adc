"""A sample Frostgrave campaign, played through the real actions."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone

from campaigns.bands.actions.market import buy, move, sell
from campaigns.bands.actions.roster import dismiss, hire
from campaigns.bands.sample_identity import dress
from campaigns.games.actions import record_game
from campaigns.models import Band, Campaign, Game, Side
from campaigns.progress import Progress, counting, unreported
from campaigns.settings.actions import create_campaign
from campaigns.wizard import flow, rolls
from campaigns.writes.sample_player import SamplePlayer
from campaigns.writes.unit_of_work import Ticket, acting
from frostgrave_captain.actions import gold, levels, result, roster, survival, table
from frostgrave_captain.models import Outing
from frostgrave_captain.rules.gear import TypedItem
from frostgrave_captain.warband import Warband


class Captain(NamedTuple):
    name: str
    increase: str
    # Slugs, with spaces between them.
    tricks: str
    kit: str


WARBANDS = (
    ("The Lantern Company", "Ysolde Marrow", "Pim"),
    ("Rime and Ruin", "Casimir Vell", "Anouk"),
    ("The Grey Scholars", "Odile Thorne", "Tobias"),
    ("Icebreakers", "Fenwick Ash", "Merrin"),
)
# Each warband's emblem, motto and lore.
IDENTITIES = {
    "The Lantern Company": (
        "star",
        "Light first, then loot",
        "Chartered to map the lower streets.",
    ),
    "Rime and Ruin": ("moon", "Nothing keeps for ever", "They sell what the thaw gives up."),
    "The Grey Scholars": ("crown", "Further study is needed", "On leave from a college, they say."),
    "Icebreakers": ("hammer", "Through, not round", "Quarrymen, until they struck a library."),
}
SOLDIERS = {
    "The Lantern Company": ("Wren", "Big Hob", "Little Hob", "Sable", "Corwin"),
    "Rime and Ruin": ("Isk", "Maud", "Garrick", "Fingers", "Orla"),
    "The Grey Scholars": ("Quill", "Porter", "Beadle", "Magpie", "Aldous"),
    "Icebreakers": ("Flint", "Mallet", "Wedge", "Nessa", "Old Bram"),
}
CAPTAINS = (
    Captain("Brannoch", "fight", "furious-attack leadership", "mail-armour hand-weapon dagger"),
    Captain("Old Teague", "shoot", "steady-hand dodge", "leather-armour hand-weapon bow"),
    Captain("Harl the Tall", "health", "brace coup-de-grace", "mail-armour two-handed-weapon"),
    Captain("Dunstan Pike", "move", "sprint riposte", "leather-armour hand-weapon shield"),
)
SUCCESSOR = Captain("Wystan Crake", "will", "iron-heart dead-eye", "leather-armour crossbow")
# Made up for the sample, since the book's spells and treasures are typed in by players.
SPELLS = (("Cinder Dart", 8), ("Mend the Wall", 10), ("Borrowed Step", 12))
FINDS = (
    TypedItem(name="Wolf-Tooth Charm", stat="will", bonus=1, price=150),
    TypedItem(name="Pale Sword", base="hand-weapon", stat="fight", bonus=1, price=300),
    TypedItem(name="Frozen Inkwell", price=80),
)
SCENARIOS = ("The Sunken Library", "Bridge of Icicles", "The Bell Tower")


def play(
    organiser: User, players: Sequence[User], rng: Random, progress: Progress = unreported
) -> None:
    progress("Founding the warbands")
    options = {"captains": "on"}
    campaign = create_campaign(organiser, "The Frozen City", "frostgrave", options).campaign
    plans = zip(players, WARBANDS, CAPTAINS, strict=False)
    seats = [Seat(campaign, user, rng, names, captain) for user, names, captain in plans]
    scenarios = counting(SCENARIOS, len(SCENARIOS), "Playing Frostgrave", progress)
    for night, scenario in enumerate(scenarios):
        played_on = timezone.localdate() - timedelta(weeks=len(SCENARIOS) - night)
        order = rng.sample(seats, len(seats))
        for pair in zip(order[::2], order[1::2], strict=False):
            bands = [seat.band.pk for seat in pair]
            game = pair[0].do(
                record_game, bands, played_on=played_on, scenario=scenario, ending=rng.choice(bands)
            )
            for seat in pair:
                seat.play_post_game(game.sides.get(band=seat.band))
    seats[-1].replace_captain()
    # One game is left on the table, to try the captain's card.
    game = seats[0].do(record_game, [seat.band.pk for seat in seats[:2]], scenario="The Deep Vault")
    for seat in seats[:2]:
        seat.start_fighting(game)


class Seat(SamplePlayer):
    """A sample player, who makes plain choices."""

    def __init__(
        self, campaign: Campaign, user: User, rng: Random, names: Sequence[str], captain: Captain
    ) -> None:
        super().__init__(campaign, user, rng)
        name, wizard, apprentice = names
        self.band: Band = self.do(roster.found_warband, name, wizard)
        self.do(hire, self.band.pk, "apprentice", apprentice)
        profiles = ("archer", "thug", "thug", "thief", "infantryman")
        for profile, soldier in zip_longest(profiles, SOLDIERS.get(name, ()), fillvalue=""):
            self.do(hire, self.band.pk, profile, soldier)
        for spell in SPELLS:
            self.do(roster.add_spell, self.band.pk, *spell)
        for figure in self.warband().figures[:2]:
            self.do(buy, self.band.pk, "staff", figure.pk)
        self.hire_captain(captain)
        if name in IDENTITIES:
            dress(self, self.band, IDENTITIES[name], self.warband().figures, hooded=2)

    def warband(self) -> Warband:
        return Warband(self.band, self.member.campaign.rules)

    def hire_captain(self, plan: Captain) -> None:
        name, increase, tricks, kit = plan
        self.attempt(roster.hire_captain, self.band.pk, name, f"hire-{increase}", tricks.split())
        if captain := self.warband().captain:
            for item in kit.split():
                self.attempt(buy, self.band.pk, item, captain.pk)

    def replace_captain(self) -> None:
        if captain := self.warband().captain:
            with acting(self.member, Ticket(confirmed=True)) as act:
                dismiss(act, self.band.pk, captain.pk)
        self.hire_captain(SUCCESSOR)

    def start_fighting(self, game: Game) -> None:
        if captain := self.warband().captain:
            self.attempt(table.change_health, game.pk, captain.pk, -self.rng.randint(2, 6))
            self.attempt(table.toggle_trick, game.pk, captain.pk, captain.known_tricks[0].slug)
            self.attempt(table.count_deed, game.pk, captain.pk, "captain-soldiers", 1)

    def play_post_game(self, side: Side) -> None:
        fit = [figure.pk for figure in self.warband().figures if not figure.games_to_miss]
        treasures = self.rng.randint(3, 4) if side.outcome == Side.Outcome.WON else 2
        out = self.rng.sample(fit, min(len(fit), 5 - treasures))
        tally = {
            "captain-soldiers": self.rng.randint(1, 4),
            "captain-spellcasters": self.rng.randint(0, 1),
            "wizard-spells": self.rng.randint(2, 6),
            "wizard-treasures": treasures,
        }
        parts = dict.fromkeys(out, Outing.Part.OUT)
        self.do(result.record_result, side.pk, parts, tally, dict.fromkeys(fit, False))
        while not (side := Side.objects.get(pk=side.pk)).is_done:
            if side.step == gold.STEP:
                self.do(gold.count_gold, side.pk, treasures * self.rng.randrange(40, 90, 5))
                self.do(gold.find_item, side.pk, self.rng.choice(FINDS))
                self.do(gold.finish, side.pk)
                self._shop()
            elif side.step == survival.STEP:
                self.attempt(rolls.roll_all, side.pk)
            elif side.step == levels.STEP:
                self._take_levels(side)
            self.do(flow.next_step, side.pk)

    def _take_levels(self, side: Side) -> None:
        warband = self.warband()
        self.attempt(levels.learn_trick, side.pk, self.rng.choice(["nerves-of-steel", "dead-eye"]))
        self.attempt(levels.improve_spell, side.pk, self.rng.choice(warband.spells).pk)
        if warband.wizard:
            stat = self.rng.choice(["fight", "will", "health"])
            self.attempt(levels.raise_stat, side.pk, warband.wizard.pk, f"wizard-{stat}")

    def _shop(self) -> None:
        warband, pk = self.warband(), self.band.pk
        if not warband.wizard:
            self.attempt(roster.promote_apprentice, pk, 0)
        if not warband.captain:
            self.hire_captain(SUCCESSOR._replace(name="Garrod Flint"))
        for item in warband.vault:
            if not item.gear.stat:
                self.do(sell, pk, item.pk, item.gear.price // 2)
            elif warband.wizard and len(warband.carried_by(warband.wizard)) < 2:
                self.attempt(move, pk, item.pk, warband.wizard.pk)
        self.attempt(hire, pk, self.rng.choice(["man-at-arms", "tracker", "apothecary"]))
