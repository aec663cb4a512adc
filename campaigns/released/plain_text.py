"""A roster as text to paste anywhere."""

from collections.abc import Iterable, Iterator

from campaigns.game_system import GameSystem
from campaigns.roster import Figure, Line, Roster


def plain_text(system: GameSystem, roster: Roster) -> str:
    blocks: list[Iterable[str]] = [
        [roster.name, f"Value {roster.value}, with {system.money(roster.balance)} unspent"],
        *(_figure(figure) for figure in roster.figures),
        *([section.title, *map(_line, section.lines)] for section in roster.sections),
    ]
    return "\n\n".join("\n".join(block) for block in blocks)


def _figure(figure: Figure) -> Iterator[str]:
    about = filter(None, (figure.role, f"value {figure.value}", figure.status))
    yield f"{figure.name} ({', '.join(about)})"
    yield "  " + ", ".join(f"{stat.label} {stat.value}" for stat in figure.stats)
    yield from map(_line, (*figure.weapons, *figure.gear, *figure.traits))
    if figure.notes:
        yield _line(Line(name="Notes", detail=figure.notes))


def _line(line: Line) -> str:
    detail = "\n    ".join(line.detail.strip().splitlines())
    return f"  {line.name}: {detail}" if detail else f"  {line.name}"
