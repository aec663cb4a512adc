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
from frostgrave_captain.actions import corrections, gold, result, roster
from frostgrave_captain.models import Takings
from frostgrave_captain.rules.gear import TypedItem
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
        """Move on, with every roll a full recovery and that much gold found."""
        while (at := self.side.step) != step:
            self.roll(*[20 for roll in self.rolls if roll.is_waiting])
            if at == "gold":
                self.step(gold.count_gold, found)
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
