"""Sample campaigns, played through the real actions with seeded dice."""

from random import Random

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import transaction

from aegir import demo as aegir_demo
from clans import demo as clans_demo
from frostgrave_captain import demo as frostgrave_demo
from ragnarok_site import demo_game_night

ACCOUNTS = ("organiser", *(f"player{number}" for number in range(1, 9)))
SEED = 793


def has_demo() -> bool:
    return User.objects.filter(username__in=ACCOUNTS).exists()


@transaction.atomic
def play_demo(password: str) -> None:
    hashed = make_password(password)
    organiser, *players = (User.objects.create(username=name, password=hashed) for name in ACCOUNTS)
    demo_game_night.play(clans_demo.play(organiser, players, Random(SEED)), Random(SEED))
    frostgrave_demo.play(organiser, players, Random(SEED))
    aegir_demo.play(organiser, players, Random(SEED))
