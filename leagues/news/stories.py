"""What there is to announce, read from the campaign as it stands, as plain text."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from uuid import UUID

from django.db.models import QuerySet

from campaigns.game_system import GameSystem
from campaigns.history.results import results_of
from campaigns.history.standings import standings
from campaigns.models import Campaign, Entry, Game, Kind
from campaigns.registry import system_of
from campaigns.words import counted, day_and_month
from leagues.league import League
from leagues.matches import Match
from leagues.models import Round, Season
from leagues.news.models import About, Topic
from leagues.rules.table import league_table


@dataclass(frozen=True)
class Story:
    about: About
    title: str
    lines: Sequence[str]
    # What it states, by keys and not by names. If this changes, a correction is owed.
    facts: object = None

    def text(self, campaign: Campaign) -> str:
        """It names the campaign, because a club may have one channel for several."""
        lines = (f"{campaign} · {self.title}", *self.lines)
        return "\n".join(" ".join(line.split()) for line in lines)

    @cached_property
    def digest(self) -> str:
        return sha256(json.dumps(self.facts, default=str, sort_keys=True).encode()).hexdigest()


class Reporter:
    """Finds the story about something, if there is one now. After a write, make a new one."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._leagues: dict[UUID, League | None] = {}

    def story(self, about: About) -> Story | None:
        if about.topic == Topic.FATES:
            return fates(self.campaign, about)
        if about.topic == Topic.RESULTS and not about.part:
            return result(about.scope)
        if about.scope == self.campaign.pk:
            return plain_standings(self.campaign)
        league = self.league(about.scope)
        return _of_season(league, about) if league else None

    def league(self, season_id: UUID) -> League | None:
        if season_id not in self._leagues:
            season = Season.objects.filter(campaign=self.campaign, pk=season_id).first()
            self._leagues[season_id] = League(season, self.campaign) if season else None
        return self._leagues[season_id]


def _of_season(league: League, about: About) -> Story | None:
    if about.topic == Topic.CHAMPION:
        return champion(league)
    if about.is_running_table:
        return season_standings(league)
    if about.topic == Topic.RESULTS:
        matches = (each for each in league.matches if str(each.fixture.pk) == about.part)
        return next((forfeit(league, match) for match in matches), None)
    round = next((each for each in league.rounds if str(each.pk) == about.part), None)
    if round is None:
        return None
    if about.topic == Topic.PAIRINGS:
        return pairings(league, round)
    return season_standings(league, round) if league.is_complete(round) else None


def pairings(league: League, round: Round) -> Story | None:
    season, matches = league.season, league.matches_of(round)
    if not matches:
        return None
    hour = f", {season.starts_at:%H:%M}" if season.starts_at else ""
    lines = [day_and_month(round.night) + hour]
    if round.scenario:
        lines.append(f"Scenario: {round.scenario}")
    for match in matches:
        fixture = match.fixture
        moved = f" (on {day_and_month(fixture.night)})" if fixture.night else ""
        lines.append(match.sentence if fixture.is_bye else f"{fixture}: {match.title}{moved}")
    tables = [(each.fixture.table, each.fixture.bands, each.fixture.night) for each in matches]
    about = About(Topic.PAIRINGS, season.pk, str(round.pk))
    facts = [round.night, season.starts_at, round.scenario, tables]
    return Story(about, f"{season}, {round}: pairings", lines, facts)


def result(game_id: UUID) -> Story | None:
    for found in results_of(Game.objects.filter(pk=game_id, ended=True)):
        outcomes = {str(side.band_id): side.outcome for side in found.sides}
        return Story(About(Topic.RESULTS, game_id), str(found.game), [found.sentence], outcomes)
    return None


def forfeit(league: League, match: Match) -> Story | None:
    fixture = match.fixture
    if not fixture.forfeited:
        return None
    lines = [f"{league.band(key)} forfeited." for key in fixture.forfeited]
    if match.status == "forfeited":
        lines = [f"{match.sentence}."]
    about = About(Topic.RESULTS, league.season.pk, str(fixture.pk))
    return Story(about, f"{league.season}, {match.occasion}: a forfeit", lines, fixture.forfeited)


def fates(campaign: Campaign, about: About) -> Story | None:
    """One band's deaths and legendary finds in one game."""
    entries = fateful_entries([about.scope]).filter(band=UUID(about.part))
    game = Game.objects.filter(pk=about.scope).first()
    lines = fate_lines(system_of(campaign), entries)
    return Story(about, f"After {game}", lines, lines) if game and lines else None


def fateful_entries(games: Sequence[UUID]) -> QuerySet[Entry]:
    kinds = (Kind.DEATH, Kind.FIND)
    return Entry.objects.filter(game__in=games, kind__in=kinds, quiet=False).standing()


def fate_lines(system: GameSystem, entries: Iterable[Entry]) -> list[str]:
    lines = []
    for entry in entries:
        name, role = entry.data.get("name"), entry.data.get("role")
        if entry.kind == Kind.DEATH and name and role:
            lines.append(f"{entry.band_name} lost {name} ({role}).")
        elif entry.kind == Kind.DEATH:
            lines.append(f"{entry.band_name}: {entry.text}")
        elif (find := system.find_in(entry.data)) and find.is_unique:
            lines.append(f"{entry.band_name} found {find.name}.")
    return lines


def season_standings(league: League, after: Round | None = None) -> Story | None:
    """As they stand, or as they stood once that round was played."""
    season = league.season
    scores = [each for each in league.scores if after is None or each.stage <= after.number]
    if not scores or (after and after.places):
        return None
    lines, points = [], {}
    for line in league_table(league.values, scores, season.tie_breaks):
        total = f"{counted(line.points, 'point')} from {counted(line.played, 'game')}"
        lines.append(f"{line.position}. {league.band(line.band)}: {total}")
        # The order within a tie moves with every purchase, and a latecomer is no mistake.
        if line.scores:
            points[line.band] = (line.points, line.played)
    about = About(Topic.STANDINGS, season.pk, str(after.pk) if after else "")
    title = f"{season}: standings after {after}" if after else f"{season}: standings"
    return Story(about, title, lines, points)


def plain_standings(campaign: Campaign) -> Story | None:
    """For a campaign with no season under way."""
    lines, records = [], {}
    for position, row in enumerate(standings(campaign), 1):
        if not row.band.retired:
            lines.append(f"{position}. {row.band}: won {row.won}, drew {row.drew}, lost {row.lost}")
        if row.won or row.drew or row.lost:
            records[str(row.band.pk)] = (row.won, row.drew, row.lost)
    about = About(Topic.STANDINGS, campaign.pk)
    return Story(about, "Standings", lines, records) if lines and records else None


def champion(league: League) -> Story | None:
    season = league.season
    if season.champion_id is None:
        return None
    lines = [f"{league.band(str(season.champion_id))} is the Champion."]
    lines += [f"{each['title']}: {each['holder']}. {each['detail']}." for each in season.honours]
    return Story(About(Topic.CHAMPION, season.pk), f"{season} is over", lines, season.champion_id)
