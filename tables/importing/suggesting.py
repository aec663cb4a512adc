"""Effects that a row's words suggest. It knows no game, only a vocabulary and a rulebook."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any, get_args

from pydantic import ValidationError

from tables.engine.effects import Die, Effect, GainCurrency, MissGame, RollAgain, RollOn
from tables.engine.rulebook import Rulebook
from tables.engine.schema import MOST_EFFECTS, Row, Table
from tables.engine.terms import STAT
from tables.engine.values import Ref
from tables.engine.vocabulary import VOCABULARIES, terms_of

_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = rf"[0-9]{{1,2}}|{'|'.join(_COUNTS)}"
_GETS = r"gains?|finds?|gets?|receives?|takes?|learns?|suffers?"
# The words before and after a name that make it the result itself, and no passing mention.
_OPENS = re.compile(
    rf"(?:^|[,;:.!(+&-]|\b(?:and|plus|then|{_GETS})) ?(?:(?:({_COUNT})(?: ?[x×])?|the) )?$"
)
_CLOSES = re.compile(r"(?: table)?(?: ?[x×] ?([0-9]{1,2}))?(?:$| ?[,;:.!()+&-]| and | plus )")
_ROLL_ON = re.compile(r"\broll\w* (?:\w+ ){0,2}on (?:the )?$")
_HEDGE = re.compile(
    r"\b(?:not|no|never|nearly|almost|unless|if|may|can|either|or|worth|costs?|per|each)\b"
)
_PASSING = re.compile(r"\b(?:(?:next|one|this|the) (?:game|battle|scenario)|temporar\w+|until)\b")
_LOSS = r"(?:los(?:e|es|t)|pays?|reduces?d?|lowers?|decreases?d?)"
_DEAD = re.compile(r"\b(?:dead|dies|killed|slain|death)\b")
_IS_DEAD = re.compile(r"(?:^|[:.,;-] |\b(?:the|this) \w+ (?:is )?)$")
_MISSES = re.compile(
    rf"\b(?:miss(?:es)?|sits? out) (?:\w+ )?(?:next )?(?:({_COUNT}) )?(?:game|battle|scenario)"
)
_AGAIN = re.compile(r"\b(?:roll again|re-?roll)\b(?! on\b)")
_QUALIFIED_AFTER = re.compile(r",? (?:or|if|unless|per|each|for each)\b")
# Of one kind in one row. It is twice what a row can hold, since some give no effect.
_MOST_MENTIONS = 2 * MOST_EFFECTS


@dataclass(frozen=True)
class Suggestion:
    effect: Effect
    # A sure one is accepted unless it is dropped; any other is only on offer.
    is_sure: bool = True


class Suggester:
    def __init__(self, rules: Rulebook, currency: str, replacing: Table | None = None) -> None:
        self.effects = VOCABULARIES[rules.game].effects
        self.currency = re.escape(_simple(currency))
        own = replacing.slug if replacing else ""
        # The table that is being replaced comes last, so that its rows prevail.
        tables = sorted(rules.tables.values(), key=lambda table: table.slug == own)
        self.known = {
            _simple(row.label): row.effects
            for table in tables
            for row in table.rows
            if row.effects and not _rolls_on(row, own or table.slug)
        }
        self.named = {
            _simple(name): effect
            for effects in self.known.values()
            for effect in effects
            if (name := getattr(effect, "name", ""))
        }
        self.lists_injuries = replacing is not None and any(
            hasattr(effect, "name") for row in replacing.rows for effect in row.effects
        )
        self.stat_models = [m for m in self.effects.values() if {"stat", "amount"} <= _fields_of(m)]
        # Each stat's slug, by the words that a row may use for it.
        self.stats: dict[str, str] = {}
        for model in self.stat_models:
            self.stats |= _stats_of(model, rules)
        self.things = dict(self._things(rules, own))
        self.thing_pattern = re.compile(rf"(?<!\w)({_any_of(self.things)})(?:e?s)?(?!\w)")

    def suggest(self, label: str, note: str = "") -> list[Suggestion]:
        found: list[Suggestion] = []
        distinct: set[Effect] = set()
        for suggestion in self._from_words(label, _simple(f"{label}. {note}")):
            found.append(suggestion)
            if suggestion.effect.kind in self.effects:
                distinct.add(suggestion.effect)
            if len(distinct) == MOST_EFFECTS:
                break
        if known := self.known.get(_simple(label)):
            # A note that says something new, such as another amount, outranks the old row.
            kinds = {effect.kind for effect in known}
            is_restated = any(s.is_sure and s.effect not in known for s in found) and note
            if not is_restated:
                others = [Suggestion(s.effect, False) for s in found if s.effect.kind not in kinds]
                found = [*map(Suggestion, known), *others]
        unique: dict[Effect, Suggestion] = {}
        for suggestion in found:
            if suggestion.effect.kind in self.effects:
                unique.setdefault(suggestion.effect, suggestion)
        return list(unique.values())[:MOST_EFFECTS]

    def _things(self, rules: Rulebook, own: str) -> Iterator[tuple[str, Effect]]:
        """What can be gained or rolled on by name: effects that need only one reference."""
        for slug, table in rules.tables.items():
            if slug != own and (name := plain_name(table.name)):
                yield name, RollOn(table=slug)
        for model in self.effects.values():
            needed = [(n, field) for n, field in model.model_fields.items() if field.is_required()]
            marks = [
                mark for _, field in needed for mark in field.metadata if isinstance(mark, Ref)
            ]
            if len(needed) == len(marks) == 1:
                for (kind, slug), each in rules.definitions.items():
                    if kind == marks[0].kind and (name := _simple(each.name)):
                        yield name, model.model_validate({needed[0][0]: slug})

    def _from_words(self, label: str, text: str) -> Iterator[Suggestion]:
        yield from self._money(text)
        yield from self._stats(label, text)
        yield from self._mentions(text, len(_simple(label)))
        for match in _first_matches(_DEAD, text):
            is_said = _IS_DEAD.search(_before(match)) and _CLOSES.match(text, match.end())
            yield Suggestion(Die(), bool(is_said) and _is_plain(match))
        if misses := _MISSES.search(text):
            yield from _built(MissGame, _is_plain(misses), games=_count(misses[1]))
        if again := _AGAIN.search(text):
            # Rolling again sets the whole row aside, so it must be all that the row says.
            yield Suggestion(RollAgain(), again.start() == 0)

    def _money(self, text: str) -> Iterator[Suggestion]:
        if not (self.currency and re.search(self.currency, text)):
            return
        amount = r"([+-]?[0-9]{1,3}(?:,[0-9]{3})+|[+-]?[0-9]{1,6})"
        pattern = (
            rf"(?<![\w+*×/-])(?<![0-9][.,])(?<!\b[x×] )(?<![0-9] \+ ){amount} ?{self.currency}\b"
            rf"|\b{self.currency}(?:: ?| (?=[+-])){amount}(?![\w-])"
        )
        for match in _first_matches(pattern, text):
            if number := int((match[1] or match[2]).replace(",", "")):
                is_loss = re.search(rf"\b{_LOSS} $", _before(match))
                signed = -abs(number) if is_loss else number
                yield from _built(GainCurrency, _is_plain(match), amount=signed)

    def _stats(self, label: str, text: str) -> Iterator[Suggestion]:
        """Stat changes and injuries: the effects that have a `stat` and an `amount`."""
        name = re.split(r"[:.(,;]| [-–—−+]", label, maxsplit=1)[0].strip()[:80]
        precedent = self.named.get(_simple(name))
        changes = list(_changes(text, sorted(self.stats)))
        if precedent and not changes:
            yield Suggestion(precedent)
        for word, amount, match in changes:
            stat = self.stats[word]
            is_sure = _is_plain(match) and not _PASSING.search(_sentence(match))
            fields: dict[str, Any] = {"stat": stat, "amount": amount}
            if precedent and getattr(precedent, "stat", None) == stat:
                yield from _built(type(precedent), is_sure, **dict(precedent) | fields)
                continue
            has_name = bool(name) and match.start() >= len(_simple(name))
            is_injury = amount < 0 and (has_name or self.lists_injuries)
            title = name if has_name else f"{amount:+} {word.upper()}"
            models = sorted(self.stat_models, key=lambda m: ("name" in _fields_of(m)) != is_injury)
            fitting = (
                suggestion
                for model in models
                for suggestion in _built(model, is_sure, name=title, **fields)
            )
            yield from islice(fitting, 1)

    def _mentions(self, text: str, label_length: int) -> Iterator[Suggestion]:
        for match in _first_matches(self.thing_pattern, text):
            effect = self.things[match[1]]
            opens, closes = _OPENS.search(_before(match)), _CLOSES.match(text, match.end())
            is_told = isinstance(effect, RollOn) and bool(_ROLL_ON.search(_before(match)))
            is_result = bool(opens and closes) and match.start() < label_length
            if is_told or is_result or not isinstance(effect, RollOn):
                count = _count((opens and opens[1]) or (closes and closes[1]))
                is_sure = (is_told or is_result) and _is_plain(match)
                is_sure &= count == 1 or hasattr(effect, "count")
                yield from _built(type(effect), is_sure, **dict(effect) | {"count": count})


def plain_name(table_name: str) -> str:
    """A table's name as a row or a title may give it: "Magic Items Table" is "magic item"."""
    words = re.sub(r"^the |\(.*| (?:table|chart)\b.*", "", _simple(table_name)).strip()
    return re.sub(r"ies$", "y", words).removesuffix("s")


def _rolls_on(row: Row, slug: str) -> bool:
    return any(isinstance(e, RollOn) and e.table == slug and not e.quality for e in row.effects)


def _any_of(names: Iterable[str]) -> str:
    """A pattern for the longest name that fits. Grouped by their starts, few need to be tried."""
    endings: defaultdict[str, list[str]] = defaultdict(list)
    for name in sorted(names, key=len, reverse=True):
        endings[name[0]].append(re.escape(name[1:]))
    groups = [f"{re.escape(start)}(?:{'|'.join(ends)})" for start, ends in endings.items()]
    return "|".join(groups) or "(?!)"


def _first_matches(pattern: str | re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    return islice(re.finditer(pattern, text), _MOST_MENTIONS)


@cache
def _fields_of(model: type[Effect]) -> frozenset[str]:
    return frozenset(model.model_fields)


def _simple(text: str) -> str:
    text = re.sub("[–—−]", "-", text.casefold().replace("’", "'"))
    return " ".join(text.split()).strip(".! ")


def _count(word: str | None) -> int:
    return _COUNTS.get(word or "one") or int(word or 1)


def _before(match: re.Match[str]) -> str:
    return match.string[max(match.start() - 60, 0) : match.start()]


def _sentence(match: re.Match[str]) -> str:
    after = match.string[match.end() : match.end() + 60]
    return _before(match).rpartition(". ")[2] + match[0] + after.partition(". ")[0]


def _is_plain(match: re.Match[str]) -> bool:
    """Whether these words stand with no "not", "if" or "or" to qualify them."""
    return not (
        _HEDGE.search(_before(match).rpartition(". ")[2])
        or _QUALIFIED_AFTER.match(match.string, match.end())
    )


def _stats_of(model: type[Effect], rules: Rulebook) -> dict[str, str]:
    """A game fixes its stats in the field's type, or refers to a campaign's own definitions."""
    field = model.model_fields["stat"]
    stats = {}
    for each in get_args(field.annotation):
        for choice in (each, *get_args(each)):
            if isinstance(choice, str):
                stats[choice] = choice
    kinds = {mark.kind for mark in field.metadata if isinstance(mark, Ref)}
    if STAT in kinds:
        stats |= {stat.slug: stat.slug for stat in terms_of(rules).stats}
    for (kind, slug), definition in rules.definitions.items():
        if kind in kinds:
            stats[slug] = stats[_simple(definition.name) or slug] = slug
    return stats


def _changes(text: str, stats: list[str]) -> Iterator[tuple[str, int, re.Match[str]]]:
    stat = rf"\b({'|'.join(map(re.escape, stats)) or '(?!)'})\b"
    pattern = (
        rf"(?<![\w])([+-] ?[0-9])(?: to)? ?{stat}"
        rf"|{stat}:? ?([+-][0-9])\b"
        rf"|\b{_LOSS} ([0-9]) (?:points? of )?{stat}"
        rf"|\b{_LOSS} (?:\S+ ){{0,2}}{stat} (?:\w+ )?by ([0-9])\b"
        rf"|{stat} (?:\w+ ){{0,3}}{_LOSS} by ([0-9])\b"
    )
    for match in _first_matches(pattern, text):
        number, name = sorted(filter(None, match.groups()), key=lambda part: part in stats)
        amount = int(number.replace(" ", ""))
        yield name, amount if number[0] in "+-" else -amount, match


def _built(model: type[Effect], is_sure: bool, /, **fields: Any) -> Iterator[Suggestion]:
    """The effect, from those fields that it has, unless they are out of its range."""
    try:
        effect = model.model_validate({n: v for n, v in fields.items() if n in _fields_of(model)})
    except ValidationError:
        return
    yield Suggestion(effect, is_sure)
