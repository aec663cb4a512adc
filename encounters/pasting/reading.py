"""Creatures' stats from a table, a typed list or blocks copied from a book."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from campaigns.roster_files import limits
from campaigns.roster_files.listing import joined
from campaigns.roster_files.names import key_of
from campaigns.roster_files.reading.tables import ROWS_SEARCHED_FOR_HEADINGS, table_in
from encounters.rules.content import STAT_KEY
from tables.importing.cells import Cells
from tables.importing.decoding import to_text
from tables.importing.grids import is_workbook, refuse_other_formats
from tables.importing.limits import ReadError, check_size
from tables.importing.markup import tidy
from tables.importing.splitting import lines_of
from tables.importing.workbooks import read_sheets

MOST_CREATURES = 300
STATS = [stat.label.lower() for stat in STAT_KEY]
_STAT_NAMED = {key_of(name): s.label.lower() for s in STAT_KEY for name in (s.label, s.title)}
_WORDS = {
    "name": ("Name", "Creature", "Monster", "Beast", "Model", "Creature name"),
    "attacks": ("Attacks", "Weapons", "Melee", "Ranged", "Natural weapons", "Equipment"),
    "abilities": ("Abilities", "Special Abilities", "Special", "Special Rules", "Rules", "Traits"),
    "category": ("Category", "Type", "Group"),
}
_FIELD_NAMED = {key_of(word): name for name, words in _WORDS.items() for word in words}
_SUMS = {key_of(word) for word in ("Total", "Sum", "Average")}
_VALUE = r"(?:[0-9]{1,3}[\"”]?|[-–—])"
_PAIR = re.compile(rf"\b({'|'.join(STATS)}) ?[:=]? ?({_VALUE})(?![^\W_])", re.I)
_RUN = re.compile(rf"(?<![^ :,;|/])(?:{_VALUE}(?:[ ,;|/]+|$)){{4,}}")
_LABEL = re.compile(
    rf"\b({'|'.join(_WORDS['abilities'] + _WORDS['attacks'])}|Attack|Ability): ?", re.I
)
_EDGES = " :,;|.-–—*#•"
_FEWEST_STAT_HEADINGS = 3
_MOST_WORDS_IN_A_NAME = 5


@dataclass
class Pasted:
    name: str = ""
    # As they were written, by the field's name.
    stats: dict[str, str] = field(default_factory=dict)
    attacks: str = ""
    abilities: str = ""
    category: str = ""

    def add(self, name: str, text: str) -> None:
        setattr(self, name, joined(getattr(self, name), text, "; "))


def read_creatures(data: bytes, encoding: str = "") -> tuple[list[Pasted], list[str]]:
    """The creatures, and the lines that belong to none. Or `ReadError`."""
    check_size(len(data))
    reader = _Reader()
    if is_workbook(data):
        for sheet in read_sheets(data):
            reader.read_rows(sheet.rows)
    else:
        refuse_other_formats(data)
        text = to_text(data, encoding).text
        limits.check(len(text), limits.MOST_LIST_CHARACTERS, "characters")
        reader.read_rows(table_in(text, _count_headings) or [[line] for line in lines_of(text)])
    creatures = [each for each in reader.creatures if each.stats or each.attacks or each.abilities]
    if not creatures:
        raise ReadError(
            "No creature's stats were found. Give a name and its stats, as in "
            "“Wolf: AP 2, HP 1, SP 7”, or a table with those headings."
        )
    limits.check(len(creatures), MOST_CREATURES, "creatures")
    unread = [each.name for each in reader.creatures if each not in creatures and each.name]
    return creatures, [*unread, *reader.unread]


def _columns(row: Cells) -> list[str]:
    """The field of each column, or none if this is no row of headings."""
    fields = [_STAT_NAMED.get(key_of(cell)) or _FIELD_NAMED.get(key_of(cell), "") for cell in row]
    if sum(name in STATS for name in fields) < _FEWEST_STAT_HEADINGS:
        return []
    if "name" not in fields and not fields[0]:
        fields[0] = "name"
    return fields


def _count_headings(rows: Sequence[Cells]) -> int:
    """Without a column of names, each creature is a block with headings of its own."""
    headed = (_columns(row) for row in rows[:ROWS_SEARCHED_FOR_HEADINGS])
    return max((sum(map(bool, each)) for each in headed if "name" in each), default=0)


class _Reader:
    def __init__(self) -> None:
        self.creatures: list[Pasted] = []
        self.unread: list[str] = []
        # The order of stats that are written as bare numbers.
        self.order = STATS
        # The field that the last line was about, which a wrapped line goes on with.
        self.open_field = ""

    def read_rows(self, rows: Sequence[Cells]) -> None:
        limits.check(sum(map(any, rows)), limits.MOST_LIST_LINES, "lines")
        columns: list[str] = []
        titles: Cells = ()
        for row in rows:
            if "name" in (found := _columns(row)):
                columns, titles = found, row
            elif columns and sum(map(bool, row)) > 1:
                self._take_row(columns, titles, row)
            else:
                line = tidy(" ".join(row))
                limits.check(len(line), limits.LONGEST_LINE, "characters in one line")
                self._take_line(line)

    def _take_row(self, columns: list[str], titles: Cells, row: Cells) -> None:
        creature = Pasted()
        for place, text in enumerate(row):
            name, title = (columns[place], titles[place]) if place < len(columns) else ("", "")
            if name in STATS:
                creature.stats[name] = text
            elif text.strip(_EDGES):
                creature.add(name or "abilities", text if name else joined(title, text, ": "))
        if key_of(creature.name) in _SUMS:
            self.unread.append(" ".join(filter(None, row)))
        elif any(cell.strip(_EDGES) for cell in row):
            self.creatures.append(creature)

    def _take_line(self, line: str) -> None:
        if not line.strip(_EDGES):
            self.open_field = ""
            return
        head, *labelled = _LABEL.split(line)
        if head.strip(_EDGES):
            self._take_head(head)
        for label, text in zip(labelled[::2], labelled[1::2], strict=True):
            self.open_field = _FIELD_NAMED[key_of(label)]
            if self.creatures:
                self.creatures[-1].add(self.open_field, text.strip(_EDGES))
            else:
                self.unread.append(f"{label}: {text}")

    def _take_head(self, text: str) -> None:
        """Any of a name, the order of the stats, and the stats themselves."""
        words = re.split(r"[ |,;/]+", text.strip(_EDGES))
        order = [word.lower() for word in words if word.lower() in STATS]
        if len(order) >= _FEWEST_STAT_HEADINGS and not any(map(str.isdigit, text)):
            self.order = order
            name = " ".join(word for word in words if word.lower() not in STATS)
            if name and key_of(name) not in _FIELD_NAMED:
                self.creatures.append(Pasted(name))
            return
        stats, start, end = self._stats_in(text)
        if not stats:
            self._take_words(text.strip(" #*•:"))
            return
        name = text[:start].strip(_EDGES + "(")
        is_waiting = self.creatures and not self.creatures[-1].stats.keys() & stats.keys()
        if name or not is_waiting:
            self.creatures.append(Pasted(name))
        self.creatures[-1].stats |= stats
        self.creatures[-1].add("abilities", text[end:].lstrip(_EDGES + ")").rstrip(_EDGES))
        self.open_field = ""

    def _stats_in(self, text: str) -> tuple[dict[str, str], int, int]:
        """With where they start and end."""
        if pairs := list(_PAIR.finditer(text)):
            return {pair[1].lower(): pair[2] for pair in pairs}, pairs[0].start(), pairs[-1].end()
        run = _RUN.search(text)
        values = re.findall(_VALUE, run[0]) if run else []
        # A dash may part the name from the numbers.
        if len(values) == len(self.order) + 1 and not values[0][0].isdigit():
            del values[0]
        if run and len(values) == len(self.order):
            return dict(zip(self.order, values, strict=True)), run.start(), run.end()
        return {}, 0, 0

    def _take_words(self, text: str) -> None:
        last = self.creatures[-1] if self.creatures else None
        is_a_name = len(text.split()) <= _MOST_WORDS_IN_A_NAME and not re.search("[,.(]", text)
        if last and self.open_field and not (is_a_name and text[:1].isupper()):
            setattr(last, self.open_field, joined(getattr(last, self.open_field), text, " "))
        elif is_a_name:
            self.creatures.append(Pasted(text))
            self.open_field = ""
        else:
            self.unread.append(text)
