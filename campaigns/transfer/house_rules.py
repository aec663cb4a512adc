"""A campaign's own rules, in and out of its file."""

from typing import Any

from campaigns.transfer.envelope import Part, damaged
from campaigns.transfer.rows import reading
from campaigns.writes.refusals import Refusal
from tables import store
from tables.editing import RuleError, problems_in, save_checked
from tables.engine.schema import Table
from tables.engine.values import Slug
from tables.engine.vocabulary import VOCABULARIES
from tables.models import DefinitionRecord, RuleSet, TableRecord
from tables.pieces import TABLE, Key, Piece, key_of, pieces_of


class FiledRule(Part):
    kind: Slug
    slug: Slug
    # None for a rule that was taken away.
    rule: dict[str, Any] | None
    # An edit by the old site's admin, which the campaign played by and may have built on.
    from_site: bool = False


def filed_rules(rule_set: RuleSet) -> list[dict[str, Any]]:
    assert rule_set.parent is not None
    own, site = store.layer(rule_set), store.layer(rule_set.parent)
    edited = {"rule_set": rule_set.parent, "edited": True}
    keys = [
        *(
            (TABLE, slug)
            for slug in TableRecord.objects.filter(**edited).values_list("slug", flat=True)
        ),
        *DefinitionRecord.objects.filter(**edited).values_list("kind", "slug"),
    ]
    pieces = {**{key: site[key] for key in keys}, **own}
    return [
        {
            "kind": kind,
            "slug": slug,
            "rule": piece.model_dump(mode="json") if piece else None,
            "from_site": (kind, slug) not in own,
        }
        for (kind, slug), piece in pieces.items()
    ]


def check_rules_ahead(site: RuleSet, filed: list[FiledRule]) -> None:
    """Do the slow part of `adopt_rules` for a new campaign, before the lock is taken."""
    problems_in(site, _changes(site, filed))


def adopt_rules(rule_set: RuleSet, filed: list[FiledRule]) -> None:
    changes = _changes(rule_set, filed)
    try:
        removed = [key for key, piece in changes.items() if piece is None]
        save_checked(rule_set, filter(None, changes.values()), removed)
    except RuleError as error:
        problem = error.problems[0]
        raise Refusal(f"The file's house rules are not sound. {problem}", field="file") from error


def _changes(rule_set: RuleSet, filed: list[FiledRule]) -> dict[Key, Piece | None]:
    """The old site's edits become house rules, unless this site has made the same ones."""
    here = pieces_of(store.rulebook(rule_set))
    changes: dict[Key, Piece | None] = {}
    for each in filed:
        key, piece = (each.kind, each.slug), _piece(rule_set.game, each)
        if not (each.from_site and here.get(key) == piece):
            changes[key] = piece
    return changes


def _piece(game: str, filed: FiledRule) -> Piece | None:
    shape = Table if filed.kind == TABLE else VOCABULARIES[game].definitions.get(filed.kind)
    if shape is None:
        raise damaged(f"Its house rules have a “{filed.kind}”, which this game does not")
    if filed.rule is None:
        return None
    with reading(f"The house rule {filed.slug}"):
        piece = shape.model_validate(filed.rule)
    if key_of(piece) != (filed.kind, filed.slug):
        raise damaged(f"The house rule {piece.slug} is filed as {filed.slug}")
    return piece
