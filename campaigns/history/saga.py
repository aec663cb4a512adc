"""Each game retold in a few lines, from the entries that still stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.utils.dateformat import format as format_date

from campaigns.game_system import Find, GameSystem
from campaigns.history.results import Result, results_of
from campaigns.models import Entry, Game, Kind, Side
from campaigns.words import counted, listed

MOST_DEEDS = 6
MOST_FINDS = 3
_FATES = (Kind.INJURY, Kind.DEATH)
_TOLD = (Kind.DEED, *_FATES, Kind.RECOVERY, Kind.INCOME, Kind.FIND, Kind.IMPROVEMENT, Kind.HIRE)
# Marks anywhere in a line, and what would start a list or a rule at its beginning.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


@dataclass(frozen=True)
class Passage:
    """What came of a game for one side."""

    side: Side
    # A sentence for each injury and death.
    fates: list[str]
    # What the band did, without the band: "hired Ulf".
    doings: str
    remarks: list[str]
    # Names, for the night's headlines.
    fallen: list[str]
    great_finds: list[str]

    @property
    def is_unfinished(self) -> bool:
        return self.side.game.ended and not self.side.is_done

    @property
    def summary(self) -> str:
        """For a list, under the band's name."""
        doings = [f"They {self.doings}."] if self.doings else []
        return " ".join([*self.fates, *doings, *self._closing])

    @property
    def after_the_name(self) -> str:
        """As prose, which begins with the band's name."""
        if self.doings:
            return " ".join([f" {self.doings}.", *self.fates, *self._closing])
        if self.fates or self.remarks:
            return f": {self.summary}"
        return " have yet to finish their post-game."

    @property
    def _closing(self) -> list[str]:
        if self.is_unfinished:
            return [*self.remarks, "Their post-game is not finished yet."]
        return self.remarks


@dataclass(frozen=True)
class Tale:
    result: Result
    # What happened at the table.
    deeds: str
    # What came of it for each side.
    aftermath: list[tuple[Side, str]]
    passages: list[Passage] = field(default_factory=list)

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
    passages = []
    for side in result.sides:
        passage = _passage(system, side, [e for e in entries if e.band_id == side.band_id])
        if passage.summary:
            passages.append(passage)
    aftermath = [(passage.side, passage.summary) for passage in passages]
    return Tale(result, " ".join(deeds), aftermath, passages)


def _passage(system: GameSystem, side: Side, entries: list[Entry]) -> Passage:
    def of(kind: Kind) -> list[Entry]:
        return [entry for entry in entries if entry.kind == kind]

    finds, remarks = [], []
    for entry in of(Kind.FIND):
        if find := system.find_in(entry.data):
            finds.append(find)
        else:
            remarks.append(entry.text)

    gains, changes = [], []
    if earned := sum(entry.amount for entry in of(Kind.INCOME)):
        gains.append(f"{'earned' if earned > 0 else 'lost'} {system.money(abs(earned))}")
    if finds:
        gains.append(f"found {_finds(finds)}")
    # Experience is no training until it is spent.
    improvements = [entry for entry in of(Kind.IMPROVEMENT) if "experience" not in entry.data]
    if trained := {entry.figure for entry in improvements if entry.figure}:
        changes.append(f"trained {len(trained)} of their number")
    if hired := {entry.figure for entry in of(Kind.HIRE) if entry.figure}:
        changes.append(f"took on {counted(len(hired), 'recruit')}")
    returns = [entry for entry in of(Kind.RECOVERY) if entry.data.get("from_the_dead")]
    returned = {entry.figure for entry in returns}
    deaths = [entry for entry in of(Kind.DEATH) if entry.figure not in returned]
    return Passage(
        side,
        fates=[_fate(entry) for entry in entries if entry.kind in _FATES or entry in returns],
        doings=". Then they ".join(" and ".join(each) for each in (gains, changes) if each),
        remarks=remarks,
        fallen=[entry.data["name"] for entry in deaths if entry.data.get("name")],
        great_finds=[find.name for find in finds if find.is_unique],
    )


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
    room = max(0, MOST_FINDS - len(unique))
    # A last find takes no more words to name than to count.
    shown = others.most_common(room + 1 if len(others) == room + 1 else room)
    names = [name if count == 1 else f"{count} × {name}" for name, count in shown]
    if rest := others.total() - sum(count for _, count in shown):
        names.append(counted(rest, "other thing"))
    # Kept apart, or the praise in a unique name would seem to cover the whole list.
    return ", as well as ".join(listed(group) for group in (unique, names) if group)
