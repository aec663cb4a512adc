"""What the steps of one transcription share."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from campaigns.bands.roster_band import AnyBand
from campaigns.bands.scribe import AnyScribe
from campaigns.bands.terms import Mention
from campaigns.models import Kind
from campaigns.roster_files import limits
from campaigns.roster_files.questions import AS_NOTE, KEEP_OR_LEAVE, Options, Questions
from campaigns.roster_files.resolving import Holder, Wanted, Wish
from campaigns.roster_files.vocabulary import Vocabulary
from campaigns.roster_files.workbench import Workbench
from campaigns.words import with_article
from campaigns.writes.refusals import Refusal


class Way(StrEnum):
    # It pays this campaign's prices from the starting money.
    NEW = "new"
    # It comes as it is.
    PAST = "past"
    # It is our own band file, and comes row for row.
    WHOLE = "whole"
    CORRECTION = "correction"


@dataclass
class Job:
    act: Workbench
    band: AnyBand
    vocabulary: Vocabulary
    questions: Questions
    way: Way
    wanted: Wanted = field(default_factory=Wanted)
    # What a new band has paid, by the line or the box that it paid for.
    spent: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    # What has changed, in words, by the figure's id. The band's own changes are under None.
    changes: defaultdict[Any, list[str]] = field(default_factory=lambda: defaultdict(list))
    # The ids of the figures who have left or fallen by this correction, and what they put down.
    taken_off: set[Any] = field(default_factory=set)
    stowed: list[Any] = field(default_factory=list)
    # Whether the listing has something that no new band can have.
    shows_a_past: bool = False
    # Whether a rule that is never waived stands in the way of something.
    met_a_rule: bool = False
    steps: int = 0

    @property
    def scribe(self) -> AnyScribe:
        return self.vocabulary.scribe

    @property
    def is_new(self) -> bool:
        return self.way == Way.NEW

    def count_steps(self, steps: float) -> None:
        """Each point by which a stat differs is worked out in turn."""
        self.steps += int(steps)
        limits.check(
            self.steps, limits.MOST_STEPS, "points of difference between stats and the rules"
        )

    def changed(self, figure: Any | None, words: str) -> None:
        self.changes[figure.pk if figure else None].append(words)

    def pay(self, place: str, price: int, kind: Kind, text: str, figure: Any | None) -> None:
        """Whether there is enough is asked at the end, so that the whole shortfall is named."""
        self.spent[place] += price
        self.act.log(kind, text, amount=-price, figure=figure.pk if figure else None)

    def needs_a_past(self, what: str) -> Refusal:
        self.shows_a_past = True
        word = self.vocabulary.system.band_word
        return Refusal(f"{what} It needs {with_article(word)} with a past.")

    def way_out(self, wish: Wish, holder: Holder, refusal: Refusal, others: Options = ()) -> str:
        """Ask what is to become of something that the rules refuse."""
        self.met_a_rule = True
        text = f"{wish.text}: {refusal.message}"
        if refusal.message.casefold().startswith(wish.text.casefold()):
            text = refusal.message
        answer = self.questions.ask(wish.place, text, [*others, *KEEP_OR_LEAVE])
        if answer == AS_NOTE:
            holder.note(wish.text)
        return answer

    def note_what_was_lost(self, wish: Wish, holder: Holder, asked: Mention, kept: Mention) -> None:
        """A game may have no place for an item's own name, or for words in square brackets."""
        is_lost = (asked.called and not kept.called) or (asked.details and not kept.details)
        if is_lost and wish.text not in holder.notes:
            holder.note(wish.text)
            self.questions.hint(wish.place, f"The words with {asked.term.name} become a note.")

    @contextmanager
    def limits_at(self, place: str) -> Iterator[None]:
        """Show the limits that are passed meanwhile beside this line or box."""
        before = len(self.act.limits)
        yield
        # The last says how far past it they are in the end.
        del self.act.limits[before:-1]
        for limit in self.act.limits[before:]:
            self.questions.hint(place, limit)
