"""How an organiser changes a campaign's rules. It is logged for the group, and outside undo."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from campaigns.access import Access, campaign_access
from campaigns.models import Kind
from campaigns.refusals import Refusal
from campaigns.writing import Act
from tables import editing
from tables.pieces import Key, Piece


def can_edit_rules(access: Access) -> bool:
    return access.is_organiser and access.can_play


def editor_access(request: HttpRequest, campaign_id: UUID) -> Access:
    """Access to a page that only an organiser of an unarchived campaign may open."""
    access = campaign_access(request, campaign_id)
    if not access.is_organiser:
        raise PermissionDenied("Only an organiser may change this campaign's rules.")
    if access.campaign.archived:
        raise PermissionDenied("This campaign is archived, so it is read-only.")
    return access


def change_rules(act: Act, text: str, pieces: Iterable[Piece], removed: Iterable[Key] = ()) -> None:
    """Store house rules and log `text`. A refusal lists the problems in its details."""
    with changing_rules(act):
        editing.save_checked(act.campaign.rule_set, pieces, removed)
        act.log(Kind.RULES, text)


@contextmanager
def changing_rules(act: Act) -> Iterator[None]:
    act.require_organiser("change the rules")
    try:
        yield
    except editing.RuleError as error:
        raise Refusal("Nothing was saved.", details=error.problems) from error
