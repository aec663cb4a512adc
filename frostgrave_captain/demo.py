from collections.abc import Sequence
from random import Random

from django.contrib.auth.models import User


def play(organiser: User, players: Sequence[User], rng: Random) -> None:
    """This game has no sample campaign yet."""
