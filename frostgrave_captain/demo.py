"""A sample Frostgrave campaign, played through the real actions."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone

from campaigns.bands.actions.loot import hand_out
from campaigns.bands.actions.market import buy, sell
from campaigns.bands.actions.roster import dismiss, hire
from campaigns.bands.bearers import suggest_bearers
from campaigns.bands.sample_identity import dress
from campaigns.games.actions import record_game
from campaigns.models import Band, Campaign, Game, Side
from campaigns.progress import Progress, counting, unreported
from campaigns.rolls.throws import Throw
from campaigns.settings.actions import create_campaign
from campaigns.wizard import flow, rolls
from campaigns.writes.sample_player import SamplePlayer
from campaigns.writes.unit_of_work import Ticket, acting
from frostgrave_captain.actions import (
    base,
    creatures,
    gold,
    levels,
    result,
    roster,
    spells,
    survival,
    table,
)
from frostgrave_captain.models import Outing
from frostgrave_captain.out_of_game import actions as out_of_game
from frostgrave_captain.out_of_game.offers import offers
from frostgrave_captain.rules.magic import SpellRule
from frostgrave_captain.rules.starting_spells import suggestion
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
# Each warband's school, a spell that it casts out of game, its base, and a resource to save for.
STUDIES = {
    "The Lantern Company": ("witch", "brew-potion", "inn", "giant-cauldron"),
    "Rime and Ruin": ("necromancer", "raise-zombie", "crypt", "celestial-telescope"),
    "The Grey Scholars": ("sigilist", "absorb-knowledge", "library", "scriptorium"),
    "Icebreakers": ("enchanter", "animate-construct", "brewery", "carrier-pigeons"),
}
# The row of the treasure table that a warband with nothing new to study picks: a grimoire.
GRIMOIRE_ROW = 14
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
        school, favourite, self.base, self.resource = STUDIES.get(name, STUDIES["Icebreakers"])
        self.band: Band = self.do(roster.found_warband, name, wizard, school=school)
        self.do(hire, self.band.pk, "apprentice", apprentice)
        profiles = ("archer", "thug", "thug", "thief", "infantryman")
        for profile, soldier in zip_longest(profiles, SOLDIERS.get(name, ()), fillvalue=""):
            self.do(hire, self.band.pk, profile, soldier)
        self._choose_spells(favourite)
        for figure in self.warband().figures[:2]:
            self.do(buy, self.band.pk, "staff", figure.pk)
        self.hire_captain(captain)
        if name in IDENTITIES:
            dress(self, self.band, IDENTITIES[name], self.warband().figures, hooded=2)

    def warband(self) -> Warband:
        return Warband(self.band, self.member.campaign.rules)

    def _choose_spells(self, favourite: str) -> None:
        warband = self.warband()
        first = warband.rules.find(SpellRule, favourite)
        if warband.school and first:
            chosen = suggestion(warband.rules, warband.school, [first])
            self.do(spells.choose_starting_spells, self.band.pk, [each.slug for each in chosen])

    def _cast(self, side: Side, *, after: bool) -> None:
        """The first who can tries each spell, for the first thing on offer."""
        for offer in offers(Warband(self.band, self.member.campaign.rules, side), after=after):
            aim = (offer.ways[0].key, offer.options[0].key)
            if after:
                self.attempt(out_of_game.cast_after, side.pk, *aim)
            else:
                self.attempt(out_of_game.cast_before, side.game_id, self.band.pk, *aim)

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
        self._cast(game.sides.get(band=self.band), after=False)
        self.attempt(creatures.add_creature, game.pk, self.rng.choice(["wolf", "ghoul", "boar"]))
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
                self._count_the_haul(side)
                self._shop()
            elif side.step == out_of_game.STEP:
                self._cast(side, after=True)
            elif side.step == survival.STEP:
                self.attempt(rolls.roll_all, side.pk)
            elif side.step == levels.STEP:
                self._take_levels(side)
            self.do(flow.next_step, side.pk)

    def _count_the_haul(self, side: Side) -> None:
        if not any(self.warband().new_spell_in(item) for item in self.warband().vault):
            self.attempt(rolls.roll_next, side.pk, Throw("picked", pick=GRIMOIRE_ROW))
        self.attempt(rolls.roll_all, side.pk)
        self.do(gold.count_gold, side.pk, 0)
        self.do(gold.finish, side.pk)

    def _take_levels(self, side: Side) -> None:
        warband, pk = self.warband(), self.band.pk
        self.attempt(levels.take_trick, pk, self.rng.choice(["nerves-of-steel", "dead-eye"]))
        if grimoire := next(filter(warband.new_spell_in, warband.vault), None):
            self.attempt(levels.study, pk, grimoire.pk)
        self.attempt(levels.take_improvement, pk, self.rng.choice(warband.spells).pk)
        if warband.wizard:
            stat = self.rng.choice(["fight", "will", "health"])
            self.attempt(levels.take_increase, pk, warband.wizard.pk, f"wizard-{stat}")

    def _shop(self) -> None:
        warband, pk = self.warband(), self.band.pk
        if not warband.wizard:
            self.attempt(roster.promote_apprentice, pk, 0)
        if not warband.captain:
            self.hire_captain(SUCCESSOR._replace(name="Garrod Flint"))
        self.attempt(base.choose_base, pk, self.base)
        if gifts := [each.gift for each in suggest_bearers(warband, warband.vault)]:
            self.attempt(hand_out, pk, gifts)
        warband = self.warband()
        for item in warband.vault:
            if not warband.is_for_keeps(item):
                self.attempt(sell, pk, item.pk, item.gear.price // 2)
        self.attempt(base.buy_resource, pk, self.resource)
        self.attempt(hire, pk, self.rng.choice(["man-at-arms", "tracker", "apothecary"]))
