"""Hear of what happens in a campaign, and pass to the outbox what its organiser chose to post."""

from uuid import UUID

from campaigns.models import Kind
from campaigns.registry import GameChange, GameEvent
from campaigns.writes.row_changes import images_of
from campaigns.writes.unit_of_work import Act
from leagues.actions.milestones import Milestone, SeasonEvent
from leagues.league import League
from leagues.models import Fixture, Round, Season
from leagues.news import outbox
from leagues.news.models import About, Announcement, Topic, Webhook
from leagues.news.stories import Reporter
from leagues.queries import latest_season, season_under_way

# Any other action costs no query here.
_CHANGES_NEWS = {Kind.GAME, Kind.SEASON, Kind.CORRECTION, Kind.CLOSING}
_CHANGES_NEWS_IF_UNDONE = {*_CHANGES_NEWS, Kind.DEATH, Kind.FIND}
_CHANGES_A_SEASON = {Kind.GAME, Kind.SEASON, Kind.CORRECTION}


def on_game(act: Act, event: GameEvent) -> None:
    if event.change != GameChange.ENDED or not (webhook := outbox.working_webhook(act)):
        return
    news = [About(Topic.RESULTS, event.game_id)]
    season = season_under_way(act.campaign)
    if season is None:
        news.append(About(Topic.STANDINGS, act.campaign.pk))
    elif Fixture.objects.filter(game=event.game_id, round=None).exists():
        news.append(About(Topic.STANDINGS, season.pk))
    _tell(act, webhook, Reporter(act.campaign), news)


def on_season(act: Act, event: SeasonEvent) -> None:
    if not (webhook := outbox.working_webhook(act)):
        return
    reporter, season_id = Reporter(act.campaign), event.season.pk
    news = []
    if event.milestone == Milestone.CROWNED:
        news.append(About(Topic.CHAMPION, season_id))
    elif event.milestone == Milestone.FORFEITED and event.fixture:
        news.append(About(Topic.RESULTS, season_id, str(event.fixture.pk)))
    elif event.milestone == Milestone.PAIRED and event.round:
        news.append(About(Topic.PAIRINGS, season_id, str(event.round.pk)))
    elif event.milestone == Milestone.ROUND_COMPLETE and event.round:
        news.append(About(Topic.STANDINGS, season_id, str(event.round.pk)))
        league = reporter.league(season_id)
        if league and (following := _paired_in_advance(league, event.round)):
            news.append(About(Topic.PAIRINGS, season_id, str(following.pk)))
    _tell(act, webhook, reporter, news)


def _paired_in_advance(league: League, played: Round) -> Round | None:
    """Where everyone plays everyone, a round becomes news as the one before it ends."""
    if not league.season.meetings:
        return None
    later = (each for each in league.paired_rounds if each.number > played.number)
    return next((each for each in later if not league.is_complete(each)), None)


def on_action(act: Act) -> None:
    own = {entry.kind for entry in act.entries} & _CHANGES_NEWS
    undone = {kind for action in act.undoes for kind in action.kinds} & _CHANGES_NEWS_IF_UNDONE
    if not (own or undone) or not (webhook := outbox.working_webhook(act)):
        return
    reporter = Reporter(act.campaign)
    if act.undoes:
        outbox.forget_undone(act)
    for entry in act.entries:
        if entry.kind == Kind.CLOSING and entry.game_id:
            _tell(act, webhook, reporter, [About(Topic.FATES, entry.game_id, str(entry.band_id))])
    scopes = _games_of(act)
    if (own | undone) & _CHANGES_A_SEASON:
        scopes |= _tables_of(act)
    _revise(act, reporter, scopes)


def _tell(act: Act, webhook: Webhook, reporter: Reporter, news: list[About]) -> None:
    for about in news:
        if about.topic in webhook.topics and (story := reporter.story(about)):
            outbox.tell(act, story)


def _games_of(act: Act) -> set[UUID]:
    games = {entry.game_id for entry in act.entries} | {each.game_id for each in act.undoes}
    return {game for game in games if game}


def _tables_of(act: Act) -> set[UUID]:
    """The latest season, any that an undo took away, and between seasons the campaign itself."""
    scopes: set[UUID] = set()
    for action in act.undoes:
        seasons = (each for each in images_of(action) if each.model == Season._meta.label_lower)
        scopes.update(UUID(image.pk) for image in seasons)
    latest = latest_season(act.campaign)
    if latest:
        scopes.add(latest.pk)
    if latest is None or latest.concluded_on:
        scopes.add(act.campaign.pk)
    return scopes


def _revise(act: Act, reporter: Reporter, scopes: set[UUID]) -> None:
    rows = Announcement.objects.filter(campaign=act.campaign, scope__in=scopes).exclude(topic="")
    newest: dict[About, Announcement] = {}
    for row in rows.reverse():
        newest.setdefault(row.about, row)
    mends_the_past = bool(act.undoes) or any(
        entry.kind == Kind.CORRECTION and entry.game_id for entry in act.entries
    )
    has_later_table = False
    for about, row in newest.items():
        # A table is not wrong for having been overtaken, by a later one or by further play.
        is_overtaken = has_later_table or (about.is_running_table and not mends_the_past)
        is_table = about.topic == Topic.STANDINGS
        if is_table and is_overtaken and not row.is_unsent:
            has_later_table = True
            continue
        story = reporter.story(about)
        if row.is_unsent or row.facts != (story.digest if story else ""):
            outbox.revise(act, about, story)
        if is_table and story:
            has_later_table = True
