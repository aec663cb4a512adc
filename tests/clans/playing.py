"""Game verbs for tests: a clan that is built, sent to war and led through its post-game."""

from campaigns.bands.actions import corrections as band_corrections
from campaigns.bands.actions import market, roster
from campaigns.models import Side
from campaigns.wizard import flow
from clans import sheets
from clans.actions import corrections, result
from clans.clan import Clan
from tests.factories import ClanFactory
from tests.playing import PlayingBand

SWORD = "axe-sword-hammer"


class Playing(PlayingBand):
    def __init__(self, person, name="Frost Ravens", *, ready_made=False):
        super().__init__(person, ClanFactory(founder=person, name=name, ready_made=ready_made))

    @property
    def clan(self):
        band = self.band
        return Clan(band, band.campaign.rules, flow.current_side(self.id))

    @property
    def sheet(self):
        return sheets.sheet(self.clan)

    glory = PlayingBand.balance

    @property
    def hall(self):
        return sorted(item.name for item in self.clan.hall)

    def warrior(self, pk):
        return self.clan.warrior(pk, gone_too=True)

    def card(self, pk):
        return sheets.card(self.clan, self.warrior(pk))

    def stat(self, pk, name):
        return self.card(pk).fighter.effective(name)

    def hire(self, profile, *gear, name=""):
        pk = self.do(roster.hire, profile, name).pk
        for item in gear:
            self.do(market.buy, item, pk)
        return pk

    def give(self, item, carrier=None, quality=""):
        """An item from nowhere, as a correction."""
        before = {each.pk for each in self.clan.items}
        self.do(corrections.add_item, item, "For the test", quality, carrier)
        return next(each.pk for each in self.clan.items if each.pk not in before)

    def set_glory(self, total):
        self.do(band_corrections.correct_money, total, "For the test")

    def set_rating(self, warrior, thing, rating):
        self.do(corrections.set_rating, warrior, thing, rating, "For the test")

    def report(self, removed=(), absent=(), **fields):
        """The Result step, with every fit warrior fielded unless absent."""
        fit = [w.pk for w in self.clan.warriors if not w.games_to_miss and w.pk not in absent]
        self.step(result.record_result, fit, removed, **fields)

    def fight(self, removed=(), **fields):
        self.record_game()
        self.report(removed, **fields)

    def go_to(self, step):
        """Move on, with every Injury roll a full recovery and every Raid roll nothing."""
        while (at := self.side.step) != step:
            for _ in [roll for roll in self.rolls if roll.is_waiting]:
                self.roll({"injuries": 12, "raid": 11}[at])
            self.step(flow.next_step)

    def finish(self):
        self.go_to(Side.DONE)
