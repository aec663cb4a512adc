"""Who played and who fell, and the recoveries as a post-game closes."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from campaigns.bands.actions import stores
from campaigns.bands.models import Part
from campaigns.bands.roster_band import AnyBand, band_class_of
from campaigns.models import Kind
from campaigns.wizard import flow
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act

STEP = "result"


def record_result(act: Act, side_id: UUID, parts: Mapping[UUID, str]) -> None:
    """The whole Result step, for a game that asks nothing more."""
    side, step = flow.open_step(act, side_id, STEP)
    band = band_class_of(act).of(act, side)
    confirm_late_hires(act, band, parts)
    mark_parts(act, band, parts)
    log_result(act, band)
    flow.advance(act, side, step)


def usual_part(band: AnyBand, figure: Any) -> str:
    """As marked at the table; or else fielded, like most."""
    if band.is_late_hire(figure):
        return Part.ABSENT
    marked = band.appearances.get(figure.pk)
    return str(marked.part) if marked else Part.FIELDED


def doubts_about(band: AnyBand, parts: Mapping[UUID, str]) -> list[str]:
    """A sentence for each figure who is marked as in a game that came before their hiring."""
    doubts = []
    for figure in band.late_hires:
        if parts.get(figure.pk, Part.ABSENT) != Part.ABSENT:
            doubts.append(f"{figure} was hired after {band.current_side.game} was recorded.")
    return doubts


def confirm_late_hires(act: Act, band: AnyBand, parts: Mapping[UUID, str]) -> None:
    if doubts := doubts_about(band, parts):
        act.confirm("Was everyone that you marked really in this game?", "Yes, they played", doubts)


def require_fit(band: AnyBand, parts: Mapping[UUID, str]) -> None:
    marked = [band.figure(pk) for pk in parts]
    unfit = [each.name for each in marked if each.games_to_miss and parts[each.pk] != Part.ABSENT]
    if unfit:
        raise Refusal(f"{listed(unfit)} had to miss this game, still {band.resting_words}.")


def mark_parts(act: Act, band: AnyBand, parts: Mapping[UUID, str]) -> None:
    """Give every figure a part. Whoever is left out of `parts` has their usual one."""
    require_fit(band, parts)
    if not set(parts.values()) <= {Part.ABSENT, Part.FIELDED, band.appearance_model.fallen_part}:
        raise Refusal(f"Mark each {act.system.figure_word} as absent, fielded or removed.")
    for figure in band.figures:
        part = parts.get(figure.pk) or usual_part(band, figure)
        if figure.games_to_miss:
            part = Part.RECOVERING
        stores.note_appearance(act, band, figure, part=part)


def log_result(act: Act, band: AnyBand, **data: object) -> None:
    played = [figure for figure in band.figures if band.appearances[figure.pk].played]
    fielded = counted(len(played), act.system.figure_word, act.system.figure_plural)
    fallen = listed(figure.name for figure in band.casualties) or "nobody"
    data["fielded"] = [str(figure.pk) for figure in played]
    data["removed"] = [str(figure.pk) for figure in band.casualties]
    act.summary = f"{band} fielded {fielded}. Removed from play: {fallen}."
    act.log(Kind.RESULT, act.summary, data=data)


def end_recoveries(act: Act, band: AnyBand) -> None:
    """Whoever sat this game out has one game fewer to miss."""
    for figure in band.figures:
        appearance = band.appearances.get(figure.pk)
        if figure.games_to_miss and appearance and appearance.part == Part.RECOVERING:
            act.update(figure, games_to_miss=figure.games_to_miss - 1)
            if not figure.games_to_miss:
                act.log(Kind.RECOVERY, f"{figure} is fit again.", figure=figure.pk)
