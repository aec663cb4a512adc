"""What is waiting for a person, across all of their campaigns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from campaigns.models import Band, Campaign, LooseEnd, Member, Side
from campaigns.models.prepared import prepared
from campaigns.pages.access import Access
from campaigns.people.namesakes import namesakes
from campaigns.registry import EVERY_GAME, TASK_FINDERS, system_of
from campaigns.transfer import actions as arrivals
from campaigns.words import with_article

_IS_FINISHED = Q(step=Side.DONE, game__ended=True)


class Urgency(IntEnum):
    BEGUN = 1
    OWED = 2
    IN_PLAY = 3
    QUEUED = 4
    NO_BAND = 5
    # Arranged, but not yet owed. It does not light the mark on Play.
    UPCOMING = 6
    # Nothing to do with playing, so Play does not lead to it.
    ERRAND = 7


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
    """Most pressing first, then their own, then oldest. Each place's campaign is loaded."""
    places = [place for place in places if not place.campaign.archived]
    tasks = [*_games(places), *_foundings(places), *_from_other_apps(places)]
    tasks += _bands_to_place([place.campaign for place in places if place.is_organiser])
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
    needs_a_band = bool(access.system.founding_view) and not place.is_organiser
    return bool(
        _waiting(place.is_organiser, needs_a_band, place=place.pk, campaign=place.campaign_id)
    )


@prepared
def _waiting(
    is_organiser: bool, needs_a_band: bool, place: UUID, campaign: UUID
) -> QuerySet[Member, UUID]:
    sides = _their_sides([place], [campaign] if is_organiser else [])
    waits = Q(Exists(sides.exclude(_IS_FINISHED)))
    if needs_a_band:
        waits |= ~Q(Exists(Band.objects.filter(owner=place, retired=False)))
    return Member.objects.filter(waits, pk=place).order_by().values_list("pk", flat=True)


def _from_other_apps(places: Sequence[Member]) -> Iterator[Task]:
    for system, finders in TASK_FINDERS.items():
        concerned = [place for place in places if system in (EVERY_GAME, place.campaign.system)]
        if concerned:
            for finder in finders:
                yield from finder(concerned)


def _their_sides(places: Sequence[UUID], organised: Sequence[UUID]) -> QuerySet[Side]:
    """Their own, and those of the players without an account for whom an organiser acts."""
    theirs = Q(pk__in=[])
    for place in places:
        theirs |= Q(owner=place)
    for campaign in organised:
        theirs |= Q(campaign=campaign, owner__user=None, owner__has_left=False)
    return Side.objects.filter(band__in=Band.objects.filter(theirs).values("pk"))


def _with_work_left(sides: QuerySet[Side]) -> QuerySet[Side]:
    has_loose_ends = Exists(LooseEnd.objects.filter(side=OuterRef("pk"), is_done=False))
    sides = sides.filter(~_IS_FINISHED | Q(has_loose_ends))
    loaded = sides.select_related("game", "band__owner", "campaign")
    return loaded.order_by("campaign__created_at", "game__number", "seat")


@prepared
def _open_here(is_organiser: bool, place: UUID, campaign: UUID) -> QuerySet[Side]:
    return _with_work_left(_their_sides([place], [campaign] if is_organiser else []))


def _games(places: Sequence[Member]) -> Iterator[Task]:
    if len(places) == 1:
        [place] = places
        sides = _open_here(place.is_organiser, place=place.pk, campaign=place.campaign_id)
    else:
        organised = [place.campaign_id for place in places if place.is_organiser]
        sides = list(_with_work_left(_their_sides([place.pk for place in places], organised)))
    first_owed: dict[UUID, Side] = {}
    in_play = set()
    # An organiser's own bands come before those that they keep for others.
    for side in sorted(sides, key=lambda side: side.band.owner not in places):
        game, band = side.game, side.band
        title = band.name if band.owner in places else f"{band}, for {band.owner}"
        if side.is_done and game.ended:
            left, url = f"{game} has results to apply by hand", side.get_absolute_url()
            yield Task(Urgency.UPCOMING, title, f"{left} · {side.campaign}", "See them", url, left)
            continue
        first = first_owed.setdefault(band.pk, side)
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
    if not players:
        return
    bands = Band.objects.filter(campaign__in=[each.campaign_id for each in players], retired=False)
    held = list(bands.values_list("owner", "owner__user", "campaign"))
    owners = {owner for owner, _, _ in held}
    with_unclaimed = {campaign for _, user, campaign in held if user is None}
    without_band = [
        place
        for place in players
        if system_of(place.campaign).founding_view and place.pk not in owners
    ]
    have_asked = arrivals.who_has_asked(without_band)
    for place in without_band:
        system = system_of(place.campaign)
        if place.pk in have_asked and (request := _own_request(place)):
            yield request
            continue
        advice = "Found one, and you are ready to play."
        if place.campaign_id in with_unclaimed:
            advice = "If yours is here already, ask an organiser to give it to you."
        yield Task(
            Urgency.NO_BAND,
            f"You have no {system.band_word} yet",
            place.campaign.name,
            f"Found {with_article(system.band_word)}",
            reverse(system.founding_view, args=[place.campaign_id]),
            detail_within=advice,
        )


def _own_request(place: Member) -> Task | None:
    """A player whose band waits to be let in has no need to found one."""
    for entry, arrival in arrivals.waiting(place.campaign):
        if entry.action.member_id == place.pk:
            return Task(
                Urgency.NO_BAND,
                f"{arrival.name} waits to be let in",
                place.campaign.name,
                "See the request",
                reverse("import_band", args=[place.campaign_id]),
                detail_within="An organiser looks at it first.",
            )
    return None


def _with_any_asked(members: QuerySet[Member], campaign: UUID | OuterRef) -> QuerySet[Any]:
    """Each says whether anyone has ever asked to bring a band in, which usually saves a query."""
    return members.annotate(has_any_asked=Exists(arrivals.requests_and_answers(campaign)))


@prepared
def _members_here(campaign: UUID) -> QuerySet[Any]:
    return _with_any_asked(Member.objects.filter(campaign=campaign), campaign)


def _members(campaigns: Sequence[Campaign]) -> list[Any]:
    if len(campaigns) == 1:
        return _members_here(campaign=campaigns[0].pk)
    members = Member.objects.filter(campaign__in=campaigns)
    return list(_with_any_asked(members, OuterRef("campaign")))


def _bands_to_place(campaigns: Sequence[Campaign]) -> Iterator[Task]:
    """An organiser lets a player's band in, and gives one to the player who has come for it."""
    everyone = _members(campaigns) if campaigns else []
    for campaign in campaigns:
        members = [member for member in everyone if member.campaign_id == campaign.pk]
        if any(member.has_any_asked for member in members):
            for entry, arrival in arrivals.waiting(campaign):
                title, who = f"{arrival.name} waits to be let in", f"Brought by {entry.author}"
                url = reverse("import_band", args=[campaign.pk])
                yield Task(Urgency.ERRAND, title, f"{who} · {campaign}", "Look at it", url, who)
        for member, band in namesakes(members):
            title, why = f"{band} waits for its player", f"{member} has joined"
            url = reverse("campaign_people", args=[campaign.pk])
            yield Task(Urgency.ERRAND, title, f"{why} · {campaign}", "Hand it over", url, why)
