"""What the words of a row come to, before they are fitted to a game's effects."""

from dataclasses import dataclass, field
from typing import Any

from tables.engine.terms import Stat
from tables.importing.english.amounts import Amount


@dataclass(frozen=True)
class Deed:
    """Something to do, as a pack would write the effect."""

    data: dict[str, Any]
    # Only named, as in the title "Permanent Injury". Words that give it in full replace it.
    is_implied: bool = False

    @property
    def kind(self) -> str:
        return str(self.data["kind"])

    @property
    def is_a_payment(self) -> bool:
        return str(self.data.get("amount", "")).startswith("-")

    def as_a_payment(self) -> "Deed":
        return Deed({**self.data, "amount": f"-{self.data['amount']}"})


@dataclass(frozen=True)
class Shift:
    stat: Stat
    amount: Amount

    @property
    def is_worse(self) -> bool:
        return str(self.amount).startswith("-") != self.stat.lower_is_better


@dataclass(frozen=True)
class Limit:
    """How low the stats that were just changed may go: an injury's `floor` or `leaves_below`."""

    name: str
    value: int
    # None where the words do not say which.
    stat: Stat | None = None


@dataclass(frozen=True)
class Spared:
    """Words that say that nothing happens, or that one kind of effect does not."""

    from_kind: str = ""
    # "Survives" leaves room for a "but". "No effect" does not.
    is_emphatic: bool = False


@dataclass(frozen=True)
class Branching:
    """A small roll, with the ends of each result's range, or else a choice."""

    readings: list["Reading"]
    dice: str = ""
    ranges: list[tuple[int | None, int | None]] = field(default_factory=list)


Finding = Deed | Shift | Limit | Spared | Branching


@dataclass
class Reading:
    sure: list[Finding] = field(default_factory=list)
    # Mentioned, but hedged or about someone else.
    doubtful: list[Finding] = field(default_factory=list)
    # Sentences that sound like a rule, and that `sure` does not account for.
    unread: list[str] = field(default_factory=list)
    # All that the row does, if its unread words are only the story that they seem to be.
    likely: list[Finding] = field(default_factory=list)
    # What an injury would be called.
    title: str = ""
    # Of one result of a small roll, or one side of a choice.
    words: str = ""

    @property
    def is_whole(self) -> bool:
        return bool(self.sure) and not self.unread

    def doubt(self, words: str) -> None:
        """Stop being sure of anything, because of these words."""
        self.doubtful = [*self.sure, *self.doubtful]
        self.sure, self.unread = [], [words]

    def add(self, other: "Reading") -> None:
        self.sure += other.sure
        self.doubtful += other.doubtful
        self.unread += other.unread


def deed(kind: str, **fields: Any) -> Deed:
    return Deed({"kind": kind, **fields})


def is_a(finding: Finding, kind: str) -> bool:
    return isinstance(finding, Deed) and finding.kind == kind


def has_an_outcome(findings: list[Finding]) -> bool:
    """ "Survives" is no outcome yet, since a "but" may follow."""
    return any(not isinstance(each, Spared) or each.is_emphatic for each in findings)
