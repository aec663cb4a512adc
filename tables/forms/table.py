"""The editor of a table: its rolls typed as a book prints them, and its rows a page at a time."""

import re
from functools import cached_property
from urllib.parse import parse_qsl, urlencode

from tables.editing import RuleError
from tables.engine.dice import Dice, DiceError
from tables.engine.schema import MOST_ROWS, Row, Table
from tables.engine.vocabulary import VOCABULARIES
from tables.forms.agreeing import better_effects
from tables.forms.building import Builder
from tables.forms.editor import Editor
from tables.forms.nodes import Group, Many, Node, Posted, Text
from tables.forms.table_rows import RowGroup, Span, covering
from tables.importing.suggesting import Suggester
from tables.models import RuleSet
from tables.pieces import TABLE, Piece

# A whole D66 fits, with room for rows that only a modifier reaches.
ROWS_A_PAGE = 40
BLANK_ROWS = 3


class TableEditor(Editor):
    template = "tables/forms/table.html"

    def __init__(self, rule_set: RuleSet, slug: str = "", figure_word: str = "figure") -> None:
        self.figure_word = figure_word
        super().__init__(rule_set, Table, slug)
        self.page = 0
        # The rows whose disagreement has already stopped one save.
        self.told: set[str] = set()
        self.disagreeing: list[RowGroup] = []
        if self.saved is None:
            self.root.fields["dice"].fill("D6")
            for _ in range(BLANK_ROWS):
                self.rows.add()
            self._arrange()

    def build(self, builder: Builder) -> Group:
        def blank_row() -> RowGroup:
            fields = builder.group(Row).fields
            del fields["low"], fields["high"]
            fields["label"].label = "Result"
            fields["source"].label = "This row is copied from the book"
            return RowGroup(fields={"roll": Span(label="Roll"), **fields}, rules=builder.rules)

        root = super().build(builder)
        fields = root.fields
        fields["dice"] = Text(label="Dice", hint="Such as D6, 2D6, D20 or D66.", longest=16)
        fields["rows"] = Many(label="Rows", kinds={"": ("Row", blank_row)}, most=MOST_ROWS)
        fields["source"].label = "The whole table is copied from the book"
        fields["source"].hint = "Otherwise the rows that you change are marked as house."
        fields["when_exhausted"].label = "When no result is left"
        fields["in_post_game"].label = "Add it to every post-game"
        fields["in_post_game"].hint = (
            "Each player rolls it once, as an extra step. That roll is for nobody in particular, "
            f"so an effect on one {self.figure_word} is left to do by hand there."
        )
        return root

    @property
    def rows(self) -> Many:
        rows = self.root.fields["rows"]
        assert isinstance(rows, Many)
        return rows

    @property
    def row_groups(self) -> list[RowGroup]:
        return [row for _, row in self.rows.items if isinstance(row, RowGroup)]

    def _arrange(self) -> None:
        super()._arrange()
        for number, row in enumerate(self.row_groups, 1):
            row.label = f"Row {row.span.text}" if row.span.bounds() else f"Line {number}"

    def read(self, posted: Posted) -> None:
        self._turn_to(posted.get("page", ""))
        other_rows = parse_qsl(posted.get("other_rows", ""), keep_blank_values=True)
        super().read({**dict(other_rows), **posted})
        self.told = set(posted.get("told", "").split())
        if posted.get("save") == "agree":
            for row in self._reworded_and_disagreeing():
                row.agree()
            self._arrange()

    @cached_property
    def _suggester(self) -> Suggester:
        return Suggester(self.rules, "", self.saved if isinstance(self.saved, Table) else None)

    @cached_property
    def _saved_words(self) -> set[tuple[str, str]]:
        return {(row.label, row.note) for row in getattr(self.saved, "rows", ())}

    def _compare_with_its_words(self, row: RowGroup) -> None:
        held = [effect for effect in row.effects if effect]
        label, note = row.words
        if label and len(held) == len(row.fields["effects"].children):
            is_reworded = row.words not in self._saved_words
            row.better = better_effects(
                self._suggester, label[:500], note[:1000], held, is_reworded=is_reworded
            )

    def _reworded_and_disagreeing(self) -> list[RowGroup]:
        reworded = [row for row in self.row_groups if row.words not in self._saved_words]
        for row in reworded:
            self._compare_with_its_words(row)
        return [row for row in reworded if row.better]

    def save(self) -> Piece:
        """New words that their effects do not match stop one save. The second keeps both."""
        self.disagreeing = self._reworded_and_disagreeing()
        fingerprints = {row.fingerprint for row in self.disagreeing}
        if fingerprints <= self.told:
            return super().save()
        self.told |= fingerprints
        raise RuleError(["A row's words and effects disagree."])

    def reshape(self, verb: str, target: str) -> None:
        if verb == "page":
            self._turn_to(target)
            self.rows.has_focus = True
        elif verb == "agree":
            for row in self.row_groups:
                if row.name == target:
                    self._compare_with_its_words(row)
                    if row.better:
                        row.agree()
                    row.span.has_focus = True
        else:
            super().reshape(verb, target)

    def _turn_to(self, page: str) -> None:
        self.page = int(page) if re.fullmatch("[0-9]{1,3}", page) else 0

    def add_to(self, many: Many, kind: str) -> Node:
        if many is not self.rows:
            return super().add_to(many, kind)
        uncovered = self._first_uncovered_roll()
        row = many.add(kind)
        row.children["roll"].fill(uncovered)
        return row

    def after_removal(self, many: Many, place: int) -> Node:
        if many is not self.rows or not many.items:
            return many
        return self.row_groups[min(place, len(many.items) - 1)].span

    def _first_uncovered_roll(self) -> int | None:
        try:
            rolls = Dice.parse(self.root.fields["dice"].value()).chances
        except DiceError:
            return None
        spans = filter(None, (row.span.bounds() for row in self.row_groups))
        rows = [covering(*span) for span in spans]
        return next((roll for roll in rolls if not any(row.covers(roll) for row in rows)), None)

    def piece(self) -> Piece:
        filled = [row for row in self.row_groups if not row.is_blank]
        if all(row.span.bounds() for row in filled):
            filled.sort(key=_lowest_first)
        self.rows.items = [("", row) for row in filled]
        self._arrange()
        return super().piece()

    @property
    def pages(self) -> list[tuple[int, str]]:
        """Each page's number and first roll."""
        return [(n, row.span.text) for n, row in enumerate(self.row_groups[::ROWS_A_PAGE])]

    @property
    def shown_page(self) -> int:
        """The page with the first fault or the focus, or else the one asked for."""
        wanted = (n for n, row in enumerate(self.row_groups) if row.needs_attention)
        place = next(wanted, min(self.page * ROWS_A_PAGE, len(self.rows.items) - 1))
        return max(place, 0) // ROWS_A_PAGE

    @property
    def shown_rows(self) -> list[RowGroup]:
        start = self.shown_page * ROWS_A_PAGE
        return self.row_groups[start : start + ROWS_A_PAGE]

    @property
    def compared_rows(self) -> list[RowGroup]:
        """Those that are shown, each with the effects that its words would have it hold."""
        for row in self.shown_rows:
            self._compare_with_its_words(row)
        return self.shown_rows

    @property
    def other_rows(self) -> str:
        """The rows of the other pages in one field, so that a long table posts few."""
        shown = set(self.shown_rows)
        return urlencode(list(Many.posted_items(i for i in self.rows.items if i[1] not in shown)))


def _lowest_first(row: RowGroup) -> tuple[bool, int]:
    low, _ = row.span.value()
    return low is not None, low or 0


def editor_for(rule_set: RuleSet, kind: str, slug: str = "") -> Editor:
    """With no slug, the editor of a new piece."""
    if kind == TABLE:
        return TableEditor(rule_set, slug)
    return Editor(rule_set, VOCABULARIES[rule_set.game].definitions[kind], slug)
