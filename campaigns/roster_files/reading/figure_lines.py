"""A typed line that starts a figure: "Sigrun (Chief): axe", "3x Archer - bow", "Chief Sigrun"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from campaigns.roster_files import limits
from campaigns.roster_files.amounts import take_count
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.listing import Line, joined
from campaigns.roster_files.names import Match
from campaigns.roster_files.notation import covered, take_quote, unquoted

_BREAK = re.compile(
    r"[:,;|\t()\[\]=/]| [-–—]+>? |[–—]|(?<=\w)- | -(?=[^\W\d])|  +"
    r"| (?:with|w/|armed with) | w (?=[a-z])|\. ",
    re.I,
)
_NEXT_FIGURE = re.compile(r"[,;.] (?:and )?| and | \+ | & ")
_NUMBERED = re.compile(r" ?#?[0-9]{1,2}$| [A-Z]$")
_JOINING = re.compile(r"(?:^| )(?:the|a|an|is a|is an|is the|is my|my|our|as|is)$", re.I)
_CHATTER = re.compile(r"(?:\w[\w'’]* )(?:[a-z][\w'’]*,? )+[a-z]+[.!?] +")
_AND = re.compile(r",? and | ?& ?|, ")
_MARKS = " \t:,;|=/"
_EDGES = _MARKS + "-–—>."
# A type is near the start of its line.
_SEGMENTS_SEARCHED = 4
_MOST_WORDS_IN_A_TYPE = 3
_MOST_WORDS_IN_A_NAME = 5


@dataclass
class FigureLine:
    line: Line
    count: int = 1
    # Their names, if the line gives one for each.
    names: tuple[str, ...] = ()
    # The type was only some of the words of a phrase, as it might be of a title.
    is_loose: bool = False
    is_plural: bool = False
    is_ours: bool = False
    # A sentence before it, in a message.
    chatter: str = ""

    def lines(self) -> list[Line]:
        limits.check(self.count, limits.MOST_FIGURES, "figures in one band")
        names = self.names or (self.line.name,) * self.count
        if self.line.name and self.count > 1 and not self.names:
            names = tuple(f"{name} {number}" for number, name in enumerate(names, 1))
        return [
            replace(self.line, name=name, stats=dict(self.line.stats), copies=len(names), copy=copy)
            for copy, name in enumerate(names)
        ]


class FigureLineReader:
    def __init__(self, cells: CellReader) -> None:
        self.cells = cells
        self.types = cells.vocabulary.types
        # As "Copy as text" writes it. Any name can stand before it.
        self._value = re.compile(
            rf", {re.escape(cells.vocabulary.system.value_word.lower())} -?[0-9]+"
        )
        self._ours = re.compile(
            rf"(.+) \(((?:[^()]|\([^()]*+\))*{self._value.pattern}(?:, [^()]*)?)\)"
        )
        # Set for a list with no capitals at all, where they cannot mark a name.
        self.is_lower_case = False

    def read(self, text: str) -> FigureLine | None:
        return (
            self.ours(text)
            or self._by_segment(text, may_guess=False)
            or self._by_words(text)
            or self._by_segment(text, may_guess=True)
        )

    def several(self, text: str) -> list[str]:
        """ "1 Chief, 2 Archers with bows and a Cook" is three lines."""
        lines, start = [], 0
        ends = [found.span() for found in _NEXT_FIGURE.finditer(covered(text))]
        limits.check(len(ends), limits.MOST_FIGURES, "things in one line")
        for (end, next_start), (next_end, _) in pairwise([*ends, (len(text), 0)]):
            if self._starts_another(text[next_start:next_end]) and self.read(text[start:end]):
                lines.append(text[start:end])
                start = next_start
        return [*lines, text[start:]]

    def _starts_another(self, text: str) -> bool:
        found = self._by_segment(text, may_guess=False) or self._by_words(text)
        is_counted = take_count(text)[1] is not None
        if found is None:
            return False
        # "killed the enemy Chief" is a note about the figure before.
        name = found.line.name
        is_prose = found.is_loose and name[:1].islower() and (" " in name or not self.is_lower_case)
        return is_counted or not (is_prose or self.cells.knows_all(text))

    def ours(self, text: str) -> FigureLine | None:
        found = self._ours.fullmatch(text) if len(text) < 400 and self._value.search(text) else None
        if not found:
            return None
        about = self._value.sub("", found[2]).split(", ")
        # A type's own name may hold a comma.
        ends = [end for end in range(len(about), 0, -1) if self.types.exact(", ".join(about[:end]))]
        end = ends[0] if ends else 1
        line = Line(found[1], ", ".join(about[:end]), ", ".join(about[end:]))
        return FigureLine(line, is_ours=True)

    def _type(self, text: str, may_guess: bool) -> Match | None:
        match = self.types.exact(text)
        if match or not may_guess or self.cells.knows_all(text):
            return match
        return self.types.guess(text)

    def _by_segment(self, text: str, may_guess: bool) -> FigureLine | None:
        spans = list(islice(_segments(text), _SEGMENTS_SEARCHED))
        # In "Archer 1 (Archer)", the one in brackets is the type.
        spans.sort(key=lambda span: text[span[0] - 1 : span[0]] not in ("(", "["))
        # A word that is both a type and something to have is the type only if nothing else is.
        spans.sort(key=lambda span: self.cells.knows_all(text[slice(*span)]))
        for start, end in spans:
            words, count = take_count(text[start:end])
            bare = _NUMBERED.sub("", words)
            for name in dict.fromkeys((words, bare)):
                is_bracketed = text[start - 1 : start] == "(" and not self.cells.knows_all(name)
                follows_gear = not is_bracketed and self.cells.knows_all(text[:start])
                if self._type(name, may_guess) and not follows_gear:
                    found = self._around(text[:start], name, text[end:], count)
                    if name != words and not found.line.name:
                        found.line.name = words
                    return found
        return None

    def _by_words(self, text: str) -> FigureLine | None:
        for start, end in islice(_segments(text), 2):
            segment, count = take_count(text[start:end])
            # A word that is both a type and something to have is the type if it is given a name.
            unnamed, own_name = take_quote(segment)
            is_named_type = bool(own_name and self.types.exact(unnamed))
            if self.cells.knows_all(segment) and not is_named_type:
                return None
            words = segment.split()
            for first, last in _runs(len(words)):
                name = " ".join(words[first:last])
                if self.types.exact(name) and not re.search(r"['’]|^\W|\W$", name):
                    before = " ".join([text[:start], *words[:first]])
                    after = " ".join(words[last:]) + text[end:]
                    found = self._around(before, name, after, count)
                    found.is_loose = not count and not self.cells.knows_any(found.line.has)
                    return found
        return None

    def _around(self, before: str, type_name: str, after: str, count: int | None) -> FigureLine:
        # The type may stand in brackets, with more after it.
        mask = covered(before)
        if mask.count("(") + mask.count("[") > mask.count(")") + mask.count("]"):
            opening = max(mask.rfind("("), mask.rfind("["))
            inside, before = before[opening + 1 :].strip(_EDGES), before[:opening]
            after = joined(inside, re.sub(r"[)\]]", ",", after, count=1))
        chatter = ""
        if _CHATTER.fullmatch(before):
            chatter, before = before.strip(), ""
        name = _JOINING.sub("", before.strip(_EDGES)).strip(_EDGES)
        name, count = _with_count(name, count)
        after, count = _with_leading_count(after.strip(_MARKS), count)
        found = FigureLine(Line(unquoted(name), type_name), count if count is not None else 1)
        found.chatter = chatter
        found.is_plural = type_name.lower().endswith(("s", "men")) and count is None
        found.line.has = re.sub(
            r"^[-–—]+(?![0-9])>?|^(?:with|w/|w|named|called) ", "", after
        ).strip(_MARKS)
        if not name:
            self._take_names(found)
        elif re.search(" and |&", name) and (found.is_plural or found.count > 1 or "," in name):
            found.names = tuple(filter(None, _AND.split(name)))
            found.count = len(found.names)
        return found

    def _take_names(self, found: FigureLine) -> None:
        """After a type comes the figure's name, if it is nothing that they could have."""
        has = found.line.has
        spans = list(_segments(has))
        if found.count == 1 and not found.is_plural:
            spans = spans[:1]
        names: list[str] = []
        end = 0
        for start, stop in spans:
            some = _AND.split(has[start:stop]) if len(spans) > 1 or found.count > 1 else []
            some = [each for each in some or [has[start:stop]] if each]
            if not all(map(self.is_name, some)):
                break
            names, end = [*names, *map(unquoted, some)], stop
        if not names or (len(names) != found.count and not found.is_plural):
            return
        found.names, found.count = tuple(names), len(names)
        found.line.name = names[0]
        rest = has[end:]
        if has[:end].count("(") > has[:end].count(")"):
            rest = rest.replace(")", ",", 1)
        found.line.has = re.sub(r"^[-–—]+ ", "", rest.strip(_MARKS))

    def is_name(self, text: str) -> bool:
        if not text or len(text.split()) > _MOST_WORDS_IN_A_NAME:
            return False
        phrases = self.cells.read(text)
        if unquoted(text) != text:
            return True
        is_heading = self.cells.vocabulary.figure_heading(text)
        if is_heading or not phrases or not all(each.is_unknown for each in phrases):
            return False
        return text[0].isupper() or (self.is_lower_case and text.isalpha())

    def untyped(self, text: str) -> FigureLine | None:
        """ "Olaf (Cook): spear" or "Olaf - spear": a figure of no known type, told by the gear."""
        spans = list(_segments(text))
        if not spans:
            return None
        words, count = take_count(text[slice(*spans[0])])
        if self.cells.knows_any(words) or len(words.split()) > _MOST_WORDS_IN_A_NAME:
            return None
        rest = text[spans[0][1] :].strip()
        bracket = re.match(r"\(([^()]*)\)", rest)
        if bracket and not self.cells.knows_any(bracket[1]) and bracket[1][:1].isalpha():
            line = Line(words, bracket[1].strip(), rest[bracket.end() :].strip(_EDGES))
            is_figure = self.cells.knows_any(line.has) or len(line.type.split()) == 1
            return FigureLine(line, count or 1) if is_figure else None
        has = re.sub(r"^(?:with|w/|w) ", "", rest.lstrip(_EDGES))
        if not self.cells.knows_any(has):
            return None
        line = Line(type=words, has=has) if count else Line(unquoted(words), has=has)
        return FigureLine(line, count or 1)


def _segments(text: str) -> Iterator[tuple[int, int]]:
    """The spans of the words between punctuation."""
    start = 0
    breaks = [found.span() for found in _BREAK.finditer(covered(text, brackets=False))]
    for end, next_start in [*breaks, (len(text), len(text))]:
        if words := text[start:end].strip():
            left = text.index(words, start)
            yield left, left + len(words)
        start = next_start


def _runs(words: int) -> Iterator[tuple[int, int]]:
    """Runs of words that may be a type: longer ones first, then earlier ones."""
    for length in range(min(words, _MOST_WORDS_IN_A_TYPE), 0, -1):
        for first in range(min(words - length, _MOST_WORDS_IN_A_NAME) + 1):
            yield first, first + length


def _with_count(name: str, count: int | None) -> tuple[str, int | None]:
    """A count may stand before the name, or in its place."""
    alone = re.fullmatch(r"[x×]?([0-9]{1,9}) ?[x×]?", name)
    if alone and count is None:
        return "", int(alone[1])
    return name, count


def _with_leading_count(after: str, count: int | None) -> tuple[str, int | None]:
    found = re.match(r"\(?[x×] ?([0-9]{1,9})\b\)?|\(([1-9])\)", after, re.I)
    if found and count is None:
        return after[found.end() :].strip(_MARKS), int(found[1] or found[2])
    return after, count
