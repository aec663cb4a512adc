"""Pasted text as rows of cells, with a guess at what each column holds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from skirmish.reading import cells
from skirmish.rules.content import Stat
from tables.importing.grids import grid_in
from tables.importing.limits import ReadError
from tables.importing.splitting import lines_of

MOST_ROWS = 300
MOST_COLUMNS = 40
STAT = "stat:"
# The roles that hold a number, which is what parts the cells of a line copied from a page.
_NUMBERS = ("price", "fewest", "most", "allowed", "experience")
_PRICE_WORDS = "price, cost, costs, points, pts, value, hire, hire cost"
_NUMBER = re.compile(r"""[£$€]?[+-]?\d\S*|\d*D\d\S*|[-*]|free""", re.I)
_UNITS = {"gc", "gp", "pts", "points", "cr", "credits", "gold", "crowns", "coins"}


@dataclass(frozen=True)
class Layout:
    """One kind of list."""

    # By role: its label, and the headings that mean it, with commas between them.
    roles: Mapping[str, tuple[str, str]]
    # The columns of a list that has no headings. "stats" stands for all of them.
    usual: Sequence[str]


TYPES = Layout(
    {
        "name": ("Name", "name, figure, model, unit, fighter, warrior, profile, type"),
        "price": ("Price", _PRICE_WORDS),
        "abilities": ("Abilities", "abilities, ability, special rules, special, rules, skills"),
        "rank": ("Class", "class, rank, role, category, type"),
        "fewest": ("Fewest allowed", "fewest, min, minimum, least, fewest allowed"),
        "most": ("Most allowed", "most, max, maximum, limit, most allowed"),
        "allowed": ("Allowed, as 0-2", "allowed, number, qty, quantity, availability"),
        "faction": ("Faction", "faction, army, list, house"),
        "experience": ("Starting experience", "experience, xp, exp, starting experience"),
        "note": ("A note", "note, notes, description, equipment, gear"),
    },
    ("name", "price", "stats", "abilities", "rank", "fewest", "most", "faction"),
)
WARES = Layout(
    {
        "name": ("Name", "name, item, weapon, skill, armour, armor, equipment, gear"),
        "group": ("Kind", "kind, type, category, group"),
        "price": ("Price", _PRICE_WORDS),
        "changes": ("Changes to stats", "changes, changes to stats, stats, modifiers, bonus"),
        "reminder": ("Reminder", "reminder, effect, effects, rules, special rules, notes, note"),
        "takers": ("Who may take it", "who, who may take it, for, restriction, restrictions"),
        "note": ("A note", "description, special"),
    },
    ("name", "group", "price", "changes", "reminder", "takers"),
)


@dataclass
class Sheet:
    headings: list[str]
    # What each column holds: a role, `STAT` and a slug, or blank to leave it out.
    roles: list[str]
    rows: list[list[str]]
    remarks: list[str] = field(default_factory=list)


class Splitter:
    def __init__(self, layout: Layout, stats: Sequence[Stat], money: str) -> None:
        self.layout, self.stats, self.money = layout, stats, money.casefold()

    def role_of(self, heading: str, taken: Sequence[str] = ()) -> str:
        bare = re.sub(r"\(.{0,30}\)", "", heading).strip(" .:").casefold()
        stat = cells.stat_named(heading, self.stats) or cells.stat_named(bare, self.stats)
        if stat and STAT + stat.slug not in taken:
            return STAT + stat.slug
        for role, (_, headings) in self.layout.roles.items():
            is_meant = bare in headings.split(", ") or (role == "price" and bare == self.money)
            if is_meant and role not in taken:
                return role
        return ""

    def roles_in(self, row: Sequence[str]) -> list[str]:
        """Empty unless the row is one of headings."""
        roles = ["name" if each.casefold() == "name" else "" for each in row]
        for place, heading in enumerate(row):
            roles[place] = roles[place] or self.role_of(heading, roles)
        known = sum(map(bool, roles))
        if known < 2 or 2 * known < sum(map(bool, row)) or any(map(cells.is_score, row)):
            return []
        if "name" not in roles and not roles[0]:
            roles[0] = "name"
        # What is not understood is kept, as words.
        return [role or "note" for role in roles]

    def split(self, text: str) -> Sheet:
        lines = [line.strip() for line in lines_of(text) if line.strip()]
        if len(lines) > 4 * MOST_ROWS:
            raise ReadError(f"Paste up to {MOST_ROWS} at a time.")
        rows = [[each.strip() for each in row] for row in grid_in(text).rows if any(row)]
        sheet = self._headed(rows)
        if sheet is None or "name" not in sheet.roles:
            sheet = self._from_a_page(lines) or sheet or self._unheaded(rows)
        if len(sheet.rows) > MOST_ROWS or len(sheet.roles) > MOST_COLUMNS:
            raise ReadError(f"Paste up to {MOST_ROWS} rows and {MOST_COLUMNS} columns at a time.")
        if not sheet.rows:
            raise ReadError("There are no rows to read. Give each its own line.")
        _allow_ranges(sheet)
        return sheet

    def _headed(self, rows: list[list[str]]) -> Sheet | None:
        for place, row in enumerate(rows[:5]):
            if roles := self.roles_in(row):
                titles = [each for each in rows[:place] if sum(map(bool, each)) == 1]
                below = [each for each in rows[place + 1 :] if each != row]
                extra = max(map(_width, below), default=0) - len(row)
                return Sheet(row + [""] * extra, roles + ["note"] * extra, titles[-1:] + below)
        return None

    def _unheaded(self, rows: list[list[str]]) -> Sheet:
        roles = []
        for role in self.layout.usual:
            roles += [STAT + stat.slug for stat in self.stats] if role == "stats" else [role]
        width = max(map(_width, rows), default=0)
        if width == 1 and any(map(_NUMBER.fullmatch, cells.plain(rows[0][0]).split())):
            rows = [self._parted(row[0], roles) for row in rows]
            width = max(map(_width, rows))
        remark = "No headings were found, so the columns are taken in the usual order. Check them."
        return Sheet([""] * width, (roles + ["note"] * width)[:width], rows, [remark])

    # Text from a book's page, where only spaces part the cells

    def _from_a_page(self, lines: list[str]) -> Sheet | None:
        for place, line in enumerate(lines[:5]):
            headings = self._headings_in(line)
            roles = self.roles_in(headings)
            if not roles:
                continue
            if place and all(role.startswith(STAT) for role in roles):
                return self._from_blocks(lines, line, headings, roles)
            if "name" not in roles:
                headings, roles = ["Name", *headings], ["name", *roles]
            below = [each for each in lines[max(place - 1, 0) :] if each != line]
            return Sheet(headings, roles, [self._parted(each, roles) for each in below])
        return None

    def _headings_in(self, line: str) -> list[str]:
        words, headings = line.split()[: 4 * MOST_COLUMNS], []
        while words:
            length = next((n for n in (4, 3, 2) if self.role_of(" ".join(words[:n]))), 1)
            headings.append(" ".join(words[:length]))
            del words[:length]
        return headings

    def _parted(self, line: str, roles: Sequence[str]) -> list[str]:
        """A number fills one cell. Words run on until the next number, or to the line's end."""
        words, row = line.split(), []
        for place, role in enumerate(roles):
            later = roles[place + 1 :]
            if _is_numeric(role):
                length = int(bool(words) and _is_number(words[0]))
                if length and words[1:] and words[1].casefold() in {*_UNITS, self.money}:
                    length = 2
            else:
                length = _words_in_cell(words, role, later)
            row.append(" ".join(words[:length]))
            del words[:length]
        return [*row[:-1], " ".join([row[-1], *words]).strip()]

    def _from_blocks(
        self, lines: list[str], header: str, headings: list[str], roles: list[str]
    ) -> Sheet:
        """Each type has a name and a price, then the stats' headings, their values, and rules."""
        starts = [place - 1 for place, line in enumerate(lines) if place and line == header]
        rows = []
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            title, _, values, *rules = [*lines[start:end], "", ""]
            name, price = self._parted(
                re.sub(r"[():]|\.{2,}| [-–—] ", " ", title), ("name", "price")
            )
            abilities, notes = [], []
            for line in filter(None, rules):
                label, colon, rest = line.partition(":")
                if colon and self.role_of(label) == "abilities":
                    abilities.append(rest)
                else:
                    notes.append(line)
            scores = self._parted(values, roles)
            rows.append([name, price, *scores, ",".join(abilities), " ".join(notes)])
        return Sheet(
            ["Name", "Price", *headings, "Abilities", "Notes"],
            ["name", "price", *roles, "abilities", "note"],
            rows,
        )


def _allow_ranges(sheet: Sheet) -> None:
    """A column such as Limit may hold "0-3", which gives the fewest as well as the most."""
    if "most" not in sheet.roles or {"fewest", "allowed"}.intersection(sheet.roles):
        return
    place = sheet.roles.index("most")
    if any(cells.is_range(row[place]) for row in sheet.rows if place < len(row)):
        sheet.roles[place] = "allowed"


def _width(row: Sequence[str]) -> int:
    return max((place + 1 for place, cell in enumerate(row) if cell), default=0)


def _is_numeric(role: str) -> bool:
    return role in _NUMBERS or role.startswith(STAT)


def _is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(cells.plain(word)))


def _words_in_cell(words: Sequence[str], role: str, later: Sequence[str]) -> int:
    if role in ("rank", "group") and later:
        return min(len(words), 1)
    end = len(words)
    if any(map(_is_numeric, later)):
        # A name has at least one word, even if that is a number.
        first = int(role == "name")
        end = next((n for n in range(first, len(words)) if _is_number(words[n])), end)
    if later and later[0] in ("rank", "group") and end > int(role == "name"):
        # The last word before the next number is the class, or the kind.
        return end - 1
    return end
