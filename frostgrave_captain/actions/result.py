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
    """Whatever is left out stays as the table had it: by default fielded, with nothing counted."""
    side, step = flow.open_step(act, side_id, STEP)
    warband = warband_in(act, side)
    for pk in parts:
        if (figure := warband.figure(pk)).games_to_miss:
            raise Refusal(f"{figure} was badly wounded, and had to miss this game.")
    for figure in warband.figures:
        outing = _take_part(act, warband, figure, parts.get(figure.pk), tally)
        if outing.played and warband.unsettled_niggle(figure):
            if figure.pk not in fees:
                raise Refusal(
                    f"Say whether the fee for {figure} was paid.", field=f"fee-{figure.pk}"
                )
            table.settle_niggle(act, warband, figure, pays=fees[figure.pk])
    captain = warband.captain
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


def _take_part(
    act: Act, warband: Warband, figure: Figure, part: str | None, tally: Mapping[str, int]
) -> Outing:
    outing = stores.note_outing(act, warband, figure)
    if figure.games_to_miss:
        part = Part.RECOVERING
    slugs = [deed.slug for deed in counters(act.rules, figure.role)]
    counts = outing.tally | {slug: tally[slug] for slug in slugs if slug in tally}
    act.update(outing, part=part or outing.part, tally=counts)
    return outing


def close(act: Act, side: Side) -> None:
    warband = warband_in(act, side)
    roster.see_off_captain(act, warband)
    for pk, outing in warband.outings.items():
        figure = warband.figure(pk, gone_too=True)
        if outing.part == Part.RECOVERING and figure.games_to_miss:
            act.update(figure, games_to_miss=figure.games_to_miss - 1)
            if not figure.games_to_miss:
                act.log(Kind.RECOVERY, f"{figure} has recovered.", figure=pk)
