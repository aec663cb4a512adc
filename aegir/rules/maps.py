"""A map as people type it: a line for each Sea, with its Regions after a colon."""

from collections.abc import Iterable

from tables.engine.values import Name, Value

MOST_SEAS = 30
MOST_NAMES = 30
LONGEST_NAME = 80


class MappedSea(Value):
    name: Name
    regions: tuple[Name, ...]


class MapError(ValueError):
    """Text that cannot be read, worded for whoever typed it."""


def spelling(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one is, whatever its capitals."""
    return next((each for each in known if each.casefold() == name.casefold()), None)


def read_names(text: str) -> list[str]:
    """Names between commas, each once."""
    names: list[str] = []
    for name in map(_tidy, text.split(",")):
        if name and not spelling(name, names):
            names.append(name)
        if len(names) > MOST_NAMES:
            raise MapError(f"List at most {MOST_NAMES} names.")
    return names


def read_map(text: str) -> list[MappedSea]:
    seas: list[MappedSea] = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if line.strip():
                seas.append(_read_sea(line, seas))
        except MapError as error:
            raise MapError(f"Line {number}: {error}") from error
    return seas


def write_map(seas: Iterable[MappedSea]) -> str:
    return "\n".join(f"{sea.name}: {', '.join(sea.regions)}".strip() for sea in seas)


def _read_sea(line: str, earlier: list[MappedSea]) -> MappedSea:
    name, _, regions = line.partition(":")
    name = _tidy(name)
    if not name:
        raise MapError("Put the Sea's name before the colon.")
    if ":" in regions:
        raise MapError("It has two colons. Give each Sea a line of its own.")
    if spelling(name, (sea.name for sea in earlier)):
        raise MapError(f"{name} is already on the map.")
    if len(earlier) == MOST_SEAS:
        raise MapError(f"A map has at most {MOST_SEAS} Seas.")
    known = [region for sea in earlier for region in sea.regions]
    return MappedSea(name=name, regions=tuple(spelling(r, known) or r for r in read_names(regions)))


def _tidy(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME:
        raise MapError(f"A name has at most {LONGEST_NAME} characters.")
    return name
