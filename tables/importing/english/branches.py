"""A small roll within a row, and a choice between results."""

import re
from collections.abc import Callable
from itertools import islice, pairwise

from tables.engine.dice import Dice, DiceError
from tables.importing.english import cues
from tables.importing.english.amounts import DICE
from tables.importing.english.findings import Branching, Reading, Spared

Reader = Callable[[str], Reading]
_Range = tuple[int | None, int | None]

# A row that speaks of more rolls than this is no single small roll.
_MOST_TRIES = 3
_ROLL = re.compile(
    r"(?:\b(?:(?:he|she|they|you|the \w+) )?(?:must |then |now )*(?:rolls?|throws?)(?: again)?"
    r"(?: with| on)?"
    r"(?: (?:an?|one|another))?(?: (?:further|second|single|more))? "
    rf"(?:(?P<dice>{DICE})|die|dice)(?: again)?(?: "
    rf"(?:for|to see|to find|and consult)[^.:;,0-9]{{0,50}})?"
    rf"|\broll again|(?<!\w)(?P<bare>{DICE})(?=:)|\b"
    rf"(?=on an? (?P<within>{DICE}) (?:roll|result) of)"
    r"|\b(?=on an? (?:roll of )?1\b))[.:,;]? ?(?:- )?(?:and )?\(?",
    re.I,
)
_NUMBERS = (
    r"[0-9]{1,2}(?:(?: ?- ?| to | or |, ?)[0-9]{1,2}(?![0-9d]))*"
    r"(?:\+| or (?:more|less|higher|lower|better))?"
)
_RESULT = re.compile(
    r"(?:\b(?P<on>on|with|if (?:you roll|the (?:result|roll|score) is)) (?:an? )?"
    rf"(?:(?:{DICE} )?(?:roll|result|score) of )?(?:an? )?"
    rf"(?P<worded>{_NUMBERS})(?: ?[:=,]| -(?= ))?"
    rf"|(?:^|(?<=[.;,:] ))(?P<listed>{_NUMBERS})"
    r"(?: ?[:=)]|,(?= [a-z])| -(?= )|(?= (?-i:[A-Z][a-z])))"
    r"|\b(?P<rest>otherwise|on any other (?:roll|result)|on anything else|any other result)[:,]?) ",
    re.I,
)
_CHOOSING = re.compile(
    r"(?:(?:the \w+|he|she|they|you) )?(?:must |may |can )?"
    r"(?:(?:chooses?|picks?)(?: one)?(?: of the following| of these| of)?"
    r"(?: between| whether| to| either)*[:,]? |(?:your|player's) choice(?: of)?:? )",
    re.I,
)
_CHOICE_NOTE = re.compile(r",? ?\(?(?:your|(?:the )?(?:player|owner)'s) choice\)?", re.I)


def small_roll(text: str, read: Reader) -> tuple[str, Branching] | None:
    """The words before the roll, and the roll, which runs to the end of the text."""
    for roll in islice(_ROLL.finditer(text), _MOST_TRIES):
        rest = text[roll.end() :]
        results = list(_RESULT.finditer(rest))
        if not results or results[0].start() or cues.ENDS_ALL_RESULTS.search(rest):
            continue
        named = roll["dice"] or roll["bare"] or roll["within"]
        try:
            dice = Dice.parse(named or "D6")
        except DiceError:
            return None
        ends = [each.start() for each in results[1:]] + [len(rest)]
        words = [_trimmed(rest[each.end() : end]) for each, end in zip(results, ends, strict=True)]
        if branching := _covering(dice, results, [read(each) for each in words], bool(named)):
            return text[: roll.start()], branching
    return None


def _trimmed(words: str) -> str:
    words = re.sub(r"(?:[ ,;]|\b(?:and|but|while)\b)+$", "", words[:500])
    return words.rstrip(").") if words.count(")") > words.count("(") else words


def _covering(
    dice: Dice, results: list[re.Match[str]], readings: list[Reading], is_named: bool
) -> Branching | None:
    """None unless each face has one result. After "on a 1", the faces left over do nothing."""
    by_face: dict[int, int] = {}
    for place, result in enumerate(results):
        written = result["worded"] or result["listed"]
        faces = _faces(written, dice) if written else [f for f in dice.chances if f not in by_face]
        if not faces or any(face in by_face or face not in dice.chances for face in faces):
            return None
        by_face.update(dict.fromkeys(faces, place))
    if len(by_face) < len(dice.chances) and not (is_named and results[0]["on"]):
        return None
    readings = [*readings, Reading([Spared(is_emphatic=True)])]
    runs: list[tuple[int, int, int]] = []
    for face in sorted(dice.chances):
        place = by_face.get(face, len(results))
        low = runs.pop()[0] if runs and runs[-1][2] == place else face
        runs.append((low, face, place))
    ranges: list[_Range] = [(low, high) for low, high, _ in runs]
    return Branching([readings[place] for _, _, place in runs], str(dice), ranges)


def _faces(written: str, dice: Dice) -> list[int]:
    numbers = [int(number) for number in re.findall("[0-9]+", written)]
    if re.search(r"\+|more|higher|better", written):
        return [face for face in dice.chances if face >= numbers[0]]
    if re.search("less|lower", written):
        return [face for face in dice.chances if face <= numbers[0]]
    if re.search("-|to", written):
        return [face for low, high in pairwise(numbers) for face in range(low, high + 1)]
    return numbers


def choice(sentence: str, read: Reader) -> Branching | None:
    """ "A or B", where each side is understood whole. `read` is given one side at a time."""
    text, told = _CHOOSING.subn("", _CHOICE_NOTE.sub("", sentence.rstrip(".! ")), count=1)
    text = re.sub(r"\beither ", "", text, count=1, flags=re.I)
    text = re.sub(r"\b(he|his|him) or (she|her)\b", r"\1", text, flags=re.I)
    joint = r"[,;]? or(?: else)? |; otherwise,? |,? unless (?=(?:\w+ ){1,3}pays? )"
    if told:
        joint += r"|; |, " + ("| and " if "between" in sentence else "")
    sides = re.split(joint, text, flags=re.I)
    if not 2 <= len(sides) <= 6:
        return None
    sides[0] = re.sub(r"\b(?:may|can) ", "", sides[0], count=1)
    readings = [read(sides[0])]
    for side in sides[1:]:
        readings.append(_going_on(sides[0], side, read))
    # In "A and B or C", nothing says where the choice starts.
    is_clear = len(readings[0].sure) == 1 or told or sentence.lower().startswith("either")
    is_whole = all(each.is_whole for each in readings)
    return Branching(readings) if is_whole and is_clear else None


def _going_on(first: str, side: str, read: Reader) -> Reading:
    """A later side may borrow the start of the first: "loses 1 MA or 1 RA", "-1 MA or RA"."""
    alone = read(side)
    if alone.is_whole and not any(getattr(each, "is_implied", False) for each in alone.sure):
        return alone
    words = first.split()
    for kept in range(1, min(len(words), 8)):
        borrowed = read(" ".join([*words[:kept], side]))
        if borrowed.is_whole:
            return borrowed
    return alone
