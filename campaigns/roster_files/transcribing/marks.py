"""Whatever a figure or a band has besides items: injuries, raises, levels and the game's own."""

from collections import Counter
from typing import Any

from campaigns.bands.terms import CHANGE, CONDITION, ITEM, Mention
from campaigns.roster_files.notation import phrase_for
from campaigns.roster_files.resolving import Holder, Wish
from campaigns.roster_files.transcribing.job import Job
from campaigns.writes.refusals import Refusal


def settle_marks(job: Job, holder: Holder, figure: Any | None) -> list[Mention]:
    """Returns the numbers that were set, which later raises must leave as they are."""
    had = Counter(job.scribe.mentions(job.band, figure))
    missing: list[tuple[Wish, Mention]] = []
    for wish, mention in _wanted(job, holder, figure):
        if had[mention]:
            had[mention] -= 1
        else:
            missing.append((wish, mention))
    set_again = {mention.term for _, mention in missing if mention.term.is_had_once}
    for mention in had.elements():
        if mention.term not in set_again:
            job.scribe.remove(job.act, job.band, figure, mention)
            job.changed(figure, f"lost {phrase_for(mention)}")
    refused: list[Wish] = []
    numbers = []
    for wish, mention in sorted(missing, key=lambda pair: _turn(job, pair[1])):
        if not any(wish is each for each in refused):
            if not _add(job, holder, figure, wish, mention):
                refused.append(wish)
            elif figure and _stands_by_type(job, mention):
                numbers.append(mention)
    hold(job, figure, numbers)
    return numbers


def hold(job: Job, figure: Any | None, numbers: list[Mention]) -> None:
    for mention in numbers:
        job.scribe.add(job.act, job.band, figure, mention)


def _turn(job: Job, mention: Mention) -> tuple[int, bool, bool]:
    """A level opens the way for raises, a raise leaves room for injuries, and so with the boxes."""
    kind, boxes = mention.term.kind, job.vocabulary.band_kinds
    box = boxes.index(kind) if kind in boxes else 0
    return box, not _stands_by_type(job, mention), kind != CHANGE


def _stands_by_type(job: Job, mention: Mention) -> bool:
    return bool(mention.term.pattern) and job.scribe.figure_kinds.get(mention.term.kind) == ""


def _add(job: Job, holder: Holder, figure: Any | None, wish: Wish, mention: Mention) -> bool:
    try:
        if job.is_new and not job.scribe.is_for_a_new_band(job.band, figure, mention):
            raise job.needs_a_past("Nobody starts with this.")
        with job.limits_at(wish.place):
            job.scribe.add(job.act, job.band, figure, mention)
    except Refusal as refusal:
        job.way_out(wish, holder, refusal)
        return False
    if mention.term.kind != CHANGE and (mention.called or mention.details):
        kept = [each for each in job.scribe.mentions(job.band, figure) if each.term == mention.term]
        job.note_what_was_lost(wish, holder, mention, kept[-1] if kept else Mention(mention.term))
    job.changed(figure, f"{'has' if mention.term.is_had_once else 'gained'} {phrase_for(mention)}")
    return True


def _wanted(job: Job, holder: Holder, figure: Any | None) -> list[tuple[Wish, Mention]]:
    marks = [
        (wish, mention)
        for wish in holder.wishes
        for mention in wish.mentions
        if mention.term.kind not in (ITEM, CONDITION)
    ]
    if figure is None or not marks:
        return marks
    marks = _without_echoes(marks)
    wishes = {mention: wish for wish, mention in marks}
    regrouped = job.scribe.regrouped(figure.profile, [mention for _, mention in marks])
    place = marks[0][0].place
    return [(wishes.get(each) or Wish(phrase_for(each), [each], place), each) for each in regrouped]


def _without_echoes(marks: list[tuple[Wish, Mention]]) -> list[tuple[Wish, Mention]]:
    """In "Lamed (-1 Move)", the change only says what the injury does."""
    done: dict[str, float] = {}
    for _, mention in marks:
        done[mention.term.stat] = done.get(mention.term.stat, 0) + mention.term.amount
    kept = []
    for wish, mention in marks:
        step, left = mention.number or 0, done.get(mention.term.key, 0)
        is_change = mention.term.kind == CHANGE and not mention.details
        if is_change and step * left > 0 and abs(step) <= abs(left):
            done[mention.term.key] -= step
        else:
            kept.append((wish, mention))
    return kept
