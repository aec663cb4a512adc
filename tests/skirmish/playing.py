"""The verbs of a game of the organiser's own, for tests."""

from campaigns.bands.actions import market, roster
from campaigns.games.actions import record_game
from campaigns.writes.unit_of_work import Ticket
from skirmish import autoplay, sheets
from skirmish.actions import post_game, stores
from skirmish.band import Company
from skirmish.rules.game import GameRules
from skirmish.set_up import actions
from skirmish.set_up.game_file import example_game, read_game
from tests.cast import Cast
from tests.playing import PlayingBand
from tests.skirmish.games import GAMES


def confirmed():
    return Ticket(confirmed=True, override_reason="For the test")


def load(cast, name=""):
    """One of the tests' games or, with no name, the one that is shipped."""
    pack = read_game(name, GAMES[name]) if name else example_game()
    cast.organiser.do(actions.start_from, pack, ticket=confirmed())
    return cast


def playing(name=""):
    return load(Cast("skirmish"), name)


def game_of(cast):
    return GameRules(cast.rules)


def change(cast, piece, **fields):
    cast.organiser.do(actions.save, "rules", [piece.model_copy(update=fields)])


def remove(cast, kind, slug):
    cast.organiser.do(actions.save, "rules", [], [(kind, slug)])


class Playing(PlayingBand):
    def __init__(self, person, name="Magpies"):
        super().__init__(person, person.do(stores.found, name))

    @property
    def company(self):
        band = self.band
        return Company(band, band.campaign.rules)

    def hire(self, profile, *gear, name=""):
        figure = self.do(roster.hire, profile, name).pk
        for item in gear:
            self.do(market.buy, item, figure)
        return figure

    def figure(self, pk):
        return self.company.figure(pk, gone_too=True)

    def card(self, pk):
        return sheets.card(self.company, self.figure(pk))

    def stats(self, pk):
        return " ".join(line.value for line in self.card(pk).stats)

    @property
    def resources(self):
        return {name: amount for _, name, amount in self.company.counters}

    def start_game(self):
        game = self.person.do(record_game, [self.id])
        self.side_id = game.sides.get().pk
        return game

    def report(self, fallen=(), deeds=None, objectives=None):
        self.step(post_game.record_result, dict.fromkeys(fallen, "removed"), deeds, objectives)

    def fight(self, fallen=(), *, wins=True, **counts):
        game = self.person.do(record_game, [self.id], ending=self.id if wins else "defeat")
        self.side_id = game.sides.get().pk
        self.report(fallen, **counts)

    def go_on(self):
        self.step(autoplay.leave_step)

    def go_to(self, step):
        """With the app's dice and choices on the way."""
        while self.side.step != step:
            assert not self.side.is_done, f"The post-game passed {step} by."
            self.step(_work_and_leave)

    def finish(self):
        self.go_to("done")


def _work_and_leave(act, side_id):
    autoplay.work_on_step(act, side_id)
    autoplay.leave_step(act, side_id)
