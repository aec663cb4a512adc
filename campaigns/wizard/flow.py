"""Where a post-game stands, moving it on, and taking it back."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.game_system import GameSystem
from campaigns.models import Band, Campaign, Entry, Kind, Roll, Side
from campaigns.models.prepared import first, prepared
from campaigns.wizard.steps import Step, place_of
from campaigns.writes.asides import without_asides
from campaigns.writes.closings import closing_data
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.undo import standing_actions, undo
from campaigns.writes.unit_of_work import Act


def step_of(system: GameSystem, side: Side) -> Step | None:
    """The open step, or None once the post-game is done."""
    if side.is_done:
        return None
    steps: Sequence[Step] = system.for_side(side).steps
    return next(step for step in steps if side.step in ("", step.slug))


def unfinished_sides(band_id: UUID) -> QuerySet[Side]:
    sides = Side.objects.filter(band=band_id).exclude(step=Side.DONE)
    return sides.select_related("game").order_by("game__number")


def first_unfinished(band_id: UUID) -> Side | None:
    return first(_first_unfinished(band=band_id))


@prepared
def _first_unfinished(band: UUID) -> QuerySet[Side]:
    return unfinished_sides(band)[:1]


@prepared
def _any_side(band: UUID) -> QuerySet[Side, UUID]:
    return Side.objects.filter(band=band).order_by().values_list("pk", flat=True)[:1]


def has_played(band_id: UUID) -> bool:
    """Whether the band is past its free first choices, here or in a campaign that it came from."""
    return (
        bool(_any_side(band=band_id))
        or Entry.objects.filter(band=band_id, data__arrived=True).exists()
    )


def bands_that_have_played(campaign: Campaign) -> set[UUID]:
    """`has_played`, for a whole campaign in one query."""
    sides = Side.objects.filter(band=OuterRef("pk"))
    arrivals = Entry.objects.filter(band=OuterRef("pk"), data__arrived=True)
    bands = Band.objects.filter(Exists(sides) | Exists(arrivals), campaign=campaign)
    return set(bands.values_list("pk", flat=True))


def current_side(band_id: UUID) -> Side | None:
    """The post-game that the band is in or owes next, if its game has ended."""
    side = first_unfinished(band_id)
    return side if side and side.game.ended else None


def reason_to_wait(side: Side) -> str:
    """Why this post-game cannot begin yet, or nothing if it can."""
    if side.step:
        return ""
    if not side.game.ended:
        return f"{side.game} is still in play. End it first."
    earliest = first_unfinished(side.band_id)
    if earliest and earliest != side:
        return f"Post-games go in order: finish the one for {earliest.game} first."
    return ""


def open_band(act: Act, band: Band) -> Side | None:
    """Begin an action on a band between games or in a post-game, and return that post-game."""
    act.act_for(band)
    side = current_side(band.pk)
    if side and side.step:
        act.during(side, side.step)
    return side


def open_step(act: Act, side_id: UUID, slug: str = "") -> tuple[Side, Step]:
    """Begin an action in a post-game, which must be at the named step if one is given."""
    side = act.get(Side, side_id, "band", "game")
    side.band.campaign = act.campaign
    act.act_for(side.band)
    step = step_of(act.system, side)
    if step is None or slug not in ("", step.slug):
        raise outdated("The post-game is not at that step.")
    if reason := reason_to_wait(side):
        raise Refusal(reason)
    if not side.step:
        act.rely(side.game, "ended")
        earlier = Side.objects.filter(band=side.band, game__number__lt=side.game.number)
        if previous := earlier.order_by("game__number").last():
            act.rely(previous, "step")
    act.rely(side, "step")
    act.during(side, step.slug)
    return side, step


def next_step(act: Act, side_id: UUID) -> None:
    side, step = open_step(act, side_id)
    if step.leaves_itself:
        raise Refusal(f"Save the {step.title} step first.")
    act.log(Kind.NOTE, f"{side.band} finished the {step.title} step.", quiet=True)
    act.summary = f"Finished the {step.title} step."
    advance(act, side, step)


def leave_page(act: Act, side_id: UUID) -> None:
    """As `next_step`, and on past any step that shares the page."""
    side, step = open_step(act, side_id)
    next_step(act, side_id)
    side.refresh_from_db(fields=["step"])
    if step.shares_a_page_with_the_next and not side.is_done:
        leave_page(act, side_id)


def advance(act: Act, side: Side, step: Step) -> None:
    """Leave the step for the next that has something to do, or close the post-game."""
    if side.rolls.filter(status__in=Roll.UNFINISHED).exists():
        raise Refusal("There are still rolls to make or choose between.")
    steps = list(act.system.for_side(side).steps)
    for following in steps[place_of(steps, step) + 1 :]:
        act.update(side, step=following.slug)
        if following.open(act, side):
            return
    act.system.close_post_game(act, side)
    act.update(side, step=Side.DONE)
    roster = act.system.roster(side.band)
    assert roster is not None
    roster = roster.model_copy(update={"balance": act.balance()})
    act.summary = f"{side.band} finished the post-game of {side.game}."
    act.log(Kind.CLOSING, act.summary, data=closing_data(roster, act.campaign.options))


def undo_from(act: Act, side_id: UUID, step: str) -> None:
    """Take the post-game back to the start of a step. From the first, that is all of it."""
    side = act.get(Side, side_id, "band", "game")
    act.act_for(side.band)
    titles = {each.slug: each.title for each in act.system.for_side(side).steps}
    slugs = list(titles)
    if step not in titles:
        raise Refusal("The post-game has no such step.")
    since = standing_actions(act.campaign, side=side, step__in=slugs[slugs.index(step) :])
    # Format 1 filed asides under a step, as if they were moves in it.
    targets = without_asides(since)
    if not targets:
        raise outdated("There is nothing to undo from that step on.")
    what = "the whole post-game" if step == slugs[0] else f"the post-game from {titles[step]} on"
    undo(act, targets, f"Undid {what}, for {side.game}.")
