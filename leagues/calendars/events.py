"""A campaign's fixtures in the iCalendar format (RFC 5545)."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import TYPE_CHECKING
from uuid import UUID, uuid5

from django.utils import timezone

from campaigns.models import Band, Campaign, Member
from leagues.diary import appointments
from leagues.league import League
from leagues.models import Season

if TYPE_CHECKING:
    import icalendar

# The one under way and the one before it, so that a feed does not slow with the years.
SEASONS_LISTED = 2
GAME_LENGTH = timedelta(hours=3)
REFRESH = timedelta(hours=1)


@dataclass(frozen=True)
class Event:
    id: UUID
    night: date
    starts_at: time | None
    summary: str
    description: str = ""
    is_cancelled: bool = False


def calendar_of(campaign: Campaign, player: Member | None, url: str) -> bytes:
    """One player's games, or everyone's. Each event leads to `url`."""
    import icalendar

    calendar = icalendar.Calendar()
    name = _text(f"{campaign}: {player}" if player else campaign.name)
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Ragnarok Campaign Manager//EN")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), {"VALUE": "DURATION"})
    # The number of the campaign's latest action rises with any change, even with an undo.
    revision, changed_at = campaign.actions.values_list("pk", "at").last() or (0, timezone.now())
    for event in _events(campaign, player):
        component = _component(event)
        # Two feeds may be in one calendar program, which takes a shared id for one event.
        component.add("uid", str(uuid5(event.id, str(player.pk) if player else "")))
        component.add("sequence", revision)
        component.add("dtstamp", changed_at.astimezone(UTC))
        component.add("url", url)
        calendar.add_component(component)
    return bytes(calendar.to_ical())


def _events(campaign: Campaign, player: Member | None) -> Iterator[Event]:
    # A calendar with no event at all is not a valid one.
    yield Event(campaign.pk, timezone.localdate(campaign.created_at), None, f"{campaign} began")
    for season in Season.objects.filter(campaign=campaign).reverse()[:SEASONS_LISTED]:
        league = League(season, campaign)
        yield from _games(league, player)
        yield from _nights_not_yet_paired(league, player)


def _is_for(player: Member | None, bands: list[Band]) -> bool:
    return player is None or any(band.owner_id == player.pk for band in bands)


def _games(league: League, player: Member | None) -> Iterator[Event]:
    for game in appointments(league):
        if not _is_for(player, game.bands):
            continue
        title = " v ".join(band.name for band in game.bands)
        details = (league.campaign.name, league.season.name, game.occasion, game.scenario)
        # Not every calendar program shows an event's status.
        summary = f"Cancelled: {title}" if game.is_cancelled else title
        description = " · ".join(filter(None, details))
        yield Event(game.id, game.night, game.starts_at, summary, description, game.is_cancelled)


def _nights_not_yet_paired(league: League, player: Member | None) -> Iterator[Event]:
    """A Swiss round has its date weeks before its tables, which then take this event's place."""
    season = league.season
    if not _is_for(player, [league.band(key) for key in league.active]):
        return
    is_cancelled = season.concluded_on is not None
    for round in league.rounds:
        if not league.matches_of(round):
            summary = f"{'Cancelled: ' if is_cancelled else ''}{season}, {round}"
            details = (league.campaign.name, "Not yet paired", round.scenario)
            description = " · ".join(filter(None, details))
            yield Event(round.pk, round.night, season.starts_at, summary, description, is_cancelled)


def _component(event: Event) -> "icalendar.Event":
    import icalendar

    component = icalendar.Event()
    component.add("summary", _text(event.summary))
    if event.description:
        component.add("description", _text(event.description))
    component.add("status", "CANCELLED" if event.is_cancelled else "CONFIRMED")
    if event.starts_at is None:
        component.add("dtstart", event.night)
        # Or the whole day would count as busy.
        component.add("transp", "TRANSPARENT")
    else:
        local = datetime.combine(event.night, event.starts_at, timezone.get_default_timezone())
        component.add("dtstart", local.astimezone(UTC))
        component.add("dtend", local.astimezone(UTC) + GAME_LENGTH)
    return component


def _text(text: str) -> str:
    """The format allows no control characters."""
    return "".join(" " if unicodedata.category(each) == "Cc" else each for each in text)
