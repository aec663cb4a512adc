"""Change a rule set: the resulting rulebook is checked as a whole, then all is stored or none."""

from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from itertools import count

from django.core.cache import cache
from django.db import connection, transaction
from django.utils.text import slugify

from tables import store
from tables.engine.checks import Problem, rulebook_problems
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Number, Ruling, Table
from tables.engine.vocabulary import VOCABULARIES
from tables.models import RuleSet
from tables.packs import shipped_pack
from tables.pieces import TABLE, Key, Piece, key_of, pieces_of, rulebook_of

# What each key is to become. None takes it away.
Changes = Mapping[Key, Piece | None]


class RuleError(ValueError):
    """A change that would leave the rules unsound. Each problem is a sentence for its editor."""

    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = list(problems)
        super().__init__(" ".join(self.problems))


def own_pieces(rule_set: RuleSet) -> tuple[list[Table | Definition], list[tuple[str, str]]]:
    """A set's own content, and the (kind, slug) of what it removes."""
    own = store.layer(rule_set)
    return [piece for piece in own.values() if piece], [key for key in own if not own[key]]


def save_checked(
    rule_set: RuleSet, pieces: Iterable[Table | Definition], removed: Iterable[Key] = ()
) -> None:
    """Store the pieces and take `removed` away, or raise `RuleError` and store nothing."""
    changes: dict[Key, Piece | None] = dict.fromkeys(removed)
    changes.update((key_of(piece), piece) for piece in pieces)
    check_ahead(rule_set, changes)
    with transaction.atomic():
        lock(rule_set)
        check(rule_set, changes)
        if rule_set.parent is None:
            _shield_overlays(rule_set, changes)
        _store(rule_set, changes)


def originals(rule_set: RuleSet) -> dict[Key, Piece]:
    """What a set can go back to: a campaign to the site's rules, and the site to the app's."""
    parent = rule_set.parent
    return pieces_of(store.rulebook(parent) if parent else shipped_pack(rule_set.game))


def restore(rule_set: RuleSet, key: Key) -> None:
    """Drop a set's own version of a piece, or its removal, and follow the original again."""
    check_ahead(rule_set, {key: originals(rule_set).get(key)})
    with transaction.atomic():
        lock(rule_set)
        beneath = originals(rule_set)
        changes = {key: beneath.get(key)}
        check(rule_set, changes)
        if rule_set.parent is None:
            _shield_overlays(rule_set, changes)
        if rule_set.parent is None and key in beneath:
            store.return_to_pack(rule_set, beneath[key], list(beneath).index(key))
        else:
            store.forget(rule_set, key)


def new_slug(rule_set: RuleSet, kind: str, name: str, taken: Iterable[str] = ()) -> str:
    """A slug that nothing has, not even something removed that could be brought back."""
    stem = "-".join(slugify(name.replace("_", " "))[:50].replace("-", " ").split()) or kind
    used = {*store.layer(rule_set), *store.layer(rule_set.parent or rule_set)}
    used.update((kind, slug) for slug in taken)
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if (kind, slug) not in used)


def lock(rule_set: RuleSet) -> None:
    """Wait for other editors, and bring the set up to date. Call it in a transaction.

    A site edit and a campaign's can each break the other, so both lock the site's set.
    """
    site = rule_set.parent or rule_set
    site.refresh_from_db(from_queryset=RuleSet.objects.select_for_update(no_key=True))
    if rule_set is not site:
        rule_set.refresh_from_db(fields=["revision"])


def check(rule_set: RuleSet, changes: Changes) -> None:
    if problems := problems_in(rule_set, changes):
        raise RuleError(problems)


def check_ahead(rule_set: RuleSet, changes: Changes) -> None:
    """Do the slow part of saving these changes. Call it before the transaction, to keep it short.

    The save still checks under the lock, and finds the answers ready unless the rules have moved.
    """
    if connection.in_atomic_block:
        return
    originals(rule_set)
    if not problems_in(rule_set, changes) and rule_set.parent is None:
        _overlays_broken_by(rule_set, changes)


def problems_in(rule_set: RuleSet, changes: Changes) -> list[str]:
    """`problems_with` the set's rules, remembered for a few minutes by its revision."""
    question = sha256(rule_set.game.encode())
    for each in (rule_set.parent, rule_set):
        # An empty set changes no answer, so a campaign can be checked before it exists.
        if each and store.layer(each):
            question.update(each.revision.bytes)
    for key in sorted(changes):
        piece = changes[key]
        question.update(repr((key, piece and piece.model_dump_json())).encode())
    name = f"rule-problems-{question.hexdigest()}"
    problems: list[str] | None = cache.get(name)
    if problems is None:
        problems = problems_with(store.rulebook(rule_set), changes)
        cache.set(name, problems)
    return problems


def problems_with(rules: Rulebook, changes: Changes) -> list[str]:
    """What the changes would break. A fault that was there already, elsewhere, stops nothing."""
    kinds = {TABLE, *VOCABULARIES[rules.game].definitions}
    if foreign := sorted({kind for kind, _ in changes} - kinds):
        return [f"This game has no “{kind}”." for kind in foreign]
    before = pieces_of(rules)
    known = {p for p in rulebook_problems(rules) if not changes.get((p.kind, p.slug))}
    after = rulebook_of(rules.game, {**before, **changes})
    found = [*_settings_problems(before, changes), *rulebook_problems(after)]
    names = {key: piece.name for key, piece in (*before.items(), *changes.items()) if piece}
    return [
        f"{names.get((problem.kind, problem.slug), problem.slug)}: {problem.reason}."
        for problem in dict.fromkeys(found)
        if problem not in known
    ]


def is_setting(piece: Piece | None) -> bool:
    """Whether the game's code asks for this by its slug, and a campaign chooses its value."""
    return isinstance(piece, Number) or (isinstance(piece, Ruling) and bool(piece.options))


def _settings_problems(before: Mapping[Key, Piece], changes: Changes) -> Iterator[Problem]:
    for key, new in changes.items():
        old = before.get(key)
        if new is None and is_setting(old):
            yield Problem(*key, "the game cannot do without it")
        elif isinstance(old, Ruling) and isinstance(new, Ruling):
            if sorted(o.slug for o in old.options) != sorted(o.slug for o in new.options):
                yield Problem(
                    *key, "its options can be reworded, but not added, renamed or removed"
                )
        elif isinstance(old, Number) and isinstance(new, Number) and new.least < old.least:
            yield Problem(*key, f"the game cannot work with less than {old.least}")


def _shield_overlays(site: RuleSet, changes: Changes) -> None:
    """A campaign whose house rules the changes would break keeps the present versions."""
    present = pieces_of(store.rulebook(site))
    for overlay, reaching in _overlays_broken_by(site, changes):
        _store(overlay, {key: present.get(key) for key in reaching}, hide_unknown=True)


def _overlays_broken_by(site: RuleSet, changes: Changes) -> list[tuple[RuleSet, Changes]]:
    """Each with those of the changes that its own rules do not hide."""
    broken: list[tuple[RuleSet, Changes]] = []
    for overlay in RuleSet.objects.filter(parent=site).select_related("parent"):
        own = store.layer(overlay)
        reaching = {key: piece for key, piece in changes.items() if key not in own}
        if own and problems_in(overlay, reaching):
            broken.append((overlay, reaching))
    return broken


def _store(rule_set: RuleSet, changes: Changes, *, hide_unknown: bool = False) -> None:
    beneath = originals(rule_set)
    definitions = []
    for key, piece in changes.items():
        if isinstance(piece, Definition):
            definitions.append(piece)
        elif piece:
            store.save(rule_set, piece)
        elif hide_unknown or key in beneath:
            store.hide(rule_set, key)
        else:
            store.forget(rule_set, key)
    store.save_definitions(rule_set, definitions)
