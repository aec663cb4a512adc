"""Which effects and kinds of definition each game's pack may use."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tables.engine.branches import Choose, RollWithin
from tables.engine.effects import (
    PASSED_DOWN,
    ByHand,
    Effect,
    Nothing,
    RollAgain,
    RollOn,
    kind_of,
    register_effect,
)
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Number, Ruling
from tables.engine.terms import Terms

# A game whose words and stats are data works them out from the rules in force.
TermsSource = Terms | Callable[[Rulebook], Terms]
_COMMON_EFFECTS = (RollOn, RollAgain, RollWithin, Choose, Nothing, ByHand)


@dataclass
class Vocabulary:
    effects: dict[str, type[Effect]] = field(default_factory=dict)
    definitions: dict[str, type[Definition]] = field(default_factory=dict)
    # The (kind, slug) of what the game's code asks for by name, and so must always exist.
    required: set[tuple[str, str]] = field(default_factory=set)
    # The kind of definition that a link passes down its chain. A game need not have one.
    passed_down: str = PASSED_DOWN
    terms: TermsSource = field(default_factory=Terms)


VOCABULARIES: dict[str, Vocabulary] = {}
_IN_EVERY_GAME: list[type[Definition]] = [Ruling, Number]


def register_vocabulary(
    game: str,
    *,
    effects: Iterable[type[Effect]] = (),
    definitions: Iterable[type[Definition]] = (),
    tables: Iterable[str] = (),
    passed_down: type[Definition] | None = None,
    terms: TermsSource | None = None,
) -> None:
    """Add to a game's vocabulary. `tables` are those that its code starts rolls on."""
    vocabulary = VOCABULARIES.setdefault(game, Vocabulary())
    all_effects: list[type[Effect]] = [*effects, *_COMMON_EFFECTS]
    all_definitions: list[type[Definition]] = [*definitions, *_IN_EVERY_GAME]
    for effect in all_effects:
        register_effect(effect)
        vocabulary.effects[kind_of(effect)] = effect
    for definition in all_definitions:
        vocabulary.definitions[definition.kind] = definition
        if definition.is_single:
            vocabulary.required.add((definition.kind, definition.kind))
    vocabulary.required.update(("table", slug) for slug in tables)
    if passed_down:
        vocabulary.definitions[passed_down.kind] = passed_down
        vocabulary.passed_down = passed_down.kind
    if terms:
        vocabulary.terms = terms


def terms_of(rules: Rulebook) -> Terms:
    terms = VOCABULARIES.get(rules.game, Vocabulary()).terms
    return terms if isinstance(terms, Terms) else terms(rules)


def register_for_every_game(definition: type[Definition]) -> None:
    """Add a kind of definition to the games that are registered, and to any that follow."""
    _IN_EVERY_GAME.append(definition)
    for vocabulary in VOCABULARIES.values():
        vocabulary.definitions[definition.kind] = definition


def kind_in(game: str, kind: str) -> str:
    """The kind that a `Ref` points at in this game."""
    if kind == PASSED_DOWN and game in VOCABULARIES:
        return VOCABULARIES[game].passed_down
    return kind
