"""What each game's demo is played with."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from django.contrib.auth.models import User

from campaigns.models import Campaign, Member, display_name
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import acting


class SamplePlayer:
    """Joins a campaign, and takes real actions in it with seeded dice."""

    def __init__(self, campaign: Campaign, user: User, rng: Random) -> None:
        self.rng = rng
        self.member, _ = Member.objects.get_or_create(
            campaign=campaign, user=user, defaults={"name": display_name(user)}
        )

    def do(self, action: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        with acting(self.member, rng=self.rng) as act:
            return action(act, *arguments, **keywords)

    def attempt(self, action: Callable[..., Any], *arguments: Any, **keywords: Any) -> None:
        """Do it if the rules and the purse allow."""
        with suppress(Refusal):
            self.do(action, *arguments, **keywords)
