"""Join games to fixtures: played from one, recorded the ordinary way, or kept as a friendly."""

from uuid import UUID

from campaigns.games.actions import Ending, end_game, open_game, record_game, recorded
from campaigns.games.corrections import has_own_set_up
from campaigns.models import Action, Game, Kind, Side
from campaigns.registry import GameChange, GameEvent
from campaigns.writes.refusals import Refusal, forbidden, outdated
from campaigns.writes.unit_of_work import Act
from leagues.actions import milestones
from leagues.actions.opening import match_in, require_under_way
from leagues.league import League
from leagues.models import Fixture, Friendly, Season
from leagues.queries import season_under_way, starting_action

_FRIENDLY = "a friendly"


def play_fixture(act: Act, fixture: UUID, ending: Ending | None = None) -> Game:
    """Start its game or, given the ending, record it."""
    season = act.get(Fixture, fixture, "season").season
    require_under_way(season)
    match = match_in(League(season, act.campaign), fixture)
    if not match.may_be_played_by(act.member):
        raise forbidden("Only this table's players and organisers may record its game.")
    if not match.fixture.is_open:
        raise outdated(f"{match.title} has already been recorded.")
    if has_own_set_up(act.system):
        raise Refusal("This game has a set-up of its own. Start it from there.")
    bands = [UUID(key) for key in match.fixture.playing]
    game = record_game(act, bands, scenario=match.scenario)
    # The listener took the earliest fixture of these bands, and they may have two.
    taken = _fixture_of(game.pk)
    if taken != match.fixture:
        if taken:
            _release(act, taken)
        _join(act, match.fixture, game)
        act.update(game, scenario=match.scenario)
    if ending is not None:
        end_game(act, game.pk, ending)
        act.summary = recorded(act, game, ending)
    return act.get(Game, game.pk)


def on_game(act: Act, event: GameEvent) -> None:
    """An undo puts fixtures back by itself, so only fresh actions are of interest."""
    if act.undoes:
        return
    game = act.game
    assert game is not None
    if event.change == GameChange.BEGAN and _FRIENDLY in act.wishes:
        _mark_friendly(act, game)
    elif event.change == GameChange.BEGAN:
        _match(act, game, season_under_way(act.campaign))
    elif event.change == GameChange.CORRECTED and _sides_changed(act):
        _match_again(act, game)
    elif event.change == GameChange.ENDED and (fixture := _fixture_of(game.pk)):
        milestones.announce_if_complete(act, fixture.season, fixture.round)


def _match_again(act: Act, game: Game) -> None:
    """A game that counted for a season stays in that one, even if another has begun since."""
    if fixture := _fixture_of(game.pk):
        _release(act, fixture)
        _match(act, game, fixture.season)
        return
    season = season_under_way(act.campaign)
    if season and _is_of(season, game) and not Friendly.objects.filter(game=game).exists():
        _match(act, game, season)


def _is_of(season: Season, game: Game) -> bool:
    """Whether it was recorded since the season started. An older one counts only if asked to."""
    actions = Action.objects.filter(campaign=game.campaign_id, game=game)
    return not actions.filter(pk__lt=starting_action(season) or 0).exists()


def _match(act: Act, game: Game, season: Season | None) -> None:
    if season and (fixture := fixture_for(season, game)):
        _join(act, fixture, game)
        if game.ended:
            milestones.announce_if_complete(act, season, fixture.round)


def _sides_changed(act: Act) -> bool:
    """Mending the notes of an old game must not make it this season's."""
    label = Side._meta.label_lower
    return any(image.model == label and image.is_whole_row for image in act.images)


def fixture_for(season: Season, game: Game) -> Fixture | None:
    """The earliest open fixture of the game's bands. In open play, one that is not yet saved."""
    players = _players(game)
    waiting = season.fixtures.filter(game=None).select_related("round").order_by("round__number")
    for fixture in waiting:
        if fixture.is_open and set(fixture.playing) == players:
            return fixture
    if not season.is_open_play or len(players) < 2 or season.rounds.exists():
        return None
    entered = season.entrants.filter(dropped_out=False).values_list("band", flat=True)
    keys = [str(band) for band in entered if str(band) in players]
    is_in_season = len(keys) == len(players) and game.played_on >= season.first_night
    return Fixture(season=season, bands=keys) if is_in_season else None


def set_friendly(act: Act, game_id: UUID, is_friendly: bool) -> None:
    """A friendly counts for the roster, and not for the table."""
    game = open_game(act, game_id)
    if act.campaign.only_organisers_correct and game.ended:
        act.require_organiser("change whether a finished game counts")
    fixture = _fixture_of(game.pk)
    if is_friendly:
        if fixture is None:
            raise outdated(f"{game} is already a friendly.")
        require_under_way(fixture.season)
        _release(act, fixture)
        _mark_friendly(act, game)
        return
    season = season_under_way(act.campaign)
    waiting = fixture_for(season, game) if season and not fixture else None
    if season is None or waiting is None:
        raise outdated(f"No open fixture waits for {game}.")
    for mark in Friendly.objects.filter(game=game):
        act.delete(mark)
    _join(act, waiting, game)
    act.log(Kind.SEASON, f"{game} counts for {season}.")
    if game.ended:
        milestones.announce_if_complete(act, season, waiting.round)


def wish_for_friendly(act: Act, campaign_id: UUID, is_friendly: bool) -> None:
    """Rides with the recording of a game, so that it is never matched to a fixture."""
    if is_friendly:
        act.wishes.add(_FRIENDLY)


def _mark_friendly(act: Act, game: Game) -> None:
    act.create(Friendly(game=game))
    act.log(Kind.SEASON, f"{game} is a friendly, and does not count for the table.")


def _players(game: Game) -> set[str]:
    return {str(band) for band in game.sides.values_list("band", flat=True)}


def _fixture_of(game_id: UUID) -> Fixture | None:
    return Fixture.objects.filter(game=game_id).select_related("season", "round").first()


def _join(act: Act, fixture: Fixture, game: Game) -> None:
    now = act.system.values(act.campaign)
    values = {key: now.get(UUID(key), 0) for key in fixture.playing}
    if fixture.round is None:
        fixture.game, fixture.values = game, values
        act.create(fixture)
        return
    act.rely(fixture, "bands", "forfeited")
    act.update(fixture, game=game, values=values)
    if not game.scenario:
        act.update(game, scenario=fixture.round.scenario)


def _release(act: Act, fixture: Fixture) -> None:
    if fixture.round_id:
        act.update(fixture, game=None, values={})
    else:
        act.delete(fixture)
