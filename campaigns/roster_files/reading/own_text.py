"""The indented lines of "Copy as text". What follows a thing's colon only says what it does."""

import re
from collections.abc import Sequence

from campaigns.bands.terms import Mention
from campaigns.roster_files.amounts import amount_in
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.notation import covered
from campaigns.roster_files.vocabulary import Heading


def of_a_figure(cells: CellReader, text: str) -> str:
    """What the line adds to the figure's cell."""
    label, colon, rest = text.partition(": ")
    heading = cells.vocabulary.figure_heading(label) if colon else None
    if heading == Heading.HAS and not cells.knows_all(label):
        return cells.under_heading(label, rest)
    return "" if heading == Heading.ABILITIES else without_reminder(cells, text)


def without_reminder(cells: CellReader, text: str) -> str:
    """A name may have a colon of its own."""
    colons = [found.start() for found in re.finditer(": ", covered(text))][:3]
    for end in [*colons, len(text)]:
        phrase = cells.phrases.read(text[:end])
        if phrase.is_sure and not phrase.aside:
            return _with_number(text, end) if _lacks_number(phrase.mentions) else text[:end]
    return text[: colons[0]] if colons else text


def _lacks_number(mentions: Sequence[Mention]) -> bool:
    return any(each.term.pattern and each.number is None and not each.details for each in mentions)


def _with_number(text: str, end: int) -> str:
    """The first release wrote a cost or a rating at the start of the reminder."""
    number = amount_in(text[end : end + 12])
    return text[:end] if number is None else f"{text[:end]} ({number})"
