"""One typed line, without its bullet and its markup."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tables.importing.markup import Cleaner, tidy

_BULLET = re.compile(
    r"(?:[-*+–—>.]+ |[•·◦▪‣●○■□►→↳]+ ?|-(?=[^\W\d])|#?[0-9]{1,3}[.):] ?(?![0-9])|[a-z]\) "
    r"|[\u2600-\u27bf\U0001f300-\U0001faff\ufe0f]+ ?)+"
)
# A message's time and sender, an emoji by its name, and a parting word.
_CHATTER = re.compile(
    r"^\W{0,2}?\[[0-9][0-9/.,: APMapm\u202f-]{6,24}\] [^:]{1,40}: |(?<!\S):[a-z_]{2,30}:(?!\S)"
    r"|[,.] (?i:cheers|thanks|thank you)[.!]?$"
)
_ORNAMENT = re.compile(
    r"^(?:#{1,6} |[=~+-]{2,} ?|\+ (?=.* \+$))|(?: ?(?<![=~+-])[=~+-]{2,}+| \+| #+)$"
)
_EMPHASIS = re.compile(r"(?<!\w)[*_~`]+\S.*[*_~`]")
_STRUCK_OUT = re.compile(r"~~[^~]+~~")


@dataclass(frozen=True)
class Row:
    # With nothing taken off but the space around it.
    raw: str
    text: str
    # A bullet counts as a little further in than a line with none.
    indent: int
    is_heading: bool = False


def as_written(line: str) -> Row:
    raw = line.strip()
    return Row(raw, raw, 2 * len(line[: len(line) - len(line.lstrip())].expandtabs(4)))


def cleaned(row: Row, cleaner: Cleaner) -> Row:
    text, indent = _CHATTER.sub("", row.raw).strip(), row.indent
    if _STRUCK_OUT.fullmatch(text.lstrip("-*• ")):
        text = text.replace("~~", "") + ", dead"
    plain = _ORNAMENT.sub("", text)
    is_heading = plain != text
    if bullet := _BULLET.match(plain):
        plain, indent = plain[bullet.end() :], indent + 1
    # Tabs and runs of spaces part the columns of a list that is lined up.
    columns = re.split(r"\t+|  +" if plain.count("  ") > 1 else r"\t+", plain)
    clean = cleaner.from_markdown if _EMPHASIS.search(plain) else tidy
    return Row(row.raw, "\t".join(filter(None, map(clean, columns))), indent, is_heading)


def further_in(lines: Sequence[str], place: int) -> list[str]:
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
