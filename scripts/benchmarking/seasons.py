"""What a season's actions and pages cost, with 64 bands and with 8."""

import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.core.cache import caches
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.games.actions import record_game
from campaigns.settings.actions import create_campaign
from campaigns.writes.sample_player import SamplePlayer
from clans.actions.founding import found_clan
from leagues.actions import ending, entrants, rounds, seasons
from leagues.league import League
from leagues.models import Season
from ragnarok_site.preparing import prepare_site

SWISS_ROUNDS = 6
VISITS = 15


class Club:
    def __init__(self, name: str, size: int) -> None:
        self.rng = Random(name)
        users = [User.objects.create(username=f"{name}-{number}") for number in range(size)]
        self.campaign = create_campaign(users[0], name, "ragnarok").campaign
        players = [SamplePlayer(self.campaign, user, self.rng) for user in users]
        self.bands = [each.do(found_clan, each.member.name, ready_made=True).pk for each in players]
        self.do = players[0].do
        self.client = Client(SERVER_NAME="localhost")
        self.client.force_login(users[0], "django.contrib.auth.backends.ModelBackend")

    @property
    def season(self) -> Season:
        return Season.objects.get(campaign=self.campaign)

    def play_round(self) -> None:
        league = League(self.season, self.campaign)
        for match in league.matches_of(league.open_round):
            bands = [band.pk for band in match.bands]
            self.do(record_game, bands, ending=self.rng.choice([*bands, *bands, "draw"]))

    def play_swiss(self) -> list[float]:
        """Returns what each round took to pair. The first includes starting the season."""
        start = partial(self.do, seasons.start_season, self.bands, most_rounds=SWISS_ROUNDS)
        costs = [_milliseconds(start)]
        for _ in range(SWISS_ROUNDS - 1):
            self.play_round()
            costs.append(_milliseconds(partial(self.do, rounds.pair_next, self.season.pk)))
        return costs

    def visit(self, url: str) -> None:
        """As the first visit after an action, when no remembered page will do."""
        caches["pages"].clear()
        assert self.client.get(url).status_code == 200

    def print_page(self, name: str, url: str) -> None:
        with CaptureQueriesContext(connection) as queries:
            self.visit(url)
        count = len(queries)
        ms = median(_milliseconds(partial(self.visit, url)) for _ in range(VISITS))
        _print(f"{name}, {len(self.bands)} clans", ms, count)


def _milliseconds(work: Callable[[], Any]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def _print(name: str, ms: float, queries: int | str = "") -> None:
    print(f"| {name} | {ms:.0f} | {queries} |", flush=True)


def _swiss(size: int) -> None:
    club = Club(f"swiss{size}", size)
    first, *later = club.play_swiss()
    _print(f"Starting a Swiss season and pairing its first round, {size} clans", first)
    _print(f"Pairing the slowest of its later rounds, {size} clans", max(later))
    front = club.campaign.get_absolute_url()
    club.print_page("The campaign page in its last round", front)
    club.print_page("The desk", reverse("season_desk", args=[club.season.pk]))
    club.play_round()
    leader = League(club.season, club.campaign).leaders[0]
    club.do(ending.conclude, club.season.pk, UUID(leader))
    club.print_page("The campaign page once it is over", front)


def _everyone_plays_everyone(size: int) -> None:
    club = Club(f"all{size}", size)
    start = partial(club.do, seasons.start_season, club.bands, format=Season.Format.ALL_ONCE)
    _print(f"Everyone plays everyone: planning every round, {size} clans", _milliseconds(start))
    club.play_round()
    club.print_page("Its campaign page", club.campaign.get_absolute_url())
    drop_out = partial(club.do, entrants.drop_out, club.season.pk, club.bands[0])
    _print(f"Planning it again for a drop-out, {size} clans", _milliseconds(drop_out))


def print_figures() -> None:
    prepare_site()
    print("\n| Season | CPU ms | Queries |\n|---|---|---|")
    # The largest comes first, so that it pays for loading networkx.
    for size in (64, 8):
        _swiss(size)
    for size in (64, 16):
        _everyone_plays_everyone(size)
