"""How an organiser changes a campaign's rules. It is logged for the group, and outside undo."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from campaigns.models import Kind
from campaigns.pages.access import Access, campaign_access
from campaigns.pages.page import Verb
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from tables import editing, store
from tables.forms.editor import Editor, StaleEdit
from tables.models import RuleSet
from tables.pieces import Key, Piece, pieces_of, title_of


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


def way_back(request: HttpRequest) -> str:
    """A list that sent the organiser here gets them back, to go on to its next entry. Or blank."""
    back = request.GET.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(back, allowed_hosts=None) and back.startswith("/")
    return back if is_ours else ""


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
        raise Refusal("Nothing was changed.", details=error.problems) from error


def save_edit(act: Act, editor: Editor) -> Piece:
    """The editor lists its own problems, beside what was typed."""
    act.require_organiser("change the rules")
    try:
        piece = editor.save()
    except StaleEdit as error:
        raise outdated("Someone else got there first, so nothing was saved.") from error
    except editing.RuleError as error:
        raise Refusal("Nothing was saved.") from error
    verb = "Changed" if editor.saved else "Added"
    copied = ", copying from the book" if editor.is_from_book else ""
    act.log(Kind.RULES, f"{verb} {_named(piece)}{copied}.")
    return piece


def remove(act: Act, kind: str, slug: str) -> None:
    with changing_rules(act):
        piece = pieces_of(act.rules).get((kind, slug))
        if piece is None:
            raise outdated("That is no longer in the rules.")
        editing.save_checked(act.campaign.rule_set, [], removed=[(kind, slug)])
    warning = f"Remove {piece.name}? Rosters and the chronicle stay as they are."
    act.confirm(warning, "Remove it")
    act.log(Kind.RULES, f"Removed {_named(piece)}.")


def restore(act: Act, kind: str, slug: str) -> None:
    rule_set, key = act.campaign.rule_set, (kind, slug)
    with changing_rules(act):
        own, original = store.layer(rule_set), editing.originals(rule_set).get(key)
        if key not in own or original is None:
            raise outdated("There is no original to go back to, or it is in force already.")
        editing.restore(rule_set, key)
    if own[key]:
        act.confirm(f"Your version of {original.name} will be lost.", "Go back to the original")
    act.log(Kind.RULES, f"Went back to the original of {_named(original)}.")


def _named(piece: Piece) -> str:
    return f"{piece.name} ({title_of(piece).lower()})"


class KeyForm(forms.Form):
    kind = forms.SlugField(max_length=60)
    slug = forms.SlugField(max_length=60)


def _check_ahead(request: HttpRequest, rule_set: RuleSet) -> None:
    verb, form = request.POST.get("do"), KeyForm(request.POST)
    if verb in ("remove", "restore") and form.is_valid():
        key = (form.cleaned_data["kind"], form.cleaned_data["slug"])
        becomes = editing.originals(rule_set).get(key) if verb == "restore" else None
        editing.check_ahead(rule_set, {key: becomes})


def piece_verbs(request: HttpRequest, access: Access) -> dict[str, Verb]:
    """Each loads a page anew, since the rules that this request began with are out of date."""
    if request.method == "POST" and can_edit_rules(access):
        _check_ahead(request, access.campaign.rule_set)
    rules_page = reverse("rules", args=[access.campaign.pk])
    return {
        "remove": Verb(remove, KeyForm, then=lambda _: rules_page),
        "restore": Verb(restore, KeyForm, then=lambda _: request.path),
    }
