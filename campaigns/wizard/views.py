"""The wizard's one page: whichever step is open, or the summary."""

from typing import Any
from uuid import UUID

from django.db.models import Exists, QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns.models import Action, Kind, LooseEnd, Side
from campaigns.models.prepared import first, prepared
from campaigns.pages.access import fetch
from campaigns.pages.page import Context, Page, Verb, aim, show, with_riders
from campaigns.rolls.throws import Throw
from campaigns.wizard import display, flow, loose_ends, rolls
from campaigns.wizard.forms import LooseEndForm, NextForm, StepThrowForm, UndoFromForm
from campaigns.wizard.results import results_of
from campaigns.writes.unit_of_work import Act


def _roll(act: Act, side_id: UUID, throw: Throw, all_of_them: bool) -> None:
    if all_of_them:
        rolls.roll_all(act, side_id, throw)
    elif throw.method == "real":
        rolls.roll_in_a_row(act, side_id, throw.dice)
    else:
        rolls.roll_next(act, side_id, throw)


def _go_on(act: Act, side_id: UUID, whole_page: bool) -> None:
    if whole_page:
        flow.leave_page(act, side_id)
    else:
        flow.next_step(act, side_id)


VERBS = {
    "roll": Verb(_roll, StepThrowForm),
    "roll_all": Verb(rolls.roll_all),
    "next": Verb(_go_on, NextForm),
    "undo_from": Verb(flow.undo_from, UndoFromForm),
}
LOOSE_END_VERBS = {
    "tick_off": Verb(loose_ends.tick_off, LooseEndForm),
    "keep_as_note": Verb(loose_ends.keep_as_note, LooseEndForm),
}


def post_game(request: HttpRequest, side_id: UUID) -> HttpResponse:
    side, access = fetch(request, Side, side_id)
    verbs = aim(VERBS, side_id) | LOOSE_END_VERBS
    for step in access.system.for_side(side).steps:
        verbs |= aim(step.verbs, side_id) | aim(step.band_verbs, side.band_id)
    if "result" in verbs:
        verbs["result"] = with_riders(verbs["result"], access, "result", side_id)
    return show(request, access, "campaigns/wizard/page.html", lambda p: _draw(p, side_id), verbs)


@prepared
def _side(side: UUID) -> QuerySet[Any]:
    # Most post-games have no loose end, and this saves them the query.
    any_left = Exists(LooseEnd.objects.filter(side=side))
    return Side.objects.select_related("band", "game").annotate(any_left=any_left).filter(pk=side)


@prepared
def _standing(side: UUID) -> QuerySet[Action]:
    return Action.objects.filter(side=side, undone_by=None).only("summary", "step", "kinds")


def _draw(page: Page, side_id: UUID) -> Context:
    access = page.access
    side = first(_side(side=side_id))
    if side is None:
        raise Side.DoesNotExist
    side.band.campaign = side.campaign = access.campaign
    system = access.system.for_side(side)
    step = flow.step_of(system, side)
    actions = [action for action in _standing(side=side_id) if Kind.UNDO not in action.kinds]
    worked = {action.step for action in actions}
    context = {
        "side": side,
        "subject": side.band,
        "step": step,
        "trail": display.trail(system, step, worked),
        "passed_over": display.passed_over(system, step, worked),
        "last_action": actions[-1] if actions else None,
        "can_change": access.can_change(side.band),
        "wait": flow.reason_to_wait(side),
    }
    if step and access.can_play and access.owns(side.band):
        # Already known, which saves the mark on Play its query.
        context["is_waiting"] = True
    if context["wait"]:
        return context | {"first": flow.first_unfinished(side.band_id)}
    left = loose_ends.shown_for(access, side) if side.any_left else []
    if step is None:
        return {
            **context,
            "summary": display.summary(side),
            "panels": page.panels("summary", side),
            "loose_ends": [shown for shown in left if not shown.loose_end.is_done],
        }
    made = rolls.rolls_of(side)
    board = display.board(page, step, made)
    return {
        **context,
        "board": board,
        "results": results_of(access.system, side, step, board.chains, left),
        "is_last": step.shares_a_page_with_the_next or step.slug == system.steps[-1].slug,
        **step.draw(page, side, made),
    }
