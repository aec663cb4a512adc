"""What a book prints around its tables: contents, page numbers and running heads."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from tables.importing.dice_names import is_roll_heading, named_dice
from tables.importing.drafts import Found, quoted
from tables.importing.rolls import DASH

_LONGEST = 200
_PAGE = re.compile(
    rf"[\W_]*+(?:page|pg\.?|p\.|seite|sida) ?[0-9]+(?: ?(?:of|/|von) ?[0-9]+)?[\W_]*"
    rf"|(?:{DASH}|[=~])++ ?[0-9]+ ?(?:{DASH}|[=~])+",
    re.I,
)
_RUNNING_HEAD = re.compile(
    r"^[\W_]+$|©|^(?i:copyright |https?://|www\.|(?:chapter|part) (?:[0-9]+|[ivx]+)\b)"
    r"|^(?i:chapter (?:one|two|three|four|five|six|seven|eight|nine|ten)\b)|\(Order #[0-9]+\)$"
    r"|^[0-9]{1,3} ?[|•·] |[|•·] ?[0-9]{1,3}$|^[0-9]{2,3} [A-Z' ]+$|^[A-Z' ]+ [0-9]{2,3}$"
)
_CONTENTS = re.compile(r"\W*(?:(?:table of )?contents|index|inhalt)\W*", re.I)
_LEADER = re.compile(r"(?:\. ?\. ?\.|…|___)\s*([0-9]{1,3})$")
_PAGE_OR_LINK = re.compile(r"[^\W\d].*[\s.…][0-9]{1,3}$|\]\(#[^()]*\)$")


def is_page_mark(text: str) -> bool:
    """Such as "Page 41" or "- 41 -". A number alone may be a roll."""
    return len(text) < _LONGEST and bool(_PAGE.fullmatch(text))


def is_running_head(text: str) -> bool:
    return len(text) < _LONGEST and bool(_RUNNING_HEAD.search(text))


def drop_next_pages_head(table: Found) -> None:
    """A page's number may happen to follow the last roll. Its running head is in capitals."""
    *others, last = table.rows
    dice = named_dice(table.heading)
    is_beyond = dice and last.roll.isdecimal() and int(last.roll) > dice.highest
    if is_beyond and last.label.isupper() and others and not any(r.label.isupper() for r in others):
        table.rows.pop()
        table.findings.repairs.append(
            f"Left out {quoted(f'{last.roll} {last.label}')}, as a page's number and heading."
        )


def without_contents(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines with any list of contents blanked, and a remark if there was one."""
    kept = list(lines)
    remarks: list[str] = []
    filled = [place for place, line in enumerate(lines) if line.strip()]
    above = filled[0] if filled else 0
    for is_listed, group in groupby(filled, lambda place: _names_a_page(lines[place])):
        places = list(group)
        is_titled = bool(_CONTENTS.fullmatch(lines[above][:_LONGEST]))
        entries = [lines[place].strip() for place in places]
        if is_listed and (is_titled or _is_untitled_contents(lines[above], entries)):
            remarks = [f"Left out, as a list of contents: {quoted(entries[0])} and what follows."]
            for place in [above, *places] if is_titled else places:
                kept[place] = ""
        above = places[-1]
    return kept, remarks


def _names_a_page(line: str) -> bool:
    return bool(_PAGE_OR_LINK.search(line.rstrip()[-40:]) or _LEADER.search(line.rstrip()[-40:]))


def _is_untitled_contents(above: str, entries: Sequence[str]) -> bool:
    """Dotted lines to rising page numbers, with no dice over them."""
    if named_dice(above) or any(map(is_roll_heading, above.split()[:8])):
        return False
    pages = [int(match[1]) for entry in entries if (match := _LEADER.search(entry[-40:]))]
    is_rising = all(page <= later for page, later in pairwise(pages))
    is_every_roll = pages == list(range(1, len(pages) + 1))
    return len(pages) > max(2, len(entries) // 2) and is_rising and not is_every_roll
