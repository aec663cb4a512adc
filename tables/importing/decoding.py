"""Bytes to text. Old one-byte encodings cannot be told apart for sure, so they get a question."""

import codecs
import re
from itertools import islice

from charset_normalizer import from_bytes

from tables.importing.drafts import Answers, Findings, Question
from tables.importing.limits import ReadError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = {
    "cp1252": "Windows, Western",
    "mac_roman": "old Mac",
    "cp850": "DOS",
    "cp1250": "Windows, Central European",
    "cp1251": "Windows, Cyrillic",
    "utf-8": "damaged UTF-8",
}
_SAMPLE_BYTES = 20_000
_FOREIGN_WORD = re.compile(rb"(?<!\S)[^\s\x80-\xff]*+[\x80-\xff]\S*")
# What a wrong encoding leaves behind, and real words do not have.
_ODD = re.compile(
    "[\ufffd\x80-\x9f\u2500-\u25ff]"
    "|[a-z][À-ÖØ-ÞŠŒŽŸ]"
    r"|[^\W\d](?:[^\w\x00-\x7f’–—…\xa0\xad\xb4]|[¹²³ªºµ¼½¾ƒˆ])[^\W\d]"
    "|[¤¦§¨¯\xb8¶‰‹›†‡][a-z]|[a-z][¤¦§¨¯\xb8¶‰¹³]"
    "|[À-ÿ]{4}|[ÃÂ][^\\w\\s]"
    "|[0-9][À-ÖØ-öø-ÿ][0-9]"
    "|[A-Za-z][\u0400-\u04ff]|[\u0400-\u04ff][A-Za-z]"
)


def decode(data: bytes, answers: Answers, findings: Findings) -> str:
    text = _unicode(data)
    before, nul, _ = (text or data.decode("latin-1")).rstrip("\0").partition("\0")
    if nul:
        line = before.count("\n") + 1
        raise ReadError(
            f"This is neither text nor a workbook: line {line} has a NUL character. "
            "Use CSV, TSV, xlsx, ods, Markdown or JSON."
        )
    if text is None:
        text = data.decode(findings.ask(_which_encoding(data), answers), "replace")
    return text.lstrip("\ufeff").rstrip("\0\x1a")


def _unicode(data: bytes) -> str | None:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "")
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if not encoding and max(even, odd) > len(data[:400]) // 4 > 0:
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        return None


def _which_encoding(data: bytes) -> Question:
    foreign_words = islice(_FOREIGN_WORD.finditer(data), _SAMPLE_BYTES)
    sample = b" ".join(word[0] for word in foreign_words)[:_SAMPLE_BYTES]
    names = dict(_LEGACY)

    def oddness(encoding: str) -> int:
        return len(_ODD.findall(sample.decode(encoding, "replace")))

    is_western = not oddness("cp1252")
    if not is_western and (guess := from_bytes(data[:_SAMPLE_BYTES]).best()):
        names.setdefault(guess.encoding, guess.encoding)
    encodings: dict[str, str] = {}
    for encoding in sorted(names, key=oddness):
        encodings.setdefault(sample.decode(encoding, "replace"), encoding)
    options = {
        encoding: f"{' '.join(words[:40].split())} ({names[encoding]})"
        for words, encoding in encodings.items()
    }
    text = "The file does not say how its letters are encoded. Which reads right?"
    return Question("encoding", text, options, needs_answer=not is_western)
