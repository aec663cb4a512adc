"""Effects and rows as a player would say them."""

from collections.abc import Iterable
from functools import partial

from tables.engine.effects import Effect
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row, Verdict
from tables.engine.terms import Wording
from tables.engine.vocabulary import kind_in, terms_of

NOT_SETTLED = "No effect is set, so it is left to the players"


def wording_for(rules: Rulebook) -> Wording:
    return Wording(terms_of(rules), partial(_name_of, rules))


def _name_of(rules: Rulebook, kind: str, slug: str) -> str:
    kind = kind_in(rules.game, kind)
    terms = terms_of(rules).names(kind) or {}
    if slug in terms:
        return terms[slug]
    piece = rules.tables.get(slug) if kind == "table" else rules.definitions.get((kind, slug))
    # Something that has left the rules can still be named in a roll that is owed.
    return piece.name if piece else slug.replace("-", " ").capitalize()


def sentence(rules: Rulebook, effect: Effect) -> str:
    """Without a full stop: "Loses 1 SP, never below 1"."""
    return effect.sentence(wording_for(rules))


def sentences(rules: Rulebook, effects: Iterable[Effect]) -> str:
    return ". ".join(sentence(rules, effect) for effect in effects)


def what_it_does(rules: Rulebook, row: Row) -> str:
    """All that the app does when the row is rolled, without the last full stop."""
    if row.effects:
        return sentences(rules, row.effects)
    return "Nothing happens" if row.verdict is Verdict.NOTHING else NOT_SETTLED
