"""What is waiting for a person, across all of their campaigns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from uuid import UUID

from django.db.models import Exists, Q, QuerySet
from django.urls import reverse

from campaigns.models import Band, Member, Side
from campaigns.pages.access import Access
from campaigns.registry import EVERY_GAME, TASK_FINDERS, system_of
from campaigns.words import with_article


class Urgency(IntEnum):
    BEGUN = 1
    OWED = 2
    IN_PLAY = 3
    QUEUED = 4
    NO_BAND = 5
    # Arranged, but not yet owed. It does not light the mark on Play.
    UPCOMING = 6


@dataclass(frozen=True)
class Task:
    urgency: Urgency
    title: str
    detail: str
    # Blank while another task must be done first.
    button: str = ""
    url: str = ""
    # For the campaign's own page, where `detail` would repeat the campaign's name.
    detail_within: str = ""
    # Above the title.
    heading: str = ""
    # A template to draw in place of the button. It finds this task in `task`.
    controls: str = ""
    about: object = None

    @property
    def brief(self) -> str:
        return self.detail_within or self.detail


def waiting_for(places: Sequence[Member]) -> list[Task]:
    """Most pressing first, and then oldest first. Each place's campaign is loaded."""
    places = [place for place in places if not place.campaign.archived]
    tasks = [*_games(places), *_foundings(places), *_from_other_apps(places)]
    return sorted(tasks, key=lambda task: task.urgency)


def waiting_here(access: Access) -> list[Task]:
    """What the visitor can get on with in this one campaign."""
    if access.member is None:
        return []
    # Already loaded, with its rules.
    access.member.campaign = access.campaign
    return [task for task in waiting_for([access.member]) if task.url]


def is_anything_waiting(access: Access) -> bool:
    """A game in play, a post-game or a first band. Every page asks, so it takes one query."""
    place = access.member
    if place is None or not access.can_play:
        return False
    waits = Q(Exists(_open_sides([place])))
    if access.system.founding_view and not place.is_organiser:
        waits |= ~Exists(Band.objects.filter(owner=place))
    return Member.objects.filter(waits, pk=place.pk).exists()


def _from_other_apps(places: Sequence[Member]) -> Iterator[Task]:
    for system, finders in TASK_FINDERS.items():
        concerned = [place for place in places if system in (EVERY_GAME, place.campaign.system)]
        if concerned:
            for finder in finders:
                yield from finder(concerned)


def _open_sides(places: Sequence[Member]) -> QuerySet[Side]:
    """Their own, and those of the players without an account for whom an organiser acts."""
    organised = [place.campaign_id for place in places if place.is_organiser]
    acted_for = Q(campaign__in=organised, band__owner__user=None, band__owner__has_left=False)
    theirs = Side.objects.filter(Q(band__owner__in=places) | acted_for)
    return theirs.exclude(step=Side.DONE, game__ended=True)


def _games(places: Sequence[Member]) -> Iterator[Task]:
    sides = (
        _open_sides(places)
        .select_related("game", "band__owner", "campaign")
        .order_by("campaign__created_at", "game__number", "seat")
    )
    first_owed: dict[UUID, Side] = {}
    in_play = set()
    for side in sides:
        game, band = side.game, side.band
        first = first_owed.setdefault(band.pk, side)
        title = band.name if band.owner in places else f"{band}, for {band.owner}"
        detail = f"{game} · {side.campaign}"
        task = partial(Task, title=title, detail=detail, detail_within=str(game))
        if not game.ended:
            if game not in in_play:
                in_play.add(game)
                yield task(Urgency.IN_PLAY, button="To the game", url=game.get_absolute_url())
        elif first != side:
            yield Task(Urgency.QUEUED, title, f"{detail} · after Game {first.game.number}")
        elif side.step:
            yield task(Urgency.BEGUN, button="Resume post-game", url=side.get_absolute_url())
        else:
            yield task(Urgency.OWED, button="Start post-game", url=side.get_absolute_url())


def _foundings(places: Sequence[Member]) -> Iterator[Task]:
    """An organiser may be there only to organise, so only players are prompted."""
    players = [place for place in places if not place.is_organiser]
    owners = set(Band.objects.filter(owner__in=players).values_list("owner", flat=True))
    for place in players:
        system = system_of(place.campaign)
        if system.founding_view and place.pk not in owners:
            yield Task(
                Urgency.NO_BAND,
                f"You have no {system.band_word} yet",
                place.campaign.name,
                f"Found {with_article(system.band_word)}",
                reverse(system.founding_view, args=[place.campaign_id]),
                detail_within="Found one, and you are ready to play.",
            )
