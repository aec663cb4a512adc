"""What a roll called for and the app did not do. It stays in sight until it is ticked off."""

import re
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from campaigns.game_system import Correction
from campaigns.models import Kind, LooseEnd, Roll, Side
from campaigns.pages.access import Access
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from tables.engine.effects import ByHand
from tables.engine.terms import Terms
from tables.engine.vocabulary import terms_of

Topic = LooseEnd.Topic

# Only a guess at which correction to open first, so it need not be certain.
_GEAR = r"\b(weapons?|armou?r|shields?|gear|equipment|items?)\b"
_LOSES_GEAR = rf"\b(los[et]s?|discards?|destroyed|stolen|breaks?|broken)\b.*{_GEAR}"
_CONDITION = r"\b(dead|dies?(?! roll)|killed|slain|leaves|miss(es)?|sits? out|captured)\b"


def leave(act: Act, roll: Roll, text: str, reason: str = "") -> LooseEnd:
    """`reason` is why the app could not do it, if it tried. The caller tells the chronicle."""
    is_plain = roll.result and all(isinstance(each, ByHand) for each in roll.result.row.effects)
    if is_plain and act.system.notes_plain_rows:
        # If the notes are full, the loose end and the chronicle still have it.
        with suppress(Refusal):
            act.system.keep_note(act, roll.side, roll.figure, text)
            reason = Shown.NOTED
    loose_end = LooseEnd(
        side=roll.side,
        roll=roll,
        text=text,
        reason=reason,
        topic=topic_of(text, terms_of(act.rules), has_figure=bool(roll.figure)),
    )
    return act.create(loose_end)


def topic_of(text: str, terms: Terms, *, has_figure: bool) -> str:
    """What the words seem to change, or nothing."""
    names = [name for each in terms.stats for name in (each.short, each.name, *each.other_names)]
    guesses = [
        (Topic.STAT, _any_of(names) if has_figure else ""),
        (Topic.MONEY, _any_of([terms.currency])),
        (Topic.LOST_ITEM, _LOSES_GEAR),
        (Topic.CONDITION, _CONDITION if has_figure else ""),
        (Topic.NEW_ITEM, _GEAR),
    ]
    for topic, pattern in guesses:
        if pattern and re.search(pattern, text, re.IGNORECASE):
            return topic.value
    return ""


def _any_of(names: list[str]) -> str:
    return rf"\b({'|'.join(map(re.escape, names))})\b" if names else ""


def tick_off(act: Act, loose_end: UUID) -> LooseEnd:
    settled = _settle(act, loose_end)
    act.log(Kind.NOTE, f"Done by hand: {settled}", figure=settled.roll.figure)
    return settled


def keep_as_note(act: Act, loose_end: UUID) -> None:
    """Its words go on the figure's card, which also ticks it off."""
    settled = _settle(act, loose_end)
    roll = settled.roll
    act.system.keep_note(act, settled.side, roll.figure, settled.text)
    act.log(Kind.NOTE, f"Noted on {roll.figure_name}: {settled.text}", figure=roll.figure)


def _settle(act: Act, loose_end_id: UUID) -> LooseEnd:
    """At any step, and after the post-game is finished."""
    loose_end = act.get(LooseEnd, loose_end_id, "roll", "side__band", "side__game")
    side = loose_end.side
    side.band.campaign = act.campaign
    act.act_for(side.band)
    if loose_end.is_done:
        raise outdated("That is already ticked off.")
    act.during(side, loose_end.roll.step)
    act.update(loose_end, is_done=True)
    return loose_end


@dataclass(frozen=True)
class Shown:
    """A loose end, with what the visitor may do about it."""

    # The reason of one that needs no offer to keep it as a note.
    NOTED = "It is kept as a note."

    loose_end: LooseEnd
    can_settle: bool
    correction: Correction | None


def shown_for(access: Access, side: Side) -> list[Shown]:
    """In the order in which they were rolled."""
    steps = [step.slug for step in access.system.for_side(side).steps]

    def order(loose_end: LooseEnd) -> tuple[int, list[int], str]:
        roll = loose_end.roll
        return steps.index(roll.step) if roll.step in steps else 0, roll.place, loose_end.text

    shown = []
    for loose_end in sorted(side.loose_ends.select_related("roll"), key=order):
        can_settle = access.can_change(side.band) and not loose_end.is_done
        can_correct = can_settle and access.can_correct
        correction = access.system.correction_for(loose_end) if can_correct else None
        shown.append(Shown(loose_end, can_settle, correction))
    return shown
