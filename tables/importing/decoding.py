"""Bytes to text. chardet names the encoding, unless the file's owner does."""

from typing import NamedTuple

from tables.importing.drafts import Answers, Findings
from tables.importing.limits import ReadError

# What chardet chooses among, and a preview offers. On short files it does worse with more.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a mark",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
    "cp1252": "Windows, Western",
    "mac-roman": "old Mac",
    "cp850": "DOS",
    "cp1250": "Windows, Central European",
    "cp1251": "Windows, Cyrillic",
}
# A terminal's colours and DOS's end mark would make a short file look binary.
_HARMLESS_CONTROLS = bytes.maketrans(b"\x1a\x1b", b"  ")
_NOT_TEXT = "This is neither text nor a workbook: {}. Use CSV, TSV, xlsx, ods, Markdown or JSON."


class Decoded(NamedTuple):
    text: str
    encoding: str


def to_text(data: bytes, encoding: str = "") -> Decoded:
    """Any file's text, or `ReadError`. A byte that the encoding lacks becomes U+FFFD."""
    import chardet

    used = encoding or chardet.detect(
        data.translate(_HARMLESS_CONTROLS),
        max_bytes=len(data) + 1,
        include_encodings=ENCODINGS,
        compat_names=False,
    ).get("encoding")
    if used is None:
        raise ReadError(_NOT_TEXT.format("it holds NUL or other control characters"))
    try:
        text = data.decode(used, "replace").lstrip("\ufeff").rstrip("\0\x1a")
    except (LookupError, ValueError) as error:
        raise ReadError(f"“{used}” is not an encoding. Try utf-8 or cp1252.") from error
    if line := _line_of("\0", text):
        raise ReadError(_NOT_TEXT.format(f"read as {used}, line {line} has a NUL character"))
    return Decoded(text, used)


def decode(data: bytes, answers: Answers, findings: Findings, encoding: str = "") -> str:
    """`to_text` for a preview, which lets its owner choose again unless `encoding` is given."""
    # Python writes some with an underscore, which a page that is already open may post.
    picked = answers.get("encoding", "").replace("_", "-")
    chosen = encoding or (picked if picked in ENCODINGS else "")
    text, used = to_text(data, chosen)
    findings.encoding = "" if encoding else used
    if line := _line_of("\ufffd", text):
        findings.repairs.append(
            f"Line {line} has a letter that cannot be read as {used}, shown as “\ufffd”. "
            "The file may be in another encoding."
        )
    # Windows saves so many files as cp1252 that a warning every time would only be a nuisance.
    elif not (chosen or text.isascii() or used.startswith(("utf", "cp1252"))):
        findings.repairs.append(
            f"The file does not say how its letters are encoded, and was read as {used} "
            f"({ENCODINGS[used]}). If they look wrong, choose another encoding."
        )
    return text


def _line_of(character: str, text: str) -> int:
    """The first line that has it, or 0."""
    return text.count("\n", 0, text.index(character)) + 1 if character in text else 0
