"""How a mention is written in a cell, and how a cell's quotes and brackets are told apart.

2 × Sword “Biter” [a detail; another], +1 Move, Level 3, “Lucky Coin” [one-off]
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from campaigns.bands.terms import CHANGE, ONE_OFF, Mention
from campaigns.roster_files.limits import MOST_OF_ONE, MOST_QUOTES, check

# A closing mark that belongs to the words is doubled.
QUOTED = r"“(?:[^”]|””)*+”|(?<![\w\"])\"[^\"]++\"|„[^“”]*+[“”]|(?<!\w)['‘][^'‘’]++['’](?!\w)"
_QUOTED = re.compile(QUOTED)
_BRACKETED = re.compile(r"\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\]")
_PLAIN_DETAIL = re.compile(r"[^\[\];“”\"„'‘\n]+")
_COVER = "\ufffc"


def covered(text: str, *, brackets: bool = True) -> str:
    """The same length, with the inside of quotes and brackets hidden from a search."""

    def cover(found: re.Match[str]) -> str:
        return found[0][0] + _COVER * (len(found[0]) - 2) + found[0][-1]

    # Each mark that is left open costs a search to the end.
    check(text.count("“") + text.count("„"), MOST_QUOTES, "quotations in one place")
    text = _QUOTED.sub(cover, text)
    return _BRACKETED.sub(cover, text) if brackets else text


def quoted(words: str) -> str:
    return "“" + words.replace("”", "””") + "”"


def unquoted(text: str) -> str:
    return text[1:-1].replace("””", "”") if _QUOTED.fullmatch(text) else text


def take_quote(text: str) -> tuple[str, str]:
    """The text without its first quotation, and the words of that."""
    found = _QUOTED.search(text)
    if not found:
        return text, ""
    return f"{text[: found.start()]} {text[found.end() :]}".strip(), unquoted(found[0])


def take_details(text: str) -> tuple[str, list[str]]:
    """The text without the square brackets that end it, and what they list."""
    mask = covered(text, brackets=False)
    start = mask.rfind("[")
    if start < 1 or not mask.endswith("]"):
        return text, []
    details, place = [], start + 1
    for piece in mask[place:-1].split(";"):
        details.append(unquoted(text[place : place + len(piece)].strip()))
        place += len(piece) + 1
    return text[:start].strip(), [detail for detail in details if detail]


def phrase_for(mention: Mention) -> str:
    term, details = mention.term, list(mention.details)
    if mention.is_one_off:
        words = quoted(term.name)
        details.insert(0, ONE_OFF)
        if mention.number is not None:
            words += f" {mention.number:g}"
    elif term.kind == CHANGE:
        words = f"{mention.number:+g} {term.name}"
    elif term.pattern and mention.number is not None:
        words = term.pattern.replace("{}", f"{mention.number:.10g}")
    else:
        words = mention.form or term.name
    if mention.called:
        words += f" {quoted(mention.called)}"
    if details:
        safe = (each if _PLAIN_DETAIL.fullmatch(each) else quoted(each) for each in details)
        words += f" [{'; '.join(safe)}]"
    return words


def phrases_for(mentions: Iterable[Mention]) -> Iterator[tuple[str, Mention]]:
    """Like mentions are counted, and the steps of a change are summed."""
    for mention, count in Counter(mentions).items():
        while count:
            some = min(count, MOST_OF_ONE)
            count -= some
            if mention.term.kind == CHANGE:
                yield phrase_for(replace(mention, number=(mention.number or 0) * some)), mention
            else:
                yield (f"{some} × " if some > 1 else "") + phrase_for(mention), mention


def cell_for(mentions: Iterable[Mention]) -> str:
    return ", ".join(phrase for phrase, _ in phrases_for(mentions))
