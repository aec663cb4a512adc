from random import Random

from campaigns.models import Campaign


def play(campaign: Campaign, rng: Random) -> None:
    """The demo has no game in progress yet."""
