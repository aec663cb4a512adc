"""A sample campaign of the game that we ship, played through the real actions."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random
from uuid import UUID

from django.contrib.auth.models import User
from django.utils import timezone

from campaigns.bands.actions.market import buy
from campaigns.bands.actions.roster import hire
from campaigns.bands.sample_identity import dress
from campaigns.games.actions import record_game
from campaigns.models import Band, Campaign, Side
from campaigns.settings.actions import create_campaign
from campaigns.writes.sample_player import SamplePlayer
from skirmish import autoplay
from skirmish.actions import stores, table
from skirmish.band import Company
from skirmish.rules.game import SLUG
from skirmish.set_up.actions import start_from
from skirmish.set_up.game_file import example_game

# Each crew's emblem, motto and lore, and then its wreckers.
CREWS = {
    "The Low Water Men": (
        ("moon", "The ebb provides", "They have not bought timber in three generations."),
        ("Morwenna", "Jago", "Old Tregear", "Pasco", "Wisp"),
    ),
    "Gull and Daughters": (
        ("star", "Finders keepers", "A family firm, with a lantern on every headland."),
        ("Mother Gull", "Tamsin", "Kerra", "Loveday", "Sprat"),
    ),
    "The Salt Widows": (
        ("crown", "The sea owes us", "Each has lost someone to the reef, and means to be paid."),
        ("Agnes Rowe", "Bess", "Long Jenifer", "Honor", "Minnow"),
    ),
}
TYPES_AND_GEAR = (
    ("skipper", "cutlass"),
    ("diver", "gaff-hook"),
    ("harpooner", "harpoon"),
    ("deckhand", "oilskin"),
    ("mudlark", "storm-lantern"),
)
SHORES = ("The Broken Collier", "Fog on the Bar", "Spring Tide", "The Bell Buoy")


class Player(SamplePlayer):
    band: Band

    @property
    def crew(self) -> Company:
        return Company(self.band, self.band.campaign.rules)

    def found(self, name: str) -> None:
        identity, names = CREWS[name]
        self.band = self.do(stores.found, name)
        figures = []
        for (profile, gear), called in zip(TYPES_AND_GEAR, names, strict=True):
            figures.append(self.do(hire, self.band.pk, profile, called))
            self.do(buy, self.band.pk, gear, figures[-1].pk)
        dress(self, self.band, identity, figures[:1])

    def play_post_game(self, side_id: UUID) -> None:
        fit = [figure for figure in self.crew.figures if not figure.games_to_miss]
        fallen = self.rng.sample(fit[1:], min(self.rng.randint(1, 2), len(fit) - 1))
        self.do(autoplay.report, side_id, fallen, self.rng.randint(0, 2))
        while Side.objects.get(pk=side_id).step != Side.DONE:
            self.attempt(autoplay.work_on_step, side_id)
            self.do(autoplay.leave_step, side_id)
        if len(self.crew.figures) < len(TYPES_AND_GEAR):
            self.attempt(hire, self.band.pk, "deckhand")


def play(organiser: User, users: Sequence[User], rng: Random) -> Campaign:
    """Three games are over, and a fourth is on the table."""
    campaign = create_campaign(organiser, "The Wreckers' Coast", SLUG).campaign
    SamplePlayer(campaign, organiser, rng).do(start_from, example_game())
    players = [Player(campaign, user, rng) for user in users[: len(CREWS)]]
    for player, name in zip(players, CREWS, strict=True):
        player.found(name)
    for week, shore in enumerate(SHORES):
        pair = [players[week % len(players)], players[(week + 1) % len(players)]]
        bands = [player.band.pk for player in pair]
        is_over = week < len(SHORES) - 1
        game = pair[0].do(
            record_game,
            bands,
            played_on=timezone.localdate() - timedelta(weeks=len(SHORES) - 1 - week),
            scenario=shore,
            ending=rng.choice(bands) if is_over else None,
        )
        for player in pair:
            if is_over:
                player.play_post_game(game.sides.get(band=player.band).pk)
            else:
                player.attempt(table.change_health, game.pk, player.crew.figures[0].pk, -1)
    return campaign
