"""Game verbs for tests: a clan that is built, sent to war and led through its post-game."""

from campaigns.games import record_game
from campaigns.models import Band, Entry, Side
from campaigns.rolling import Throw
from campaigns.wizard import flow, rolls
from clans import sheets
from clans.actions import corrections, founding, market, result, roster
from clans.clan import Clan

SWORD = "axe-sword-hammer"


class Playing:
    def __init__(self, person, name="Frost Ravens", *, ready_made=False):
        self.person = person
        self.id = person.do(founding.found_clan, name, ready_made=ready_made).pk
        self.side_id = None

    def do(self, action, *arguments, **keywords):
        """An action on the clan."""
        return self.person.do(action, self.id, *arguments, **keywords)

    def step(self, action, *arguments, **keywords):
        """An action in its post-game."""
        return self.person.do(action, self.side_id, *arguments, **keywords)

    @property
    def band(self):
        return Band.objects.select_related("campaign__rule_set__parent").get(pk=self.id)

    @property
    def clan(self):
        band = self.band
        return Clan(band, band.campaign.rules, flow.current_side(self.id))

    @property
    def sheet(self):
        return sheets.sheet(self.clan)

    @property
    def side(self):
        return Side.objects.get(pk=self.side_id)

    @property
    def glory(self):
        return Entry.objects.filter(band=self.id).total()

    @property
    def hall(self):
        return sorted(item.name for item in self.clan.hall)

    @property
    def rolls(self):
        return rolls.rolls_of(self.side)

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
        self.do(corrections.correct_glory, total, "For the test")

    def set_rating(self, warrior, thing, rating):
        self.do(corrections.set_rating, warrior, thing, rating, "For the test")

    def record_game(self, *rivals):
        clans = (self, *rivals)
        game = self.person.do(record_game, [clan.id for clan in clans], ending=self.id)
        for clan in clans:
            clan.side_id = game.sides.get(band=clan.id).pk
        return game

    def report(self, removed=(), absent=(), **fields):
        """The Result step, with every fit warrior fielded unless absent."""
        fit = [w.pk for w in self.clan.warriors if not w.games_to_miss and w.pk not in absent]
        self.step(result.record_result, fit, removed, **fields)

    def fight(self, removed=(), **fields):
        self.record_game()
        self.report(removed, **fields)

    def roll(self, *typed):
        for dice in typed:
            self.step(rolls.roll_next, Throw("real", str(dice)))

    def go_to(self, step):
        """Move on, with every Injury roll a full recovery and every Raid roll nothing."""
        while (at := self.side.step) != step:
            for _ in [roll for roll in self.rolls if roll.is_waiting]:
                self.roll({"injuries": 12, "raid": 11}[at])
            self.step(flow.next_step)

    def finish(self):
        self.go_to(Side.DONE)
