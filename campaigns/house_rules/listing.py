"""A campaign's rules as its pages list them."""

import unicodedata
from collections.abc import Container
from dataclasses import dataclass

from django.urls import reverse

from campaigns.models import Campaign
from campaigns.pages.page import Context
from tables import editing, store
from tables.comparing import compare
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Number, Ruling, Table
from tables.engine.vocabulary import VOCABULARIES
from tables.pieces import Key, Piece, key_of, pieces_of, title_of


@dataclass(frozen=True)
class Listed:
    piece: Piece
    key: Key
    title: str
    url: str
    summary: str
    # "changed", "added" or "removed" by this campaign, or blank.
    change: str

    @property
    def reminder(self) -> str:
        return self.piece.reminder() if isinstance(self.piece, Definition) else self.piece.note

    def mentions(self, query: str) -> bool:
        piece = self.piece
        text = _folded(f"{piece.name} {piece.slug} {self.title} {self.summary} {self.reminder}")
        return all(word in text for word in _folded(query).split())


def _folded(text: str) -> str:
    """Without case, accents or apostrophes, none of which a search should need."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")


def url_of(campaign: Campaign, piece: Piece) -> str:
    if isinstance(piece, Table):
        return reverse("rule_table", args=[campaign.pk, piece.slug])
    return reverse("rule_definition", args=[campaign.pk, piece.kind, piece.slug])


def listing(campaign: Campaign) -> list[Listed]:
    """Everything in force, and then what the campaign has removed."""
    rules = campaign.rules
    own, originals = store.layer(campaign.rule_set), editing.originals(campaign.rule_set)
    removed = [originals[key] for key, piece in own.items() if not piece and key in originals]

    def listed(piece: Piece) -> Listed:
        key = key_of(piece)
        change = ""
        if key in own:
            change = "added" if key not in originals else "changed" if own[key] else "removed"
        url = url_of(campaign, piece)
        return Listed(piece, key, title_of(piece), url, summary_of(rules, piece), change)

    return [listed(piece) for piece in (*pieces_of(rules).values(), *removed)]


def house_rules(everything: list[Listed], set_up_kinds: Container[str]) -> list[Listed]:
    """Where a campaign has set up its own game, that is no house rule.

    Only what departs from the book is: a house entry among others of its kind that are the book's.
    """
    from_the_book = {each.key[0] for each in everything if "book" in _sources(each.piece)}
    found = []
    for each in everything:
        kind = each.key[0]
        departs = kind in from_the_book and "house" in _sources(each.piece)
        if each.change and (departs or kind not in set_up_kinds):
            found.append(each)
    return found


def _sources(piece: Piece) -> set[str]:
    rows = piece.rows if isinstance(piece, Table) else ()
    return {piece.source, *(row.source for row in rows)}


def summary_of(rules: Rulebook, piece: Piece) -> str:
    """For a setting, what the campaign has chosen."""
    match piece:
        case Number():
            return str(rules.number(piece.slug))
        case Ruling(options=options) if options:
            return next(each.label for each in options if each.slug == rules.choice(piece.slug))
        case Definition():
            return piece.summary()
        case Table():
            return f"{piece.dice}, in every post-game" if piece.in_post_game else piece.dice


def against_original(campaign: Campaign, piece: Piece) -> Context:
    """For `original.html`."""
    key = key_of(piece)
    original = editing.originals(campaign.rule_set).get(key)
    is_changed = original is not None and key in store.layer(campaign.rule_set)
    return {
        "kind": key[0],
        "slug": key[1],
        "is_needed": editing.is_setting(piece) or key in VOCABULARIES[campaign.system].required,
        "from_original": compare(campaign.rules, original, piece) if is_changed else None,
    }
