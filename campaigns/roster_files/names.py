"""Match a name as a person would: whatever its case, spacing or plural, and despite a slip."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from campaigns.bands.terms import CONDITION, Term

# Letters that lose nothing when their accents are taken off, and so need spelling out.
_LETTERS = str.maketrans({"þ": "th", "ð": "d", "ø": "o", "æ": "ae", "&": " and ", "†": " dead "})
_APOSTROPHES = re.compile("['’`\N{MODIFIER LETTER APOSTROPHE}\N{ACUTE ACCENT}]")
_WORD = re.compile(r"[^\W_]+")
_SPELLINGS = re.compile(r"(?<=arm)our|(?<=defen)ce")
_PLURALS = (("ies", "y"), ("ves", "f"), ("men", "man"), ("ss", "ss"), ("s", ""))
_SLASHED = re.compile(r"\w+(?:/\w+)+")
# No name is this long, so longer text is not compared.
_LONGEST = 120
_FEWEST_LETTERS_TO_GUESS = 4


@dataclass(frozen=True)
class Match:
    term: Term
    # Which half of a slashed name was used, as the rules write it.
    form: str = ""
    is_guess: bool = False


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """In lower case and in the singular, without accents or punctuation."""
    if len(text) > _LONGEST:
        return ()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    bare = _SPELLINGS.sub(lambda found: "or" if found[0] == "our" else "se", bare)
    return tuple(map(_singular, _WORD.findall(_APOSTROPHES.sub("", bare))))


def _singular(word: str) -> str:
    """Not always a real word, but the same for the singular and the plural."""
    if len(word) < 3:
        return word
    for ending, singular in _PLURALS:
        if word.endswith(ending) and len(word) > 3:
            word = word.removesuffix(ending) + singular
            break
    return word.removesuffix("e")


def key_of(text: str) -> str:
    return "".join(words_of(text))


def forms_of(name: str) -> list[str]:
    """ "Scale/Chain Armor" is "Scale Armor" or "Chain Armor"."""
    slashed = _SLASHED.search(name)
    return [name.replace(slashed[0], half) for half in slashed[0].split("/")] if slashed else []


class Lexicon:
    """Some of a game's terms, by every name that they go by."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.terms = list(terms)
        self._as_written: dict[str, Match] = {}
        self._by_key: dict[str, Match] = {}
        # The names that have each word.
        self._words: defaultdict[str, list[tuple[frozenset[str], Match]]] = defaultdict(list)
        for name, match in self._names():
            if key := key_of(name):
                self._by_key.setdefault(key, match)
                words = frozenset(words_of(name))
                for word in words:
                    self._words[word].append((words, match))
            if not match.is_guess:
                self._as_written.setdefault(name.casefold(), match)
        self._keys = list(self._by_key)

    def _names(self) -> Iterator[tuple[str, Match]]:
        """The surest first."""
        for term in self.terms:
            yield term.name, Match(term)
        for term in self.terms:
            yield from ((form, Match(term, form)) for form in forms_of(term.name))
            yield from ((alias, Match(term)) for alias in term.aliases if alias)
        for term in self.terms:
            yield from ((nickname, Match(term, is_guess=True)) for nickname in term.nicknames)

    def exact(self, text: str) -> Match | None:
        """By a name or a nickname, with no slip in it."""
        return self._as_written.get(text.strip().casefold()) or self._by_key.get(key_of(text))

    def guess(self, text: str) -> Match | None:
        found = self._misspelt(key_of(text)) or self._shortened(frozenset(words_of(text)))
        return Match(found.term, found.form, is_guess=True) if found else None

    def _misspelt(self, key: str) -> Match | None:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(key) < _FEWEST_LETTERS_TO_GUESS:
            return None
        slips = 1 if len(key) < 7 else 2 if len(key) < 14 else 3
        near = process.extract(key, self._keys, scorer=OSA.distance, score_cutoff=slips)
        # People seldom slip on a first letter, and Karl is no earl.
        near = [found for found in near if found[0][0] == key[0] or found[1] == 1 < slips]
        nearest = [self._by_key[name] for name, distance, _ in near if distance == near[0][1]]
        return _only(nearest)

    def _shortened(self, words: frozenset[str]) -> Match | None:
        """ "Bow" for "Yew Bow": the shortest name that has all of these words, if one is."""
        if not any(len(word) > 2 and word not in ("and", "th") for word in words):
            return None
        holding = [
            pair
            for pair in self._words.get(min(words), ())
            if words <= pair[0] and pair[1].term.kind != CONDITION
        ]
        shortest, found = min(holding, key=lambda pair: len(pair[0]), default=(words, None))
        if found is None or len(shortest) > 2 * len(words) + 1:
            return None
        # The others must be only kinds of the same thing.
        rivals = [
            match for name, match in holding if match.term != found.term and not shortest < name
        ]
        return None if any(not match.is_guess for match in rivals) else found

    def nearest(self, text: str, kinds: Collection[str], count: int = 3) -> list[Term]:
        """Suggestions for text that matched nothing."""
        from rapidfuzz import fuzz, process

        terms = [term for term in self.terms if term.kind in kinds]
        names = [" ".join(words_of(term.name)) for term in terms]
        wanted = " ".join(words_of(text))
        near = process.extract(wanted, names, scorer=fuzz.WRatio, limit=count, score_cutoff=70)
        return [terms[place] for _, _, place in near]


def _only(matches: list[Match]) -> Match | None:
    return matches[0] if len({match.term for match in matches}) == 1 else None
