"""A list as people type it, and as "Copy as text" writes it. It is read a line at a time."""

import re
from collections.abc import Sequence
from dataclasses import replace

from campaigns.bands.models import Status
from campaigns.bands.terms import BandPart
from campaigns.roster_files import limits
from campaigns.roster_files.amounts import amount_in
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.listing import Line, Listing
from campaigns.roster_files.reading import own_text
from campaigns.roster_files.reading.band_facts import VALUE_LINE, BandFacts, Label
from campaigns.roster_files.reading.figure_lines import FigureLine, FigureLineReader
from campaigns.roster_files.reading.rows import Row, as_written, cleaned, further_in
from campaigns.roster_files.reading.stat_rows import StatRows
from campaigns.roster_files.vocabulary import Heading
from tables.importing.markup import Cleaner

# They are the band's, even if something that a figure can have has the same name.
_SUMS = (Heading.MONEY, Heading.STASH, Heading.TOTAL)
_GREETING = re.compile(
    r"(?:hi|hey|hello|here|ok|so|this is|my)\b.*[:!,]$|(?:hi|hey|hello)\b.*,|here(?:'?s| is) ", re.I
)


class TypedList:
    def __init__(self, cells: CellReader, listing: Listing) -> None:
        self.cells, self.listing = cells, listing
        self.vocabulary = cells.vocabulary
        self.facts = BandFacts(cells, listing)
        self.figure_lines = FigureLineReader(cells)
        self.stat_rows = StatRows(cells.vocabulary)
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
        filled = [place for place, line in enumerate(lines) if line.strip()]
        if not any(letter.isupper() for line in lines for letter in line.strip()[1:]):
            self.figure_lines.is_lower_case = True
        place = 0
        if len(filled) > 1 and (value := VALUE_LINE.fullmatch(lines[filled[1]].strip())):
            self.is_ours, place = True, filled[1] + 1
            self.listing.name, self.listing.money = lines[filled[0]].strip(), amount_in(value[1])
        while place < len(lines):
            place += self._read_from(lines, place)
            limits.check(len(self.listing.loose), limits.MOST_QUESTIONS, "lines that match nothing")

    def _read_from(self, lines: Sequence[str], place: int) -> int:
        """Returns the number of lines taken."""
        limits.check(len(lines[place]), limits.LONGEST_LINE, "characters in one line")
        row = as_written(lines[place])
        if not (self.is_ours and (row.indent or self.figure_lines.ours(row.raw))):
            row = cleaned(row, self.cleaner)
        if not any(map(str.isalnum, row.text)) and "†" not in row.text:
            self.follows_a_gap, self.line_above = True, ""
            self.section = self.section if self.is_section_new else None
            return 1
        label, colon, words = row.raw.partition(":")
        is_notes = colon and self.vocabulary.figure_heading(label) == Heading.NOTES
        if is_notes and not self.figure_lines.ours(row.raw):
            more = further_in(lines, place)
            self._take_notes(row, "\n".join([words.strip(), *more]).strip())
            return 1 + len(more)
        self._take(row)
        self.follows_a_gap, self.line_above = False, row.text
        return 1

    def _is_attached(self, row: Row) -> bool:
        """Whether the line hangs from the last figure."""
        is_further_in = row.indent > self.figure_indent
        return bool(self.figures) and not self.section and (is_further_in or not self.follows_a_gap)

    def _take_notes(self, row: Row, text: str) -> None:
        if self._is_attached(row):
            for figure in self.figures:
                figure.note(text)
        elif part := self.vocabulary.band_heading("Notes"):
            self.facts.take(part, text)
            self._open(None if text else part)

    def _take(self, row: Row) -> None:
        if ours := self.figure_lines.ours(row.raw):
            self.is_ours = True
            self._start(ours, row)
        elif self.is_ours and row.indent and (self.section or self.figures):
            self._take_our_line(row)
        elif self.stat_rows.take(row.text, self.figures):
            return
        elif not (self._is_attached(row) and self._take_for_figure(row)):
            is_taken = self._take_facts(row) or self._take_block_line(row) or self._take_figure(row)
            if not is_taken:
                self._take_other(row)

    # Lines with a heading

    def _take_facts(self, row: Row) -> bool:
        if self.facts.take_record(row.text):
            return True
        if self.facts.take_counters(row.text):
            self._open(None)
            return True
        if self._is_listed_here(row.text):
            return False
        labelled = self.facts.labelled(row.text)
        if labelled is None or self.vocabulary.types.exact(row.text.partition(":")[0]):
            return False
        label, rest = labelled
        if label in (Heading.FIGURES, Heading.FALLEN):
            self._open(None)
            self.is_among_the_fallen = label == Heading.FALLEN
            if rest and not rest.isdecimal():
                self._take(Row(rest, rest, row.indent, is_heading=False))
                self.is_among_the_fallen = False
        elif not rest:
            self._open(label)
        else:
            self.section = None
            # A box that lists things may stand among a figure's lines. Nothing else may.
            is_a_list = isinstance(label, BandPart) and label.kind
            if not is_a_list and row.indent <= self.figure_indent:
                self.figures = []
            for text in [row.text] if self.is_ours else self.facts.several(row.text):
                if not ((fact := self.facts.labelled(text)) and self.facts.take(*fact)):
                    self.listing.loose.append(text)
        return True

    def _is_listed_here(self, text: str) -> bool:
        return isinstance(self.section, BandPart) and self.vocabulary.belongs_in(self.section, text)

    def _open(self, section: Label | None) -> None:
        self.section, self.is_section_new = section, True
        self.figures, self.group = [], None

    def _take_for_figure(self, row: Row) -> bool:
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

    def _is_all_the_figures(self, row: Row) -> bool:
        if not self.cells.knows_all(row.text) or self.facts.take_record(row.text):
            return False
        if row.indent > self.figure_indent:
            return True
        label, _ = self.facts.labelled(row.text) or (None, "")
        return label not in _SUMS and not self.figure_lines.read(row.text)

    def _take_block_line(self, row: Row) -> bool:
        """A figure may be a block of lines: "Name: Sigrun", then "Type: Chief"."""
        label, colon, rest = (part.strip() for part in row.text.partition(":"))
        heading = self.vocabulary.figure_heading(label) if colon and rest else None
        if heading not in (Heading.NAME, Heading.TYPE):
            return False
        if self.figure_lines.read(rest) and not self.vocabulary.types.exact(rest):
            return self._take_figure(replace(row, text=rest))
        field = "name" if heading == Heading.NAME else "type"
        if not (self._is_attached(row) and not getattr(self.figures[0], field)):
            self._start(FigureLine(Line()), row)
        setattr(self.figures[0], field, rest)
        return True

    # Figures

    def _take_figure(self, row: Row) -> bool:
        if self.section and self.cells.knows_all(self._in_the_rules(row)):
            return False
        words, facts = self.facts.split_off(row.text)
        texts = self.figure_lines.several(words)
        taken = [self._take_one_figure(replace(row, text=text), len(texts)) for text in texts]
        if any(taken) and facts:
            self._take_facts(replace(row, text=facts))
        return any(taken)

    def _take_one_figure(self, row: Row, on_the_line: int) -> bool:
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

    def _is_title(self, row: Row) -> bool:
        is_first = not (self.listing.name or self.listing.lines)
        return is_first and not self.cells.knows_any(row.text)

    def _is_prose(self, row: Row, found: FigureLine) -> bool:
        """ "Archers of the North" is a title, and "owes the chief a boat" is a note."""
        is_possessive = re.search(r"['’]s\b", row.text)
        if self._is_title(row) and (row.is_heading or found.is_plural or is_possessive):
            return True
        is_further_in = self._is_attached(row) and row.indent > self.figure_indent
        return bool(
            is_further_in or self.section or (found.line.has and found.line.name[:1].islower())
        )

    def _member_of_group(self, row: Row) -> FigureLine | None:
        """Under "Archers:", the line "Ulf - bow" is an archer."""
        group = self.group
        if group is None:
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

    def _start(self, found: FigureLine, row: Row) -> None:
        self.figures, self.figure_indent, self.section = found.lines(), row.indent, None
        self.listing.lines += self.figures
        self.listing.loose += filter(None, [found.chatter])
        limits.check(len(self.listing.lines), limits.MOST_FIGURES, "figures in one band")
        if self.is_among_the_fallen and not found.is_ours:
            self._give(Status.DEAD.value)

    def _give(self, text: str) -> None:
        for figure in self.figures:
            figure.add(text)
            limits.check(len(figure.has), limits.LONGEST_CELL, "characters for one figure")
        if self.group and self.figures and not self.figures[0].name:
            self.group = None

    # Other lines

    def _take_other(self, row: Row) -> None:
        is_further_in = self._is_attached(row) and row.indent > self.figure_indent
        if self.section and self.facts.take(self.section, self._in_the_rules(row)):
            self.is_section_new = False
        elif part := self.facts.part_listing(row.text):
            self.facts.take(part, row.text)
        elif self.figures and (is_further_in or self._is_gear_below(row)):
            if not self._take_for_figure(row):
                self._give(row.text)
        elif not (self.listing.name or self.listing.lines or _GREETING.match(row.text)):
            self.facts.take_title(row.text)
        else:
            self.listing.loose.append(row.text)

    def _in_the_rules(self, row: Row) -> str:
        """A list builder's own text has its names too."""
        return self.vocabulary.scribe.from_builder(row.text, "")

    def _is_gear_below(self, row: Row) -> bool:
        is_set_apart = self.follows_a_gap or row.text.endswith(":")
        return not is_set_apart and self.cells.knows_any(row.text)

    def _take_our_line(self, row: Row) -> None:
        if not self.section:
            self._give(own_text.of_a_figure(self.cells, row.text))
            return
        is_text = isinstance(self.section, BandPart) and not self.section.kind
        text = row.text if is_text else own_text.without_reminder(self.cells, row.text)
        self.facts.take(self.section, text)
        self.is_section_new = False
