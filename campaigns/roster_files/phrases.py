"""What one phrase of a cell means: "2 spears", "+1 Move", "Level 3"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from campaigns.bands.scribe import number_in
from campaigns.bands.terms import ITEM, ONE_OFF, Mention, Term, steps_of
from campaigns.roster_files import limits
from campaigns.roster_files.amounts import amount_in, check_count, price_pattern, take_count
from campaigns.roster_files.names import Lexicon, Match, key_of, words_of
from campaigns.roster_files.notation import covered, take_details, take_quote
from campaigns.roster_files.vocabulary import Vocabulary
from tables.engine.values import SOURCES

_WORDS_FOR_NOTHING = """
    none, nothing, nil, n/a, no, no gear, no armour, no weapon, no equipment, no injury, no shield,
    empty, unarmed, unarmoured, fit, ok, alive, active, healthy, fine, each, all, both, also, same
"""
_NOTHING = set(map(key_of, _WORDS_FOR_NOTHING.split(",")))
_SIGNED = r"[-+−–] ?[0-9]{1,9}(?:\.[0-9]{1,2})?"
_CHANGE_FIRST = re.compile(rf"({_SIGNED})\"? ?(?:to |in )?(.+)")
_CHANGE_LAST = re.compile(rf"(.+?):? ?({_SIGNED})")
_RATING = re.compile(
    r"([^\W\d_]+(?: [^\W\d_]+){0,2}?) ?[:=]? ?([-+−]?[0-9]{1,3}(?:\.[0-9])?[\"”+]?|-)[ /]*"
)
_ALL_IN_BRACKETS = re.compile(r"(?:[0-9]{1,2} )?[(\[](\ufffc*)[)\]]")
_NUMBER = re.compile(r"[0-9]{1,9}")
# In brackets after an item, a smaller number is a count. A larger is usually its price.
_LEAST_PRICE = 5


@dataclass(frozen=True)
class Phrase:
    text: str
    mentions: tuple[Mention, ...] = ()
    is_guess: bool = False
    # How many of it, also where it matched nothing.
    count: int = 1
    # Stats as they stand on paper, by key.
    stats: Mapping[str, str] = field(default_factory=dict)
    price: int | None = None
    is_unknown: bool = False
    # The words that were matched, or could not be.
    words: str = ""
    # What it had in brackets, which is to be read as further phrases.
    aside: str = ""

    @property
    def bare(self) -> str:
        """Without the aside, which has phrases of its own."""
        return self.text.replace(f"({self.aside})", "").strip() if self.aside else self.text

    @property
    def is_sure(self) -> bool:
        return not (self.is_unknown or self.is_guess)


class PhraseReader:
    def __init__(self, vocabulary: Vocabulary, kind: str = "") -> None:
        """With a `kind`, it knows only what one of the band's boxes lists."""
        self.vocabulary, self._kind = vocabulary, kind
        price = price_pattern(vocabulary.money_words)
        self.price = re.compile(price, re.I)
        self._last_price = re.compile(rf" {price}$", re.I)
        self._unknown = 0
        self._read: dict[str, Phrase] = {}

    @property
    def _things(self) -> Lexicon:
        return self.vocabulary.of_the_band[self._kind] if self._kind else self.vocabulary.things

    def read(self, text: str) -> Phrase:
        if text not in self._read:
            self._read[text] = replace(self._meaning(text), text=text)
            self._unknown += self._read[text].is_unknown
            limits.check(self._unknown, limits.MOST_UNKNOWN_PHRASES, "phrases that match nothing")
        return self._read[text]

    def _meaning(self, text: str) -> Phrase:
        # A list in brackets may have its length before it.
        if whole := _ALL_IN_BRACKETS.fullmatch(covered(text)):
            return Phrase(text, aside=text[whole.start(1) : whole.end(1)])
        if self.price.fullmatch(text) or (text.isdecimal() and len(text) < 7):
            return Phrase(text, price=amount_in(text))
        if (not any(map(str.isalnum, text)) and "†" not in text) or key_of(text) in _NOTHING:
            return Phrase(text)
        if len(text) > limits.LONGEST_LINE:
            return Phrase(text, is_unknown=True, words=text)
        text = re.sub(r" (?:each|apiece)$", "", text, flags=re.I)
        uncounted, count = take_count(text)
        for may_guess in (False, True):
            # "3 Speed" or "40 XP" may be no count.
            if found := self._one(text, may_guess and count is None):
                return found
            if count is not None and (found := self._one(uncounted, may_guess)):
                return _times(found, count)
        if count is not None and 1 < count <= limits.MOST_OF_ONE:
            return Phrase(text, count=count, is_unknown=True, words=uncounted)
        return Phrase(text, is_unknown=True, words=text)

    def _one(self, text: str, may_guess: bool) -> Phrase | None:
        if found := self._named(text, may_guess=False, whole=True):
            return found
        words, details = take_details(text)
        words, called = take_quote(words)
        if ONE_OFF in details:
            details.remove(ONE_OFF)
            return _one_off(called or words, words if called else "", details)
        details = [each for each in details if not self.price.fullmatch(each)]
        if called and not words:
            words, called = called, ""
        words = self._last_price.sub("", re.sub(r" (?:named|called)$|^named ", "", words))
        found = (
            self._stats(words)
            or self._change(words)
            or self._named(words, may_guess=False)
            or self._numbered(words, may_guess)
            or self._bracketed(words, may_guess)
            or self._named(words, may_guess)
        )
        if found is None or not (called or details):
            return found
        called = called[: limits.LONGEST_NAME]
        mentions = [
            replace(each, called=called or each.called, details=tuple(details))
            for each in found.mentions
        ]
        return replace(found, mentions=tuple(mentions))

    def _match(self, words: str, may_guess: bool) -> Match | None:
        things = self._things
        return things.exact(words) or (things.guess(words) if may_guess else None)

    def _named(self, words: str, may_guess: bool, whole: bool = False) -> Phrase | None:
        match = self._match(words, may_guess)
        # Otherwise the words in quotes or square brackets would be taken for part of a name.
        if match and whole and re.search(r"[“\[]", words) and words != match.term.name:
            return None
        if match and not (match.term.pattern and match.term.kind not in self._need_no_number):
            return _phrase(match, words)
        first, _, rest = words.replace(":", " ").partition(" ")
        match = self._things.exact(first)
        if match and match.term.takes_words and rest.strip() and not whole:
            return _phrase(match, first, called=rest.strip()[: limits.LONGEST_NAME])
        return None

    @property
    def _need_no_number(self) -> list[str]:
        """A skill may be named without its rating. A level without one says nothing."""
        listed = [kind for kind, label in self.vocabulary.scribe.figure_kinds.items() if label]
        return [*listed, *self.vocabulary.band_kinds]

    def _stats(self, words: str) -> Phrase | None:
        stats, place = {}, 0
        while place < len(words):
            found = _RATING.match(words, place)
            stat = self.vocabulary.stat(found[1]) if found else None
            if not (found and stat) or (
                found[2][0] in "+-−" and found[2] != "-" and not stat.is_signed
            ):
                return None
            stats[stat.key], place = found[2], found.end()
        return Phrase(words, stats=stats) if stats else None

    def _change(self, words: str) -> Phrase | None:
        first, last = _CHANGE_FIRST.fullmatch(words), _CHANGE_LAST.fullmatch(words)
        if not (found := first or last):
            return None
        amount, name = (found[1], found[2]) if first else (found[2], found[1])
        match = self.vocabulary.changes.exact(name)
        change = number_in(amount.replace(" ", "").replace("–", "-"))
        if match is None or not change:
            return None
        check_count(change)
        return Phrase(words, tuple(steps_of(match.term, change)))

    def _numbered(self, words: str, may_guess: bool) -> Phrase | None:
        """A term with a pattern, wherever its number stands and whatever words go with that."""
        for number in reversed(list(_NUMBER.finditer(words))[-2:]):
            before, after = words[: number.start()], words[number.end() :]
            for name, rest in _cuts(before, after):
                match = self._match(name, may_guess)
                if match and match.term.pattern and _is_filler(rest, match.term):
                    return _phrase(match, name, number=int(number[0]))
        return None

    def _bracketed(self, words: str, may_guess: bool) -> Phrase | None:
        start = covered(words).rfind("(")
        if start < 1 or not words.endswith(")"):
            return None
        outer, inner = words[:start].strip(), words[start + 1 : -1]
        if turned := self._named(f"{inner} {outer}", may_guess=False):
            return turned
        uncounted, count = take_count(outer)
        found = self._one(outer, may_guess)
        if found is None and count is not None and (found := self._one(uncounted, may_guess)):
            found = _times(found, count)
        if found is None:
            # "Biter (sword)"
            match = self._things.exact(inner)
            is_named = may_guess and match and match.term.kind == ITEM and outer[0].isupper()
            return _phrase(match, inner, called=outer[:80]) if match and is_named else None
        if inner.isdecimal() and len(inner) < 7:
            is_count = int(inner) < _LEAST_PRICE or int(inner) % _LEAST_PRICE
            return _times(found, int(inner)) if is_count and int(inner) < 20 else found
        if inner in SOURCES or self.price.fullmatch(inner):
            return found
        # "Spear (+1 Strength)" may be a change that goes with that item.
        last = _CHANGE_LAST.fullmatch(inner)
        if change := self._change(f"{f'{last[2]} {last[1]}' if last else inner} with {outer}"):
            return replace(found, mentions=found.mentions + change.mentions)
        return replace(found, aside=inner)


def _phrase(match: Match, words: str, number: int | None = None, called: str = "") -> Phrase:
    mention = Mention(match.term, number, match.form, called)
    return Phrase(words, (mention,), match.is_guess, words=words.strip(" :-("))


def _one_off(name: str, rest: str, details: list[str]) -> Phrase | None:
    """Its kind is settled by the box that it is in."""
    if not name.strip() or take_count(f"{rest} x")[1] not in (None, amount_in(rest)) or "×" in rest:
        return None
    term = Term(ITEM, "", name.strip()[: limits.LONGEST_NAME])
    return Phrase(name, (Mention(term, amount_in(rest), details=tuple(details)),))


def _times(phrase: Phrase, count: int) -> Phrase:
    if not phrase.mentions:
        return phrase
    check_count(count * len(phrase.mentions))
    return replace(phrase, mentions=phrase.mentions * count, count=count)


def _cuts(before: str, after: str) -> list[tuple[str, str]]:
    """Each way to take a name from the words round a number, with the words left over."""
    if not before.strip(" ("):
        return [(after, "")]
    words = before.split()
    ends = range(len(words), max(len(words) - 4, 0), -1)
    cuts = [(" ".join(words[:end]), " ".join([*words[end:], after])) for end in ends]
    return [(f"{before} {after}", ""), *cuts]


def _is_filler(text: str, term: Term) -> bool:
    usual = words_of("cost costs at on now to of is cn casting number lowered")
    return set(words_of(text)) <= {*words_of(term.pattern), *usual}
