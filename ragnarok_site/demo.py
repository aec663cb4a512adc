"""Sample campaigns, played through the real actions with seeded dice."""

from functools import partial
from random import Random

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.crypto import salted_hmac

from aegir import demo as aegir_demo
from campaigns.models import Campaign
from campaigns.progress import Progress, unreported
from clans import demo as clans_demo
from frostgrave_captain import demo as frostgrave_demo
from leagues import demo as leagues_demo
from ragnarok_site import demo_game_night
from ragnarok_site.models import Secret
from ragnarok_site.signing_in import accounts_with_chosen_demo_password
from skirmish import demo as skirmish_demo

ACCOUNTS = ("organiser", *(f"player{number}" for number in range(1, 9)))
DISPLAY_NAMES = ("Morag", "Priya", "Tom", "Ingrid", "Kofi", "Elena", "Dafydd", "Mei", "Oskar")
SEED = 793


def has_demo() -> bool:
    return User.objects.filter(username__in=ACCOUNTS).exists()


@transaction.atomic
def play_demo(chosen_password: str | None, progress: Progress = unreported) -> None:
    progress("Making the sample accounts")
    hashed = make_password(chosen_password or made_up_password())
    if chosen_password:
        Secret(name=Secret.Name.CHOSEN_DEMO_PASSWORD, value=hashed).save()
    organiser, *players = (
        User.objects.create(username=username, first_name=name, password=hashed)
        for username, name in zip(ACCOUNTS, DISPLAY_NAMES, strict=True)
    )
    swiss = partial(leagues_demo.pair_a_night, rng=Random(SEED))
    campaign = clans_demo.play(organiser, players, Random(SEED), progress, swiss)
    progress("Setting out a game night")
    demo_game_night.play(campaign, Random(SEED))
    frostgrave_demo.play(organiser, players, Random(SEED), progress)
    for played in Campaign.objects.filter(members__user=organiser, system="frostgrave"):
        leagues_demo.finish_a_season(played, Random(SEED))
    progress("Playing Seas of Aegir")
    aegir_demo.play(organiser, players, Random(SEED))
    progress("Playing Tidewrack")
    skirmish_demo.play(organiser, players, Random(SEED))


def made_up_password() -> str:
    """Drawn from the site's secret key, so that it differs by site and can be shown again."""
    digits = salted_hmac("demo password", "", algorithm="sha256").hexdigest()
    return "-".join(digits[start : start + 4] for start in range(0, 16, 4))


def has_made_up_password() -> bool:
    organiser = User.objects.filter(username=ACCOUNTS[0]).first()
    return organiser is not None and organiser.check_password(made_up_password())


def replace_chosen_password() -> bool:
    """Give the made-up password to the accounts that still have a chosen one. Signs them out."""
    accounts = accounts_with_chosen_demo_password()
    return accounts.exists() and bool(accounts.update(password=make_password(made_up_password())))


def how_to_sign_in(password: str) -> str:
    return f"Sign in as {ACCOUNTS[0]}, or as {ACCOUNTS[1]} to {ACCOUNTS[-1]}.\nPassword: {password}"
