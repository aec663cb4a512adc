"""Each player's next game, and an organiser's next step, for the lists of what is waiting."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from uuid import uuid4

from django.urls import reverse
from django.utils import timezone

from campaigns.games.corrections import has_own_set_up
from campaigns.home.tasks import Task, Urgency
from campaigns.models import Band, Campaign, Member
from campaigns.registry import system_of
from campaigns.words import counted, day_and_month
from leagues.matches import Match, set_up_url
from leagues.models import Season
from leagues.on_page import league_on_page
from leagues.queries import unplayed_fixtures


@dataclass(frozen=True)
class NextGame:
    match: Match
    own: Band
    # Its form posts to the fixture's page, so it brings its own idempotency key.
    key: str = field(default_factory=lambda: uuid4().hex)

    @property
    def rivals(self) -> list[Band]:
        return [band for band in self.match.playing if band != self.own]


def next_games(places: Sequence[Member]) -> Iterator[Task]:
    """A fixed number of queries, however many campaigns there are."""
    matches = _matches_under_way([place.campaign for place in places])
    seasons = {season.campaign_id: season for season in matches}
    for place in places:
        if season := seasons.get(place.campaign_id):
            unsettled = [match for match in matches[season] if not match.is_settled]
            unsettled.sort(key=lambda match: (match.night or date.max, match.order))
            yield from _games_of(place, season, unsettled)
            if place.is_organiser:
                yield from _at_the_desk(place, season, unsettled)


def _matches_under_way(campaigns: list[Campaign]) -> dict[Season, list[Match]]:
    """Each season under way, with at least its unsettled matches."""
    if len(campaigns) == 1:
        # The campaign's own page reads the whole season anyway, for its table.
        league = league_on_page(campaigns[0])
        return {league.season: league.matches} if league and not league.season.concluded_on else {}
    seasons = list(Season.objects.filter(campaign__in=campaigns, concluded_on=None))
    in_campaigns = Band.objects.filter(campaign__in=[season.campaign_id for season in seasons])
    bands = {str(band.pk): band for band in in_campaigns}
    by_season = defaultdict(list)
    for fixture in unplayed_fixtures(seasons):
        seated = [bands[key] for key in fixture.bands]
        by_season[fixture.season_id].append(Match(fixture, fixture.round, seated, {}))
    return {season: by_season[season.pk] for season in seasons}


def _games_of(place: Member, season: Season, matches: list[Match]) -> Iterator[Task]:
    """The first of each of the player's bands, unless that one is already on the table."""
    is_by_name = not system_of(place.campaign).founding_view
    seen = set()
    for match in matches:
        for band in match.playing:
            # Where nobody founds a band, its owner may only have typed the name in.
            is_namesake = band.name.casefold() == place.name.casefold()
            is_own = is_namesake if is_by_name else band.owner_id == place.pk
            if is_own and band not in seen and not band.retired:
                seen.add(band)
                if match.fixture.is_open:
                    yield _task(place, season, NextGame(match, band))


def _task(place: Member, season: Season, game: NextGame) -> Task:
    match, system = game.match, system_of(place.campaign)
    assert match.night is not None
    hour = f", {season.starts_at:%H:%M}" if season.starts_at else ""
    parts = [match.occasion, day_and_month(match.night) + hour, match.scenario]
    detail = " · ".join(filter(None, parts))
    is_set_up = has_own_set_up(system)
    return Task(
        Urgency.UPCOMING,
        match.title,
        f"{detail} · {place.campaign}",
        "Set it up",
        set_up_url(system, match) if is_set_up else match.fixture.get_absolute_url(),
        detail_within=detail,
        heading="Your next game",
        controls="" if is_set_up else "leagues/next_game.html",
        about=game,
    )


def _at_the_desk(place: Member, season: Season, unsettled: list[Match]) -> Iterator[Task]:
    """From a round's night until its last result, and then until the next step is taken."""
    today = timezone.localdate()
    due = [match for match in unsettled if match.round and match.night and match.night <= today]
    if due:
        title = f"{counted(len(due), 'result')} to come"
        detail = "Tick who turned up, and enter results."
    elif unsettled or season.is_open_play:
        return
    else:
        title, detail = "Every result is in", "Pair the next round, or crown the Champion."
    yield Task(
        Urgency.UPCOMING,
        title,
        f"{detail} · {place.campaign}",
        "To the desk",
        reverse("season_desk", args=[season.pk]),
        detail_within=detail,
        heading=season.name,
    )
