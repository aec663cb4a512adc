"""Start a season, and change its settings."""

from collections.abc import Sequence
from datetime import date
from math import ceil, log2
from typing import Any
from uuid import UUID

from django.utils import timezone

from campaigns.games.actions import fit_bands
from campaigns.models import Kind
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from leagues.actions import milestones, seating
from leagues.actions.opening import checked_night, enrolled, open_season, reloaded
from leagues.league import League
from leagues.models import MOST_ENTRANTS, MOST_ROUNDS, Entrant, Round, Season
from leagues.queries import latest_season

# What a club that has chosen them once will want again.
CARRIED_OVER = (
    *("for_win", "for_draw", "for_loss", "for_bye", "for_forfeit", "tie_breaks"),
    *("most_value", "underdog_bonus", "underdog_step"),
)
LEAST_USUAL_ROUNDS = 3


def start_season(
    act: Act,
    bands: Sequence[UUID],
    *,
    newcomers: Sequence[str] = (),
    name: str = "",
    format: str = Season.Format.SWISS,
    first_night: date | None = None,
    **settings: Any,
) -> Season:
    """Publishes the first pairings too. `settings` are more of the season's fields."""
    act.require_organiser("start a season")
    last = latest_season(act.campaign)
    if last and not last.concluded_on:
        raise Refusal(f"{last} is still under way. Conclude it first.")
    entering = fit_bands(act, [*bands, *enrolled(act, newcomers)])
    if not 2 <= len(entering) <= MOST_ENTRANTS:
        words = f"A season has 2 to {MOST_ENTRANTS} {act.system.band_plural}."
        raise Refusal(words, field="bands")
    number = last.number + 1 if last else 1
    carried = {field: getattr(last, field) for field in CARRIED_OVER} if last else {}
    season = Season(
        number=number,
        name=name or f"Season {number}",
        format=format,
        first_night=checked_night(first_night or timezone.localdate(), "first_night"),
        **carried | settings,
    )
    _check_shape(act, season, len(entering))
    act.create(season)
    for lot, band in enumerate(act.rng.sample(entering, len(entering)), 1):
        act.create(Entrant(season=season, band=band, lot=lot))
    if last:
        act.rely(last, "concluded_on")
    first = _lay_out_rounds(act, League(season, act.campaign))
    entrants = counted(len(entering), act.system.band_word, act.system.band_plural)
    text = f"{season} began, with {entrants}: {season.get_format_display()}."
    act.log(Kind.SEASON, text, data={"started": str(season.pk)})
    if first:
        milestones.announce_pairings(act, season, first)
    return season


def _lay_out_rounds(act: Act, league: League) -> Round | None:
    """Returns the first round, which open play does not have."""
    season = league.season
    if season.format == Season.Format.SWISS:
        rounds: list[Round] = []
        for _ in range(season.most_rounds or usual_rounds(len(league.entrants))):
            rounds.append(act.create(league.new_round(rounds)))
        seating.pair(act, league, rounds[0], league.active)
    seating.plan_after(act, league, 0)
    return next(iter(reloaded(league).rounds), None)


def usual_rounds(entrants: int) -> int:
    """Enough for one unbeaten band to be left, and no more than there are opponents."""
    return min(max(LEAST_USUAL_ROUNDS, ceil(log2(entrants))), entrants - 1 + entrants % 2)


def _check_shape(act: Act, season: Season, entrants: int) -> None:
    if season.table_size > act.system.most_sides:
        raise Refusal(f"A table seats at most {act.system.most_sides}.", field="table_size")
    if season.knockout > entrants:
        words = f"A knockout of {season.knockout} needs that many, and {entrants} are in."
        raise Refusal(words, field="knockout")
    if season.most_rounds > MOST_ROUNDS:
        raise Refusal(f"A season has at most {MOST_ROUNDS} rounds.", field="most_rounds")


def change_settings(act: Act, season_id: UUID, **settings: Any) -> None:
    league = open_season(act, season_id)
    season = league.season
    changed = {name: value for name, value in settings.items() if getattr(season, name) != value}
    if not changed:
        raise Refusal("That would change nothing.")
    if "knockout" in changed and league.knockout_rounds:
        raise Refusal("The knockout has begun, so its size cannot change.", field="knockout")
    act.update(season, **changed)
    _check_shape(act, season, len(league.entrants))
    act.log(Kind.SEASON, f"The settings of {season} changed.")
