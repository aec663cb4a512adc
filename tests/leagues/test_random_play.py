"""Any sequence of a season's actions and undos keeps the books, and can be moved to a file."""

from collections import Counter
from datetime import date
from uuid import UUID

import pytest
from django.urls import reverse
from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from campaigns.games.actions import end_game, record_game
from campaigns.games.corrections import correct_game
from campaigns.models import Game
from leagues.actions import ending, entrants, games, rounds, seasons
from leagues.diary import appointments
from leagues.models import Season
from tests.leagues.playing import Club, yes
from tests.machine import PlayMachine, indices, pick, play

reached = Counter()
moves = {"a": indices, "b": indices, "take_back": st.sampled_from([False, False, False, True])}


class Seasons(PlayMachine):
    system = "ragnarok"

    @initialize(count=st.integers(2, 7), a=indices, b=indices)
    def found(self, count, a, b):
        self.club = Club(self.cast, count)
        self.club.found("Crows", self.cast.owner)
        self.bands = list(self.club.ids.values())
        self.begin()
        self.start_season(a, b)

    def act(self, action, *arguments, **keywords):
        if self.attempt(self.cast.organiser, action, *arguments, ticket=yes(), **keywords):
            reached[action.__name__] += 1

    def start_season(self, a, b):
        self.act(
            seasons.start_season,
            self.bands[: max(2, len(self.bands) - a % 2)],
            format=pick(Season.Format.values, a // 2),
            knockout=pick([0, 2, 4] if len(self.bands) > 4 else [0, 2], b),
            most_rounds=pick([1, 2, 0], b // 3),
            table_size=pick([2, 2, 2, 3], b // 9),
            gives_byes=bool(a % 3),
        )

    @rule(**moves)
    def arrange(self, a, b, take_back):
        if self.club.season is None or (self.club.season.concluded_on and b % 2):
            self.start_season(a, b)
            return
        action, *arguments = pick(self.arrangements(self.club.league, a, b), a + b)
        self.act(action, self.club.season.pk, *arguments, take_back=take_back)

    def arrangements(self, league, a, b):
        if league.season.concluded_on:
            return [(ending.reopen,)]
        one, other = pick(self.bands, a), pick(self.bands, b)
        present = [UUID(key) for key in league.active if key != str(one)]
        options = [(rounds.pair_next, present), (entrants.award_points, one, b % 5 - 2, "Why not")]
        options += [(entrants.drop_out, one), (entrants.add_latecomer, self.bands[-1 - a % 2])]
        options += [(rounds.add_round,), (ending.conclude, pick(league.leaders, a))]
        if round := pick([league.current_round, *league.rounds[-1:]], a // 7):
            options += [(rounds.pair_again, round.number, present)]
            options += [(rounds.swap, round.number, one, other)]
            options += [(rounds.move_round, round.number, date(2031, 1, 1 + b % 28), bool(a % 2))]
            options += [(rounds.remove_round, round.number), (rounds.keep_pairings, round.number)]
        if match := pick([each for each in league.matches if each.fixture.is_open], a):
            options += [(rounds.forfeit, match.fixture.pk, pick(match.playing, b).pk)]
            options += [(rounds.move_fixture, match.fixture.pk, date(2031, 2, 1))]
        return options

    @rule(**moves)
    def play_the_round(self, a, b, take_back):
        if self.club.season is None:
            return
        league = self.club.league
        for match in league.matches_of(league.open_round) if league.open_round else ():
            result = pick([*(band.pk for band in match.playing), "draw"], a)
            self.act(games.play_fixture, match.fixture.pk, result, take_back=take_back)
        if b % 2:
            self.act(rounds.pair_next, league.season.pk)

    @rule(**moves)
    def record_or_change_any_game(self, a, b, take_back):
        bands = [pick(self.bands, a), pick(self.bands, b)]
        game = pick(Game.objects.filter(campaign=self.cast.campaign_id), a)
        if game is None or b % 4 == 0:
            self.act(record_game, bands, ending=pick([None, bands[0]], a), take_back=take_back)
        elif not game.ended:
            self.act(end_game, game.pk, "draw", take_back=take_back)
        elif b % 4 == 1:
            self.act(games.set_friendly, game.pk, bool(a % 2), take_back=take_back)
        else:
            details = {"played_on": game.played_on, "scenario": "", "notes": "", "reason": "Oops"}
            self.act(correct_game, game.pk, bands=bands, ending=bands[0], **details)

    def teardown(self):
        try:
            if self.first_action and self.club.season:
                self.assert_every_page_opens()
        finally:
            super().teardown()

    def assert_every_page_opens(self):
        league, client = self.club.league, self.cast.organiser.client
        views = ("season", "season_desk", "season_projector", "season_honours")
        urls = [reverse(view, args=[league.season.pk]) for view in views]
        rows = [league.campaign, *league.rounds[-2:], *list(league.entrants.values())[:2]]
        rows += [match.fixture for match in league.matches[-2:]]
        for url in urls + [row.get_absolute_url() for row in rows]:
            assert client.get(url, follow=True).status_code == 200
        diary = appointments(league)
        assert len({each.id for each in diary}) == len(diary)


@pytest.mark.slow
def test_random_seasons_and_undo(site):
    wanted = "pair_next pair_again swap forfeit drop_out add_latecomer award_points move_round "
    wanted += "play_fixture set_friendly correct_game conclude"
    play(Seasons, games=6, moves=25, reached=reached, wanted=wanted.split())
