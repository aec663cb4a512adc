"""Plain words from HTML, Markdown and spreadsheet cells. No pattern here can backtrack far."""

import html
import re
import string
import unicodedata
from functools import lru_cache

from tables.importing.rolls import read_date

_BLOCKS = "p|br|hr|div|li|ul|ol|h[1-6]|table|thead|tbody|tr|td|th|blockquote|section|pre|caption"
_INLINE = (
    "a|b|i|u|s|em|strong|span|font|img|sub|sup|small|big|code|mark|abbr|del|ins|strike|center"
    "|html|head|body|meta|link|title|svg|iframe|input|button|label|col|colgroup|!doctype"
)
_TAG_START = re.compile(r"<[a-z/!]", re.I)
_UNSEEN = re.compile(r"<(script|style)\b.*?(?:</\1\s{0,9}>|\Z)|<!--.*?(?:-->|\Z)", re.I | re.S)
_BLOCK_TAG = re.compile(rf"</?(?=[a-z])(?:{_BLOCKS})(?:[\s/][^<>]*)?>|&nbsp;", re.I)
_INLINE_TAG = re.compile(rf"</?(?=[a-z!])(?:{_INLINE})(?:[\s/][^<>]*)?>", re.I)
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,30});", re.I)
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]"
)
_LIGATURES = {sign: unicodedata.normalize("NFKC", sign) for sign in map(chr, range(0xFB00, 0xFB07))}
# Accents are among these signs. No script stacks thirty on one letter.
_RUN_OF_SIGNS = re.compile(r"([^\w\x00-\x7f]{30})")

_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_AS_ENTITY = {sign: f"&#{ord(sign)};" for sign in string.punctuation}
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`|~~)(?=\S)([^*_`~]+)(?<=\S)\1(?![\w*])")


def plain(text: str) -> str:
    """One line of text, without tags or entities."""
    if "&" in text or _TAG_START.search(text):
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub(" ", _UNSEEN.sub("", text)))
    if not text.isascii():
        text = _composed(text)
    text = " ".join(_INVISIBLE.sub("", text).split())
    return _ENTITY.sub(lambda found: _unescaped(found[0]), text).strip()


def _composed(text: str) -> str:
    """With ligatures spelled out, and accents joined to their letters."""
    for ligature, letters in _LIGATURES.items():
        text = text.replace(ligature, letters)
    # Normalising sorts each run of accents in quadratic time, so long runs go in pieces.
    return "".join(unicodedata.normalize("NFC", piece) for piece in _RUN_OF_SIGNS.split(text))


_unescaped = lru_cache(maxsize=256)(html.unescape)


def from_markdown(text: str) -> str:
    text = _ESCAPED.sub(lambda found: _AS_ENTITY[found[1]], text)
    text = _LINK.sub(lambda found: found[1], text)
    return plain(_EMPHASIS.sub(lambda found: found[2], text.replace("**", "")))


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
