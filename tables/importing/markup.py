"""Plain words from HTML, Markdown and spreadsheet cells."""

import html
import re
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tables.importing.html_trees import BLOCKS, parse, parsing_steps, text_in
from tables.importing.limits import Tally
from tables.importing.rolls import read_date

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_OTHER_TAGS = (
    "a|b|i|u|s|em|strong|span|font|img|sub|sup|small|big|code|mark|abbr|del|ins|strike|center"
    "|html|head|body|meta|link|title|svg|iframe|input|button|label|col|colgroup|!doctype"
    "|script|style"
)
# Only words with one of these are HTML, so "<name> flees" and "HP<MA" stay as they are.
_KNOWN_TAG = re.compile(
    rf"<(?=[a-z/!])(?:/?(?:{'|'.join(sorted(BLOCKS))}|{_OTHER_TAGS})(?:[\s/][^<>]*+)?>|!--)", re.I
)
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,30});", re.I)
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]"
)
_LIGATURES = {sign: unicodedata.normalize("NFKC", sign) for sign in map(chr, range(0xFB00, 0xFB07))}
# Accents are among these signs. No script stacks thirty on one letter.
_RUN_OF_SIGNS = re.compile(r"([^\w\x00-\x7f]{30})")

_MARKDOWN_SIGN = re.compile(r"[\\*_`~\[]")
# The signs at which the Markdown parser stops to think.
_PUNCTUATION = re.compile(r"[!#$%&*+\-:<=>@\[\\\]^_`{}~]")
# Markdown would make "D610 and D65" of "D6*10 and D6*5".
_TIMES = re.compile(r"(?<=[^\W_]|\))\*(?=[^\W_]|\()")
# Starting a parser costs about as much as this many marks, and a mark as this many of its steps.
_MARKS_TO_START = 5
_STEPS_IN_A_MARK = 2000


def plain(text: str) -> str:
    """One line of text, without tags or entities."""
    if _KNOWN_TAG.search(text):
        return tidy(text_in(parse(text)))
    # Entities come last, since an export writes as one any space that must be kept.
    text = tidy(text.replace("&nbsp;", " "))
    return _ENTITY.sub(lambda found: _unescaped(found[0]), text).strip()


def tidy(text: str) -> str:
    """One line of text, without what cannot be seen."""
    if not text.isascii():
        text = _composed(text)
    return " ".join(_INVISIBLE.sub("", text).split())


def _composed(text: str) -> str:
    """With ligatures spelled out, and accents joined to their letters."""
    for ligature, letters in _LIGATURES.items():
        text = text.replace(ligature, letters)
    # Normalising sorts each run of accents in quadratic time, so long runs go in pieces.
    return "".join(unicodedata.normalize("NFC", piece) for piece in _RUN_OF_SIGNS.split(text))


_unescaped = lru_cache(maxsize=256)(html.unescape)


def from_markdown(text: str) -> str:
    if not _MARKDOWN_SIGN.search(text):
        return plain(text)
    [line] = _inline_parser().parseInline(_TIMES.sub(r"\\*", text))
    return plain("".join(map(_as_html, line.children or ())))


@cache
def _inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Each level of nesting reads a run of brackets again.
    parser = MarkdownIt("commonmark", {"maxNesting": 3}).enable("strikethrough")
    # This keeps escapes and entities as tokens of their own.
    return parser.disable("text_join")


def _as_html(token: "Token") -> str:
    if token.type == "html_inline" and _KNOWN_TAG.match(token.content):
        return token.content
    if token.info == "entity":
        return token.markup
    if token.type in ("softbreak", "hardbreak"):
        return " "
    # Bold that is left open, or closed in the wrong place, was still not meant as words.
    words = token.content.replace("**", "") if token.type == "text" else token.content
    return html.escape(words, quote=False)


def needs_guard(text: str) -> bool:
    """Whether a spreadsheet, or `plain`, would change these words unless told that they are text.

    Spreadsheets are told with a leading apostrophe.
    """
    words = text.lstrip("'")
    return bool(words) and (
        words[0] in "=+-@"
        or words.lower().startswith("sep=")
        or not any(map(str.isalpha, words))
        or bool(read_date(words))
        or plain(words) != words
    )


def from_cell(text: str) -> str:
    if text.startswith("'") and needs_guard(text):
        return text[1:].strip()
    return plain(text)


class Cleaner:
    """The functions above for one file, which is refused before parsing it costs too much."""

    def __init__(self, tally: Tally | None = None) -> None:
        self.tally = tally or Tally()

    def plain(self, text: str) -> str:
        self._count_html(text)
        return plain(text)

    def from_cell(self, text: str) -> str:
        self._count_html(text)
        return from_cell(text)

    def from_markdown(self, text: str) -> str:
        self._count_html(text)
        if _MARKDOWN_SIGN.search(text):
            self.tally.add_marks(_MARKS_TO_START + len(_PUNCTUATION.findall(text)))
        return from_markdown(text)

    def _count_html(self, text: str) -> None:
        if _KNOWN_TAG.search(text):
            steps = parsing_steps(text)
            self.tally.add_marks(_MARKS_TO_START + text.count("<") + steps // _STEPS_IN_A_MARK)
