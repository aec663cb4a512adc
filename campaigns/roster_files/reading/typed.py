"""A list as people type it, and as "Copy as text" writes it. It is read a line at a time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.bands.models import Status
from campaigns.bands.terms import BandPart, Mention
from campaigns.roster_files import limits
from campaigns.roster_files.amounts import amount_in
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.listing import Line, Listing
from campaigns.roster_files.notation import covered
from campaigns.roster_files.reading.band_facts import VALUE_LINE, BandFacts, Label
from campaigns.roster_files.reading.figure_lines import FigureLine, FigureLineReader
from campaigns.roster_files.vocabulary import Heading
from tables.importing.markup import Cleaner, tidy

_BULLET = re.compile(
    r"(?:[-*+–—>.]+ |[•·◦▪‣●○■□►→↳]+ ?|-(?=[^\W\d])|#?[0-9]{1,3}[.):] ?(?![0-9])|[a-z]\) "
    r"|[\u2600-\u27bf\U0001f300-\U0001faff\ufe0f]+ ?)+"
)
_CHAT_STAMP = re.compile(r"\[[0-9][0-9/.,: APMapm-]{6,24}\] [^:]{1,40}: ")
_ORNAMENT = re.compile(r"^(?:#{1,6} |[=~+-]{2,} ?|\+ (?=.* \+$))|(?: ?[=~+-]{2,}| \+| #+)$")
_EMPHASIS = re.compile(r"(?<!\w)[*_~`]+\S.*[*_~`]")
_GREETING = re.compile(r"(?:hi|hey|hello|here|ok|so|this is|my)\b.*[:!,]$", re.I)


@dataclass(frozen=True)
class _Row:
    # With nothing taken off but the space around it.
    raw: str
    text: str
    # A bullet counts as a little further in than a line with none.
    indent: int
    is_heading: bool


class TypedList:
    def __init__(self, cells: CellReader, listing: Listing) -> None:
        self.cells, self.listing = cells, listing
        self.vocabulary = cells.vocabulary
        self.facts = BandFacts(cells, listing)
        self.figure_lines = FigureLineReader(cells)
        self.cleaner = Cleaner()
        self.is_ours = False
        # The figures that the last such line started, which share whatever follows.
        self.figures: list[Line] = []
        self.figure_indent = 0
        # A type that stood alone, and may head a list of names.
        self.group: FigureLine | None = None
        self.line_above = ""
        self.section: Label | None = None
        self.is_section_new = self.is_among_the_fallen = self.follows_a_gap = False

    def read(self, lines: Sequence[str]) -> None:
        lines = [line.expandtabs(4) if not line.strip() else line for line in lines]
        filled = [place for place, line in enumerate(lines) if line.strip()]
        if not any(letter.isupper() for line in lines for letter in line.strip()[1:]):
            self.figure_lines.is_lower_case = True
        place = 0
        if len(filled) > 1 and (value := VALUE_LINE.fullmatch(lines[filled[1]].strip())):
            self.is_ours, place = True, filled[1] + 1
            self.listing.name, self.listing.money = lines[filled[0]].strip(), amount_in(value[1])
        while place < len(lines):
            place += self._read_from(lines, place)

    def _read_from(self, lines: Sequence[str], place: int) -> int:
        """Returns the number of lines taken."""
        limits.check(len(lines[place]), limits.LONGEST_LINE, "characters in one line")
        row = self._row(lines[place])
        if not any(map(str.isalnum, row.text)) and "†" not in row.text:
            self.follows_a_gap, self.line_above = True, ""
            self.section = self.section if self.is_section_new else None
            return 1
        label, colon, words = row.raw.partition(":")
        is_notes = colon and self.vocabulary.figure_heading(label) == Heading.NOTES
        if is_notes and not self.figure_lines.ours(row.raw):
            more = _further_in(lines, place)
            self._take_notes(row, "\n".join([words.strip(), *more]).strip())
            return 1 + len(more)
        self._take(row)
        self.follows_a_gap, self.line_above = False, row.text
        return 1

    def _row(self, line: str) -> _Row:
        raw = line.strip()
        indent = 2 * len(line[: len(line) - len(line.lstrip())].expandtabs(4))
        if self.is_ours and (indent or self.figure_lines.ours(raw)):
            return _Row(raw, raw, indent, is_heading=False)
        text = _CHAT_STAMP.sub("", raw, count=1)
        plain = _ORNAMENT.sub("", text)
        is_heading = plain != text
        if bullet := _BULLET.match(plain):
            plain, indent = plain[bullet.end() :], indent + 1
        # Tabs and runs of spaces part the columns of a list that is lined up.
        columns = re.split(r"\t+|  +" if plain.count("  ") > 1 else r"\t+", plain)
        clean = self.cleaner.from_markdown if _EMPHASIS.search(plain) else tidy
        return _Row(raw, "\t".join(filter(None, map(clean, columns))), indent, is_heading)

    def _is_attached(self, row: _Row) -> bool:
        """Whether the line hangs from the last figure."""
        is_further_in = row.indent > self.figure_indent
        return bool(self.figures) and not self.section and (is_further_in or not self.follows_a_gap)

    def _take_notes(self, row: _Row, text: str) -> None:
        if self._is_attached(row):
            for figure in self.figures:
                figure.note(text)
        elif part := self.vocabulary.band_heading("Notes"):
            self.facts.take(part, text)
            self._open(None if text else part)

    def _take(self, row: _Row) -> None:
        if ours := self.figure_lines.ours(row.raw):
            self.is_ours = True
            self._start(ours, row)
        elif self.is_ours and row.indent and (self.section or self.figures):
            self._take_our_line(row)
        elif self._is_attached(row) and self._take_for_figure(row):
            return
        elif not (self._take_facts(row) or self._take_block_line(row) or self._take_figure(row)):
            self._take_other(row)

    # Lines with a heading

    def _take_facts(self, row: _Row) -> bool:
        if self.facts.take_record(row.text):
            return True
        labelled = self.facts.labelled(row.text)
        if labelled is None or self.vocabulary.types.exact(row.text.partition(":")[0]):
            return False
        label, rest = labelled
        if label in (Heading.FIGURES, Heading.FALLEN):
            self._open(None)
            self.is_among_the_fallen = label == Heading.FALLEN
            if rest and not rest.isdecimal():
                self._take(_Row(rest, rest, row.indent, is_heading=False))
                self.is_among_the_fallen = False
        elif not rest:
            self._open(label)
        else:
            self.section = None
            for text in [row.text] if self.is_ours else self.facts.several(row.text):
                if not ((fact := self.facts.labelled(text)) and self.facts.take(*fact)):
                    self.listing.loose.append(text)
        return True

    def _open(self, section: Label | None) -> None:
        self.section, self.is_section_new = section, True
        self.figures, self.group = [], None

    def _take_for_figure(self, row: _Row) -> bool:
        """ "Gear: spear", "Level: 2", or a line further in that is all the figure's."""
        label, colon, rest = (part.strip() for part in row.text.partition(":"))
        heading = self.vocabulary.figure_heading(label) if colon else None
        is_of_the_band = self.vocabulary.band_heading(label) and row.indent <= self.figure_indent
        if heading in (Heading.HAS, Heading.ABILITIES):
            self._give(self.cells.under_heading(label, rest))
        elif heading == Heading.PRICE and not is_of_the_band:
            for figure in self.figures:
                figure.price = amount_in(rest)
        elif self._is_all_the_figures(row) and not row.text.endswith(":"):
            self._give(row.text)
        else:
            return False
        return True

    def _is_all_the_figures(self, row: _Row) -> bool:
        if not self.cells.knows_all(row.text) or self.facts.take_record(row.text):
            return False
        return row.indent > self.figure_indent or not self.figure_lines.read(row.text)

    def _take_block_line(self, row: _Row) -> bool:
        """A figure may be a block of lines: "Name: Sigrun", then "Type: Chief"."""
        label, colon, rest = (part.strip() for part in row.text.partition(":"))
        heading = self.vocabulary.figure_heading(label) if colon and rest else None
        if heading not in (Heading.NAME, Heading.TYPE) or (
            self.figure_lines.read(rest) and (not self.vocabulary.types.exact(rest))
        ):
            return False
        field = "name" if heading == Heading.NAME else "type"
        if not (self._is_attached(row) and not getattr(self.figures[0], field)):
            self._start(FigureLine(Line()), row)
        setattr(self.figures[0], field, rest)
        return True

    # Figures

    def _take_figure(self, row: _Row) -> bool:
        if self.section and self.cells.knows_all(row.text):
            return False
        texts = self.figure_lines.several(row.text)
        taken = [self._take_one_figure(replace(row, text=text), len(texts)) for text in texts]
        return any(taken)

    def _take_one_figure(self, row: _Row, on_the_line: int) -> bool:
        found = self.figure_lines.read(row.text)
        if found and on_the_line == 1 and found.is_loose and self._is_prose(row, found):
            return False
        is_further_in = self._is_attached(row) and row.indent > self.figure_indent
        if found is None and not self.section:
            found = self._member_of_group(row)
            if found is None and not is_further_in and not self._is_title(row):
                found = self.figure_lines.untyped(row.text)
        elif found:
            self._take_name_above(found)
            self.group = None if found.line.name or found.line.has else found
        if found:
            self._start(found, row)
        return found is not None

    def _take_name_above(self, found: FigureLine) -> None:
        """A name may stand on the line before its type."""
        loose = self.listing.loose
        is_nameless = found.count == 1 and not found.line.name
        is_unused = loose[-1:] == [self.line_above]
        if is_nameless and is_unused and self.figure_lines.is_name(self.line_above):
            found.line.name = loose.pop()

    def _is_title(self, row: _Row) -> bool:
        is_first = not (self.listing.name or self.listing.lines)
        return is_first and not self.cells.knows_any(row.text)

    def _is_prose(self, row: _Row, found: FigureLine) -> bool:
        """ "Archers of the North" is a title, and "owes the chief a boat" is a note."""
        is_possessive = re.search(r"['’]s\b", row.text)
        if self._is_title(row) and (row.is_heading or found.is_plural or is_possessive):
            return True
        is_further_in = self._is_attached(row) and row.indent > self.figure_indent
        return bool(
            is_further_in or self.section or (found.line.has and found.line.name[:1].islower())
        )

    def _member_of_group(self, row: _Row) -> FigureLine | None:
        """Under "Archers:", the line "Ulf - bow" is an archer."""
        group = self.group
        if group is None or (group.count > 1 and not group.line.type):
            return None
        found = self.figure_lines.untyped(row.text)
        if found is None and self.figure_lines.is_name(row.text) and not self.follows_a_gap:
            found = FigureLine(Line(row.text))
        if found is None or found.line.type or not found.line.name:
            return None
        found.line.type = group.line.type
        # The heading was not a figure after all.
        for blank in self.figures:
            if not (blank.name or blank.has):
                self.listing.lines[:] = [line for line in self.listing.lines if line is not blank]
        return found

    def _start(self, found: FigureLine, row: _Row) -> None:
        self.figures, self.figure_indent, self.section = found.lines(), row.indent, None
        self.listing.lines += self.figures
        limits.check(len(self.listing.lines), limits.MOST_FIGURES, "figures in one band")
        if self.is_among_the_fallen and not found.is_ours:
            self._give(Status.DEAD.value)

    def _give(self, text: str) -> None:
        for figure in self.figures:
            figure.add(text)
        if self.group and self.figures and not self.figures[0].name:
            self.group = None

    # Other lines

    def _take_other(self, row: _Row) -> None:
        is_further_in = self._is_attached(row) and row.indent > self.figure_indent
        kinds = {each.term.kind for said in self.cells.read(row.text) for each in said.mentions}
        part = next((part for part in self.vocabulary.parts if {part.kind} == kinds), None)
        if self.section and self.facts.take(self.section, row.text):
            self.is_section_new = False
        elif part and self.cells.knows_all(row.text):
            self.facts.take(part, row.text)
        elif self.figures and (is_further_in or self._is_gear_below(row)):
            if not self._take_for_figure(row):
                self._give(row.text)
        elif not (self.listing.name or self.listing.lines or _GREETING.match(row.text)):
            self.facts.take_title(row.text)
        else:
            self.listing.loose.append(row.text)

    def _is_gear_below(self, row: _Row) -> bool:
        return not self.follows_a_gap and self.cells.knows_any(row.text)

    def _take_our_line(self, row: _Row) -> None:
        """Each thing has a line, and what follows its colon only says what it does."""
        if self.section:
            is_text = isinstance(self.section, BandPart) and not self.section.kind
            self.facts.take(self.section, row.text if is_text else self._without_reminder(row.text))
            self.is_section_new = False
            return
        label, colon, rest = row.text.partition(": ")
        heading = self.vocabulary.figure_heading(label) if colon else None
        if heading == Heading.HAS and not self.cells.knows_all(label):
            self._give(self.cells.under_heading(label, rest))
        elif heading != Heading.ABILITIES:
            self._give(self._without_reminder(row.text))

    def _without_reminder(self, text: str) -> str:
        colons = [found.start() for found in re.finditer(": ", covered(text))][:3]
        for end in [*colons, len(text)]:
            phrase = self.cells.phrases.read(text[:end])
            if phrase.is_sure and not phrase.aside:
                return _with_number(text, end) if _lacks_number(phrase.mentions) else text[:end]
        return text[: colons[0]] if colons else text


def _lacks_number(mentions: Sequence[Mention]) -> bool:
    return any(each.term.pattern and each.number is None for each in mentions)


def _with_number(text: str, end: int) -> str:
    """The first release wrote a cost or a rating at the start of the reminder."""
    number = amount_in(text[end : end + 14])
    return text[:end] if number is None else f"{text[:end]} ({number})"


def _further_in(lines: Sequence[str], place: int) -> list[str]:
    """The lines that go on from this one, with the blank lines among them."""

    def indent_of(line: str) -> int:
        return len(line) - len(line.lstrip())

    indent, more = indent_of(lines[place]), []
    for line in lines[place + 1 :]:
        if line.strip() and indent_of(line) <= indent:
            break
        more.append(line[min(indent_of(line), indent + 2) :].rstrip())
    while more and not more[-1]:
        more.pop()
    return more
