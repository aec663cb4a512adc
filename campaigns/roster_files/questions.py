"""What the preview asks and says, each beside the line or the box that it is about."""

import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.roster_files import limits

# The places that are not a line's key or a `BandPart`'s.
BAND, STASH = "band", "stash"
# Answers that many questions offer.
AS_NOTE, LEAVE_OUT = "note", "out"
Options = Sequence[tuple[str, str]]
KEEP_OR_LEAVE: Options = ((AS_NOTE, "Keep it as a note"), (LEAVE_OUT, "Leave it out"))


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    options: Options
    # Further options, under their headings.
    groups: Sequence[tuple[str, Options]]
    # Blank until the player answers, where there is no safe answer to suggest.
    chosen: str
    # Whether the player has had it before them.
    was_seen: bool

    @property
    def is_chosen_in_a_group(self) -> bool:
        return all(value != self.chosen for value, _ in self.options)

    @property
    def is_open(self) -> bool:
        return not (self.chosen and self.was_seen)


class Questions:
    def __init__(self, answers: Mapping[str, str]) -> None:
        self.answers = answers
        self.asked: defaultdict[str, list[Question]] = defaultdict(list)
        # What must be put right in a cell before anything is saved.
        self.errors: defaultdict[str, list[str]] = defaultdict(list)
        self.hints: defaultdict[str, list[str]] = defaultdict(list)
        # The text that matched nothing.
        self.unknown: list[str] = []
        # The questions that only ask what that is.
        self.about_unknown: set[str] = set()
        self.guesses: list[str] = []

    def ask(
        self,
        place: str,
        text: str,
        options: Options,
        suggested: str = "",
        groups: Sequence[tuple[str, Options]] = (),
    ) -> str:
        """The answer. A question that reads differently is a new one, and is asked afresh."""
        key = f"{place}-{zlib.crc32(text.encode()):x}"
        for earlier in self.asked[place]:
            if earlier.key == key:
                return earlier.chosen
        limits.check(len(self.every) + 1, limits.MOST_QUESTIONS, "things that need asking about")
        offered = {value for _, some in [("", options), *groups] for value, _ in some}
        answer = self.answers.get(key)
        chosen = answer if answer in offered else suggested
        self.asked[place].append(Question(key, text, options, groups, chosen, answer in offered))
        return chosen

    def note_unknown(self, words: str, question: str) -> None:
        self.unknown.append(words)
        self.about_unknown.add(question)

    def guess(self, place: str, written: str, taken_for: str) -> None:
        """For a guess that the player puts right in the cell itself."""
        self.guesses.append(f"“{written}” looks like {taken_for}.")
        self.hint(place, self.guesses[-1])

    def hint(self, place: str, text: str) -> None:
        if text not in self.hints[place]:
            self.hints[place].append(text)

    @property
    def every(self) -> list[Question]:
        return [question for some in self.asked.values() for question in some]

    @property
    def every_error(self) -> list[str]:
        return [error for some in self.errors.values() for error in some]

    @property
    def obstacles(self) -> list[str]:
        """What keeps the band from being saved."""
        return [*self.every_error, *(each.text for each in self.every if each.is_open)]
