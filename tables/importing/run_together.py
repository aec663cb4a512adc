"""Columns that became one line when they were copied from a page."""

import re
from itertools import pairwise

from tables.importing.dice_names import named_dice
from tables.importing.drafts import Found, FoundRow
from tables.importing.rolls import ROLL, read_roll

_ROLL_WITHIN = re.compile(rf" ({ROLL}) ")
_NAME = r"([^\W\d_][^\d:.,;!?()\s]*+(?: [^\W\d_][^\d:.,;!?()\s]*+){0,4}?)"
# Words that have a capital only at the start of a sentence.
_OPENERS = (
    "The|An?|This|That|These|He|She|They|It|His|Her|Their|Its|You|Your|If|When|Each|Every|All|No"
    "|Roll|Re-?roll|Remove|Reduce|Add|Gains?|Loses?|Miss|Misses|Suffers?|Must|May|Cannot|Nothing"
    "|Subtract|Increase|Decrease|Permanently"
)
_NAME_AND_SENTENCE = re.compile(rf"{_NAME} ((?:{_OPENERS}) (?:\S+ ){{0,3}}[a-z]{{2}}.*)")
_NAME_AND_CAPITAL = re.compile(rf"{_NAME} ([A-Z][a-z]+ (?!of |in )[a-z].*\.|[-+−][0-9].*)")
_SECOND_COLUMN = re.compile(r"\S+ \S.* (?:effects?|description|details|notes?|rules?)$", re.I)
_JOINING_WORD = re.compile(r"\b(?:of|in|on|to|by|for|from|with|and|or|the|an?)$", re.I)


def split_names(table: Found) -> None:
    """Part "Lamed The figure limps" into the result and its note."""
    patterns = [_NAME_AND_SENTENCE]
    if _SECOND_COLUMN.match(table.heading[:200]):
        patterns.append(_NAME_AND_CAPITAL)
    parted = 0
    for row in table.rows:
        matches = [match for pattern in patterns if (match := pattern.fullmatch(row.label))]
        matches = [match for match in matches if not _JOINING_WORD.search(match[1])]
        if matches and not row.note:
            row.label, row.note = matches[0].groups()
            parted += 1
    if parted:
        table.findings.remarks.append(
            "Where a name ran into its description, the description became the row's note."
        )


def split_halves(table: Found) -> None:
    """Part lines such as "1 Raven 4 Wolf", which hold a row from each half of a table."""
    last, dice = read_roll(table.rows[-1].roll)[-1], named_dice(table.heading)
    if len(table.rows) < 2 or (dice and last.covers(dice.highest)):
        return
    left, right = [], []
    for row in table.rows:
        for match in _ROLL_WITHIN.finditer(row.label[:500]):
            if (spans := read_roll(match[1])) and last.leads_to(spans[0]):
                left.append(FoundRow(row.roll, row.label[: match.start()]))
                right.append(FoundRow(match[1], row.label[match.end() :]))
                last = spans[-1]
                break
        else:
            break
    is_varied = any(a.label != b.label for a, b in pairwise(right))
    if len(right) >= len(table.rows) - 1 and is_varied:
        table.rows = [*left, *table.rows[len(left) :], *right]
        table.findings.repairs.append("Each line held two rows, so the halves were joined.")
