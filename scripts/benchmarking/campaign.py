"""The campaigns that the benchmark plays."""

from random import Random
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import reverse

from campaigns.bands.actions.copies import hire_again
from campaigns.bands.actions.corrections import correct_money
from campaigns.bands.actions.market import sell
from campaigns.games.actions import record_game
from campaigns.models import Side
from campaigns.rolls.throws import Throw
from campaigns.settings.actions import create_campaign
from campaigns.wizard import flow, rolls
from campaigns.writes.sample_player import SamplePlayer
from clans.actions import founding, improvement, result
from clans.clan import Clan
from leagues.actions.ending import conclude
from leagues.actions.rounds import pair_next
from leagues.actions.seasons import start_season
from leagues.models import Season
from ragnarok_site.preparing import prepare_site

CLANS = 8
WARRIORS = 12
CROWD = 30
FULL_RECOVERY = Throw("real", "12")


class Player(SamplePlayer):
    def found(self, warriors: int) -> None:
        self.band = self.do(founding.found_clan, f"Clan of {self.member}", ready_made=True)
        self.do(correct_money, self.band.pk, 5000, "Enough for the benchmark")
        while len(hired := self.clan().warriors) < warriors:
            self.do(hire_again, self.band.pk, hired[1].pk)

    def clan(self) -> Clan:
        return Clan(self.band, self.member.campaign.rules)

    def report(self, side: Side, casualties: int) -> None:
        """Up to the Raid. Everyone recovers, so that the roster keeps its size."""
        warriors = [warrior.pk for warrior in self.clan().warriors]
        self.do(result.record_result, side.pk, warriors, self.rng.sample(warriors, casualties))
        for _ in range(casualties):
            self.do(rolls.roll_next, side.pk, FULL_RECOVERY)
        self.do(flow.next_step, side.pk)

    def play_post_game(self, side: Side) -> None:
        self.report(side, casualties=4)
        self.do(rolls.roll_all, side.pk)
        self.do(flow.next_step, side.pk)
        clan = self.clan()
        self.attempt(improvement.raise_rating, side.pk, self.rng.choice(clan.warriors).pk, "ma")
        self.do(flow.next_step, side.pk)
        for item in [each for each in clan.hall if not each.legend][8:]:
            self.do(sell, self.band.pk, item.pk)
        self.do(flow.next_step, side.pk)

    def facts(self) -> dict[str, str]:
        client = Client()
        assert self.member.user is not None
        client.force_login(self.member.user, "django.contrib.auth.backends.ModelBackend")
        return {
            "session": client.cookies["sessionid"].value,
            "sheet": reverse("clan", args=[self.band.pk]),
            "market": reverse("outfit", args=[self.band.pk]) + "?tab=buy",
            "print": reverse("print_band", args=[self.band.pk]),
            "floor": f"/floor/{self.band.pk}/",
            "campaign": self.member.campaign.get_absolute_url(),
        }


@transaction.atomic
def play_campaign(name: str, clans: int, warriors: int, games: int) -> list[Player]:
    rng = Random(name)
    users = [User.objects.create(username=f"{name}-{number}") for number in range(clans)]
    campaign = create_campaign(users[0], name, "ragnarok").campaign
    players = [Player(campaign, user, rng) for user in users]
    for player in players:
        player.found(warriors)
    organiser, rounds = players[0], clans - 1
    bands = [player.band.pk for player in players]
    season = organiser.do(start_season, bands, most_rounds=rounds)
    for night in range(1, games + 1):
        play_night(players, season, rng)
        if night % rounds:
            organiser.do(pair_next, season.pk)
        else:
            organiser.do(conclude, season.pk)
            season = organiser.do(start_season, bands, most_rounds=rounds)
    return players


def play_night(players: list[Player], season: Season, rng: Random) -> None:
    player_of = {player.band.pk: player for player in players}
    for fixture in season.fixtures.filter(game=None):
        bands = [UUID(key) for key in fixture.bands]
        game = player_of[bands[0]].do(record_game, bands, ending=rng.choice(bands))
        for band in bands:
            player_of[band].play_post_game(game.sides.get(band=band))


def build_site(games: int, others: int) -> dict[str, Any]:
    prepare_site()
    players = play_campaign("measured", CLANS, WARRIORS, games)
    crowd = players + [
        player
        for number in range(others)
        for player in play_campaign(f"other{number}", clans=4, warriors=8, games=1)
    ]
    raider = crowd.pop(CLANS - 1)
    side = raider.do(record_game, [raider.band.pk], ending="draw").sides.get()
    raider.report(side, casualties=2)
    return {
        "campaign_id": str(players[0].member.campaign_id),
        "players": [player.facts() for player in crowd[:CROWD]],
        "raider": raider.facts() | {"wizard": side.get_absolute_url()},
    }
