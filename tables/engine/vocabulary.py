"""Which effects and kinds of definition each game's pack may use."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tables.engine.effects import PASSED_DOWN, Effect, RollAgain, RollOn, kind_of, register_effect
from tables.engine.schema import Definition, Number, Ruling


@dataclass
class Vocabulary:
    effects: dict[str, type[Effect]] = field(default_factory=dict)
    definitions: dict[str, type[Definition]] = field(default_factory=dict)
    # The (kind, slug) of what the game's code asks for by name, and so must always exist.
    required: set[tuple[str, str]] = field(default_factory=set)
    # The kind of definition that a link passes down its chain. A game need not have one.
    passed_down: str = PASSED_DOWN


VOCABULARIES: dict[str, Vocabulary] = {}
_IN_EVERY_GAME: list[type[Definition]] = [Ruling, Number]


def register_vocabulary(
    game: str,
    *,
    effects: Iterable[type[Effect]] = (),
    definitions: Iterable[type[Definition]] = (),
    tables: Iterable[str] = (),
    passed_down: type[Definition] | None = None,
) -> None:
    """Add to a game's vocabulary. `tables` are those that its code starts rolls on."""
    vocabulary = VOCABULARIES.setdefault(game, Vocabulary())
    all_effects: list[type[Effect]] = [RollOn, RollAgain, *effects]
    all_definitions: list[type[Definition]] = [*definitions, *_IN_EVERY_GAME]
    for effect in all_effects:
        register_effect(effect)
        vocabulary.effects[kind_of(effect)] = effect
    for definition in all_definitions:
        vocabulary.definitions[definition.kind] = definition
    vocabulary.required.update(("table", slug) for slug in tables)
    if passed_down:
        vocabulary.definitions[passed_down.kind] = passed_down
        vocabulary.passed_down = passed_down.kind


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
