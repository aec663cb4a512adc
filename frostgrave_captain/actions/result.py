"""The post-game's first step, and the last changes as it closes."""

from collections.abc import Mapping
from uuid import UUID

from campaigns.bands.actions import result
from campaigns.models import Kind, Side
from campaigns.wizard import flow
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import items, table
from frostgrave_captain.actions.captains import see_off_captain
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
    spent: Mapping[UUID, int] | None = None,
) -> None:
    """Whatever is left out stays as the table had it: by default fielded, with nothing counted.

    Whoever was hired after the game was recorded is absent by default. `spent` is how often each
    item was used, beyond what the table counted.
    """
    side, step = flow.open_step(act, side_id, STEP)
    warband = Warband.of(act, side)
    result.confirm_late_hires(act, warband, parts)
    result.mark_parts(act, warband, parts)
    for figure in warband.figures:
        if not warband.is_late_hire(figure):
            _count_deeds(act, warband.outings[figure.pk], figure, tally)
    for figure in warband.figures:
        if warband.outings[figure.pk].played and warband.unsettled_niggle(figure):
            if figure.pk not in fees:
                raise Refusal(
                    f"Say whether the fee for {figure} was paid.", field=f"fee-{figure.pk}"
                )
            table.settle_niggle(act, warband, figure, pays=fees[figure.pk])
    for pk, count in (spent or {}).items():
        _spend(act, warband, pk, count)
    captain = _captain_in_game(warband)
    level = captain.level if captain else 0
    act.update(_takings_of(act, side), captain=captain, level_in_game=level)
    result.log_result(act, warband)
    flow.advance(act, side, step)


def hold_reward(act: Act, side: Side, amount: int, text: str) -> None:
    """It waits for the Gold step, where the captain takes his share."""
    takings = _takings_of(act, side)
    act.update(takings, from_tables=takings.from_tables + amount)
    act.log(Kind.NOTE, f"{text} It will be counted with this game's gold.")


def _takings_of(act: Act, side: Side) -> Takings:
    return Takings.objects.filter(side=side).first() or act.create(Takings(side=side))


def _spend(act: Act, warband: Warband, pk: UUID, count: int) -> None:
    item = warband.item(pk)
    bearer = warband.carrier_of(item)
    if bearer is None or not warband.outings[bearer.pk].played:
        raise Refusal(f"Nobody took {item} into this game.", field=f"spent-{pk}")
    items.spend(act, warband, bearer, item, count)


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


def _count_deeds(act: Act, outing: Outing, figure: Figure, tally: Mapping[str, int]) -> None:
    slugs = [deed.slug for deed in counters(act.rules, figure.role)]
    counts = {slug: tally[slug] for slug in slugs if slug in tally}
    act.update(outing, tally=outing.tally | counts)


def close(act: Act, side: Side) -> None:
    warband = Warband.of(act, side)
    see_off_captain(act, warband)
    result.end_recoveries(act, warband)
