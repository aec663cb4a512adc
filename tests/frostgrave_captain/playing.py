"""Game verbs for tests: a warband that is built, played and led through its post-game."""

import pytest

from campaigns.bands.actions import corrections as band_corrections
from campaigns.bands.actions import market
from campaigns.bands.actions import roster as band_roster
from campaigns.games.actions import end_game, record_game
from campaigns.models import Side
from campaigns.wizard import flow
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Ticket
from frostgrave_captain import sheets
from frostgrave_captain.actions import corrections, gold, magic_corrections, result, roster
from frostgrave_captain.models import Takings
from frostgrave_captain.out_of_game import actions as out_of_game
from frostgrave_captain.out_of_game.offers import offers
from frostgrave_captain.rules.gear import TypedItem
from frostgrave_captain.spellbook import spell_lines
from frostgrave_captain.warband import Warband
from tests.factories import WarbandFactory
from tests.playing import PlayingBand

WHY = "For the test"


def confirmed():
    return Ticket(confirmed=True)


def refused(words):
    return pytest.raises(Refusal, match=words)


class Playing(PlayingBand):
    def __init__(self, person, name="The Lantern Company"):
        super().__init__(person, WarbandFactory(founder=person, name=name))
        self.wizard = self.warband.wizard.pk

    @property
    def warband(self):
        band = self.band
        return Warband(band, band.campaign.rules, flow.current_side(self.id))

    @property
    def sheet(self):
        return sheets.sheet(self.warband)

    @property
    def vault(self):
        return [item.name for item in self.warband.vault]

    @property
    def receipt(self):
        return [amount for _, amount in Takings.objects.get(side=self.side_id).receipt]

    def figure(self, pk):
        return self.warband.figure(pk, gone_too=True)

    def card(self, pk):
        warband = self.warband
        return sheets.card(warband, warband.figure(pk, gone_too=True))

    def stats(self, pk):
        """As the book writes them: "M 6, F +2, ..."."""
        line = ", ".join(f"{stat.label} {stat.value}" for stat in self.card(pk).stats)
        return line.replace("\N{MINUS SIGN}", "-")

    def carried(self, pk):
        return [item.name for item in self.card(pk).items]

    def hire(self, profile):
        return self.do(band_roster.hire, profile).pk

    def hire_captain(self, increase="fight", tricks=("riposte", "leadership"), name="Bran"):
        return self.do(roster.hire_captain, name, f"hire-{increase}", tricks).pk

    def buy(self, figure, *items):
        return [self.do(market.buy, item, figure).pk for item in items]

    def find(self, name="Charm", figure=None, **fields):
        """A magic item from nowhere, as a correction."""
        return self.do(corrections.add_typed, TypedItem(name=name, **fields), WHY, figure).pk

    def study(self, school, *spells):
        """A school and some of the rules' spells from nowhere, as corrections."""
        self.do(magic_corrections.set_school, school, WHY)
        for spell in spells:
            self.do(magic_corrections.add_spell, spell, WHY)

    def give(self, item, figure=None):
        """One of the rules' items from nowhere. A scroll of Heal is "scroll:heal"."""
        if ":" not in item:
            return self.do(band_corrections.add_item, item, WHY, figure).pk
        given = self.do(magic_corrections.add_spell_item, *item.split(":"), WHY).pk
        if figure:
            self.do(market.move, given, figure)
        return given

    def settle(self, base, *resources):
        """A base and its resources from nowhere."""
        self.do(magic_corrections.set_base, base, WHY)
        for resource in resources:
            self.do(magic_corrections.add_resource, resource, WHY)

    def numbers(self, spell):
        """What the wizard must roll, and then the apprentice."""
        [line] = [each for each in spell_lines(self.warband) if each.spell.slug == spell]
        return [casting.number for _, casting in line.numbers]

    @property
    def in_game(self):
        """The warband in its game, whether or not that has ended."""
        band = self.band
        return Warband(band, band.campaign.rules, self.side)

    def offered(self):
        """Each out-of-game spell that can be tried now, with each caster's number."""
        found = offers(self.in_game, after=self.side.game.ended)
        return {o.rule.slug: [way.casting and way.casting.number for way in o.ways] for o in found}

    def cast(self, spell, dice="", choice="", second="", by=None, **keywords):
        """Out of game, with real dice if any are given. `by` is a figure or an item."""
        aim = (f"{spell}:{by or self.wizard}", str(choice), str(dice), str(second))
        if self.side.game.ended:
            self.step(out_of_game.cast_after, *aim, **keywords)
        else:
            self.person.do(out_of_game.cast_before, self.game_id, self.id, *aim, **keywords)

    def dismiss(self, figure):
        self.do(band_roster.dismiss, figure, ticket=confirmed())

    def set_gold(self, total):
        self.do(band_corrections.correct_money, total, WHY)

    def set_level(self, figure, level, experience=0):
        self.do(corrections.set_level, figure, level, experience, WHY)

    def injure(self, figure, *injuries):
        for injury in injuries:
            self.do(corrections.add_injury, figure, injury, WHY)

    def start_game(self):
        game = self.person.do(record_game, [self.id])
        self.game_id, self.side_id = game.pk, game.sides.get().pk
        return game

    def at_table(self, action, *arguments):
        return self.person.do(action, self.game_id, *arguments)

    def end_game(self):
        self.at_table(end_game, self.id)

    def report(self, out=(), absent=(), fees=None, **tally):
        """The Result step. A deed's slug is given with underscores."""
        parts = dict.fromkeys(out, "out") | dict.fromkeys(absent, "absent")
        counts = {slug.replace("_", "-"): count for slug, count in tally.items()}
        self.step(result.record_result, parts, counts, fees or {})

    def fight(self, *out, **report):
        self.record_game()
        self.report(out, **report)

    def go_to(self, step, found=0):
        """Move on, with every roll a full recovery and that much gold typed in."""
        while (at := self.side.step) != step:
            if at == "gold":
                self.step(gold.count_gold, found)
            self.roll(*[20 for roll in self.rolls if roll.is_waiting])
            self.step(gold.finish if at == "gold" else flow.next_step)

    def finish(self, found=0):
        self.go_to(Side.DONE, found)

    def play_a_game(self):
        self.fight()
        self.finish()

    def earn(self, found):
        """Go on to the market, and return what the treasury gained."""
        before = self.balance
        self.go_to("market", found)
        return self.balance - before
