"""All the rules in force for one game, as frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar, cast
from uuid import UUID, uuid4

from tables.engine.schema import Definition, Number, Ruling, Table

D = TypeVar("D", bound=Definition)


@dataclass(frozen=True)
class Rulebook:
    game: str
    tables: Mapping[str, Table] = field(default_factory=dict)
    definitions: Mapping[tuple[str, str], Definition] = field(default_factory=dict)
    # A campaign's own settings, by the slug of a ruling or a number.
    options: Mapping[str, str | int] = field(default_factory=dict)
    # Shared only by rulebooks that have the same tables and definitions.
    revision: UUID = field(default_factory=uuid4, compare=False)

    @property
    def fingerprint(self) -> str:
        """For the key of anything that is worked out from these rules, and cached."""
        return f"{self.revision.hex} {self.options}"

    def find(self, kind: type[D], slug: str) -> D | None:
        return cast("D | None", self.definitions.get((kind.kind, slug)))

    def every(self, kind: type[D]) -> list[D]:
        return [found for found in self.definitions.values() if isinstance(found, kind)]

    def has(self, kind: str, slug: str) -> bool:
        return slug in self.tables if kind == "table" else (kind, slug) in self.definitions

    def choice(self, slug: str) -> str:
        """The option in force for a ruling."""
        ruling = cast(Ruling, self.definitions[Ruling.kind, slug])
        offered = [option.slug for option in ruling.options]
        chosen = str(self.options.get(slug))
        return chosen if chosen in offered else offered[0]

    def number(self, slug: str) -> int:
        number = cast(Number, self.definitions[Number.kind, slug])
        chosen = self.options.get(slug)
        return max(chosen, number.least) if isinstance(chosen, int) else number.value
