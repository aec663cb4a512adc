"""Counts, prices and records, as people write them."""

import re
from collections.abc import Sequence

from campaigns.roster_files.limits import MOST_OF_ONE, check
from campaigns.roster_files.listing import Record

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNT_WORDS = {word: count for count, word in enumerate(_NUMBER_WORDS, 1)} | {
    "a": 1, "an": 1, "the": 1, "his": 1, "her": 1, "another": 1, "spare": 1, "a spare": 1,
    "a pair of": 2, "pair of": 2,
}  # fmt: skip
_WORDS = "|".join(sorted(_COUNT_WORDS, key=len, reverse=True))
_COUNT_BEFORE = re.compile(
    rf"(?:[x×]?([0-9]{{1,9}})(?: ?[×*] ?| ?x\b ?|x(?=(?-i:[A-Z]))| +)|({_WORDS}) +)"
    r"(?:more +|of +)?(?=\S)",
    re.I,
)
_COUNT_AFTER = re.compile(
    r"(?:(?: [x*]|×) ?([0-9]{1,9})| ([0-9]{1,9})x|\([x×] ?([0-9]{1,9})\))$", re.I
)
_AMOUNT = re.compile(r"[-−]?[0-9]{1,3}(?:[, \u202f'.][0-9]{3})+(?![0-9])|[-−]?[0-9]{1,12}")
_OUTCOMES = {
    "won": r"wins?|won|victor(?:y|ies)|w",
    "drew": r"draws?|drawn|drew|ties?|tied|d",
    "lost": r"loss(?:es)?|lost|defeats?|l",
}
_ANY_OUTCOME = "|".join(_OUTCOMES.values())
_NUMBER_FIRST = re.compile(rf"([0-9]{{1,3}}) ?({_ANY_OUTCOME})(?![a-z])", re.I)
_NUMBER_LAST = re.compile(rf"(?<![a-z])({_ANY_OUTCOME}):? ?([0-9]{{1,3}})", re.I)
_SCORE = re.compile(r"([0-9]{1,3}) ?[-–/:] ?([0-9]{1,3})(?: ?[-–/:] ?([0-9]{1,3}))?")


def take_count(text: str) -> tuple[str, int | None]:
    """ "3x Spear" and "Spear x3" are three of "Spear". None where the text gives no count."""
    if found := _COUNT_AFTER.search(text):
        rest, count = text[: found.start()], int(found[found.lastindex or 1])
    elif found := _COUNT_BEFORE.match(text):
        rest = text[found.end() :]
        count = int(found[1]) if found[1] else _COUNT_WORDS.get(found[2].lower(), 1)
    else:
        return text, None
    return rest.strip(), count


def check_count(count: float) -> None:
    check(int(abs(count)), MOST_OF_ONE, "of one thing in one place")


def amount_in(text: str) -> int | None:
    """The first whole number, with any separators of thousands."""
    found = _AMOUNT.search(text)
    return int(re.sub(r"[^-0-9]", "", found[0].replace("−", "-"))) if found else None


def price_pattern(money_words: Sequence[str]) -> str:
    """A sum that says that it is one: "15 pts", "cost 15"."""
    units = "|".join(map(re.escape, [*money_words, *(word[0] for word in money_words)]))
    unit = rf"(?:{units}{'|' if units else ''}pts?|points?)"
    number = r"[0-9][0-9,]{0,8}(?:\.[0-9]{1,2})?"
    word = r"(?:cost|costs|value|worth|total|for|=|@):? ?"
    amount = rf"{word}{number}(?: ?{unit})?|{number} ?{unit}|{number}(?= each)"
    return rf"(?:{amount})\b\.?(?: each| ea\b\.?)?"


def record_in(text: str, *, is_labelled: bool = False) -> Record | None:
    """ "3 wins, 1 loss", "W3 D0 L1" or, under a heading that says what it is, "3-0-1"."""
    for pattern, number, word in ((_NUMBER_FIRST, 1, 2), (_NUMBER_LAST, 2, 1)):
        found = list(pattern.finditer(text))
        rest = pattern.sub("", text).replace("and", "")
        is_all = not any(map(str.isalnum, rest))
        if found and (is_all or (is_labelled and (len(found) > 1 or not re.search("[0-9]", rest)))):
            counts = {_outcome(each[word]): int(each[number]) for each in found}
            if is_labelled or len(counts) > 1 or len(found[0][word]) > 1:
                return Record(**counts)
    if is_labelled and (score := _SCORE.match(text.strip())):
        won, second, third = (int(each or 0) for each in score.groups())
        return Record(won, second, third) if score[3] else Record(won, 0, second)
    return None


def _outcome(word: str) -> str:
    return next(name for name, words in _OUTCOMES.items() if re.fullmatch(words, word, re.I))
