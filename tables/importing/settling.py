"""From a table as it was found to a draft: the dice, and a range for every row."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tables.engine.dice import Dice
from tables.importing.dice_names import (
    likely_dice,
    misfit,
    named_dice,
    unrollable_sum,
    with_zero_on_top,
    without_dice,
)
from tables.importing.drafts import Answers, Draft, DraftRow, Findings, Found, Question, quoted
from tables.importing.limits import check_rows
from tables.importing.rolls import Span, read_date, read_roll, readings

LONGEST_NAME = 80
LONGEST_LABEL = 500
LONGEST_NOTE = 1000


def settle(found: Found, number: int, answers: Answers, dice: Dice | None) -> Draft:
    """`number` keeps this table's questions apart from those of others in the file."""
    check_rows(len(found.rows))
    settling = _Settling(found, f"table{number}", answers)
    named = named_dice(found.heading)
    rows = settling.read_rows(dice or named)
    if dice is None:
        spans = _spans(rows)
        dice = settling.check_dice(named, spans) if named else settling.infer_dice(spans)
    if not _are_bounds_from_zero(rows, dice):
        rows = settling.zero_on_top(rows, dice)
    rows = settling.widen_bounds(rows, dice)
    check_rows(len(rows))
    rows.sort(key=lambda row: row.span.order if row.span else float("inf"))
    if beyond := [str(s) for s in _spans(rows) if not dice.rolls_between(s.low, s.high)]:
        found.findings.remarks.append(f"On a {dice}, only a modifier reaches {_some(beyond)}.")
    note = settling.fitted(found.note, "The note above the table")
    name = without_dice(found.name, dice)[:LONGEST_NAME].strip()
    return Draft(name, str(dice), note, tuple(rows), found.findings)


def _spans(rows: Sequence[DraftRow]) -> list[Span]:
    return [row.span for row in rows if row.span]


def _rising_numbers(rows: Sequence[DraftRow]) -> list[int]:
    """Each row's one number, if every row has one and they rise."""
    numbers = [span.low for span in _spans(rows) if span.low is not None and span.is_single]
    is_rising = len(numbers) == len(rows) > 1 and all(a < b for a, b in pairwise(numbers))
    return numbers if is_rising else []


def _are_bounds_from_zero(rows: Sequence[DraftRow], dice: Dice) -> bool:
    """Whether a first row of 0 starts the count, and is not the top of the die."""
    numbers = _rising_numbers(rows)
    return numbers[:1] == [0] and not dice.chances.keys() <= {*numbers, dice.highest}


def _some(words: Sequence[str]) -> str:
    return ", ".join(words[:8]) + (", …" if len(words) > 8 else "")


class _Settling:
    def __init__(self, found: Found, key: str, answers: Answers) -> None:
        self.found, self.key, self.answers = found, key, answers
        self.findings: Findings = found.findings

    def ask(self, topic: str, text: str, options: dict[str, str]) -> str:
        return self.findings.ask(Question(f"{self.key}-{topic}", text, options), self.answers)

    def read_rows(self, dice: Dice | None) -> list[DraftRow]:
        rows = []
        for place, (row, label) in enumerate(zip(self.found.rows, self.labels(), strict=True)):
            spans: Sequence[Span | None] = [self.upward(s, row.roll) for s in read_roll(row.roll)]
            note = row.note
            if len(label) > LONGEST_LABEL:
                cut = label.rfind(" ", 1, LONGEST_LABEL) + 1 or LONGEST_LABEL
                label, note = label[:cut].strip(), f"{label[cut:]} {note}".strip()
                self.findings.repairs.append(
                    f"The result for {quoted(row.roll)} is over {LONGEST_LABEL} characters, "
                    "so its end moved to the note."
                )
            note = self.fitted(note, f"The note for {quoted(row.roll)}")
            spans = spans or [self.undated(place, dice)]
            rows += [DraftRow(span, row.roll[:80], label, note) for span in spans]
        return rows

    def labels(self) -> list[str]:
        labels = [row.label for row in self.found.rows]
        if blank := [row.roll for row in self.found.rows if not row.label]:
            meaning = self.ask(
                "blank",
                f"No result is given for {_some(blank)}. What is meant?",
                {"nothing": "Nothing happens", "above": "The same as the row above"},
            )
            for place, label in enumerate(labels):
                above = labels[place - 1] if place and meaning == "above" else "Nothing"
                labels[place] = label or above
        return labels

    def fitted(self, note: str, what: str) -> str:
        if len(note) > LONGEST_NOTE:
            self.findings.repairs.append(f"{what} was cut to {LONGEST_NOTE:,} characters.")
        return note[:LONGEST_NOTE].strip()

    def upward(self, span: Span, written: str) -> Span:
        if span.is_backwards:
            span = Span(span.high, span.low)
            self.findings.repairs.append(f"{quoted(written)} runs backwards. Read as {span}.")
        return span

    def undated(self, place: int, dice: Dice | None) -> Span | None:
        """The range behind a date, chosen by how well it joins the rows on either side."""
        rows = self.found.rows
        written = rows[place].roll
        beside = [*rows[max(place - 1, 0) : place], *rows[place + 1 : place + 2]]
        neighbours = [span for row in beside for span in readings(row.roll)]

        def joins(span: Span) -> int:
            starts = span.low == (dice.lowest if dice else 1) and not place
            ends = dice is not None and span.high == dice.highest
            return (starts or any(other.leads_to(span) for other in neighbours)) + (
                ends or any(span.leads_to(other) for other in neighbours)
            )

        scores = Counter({span: joins(span) for span in read_date(written)})
        best = {str(span): span for span in scores if scores[span] == max(scores.values())}
        if not best:
            return None
        chosen = next(iter(best))
        if len(best) > 1:
            text = f"Which range did a spreadsheet turn into the date {quoted(written)}?"
            chosen = self.ask(f"date{place}", text, {each: each for each in best})
        self.findings.repairs.append(
            f"{quoted(written)} looks like a range that a spreadsheet turned into a date. "
            f"Repaired to {chosen}."
        )
        return best[chosen]

    def check_dice(self, named: Dice, spans: list[Span]) -> Dice:
        """The dice of the heading, unless the rows were plainly written for others."""
        beyond = [str(span) for span in spans if not named.rolls_between(span.low, span.high)]
        if not beyond:
            return named
        # An open end may be there for a modifier, so it says little about the dice.
        guesses, is_sure = likely_dice([span for span in spans if None not in span] or spans)
        # A row or two past the dice are there for a modifier too.
        is_mostly_beyond = len(beyond) > max(2, len(spans) / 2)
        ends = (named.lowest, named.highest)
        falls_short = not all(any(span.covers(end) for span in spans) for end in ends)
        if not (is_mostly_beyond or (is_sure and falls_short and guesses[0] != named)):
            return named
        choices = [guesses[0], named] if is_sure else [named, *guesses]
        text = (
            f"The heading says {named}, which cannot roll {_some(beyond)}. "
            "Which dice is this table rolled with?"
        )
        return Dice.parse(self.ask("dice", text, {str(dice): str(dice) for dice in choices}))

    def infer_dice(self, spans: list[Span]) -> Dice:
        guesses, is_sure = likely_dice(spans)
        if formula := unrollable_sum(self.found.heading) or unrollable_sum(self.found.name):
            self.findings.repairs.append(
                f"{quoted(formula)} cannot be rolled here: only dice of one size can be added up. "
                "Other dice will give the rows other odds."
            )
            is_sure = False
        if hinted := named_dice(self.found.name) or named_dice(self.found.note):
            if not misfit(spans, hinted):
                return hinted
            guesses, is_sure = list(dict.fromkeys([hinted, *guesses])), False
        if is_sure:
            self.findings.remarks.append(f"No dice are named. The rows fit a {guesses[0]}.")
            return guesses[0]
        options = {str(dice): str(dice) for dice in guesses}
        return Dice.parse(self.ask("dice", "Which dice is this table rolled with?", options))

    def zero_on_top(self, rows: list[DraftRow], dice: Dice) -> list[DraftRow]:
        spans = _spans(rows)
        moved = dict(zip(spans, with_zero_on_top(spans, dice), strict=True))
        for span, parts in moved.items():
            if len(parts) > 1:
                self.findings.repairs.append(
                    f"0 is the top of a {dice}, so {span} became {parts[0]} and {parts[1]}."
                )
        return [
            replace(row, span=part)
            for row in rows
            for part in (moved[row.span] if row.span else [None])
        ]

    def widen_bounds(self, rows: list[DraftRow], dice: Dice) -> list[DraftRow]:
        """Where each row has one rising number and rolls are left out, those are bounds."""
        spans = _spans(rows)
        numbers = _rising_numbers(rows)
        if not numbers or dice.chances.keys() <= set(numbers):
            return rows

        def nearest(roll: int, step: int) -> int:
            return roll if dice.is_reachable(roll) else nearest(roll + step, step)

        lows = [min(dice.lowest, numbers[0]), *(nearest(n + 1, 1) for n in numbers[:-1])]
        highs = [*(nearest(n - 1, -1) for n in numbers[1:]), max(dice.highest, numbers[-1])]
        ways = {
            "highest": [Span(min(low, n), n) for low, n in zip(lows, numbers, strict=True)],
            "lowest": [Span(n, max(high, n)) for high, n in zip(highs, numbers, strict=True)],
        }
        if numbers[0] == 0 < dice.lowest <= highs[0]:
            # The count starts at 0, but the dice do not.
            ways["lowest"][0] = Span(dice.lowest, highs[0])
        options = {
            way: f"The {way} roll of its row, the {bound} bound ({_some([*map(str, ways[way])])})"
            for way, bound in (("highest", "upper"), ("lowest", "lower"))
        }
        misfits = {way: misfit(ways[way], dice) for way in ways}
        misfits["highest"] += numbers[0] == 0
        options = {way: options[way] for way in sorted(ways, key=misfits.__getitem__)}
        text = "Each row has one number, and some rolls have no row. What is that number?"
        way = self.ask("bound", text, options | {"only": "The only roll of its row"})
        return [replace(r, span=s) for r, s in zip(rows, ways.get(way, spans), strict=True)]
