"""Bytes to text. chardet names the encoding, unless the file's owner does."""

import re
from typing import NamedTuple

from tables.importing.drafts import Answers, Findings, Question
from tables.importing.limits import ReadError

_UNICODE = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a mark",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
}
_ONE_BYTE = {
    "cp1252": "Windows, Western",
    "mac-roman": "old Mac",
    "cp850": "DOS",
    "cp1250": "Windows, Central European",
    "cp1251": "Windows, Cyrillic",
}
# What chardet chooses among, and a preview offers. On short files it does worse with more.
ENCODINGS = _UNICODE | _ONE_BYTE
_FOREIGN_WORD = re.compile(rb"(?<!\S)[^\s\x80-\xff]*+[\x80-\xff]\S*")
# A terminal's colours and DOS's end mark would make a short file look binary.
_HARMLESS_CONTROLS = bytes.maketrans(b"\x1a\x1b", b"  ")
_SAMPLE_WORDS = 200
_NOT_TEXT = "This is neither text nor a workbook{}. Use CSV, TSV, xlsx, ods, Markdown or JSON."


class Decoded(NamedTuple):
    text: str
    encoding: str


def to_text(data: bytes, encoding: str = "") -> Decoded:
    """Any file's text, or `ReadError`. A byte that the encoding lacks becomes U+FFFD."""
    encoding = encoding or _detected(data)
    try:
        text = data.decode(encoding, "replace")
    except (LookupError, ValueError) as error:
        raise ReadError(f"“{encoding}” is not an encoding. Try utf-8 or cp1252.") from error
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        line = _line_of("\0", text)
        raise ReadError(_NOT_TEXT.format(f": read as {encoding}, line {line} has a NUL character"))
    return Decoded(text, encoding)


def _detected(data: bytes) -> str:
    import chardet

    guess = chardet.detect(
        data.translate(_HARMLESS_CONTROLS),
        max_bytes=len(data) + 1,
        include_encodings=ENCODINGS,
        compat_names=False,
    )
    if guess["encoding"] is None:
        raise ReadError(_NOT_TEXT.format(": it holds NUL or other control characters"))
    return guess["encoding"]


def decode(data: bytes, answers: Answers, findings: Findings, encoding: str = "") -> str:
    """`to_text` for a preview, which lets its owner choose again unless `encoding` is given."""
    text, used = to_text(data, encoding)
    if not encoding:
        if used in _ONE_BYTE and not data.isascii():
            findings.questions.append(_which_encoding(data, used))
        # Python's other spelling, which a page that is already open may post.
        chosen = answers.get("encoding", "").replace("_", "-")
        if chosen in ENCODINGS:
            text, used = to_text(data, chosen)
        if not findings.questions:
            findings.encoding = used
    if "\ufffd" in text:
        line = _line_of("\ufffd", text)
        findings.repairs.append(
            f"Line {line} has a letter that cannot be read as {used}, shown as “\ufffd”. "
            "The file may be in another encoding."
        )
    return text


def _line_of(character: str, text: str) -> int:
    return text.count("\n", 0, text.index(character)) + 1


def _which_encoding(data: bytes, guess: str) -> Question:
    """Shows the file's own words in each encoding that reads them differently."""
    found = zip(range(_SAMPLE_WORDS), _FOREIGN_WORD.finditer(data), strict=False)
    sample = b" ".join(word[0][:100] for _, word in found)
    encodings: dict[str, str] = {}
    for encoding in (guess, *_ONE_BYTE, "utf-8"):
        encodings.setdefault(sample.decode(encoding, "replace"), encoding)
    options = {
        encoding: f"{' '.join(words[:40].split())} ({ENCODINGS[encoding]})"
        for words, encoding in encodings.items()
    }
    text = "The file does not say how its letters are encoded. Which reads right?"
    # Windows saves so many files this way that asking every time would only be a nuisance.
    return Question("encoding", text, options, needs_answer=guess != "cp1252")
