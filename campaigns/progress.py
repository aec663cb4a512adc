"""How long work says what it is doing, to whoever cares to show it."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Progress(Protocol):
    def __call__(self, doing: str, done: int = 0, total: int | None = None) -> None:
        """New words begin a new stage, and end the last. Some stages have no total."""


def unreported(doing: str, done: int = 0, total: int | None = None) -> None:
    """The progress of work that nobody is watching."""


def counting(items: Iterable[Item], total: int, doing: str, progress: Progress) -> Iterator[Item]:
    """Give the items in turn, and report each once it has been dealt with."""
    progress(doing, 0, total)
    for done, item in enumerate(items, start=1):
        yield item
        progress(doing, done, total)
