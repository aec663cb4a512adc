"""What every game builds on to load one band."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar
from uuid import UUID

from campaigns.models import Band, PlayModel, Side
from campaigns.models.chronicle import balance_of
from campaigns.models.lookups import rows_of
from campaigns.wizard import flow
from campaigns.writes.refusals import outdated
from campaigns.writes.row_changes import Image, rewound
from tables.engine.rulebook import Rulebook

P = TypeVar("P", bound=PlayModel)


class LoadedBand:
    """A subclass adds a cached property for each kind of row, so that each costs one query."""

    # The slug of the game whose bands these are.
    system: ClassVar[str]

    def __init__(
        self, band: Band, rules: Rulebook, side: Side | None = None, later: Sequence[Image] = ()
    ) -> None:
        self.band = band
        self.id: UUID = band.pk
        self.rules = rules
        # Its part in the game that it is playing, or whose post-game it is in or owes.
        self.side = side
        # Changes to leave out, newest first, to see the band as it once stood.
        self.later = later
        # Answers `load` in place of the database, while a whole roster is being worked on.
        self.row_source: Callable[..., list[Any]] | None = None

    def __str__(self) -> str:
        return self.band.name

    def load(self, model: type[P], **filters: object) -> list[P]:
        if self.row_source:
            return self.row_source(model, **filters)
        rows = rows_of(model, **filters)
        return rewound(model, rows, self.later) if self.later else rows

    def forget(self, name: str) -> None:
        """Have the named kind of row loaded afresh, after adding or deleting one."""
        self.__dict__.pop(name, None)

    @cached_property
    def has_played(self) -> bool:
        return self.side is not None or flow.has_played(self.id)

    @cached_property
    def balance(self) -> int:
        """For pages. An action asks `Act.balance`, which counts its own entries too."""
        return balance_of(self.id)


def one_of(rows: Iterable[P], pk: UUID, missing: str) -> P:
    """The row that a form named. If it is not there, the form is out of date."""
    for row in rows:
        if row.pk == pk:
            return row
    raise outdated(missing)
