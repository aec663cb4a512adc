"""Which dice a table is rolled with: as its heading names them, or as its rows suggest."""

import re
from collections.abc import Sequence

from tables.engine.dice import MOST_SIDES, Dice, DiceError
from tables.importing.rolls import Span

_D66 = re.compile(r"(?:\(?1?d6\)?[*x×]10|10[*x×]\(?1?d6\)?)\)?\+\(?1?d6|1?d6\+\(?1?d6[*x×]10")
# D, or the W and T of German and Swedish.
_DICE = re.compile(r"(?<!\w)([0-9]{0,2})[dwt]([0-9]{1,4}|%)(?: ?([+-]) ?([0-9]{1,3}))?(?!\w)", re.I)
_TERM = r"[0-9]{0,2}[dwt](?:[0-9]{1,4}|%)"
_SUM = re.compile(rf"(?<!\w){_TERM}(?: ?[-+*x×] ?{_TERM})+(?: ?[+-] ?[0-9]{{1,3}})?(?!\w)", re.I)
_WORD = re.compile(r"[^\W_]+")
_ROLL_WORDS = {
    "roll", "rolls", "rolled", "range", "dice", "die", "throw", "wurf", "würfel", "slag", "jet",
}  # fmt: skip
_FILLERS = {"result", "score", "total", "a", "on", "the", "of"}
# The likeliest first.
_USUAL = tuple(
    map(Dice.parse, "2D6 D6 D20 D66 D100 D10 D12 D8 D4 D3 D2 3D6 2D10 2D8 2D4 2D12 4D6".split())  # noqa: SIM905
)
_MOST_GUESSES = 4


def named_dice(text: str) -> Dice | None:
    """The first dice that some words name."""
    text = text[:1000].replace("\u2212", "-")
    if _D66.search("".join(text.lower().split())):
        return Dice.parse("D66")
    if not (match := _DICE.search(text)):
        return None
    count, sides, sign, bonus = match.groups("")
    if (terms := _SUM.search(text)) and terms.start() <= match.start():
        return _added_up(terms[0])
    try:
        return Dice.parse(f"{count}D{'100' if sides in ('%', '00') else sides}{sign}{bonus}")
    except DiceError:
        return None


def without_dice(title: str, dice: Dice) -> str:
    """A title such as "Weather (2D6)" less its dice, which are shown beside the name anyway."""
    name, _, formula = title.strip().rpartition(" (")
    says_only_dice = is_plain_formula(formula) or is_roll_heading(formula)
    is_repeated = formula.endswith(")") and says_only_dice and named_dice(formula) == dice
    return name if name and is_repeated else title


def _added_up(formula: str) -> Dice | None:
    """2D6 for "1d6 + 1d6". Dice of different sizes, or that are not added, have no such name."""
    terms = _DICE.findall(formula)
    sizes = {sides for _, sides, _, _ in terms}
    if len(sizes) != 1 or re.search(rf"[-*x×] ?{_TERM}", formula, re.I):
        return None
    count = sum(int(each or 1) for each, _, _, _ in terms)
    _, sides, sign, bonus = terms[-1]
    return named_dice(f"{count}D{sides}{sign}{bonus}")


def unrollable_sum(text: str) -> str:
    """Any formula of several dice in these words that `named_dice` can make nothing of."""
    terms = _SUM.search(text[:1000].replace("\u2212", "-"))
    return terms[0] if terms and not named_dice(text) else ""


def is_plain_formula(formula: str) -> bool:
    """Whether `named_dice` accounts for the whole of a formula."""
    squeezed = "".join(formula.lower().split()).strip("()")
    is_sum = _SUM.fullmatch(squeezed) and named_dice(squeezed)
    return bool(is_sum or _D66.fullmatch(squeezed) or _DICE.fullmatch(squeezed))


def is_roll_heading(text: str) -> bool:
    """Such as "2D6", "Roll" or "D66 result", but not "D6 coins"."""
    if not 0 < len(text) <= 40:
        return False
    words = set(_WORD.findall(_DICE.sub(" roll ", text.lower())))
    return bool(words & _ROLL_WORDS) and words <= _ROLL_WORDS | _FILLERS


def with_zero_on_top(spans: Sequence[Span], dice: Dice) -> list[tuple[Span, ...]]:
    """Each span, with a 0 read as the 10 of a D10 or the 100 of a D100 if no row has that."""
    top = dice.sides
    if dice not in (Dice(1, 10), Dice(1, 100)) or any(span.covers(top) for span in spans):
        return [(span,) for span in spans]
    return [
        (span,)
        if span.low != 0
        else (Span(top, top),)
        if span.is_single
        else (Span(1, span.high), Span(top, top))
        for span in spans
    ]


def misfit(spans: Sequence[Span], dice: Dice) -> int:
    """How many of the dice's rolls have no row, and how many row ends the dice never give."""
    parts = {part for each in with_zero_on_top(spans, dice) for part in each}
    covered: set[int] = set()
    reached = dice.lowest
    for low, high in sorted(parts, key=lambda span: span.order):
        last = dice.highest if high is None else min(high, dice.highest)
        covered.update(range(reached if low is None else max(low, reached), last + 1))
        reached = max(reached, last + 1)
    ends = {end for span in parts for end in span if end is not None}
    return len(dice.chances.keys() - covered) + len(ends - dice.chances.keys())


def likely_dice(spans: Sequence[Span]) -> tuple[list[Dice], bool]:
    """Dice that could be meant, the best first, and whether the first is beyond doubt."""
    named = [end for span in spans for end in span if end is not None]
    ends = named or [1]
    # A 0 may be the top of the die, so it rules nothing out.
    needed = set(named) - {0}
    possible = [dice for dice in _USUAL if needed <= dice.chances.keys()]
    if exact := [dice for dice in possible if not misfit(spans, dice)]:
        # Of dice that all fit between open ends, the tightest is likeliest.
        exact.sort(key=lambda dice: len(dice.chances) > 2 * (max(ends) - min(ends) + 1))
        return exact[:_MOST_GUESSES], len(exact) == 1
    guesses = list(_USUAL)
    if 2 <= max(ends) <= MOST_SIDES and max(ends) != 66:
        odd_die = Dice(1, max(ends))
        if odd_die not in guesses and not misfit(spans, odd_die):
            guesses.append(odd_die)

    def unlikeliness(dice: Dice) -> tuple[int, int]:
        rolls = dice.chances
        strays = sum(end not in rolls for end in ends if end)
        loose_ends = (dice.lowest != min(ends)) + (dice.highest != max(ends))
        return min(strays, 3) + loose_ends, strays

    return sorted(guesses, key=unlikeliness)[:_MOST_GUESSES], False
