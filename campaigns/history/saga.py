"""Each game retold in a few lines, from the entries that still stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.utils.dateformat import format as format_date

from campaigns.history.results import Result, results_of
from campaigns.models import Entry, Game, Kind, Side
from campaigns.registry import Find, GameSystem
from campaigns.words import counted, listed

MOST_DEEDS = 6
MOST_FINDS = 3
_FATES = (Kind.INJURY, Kind.DEATH)
_TOLD = (Kind.DEED, *_FATES, Kind.INCOME, Kind.FIND, Kind.IMPROVEMENT, Kind.HIRE)
# Marks anywhere in a line, and what would start a list or a rule at its beginning.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


@dataclass(frozen=True)
class Tale:
    result: Result
    # What happened at the table.
    deeds: str
    # What came of it for each side.
    aftermath: list[tuple[Side, str]]

    @property
    def markdown(self) -> str:
        game = self.result.game
        day = format_date(game.played_on, "j F Y")
        sides = (f"- **{escape(side.band.name)}**: {escape(t)}" for side, t in self.aftermath)
        blocks = [
            f"## {escape(str(game))}",
            f"*{day}.* {escape(self.result.sentence)}",
            f"> {escape(game.notes)}" if game.notes.strip() else "",
            escape(self.deeds),
            "\n".join(sides),
        ]
        return "\n\n".join(filter(None, blocks))


def escape(text: str) -> str:
    """Text on one line, which Markdown shows as it was typed."""
    line = _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
    return _NUMBERED.sub(r"\1\\\2", line)


def tales(system: GameSystem, games: Sequence[Game]) -> list[Tale]:
    """Newest first."""
    by_game: defaultdict[UUID | None, list[Entry]] = defaultdict(list)
    for entry in Entry.objects.filter(game__in=games, kind__in=_TOLD, quiet=False).standing():
        by_game[entry.game_id].append(entry)
    return [_tale(system, result, by_game[result.game.pk]) for result in results_of(games)]


def _tale(system: GameSystem, result: Result, entries: list[Entry]) -> Tale:
    deeds = [entry.text for entry in entries if entry.kind == Kind.DEED]
    if (untold := len(deeds) - MOST_DEEDS) > 1:
        # The last deeds are the ones that decided the game.
        deeds = [f"After {untold} earlier deeds:", *deeds[untold:]]
    aftermath = []
    for side in result.sides:
        sentences = list(_aftermath(system, [e for e in entries if e.band_id == side.band_id]))
        if result.game.ended and not side.is_done:
            sentences.append("Their post-game is not finished yet.")
        if sentences:
            aftermath.append((side, " ".join(sentences)))
    return Tale(result, " ".join(deeds), aftermath)


def _aftermath(system: GameSystem, entries: list[Entry]) -> Iterator[str]:
    def of(kind: Kind) -> list[Entry]:
        return [entry for entry in entries if entry.kind == kind]

    yield from (_fate(entry) for entry in entries if entry.kind in _FATES)
    earned = sum(entry.amount for entry in of(Kind.INCOME))
    found = [(entry, system.find_in(entry.data)) for entry in of(Kind.FIND)]
    finds = _finds([find for _, find in found if find])
    trained = {entry.figure for entry in of(Kind.IMPROVEMENT) if entry.figure}
    hired = {entry.figure for entry in of(Kind.HIRE) if entry.figure}
    gains = [
        earned and f"{'earned' if earned > 0 else 'lost'} {system.money(abs(earned))}",
        finds and f"found {finds}",
    ]
    changes = [
        trained and f"trained {len(trained)} of their number",
        hired and f"took on {counted(len(hired), 'recruit')}",
    ]
    for opening, clauses in (("They", gains), ("Then they" if any(gains) else "They", changes)):
        if told := [str(clause) for clause in clauses if clause]:
            yield f"{opening} {' and '.join(told)}."
    yield from (entry.text for entry, find in found if not find)


def _fate(entry: Entry) -> str:
    """A death says who it was: the other players know a leader by rank sooner than by name."""
    name, role = entry.data.get("name"), entry.data.get("role")
    if entry.kind != Kind.DEATH or not (name and role):
        return entry.text
    return entry.text.replace(f"{name} ", f"{name}, {role}, ", 1)


def _finds(finds: Sequence[Find]) -> str:
    """What is one of a kind comes first, and is never left out."""
    unique = [find.name for find in finds if find.is_unique]
    others = Counter(find.name for find in finds if not find.is_unique)
    shown = others.most_common(max(0, MOST_FINDS - len(unique)))
    names = [name if count == 1 else f"{count} × {name}" for name, count in shown]
    if rest := others.total() - sum(count for _, count in shown):
        names.append(counted(rest, "other thing"))
    # Kept apart, or the praise in a unique name would seem to cover the whole list.
    return ", as well as ".join(listed(group) for group in (unique, names) if group)
