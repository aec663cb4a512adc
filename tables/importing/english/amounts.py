"""Amounts as a rulebook writes them: 5, two, 1,000, D3, 2D6+1, D6 x 10, 10 x D6."""

import re

Amount = int | float | str

_WORDS = {"a single": 1, "a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_WORDS |= {"six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "twelve": 12, "fifteen": 15}
_WORDS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_WORDS |= {"once": 1, "twice": 2, "thrice": 3}

DICE = r"[0-9]{0,2}d[0-9]{1,3}"
_TIMES = r" ?(?:[x*]|times) ?"
# The lookahead leaves "+1 MA" in "D6 +1 MA" to be a clause of its own.
_PLUS = r"(?:[+-]| [+-] )[0-9]{1,4}"
_ROLLED = (
    rf"\({DICE}{_PLUS}\){_TIMES}[0-9]{{1,4}}|\({DICE}{_TIMES}[0-9]{{1,4}}\)"
    rf"|[0-9]{{1,4}}{_TIMES}{DICE}|[0-9]{{1,4}} ?\+ ?{DICE}"
    rf"|(?:an? )?{DICE}(?:{_TIMES}[0-9]{{1,4}})?(?:{_PLUS})?"
)
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,2}\.5|[0-9]{1,6}"
AMOUNT = rf"(?:(?:{_ROLLED}|{_NUMBER})(?![0-9])|(?:{'|'.join(_WORDS)})\b)"


def amount_of(written: str | None, *, is_loss: bool = False) -> Amount:
    """A number, or dice as an effect takes them. With nothing written it is one."""
    text = (written or "one").lower()
    sign = -1 if is_loss else 1
    if text in _WORDS:
        return sign * _WORDS[text]
    text = re.sub(r"^an? |[ ,]", "", text).replace("times", "x").replace("*", "x")
    if "d" not in text:
        return sign * (float(text) if "." in text else int(text))
    text = re.sub(r"^\((.*)\)$", r"\1", text)
    text = re.sub(rf"^([0-9]+)([x+])({DICE})$", r"\3\2\1", text)
    return ("-" if is_loss else "") + text
