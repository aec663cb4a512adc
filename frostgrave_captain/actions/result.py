"""The post-game's first step, and the last changes as it closes."""

from collections.abc import Mapping
from uuid import UUID

from campaigns.models import Kind, Side
from campaigns.wizard import flow
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import roster, stores, table
from frostgrave_captain.actions.opening import warband_in
from frostgrave_captain.models import Figure, Outing, Takings
from frostgrave_captain.rules.post_game import counters
from frostgrave_captain.warband import Warband

STEP = "result"
Part = Outing.Part


def record_result(
    act: Act,
    side_id: UUID,
    parts: Mapping[UUID, str],
    tally: Mapping[str, int],
    fees: Mapping[UUID, bool],
) -> None:
    """Whatever is left out stays as the table had it: by default fielded, with nothing counted.

    Whoever was hired after the game was recorded is absent by default.
    """
    side, step = flow.open_step(act, side_id, STEP)
    warband = warband_in(act, side)
    for pk in parts:
        if (figure := warband.figure(pk)).games_to_miss:
            raise Refusal(f"{figure} was badly wounded, and had to miss this game.")
    late_hires = [figure for figure in warband.figures if warband.is_late_hire(figure)]
    parts = {figure.pk: Part.ABSENT for figure in late_hires} | dict(parts)
    if doubtful := [figure for figure in late_hires if parts[figure.pk] != Part.ABSENT]:
        doubts = [f"{figure} was hired after {side.game} was recorded." for figure in doubtful]
        act.confirm("Was everyone that you marked really in this game?", "Yes, they played", doubts)
    for figure in warband.figures:
        _take_part(act, warband, figure, parts.get(figure.pk), tally)
    for figure in warband.figures:
        if warband.outings[figure.pk].played and warband.unsettled_niggle(figure):
            if figure.pk not in fees:
                raise Refusal(
                    f"Say whether the fee for {figure} was paid.", field=f"fee-{figure.pk}"
                )
            table.settle_niggle(act, warband, figure, pays=fees[figure.pk])
    captain = _captain_in_game(warband)
    act.create(Takings(side=side, captain=captain, level_in_game=captain.level if captain else 0))
    played = [figure for figure in warband.figures if warband.outings[figure.pk].played]
    out = [figure for figure in played if warband.outings[figure.pk].part == Part.OUT]
    act.summary = (
        f"{warband} fielded {counted(len(played), 'figure')}. "
        f"Taken out: {listed(figure.name for figure in out) or 'nobody'}."
    )
    data = {"fielded": [str(f.pk) for f in played], "removed": [str(f.pk) for f in out]}
    act.log(Kind.RESULT, act.summary, data=data)
    flow.advance(act, side, step)


def _captain_in_game(warband: Warband) -> Figure | None:
    """One hired after the game has no share in it, and one dismissed after it still has."""
    if warband.captain and not warband.is_late_hire(warband.captain):
        return warband.captain
    changes = warband.later_changes
    for figure in warband.everyone:
        if figure.is_captain and figure.status == Figure.Status.DISMISSED:
            then = changes.as_it_was(figure)
            if then.is_active and not then.is_leaving and not changes.is_new(figure):
                return figure
    return None


def _take_part(
    act: Act, warband: Warband, figure: Figure, part: str | None, tally: Mapping[str, int]
) -> None:
    is_late = warband.is_late_hire(figure) and part == Part.ABSENT
    outing = stores.note_outing(act, warband, figure)
    if figure.games_to_miss:
        part = Part.RECOVERING
    slugs = [] if is_late else [deed.slug for deed in counters(act.rules, figure.role)]
    counts = outing.tally | {slug: tally[slug] for slug in slugs if slug in tally}
    act.update(outing, part=part or outing.part, tally=counts)


def close(act: Act, side: Side) -> None:
    warband = warband_in(act, side)
    roster.see_off_captain(act, warband)
    for pk, outing in warband.outings.items():
        figure = warband.figure(pk, gone_too=True)
        if outing.part == Part.RECOVERING and figure.games_to_miss:
            act.update(figure, games_to_miss=figure.games_to_miss - 1)
            if not figure.games_to_miss:
                act.log(Kind.RECOVERY, f"{figure} has recovered.", figure=pk)
