"""The organiser's pages around the shared editor."""

from functools import partial
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.house_rules.actions import (
    can_edit_rules,
    editor_access,
    piece_verbs,
    save_edit,
    way_back,
)
from campaigns.house_rules.listing import against_original, summary_of, url_of
from campaigns.pages.access import Access, campaign_access
from campaigns.pages.page import Context, Page, Verb, show
from campaigns.wizard.rolls import HouseTables
from tables import editing
from tables.engine.vocabulary import VOCABULARIES
from tables.forms.editor import Editor
from tables.forms.table import TableEditor, editor_for
from tables.pieces import addable_kinds
from tables.wording import facts


def edit_table(request: HttpRequest, campaign_id: UUID, slug: str = "") -> HttpResponse:
    access = editor_access(request, campaign_id)
    editor = TableEditor(access.campaign.rule_set, slug, access.system.figure_word)
    # A post for a table that has just been removed still gets its typing back.
    if slug and editor.saved is None and not _is_edit(request):
        raise Http404
    if "book" in request.GET:
        editor.root.fields["source"].fill(True)
        editor.root.fields["note"].fill("")
    has_step = any(isinstance(step, HouseTables) for step in access.system.steps)
    context = {"offers_post_game": has_step}
    return _edit(request, access, editor, "edit_table.html", context)


def new_definition(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    access = editor_access(request, campaign_id)
    model = addable_kinds(access.campaign.system).get(kind)
    if model is None:
        raise Http404
    editor = editor_for(access.campaign.rule_set, kind)
    return _edit(request, access, editor, "definition.html", {"title": model.title})


def definition(request: HttpRequest, campaign_id: UUID, kind: str, slug: str) -> HttpResponse:
    """Everyone reads it here, and an organiser edits it too. A setting has a page of its own."""
    access = campaign_access(request, campaign_id)
    rules = access.campaign.rules
    model = VOCABULARIES[rules.game].definitions.get(kind)
    piece = rules.definitions.get((kind, slug))
    can_edit, is_setting = can_edit_rules(access), editing.is_setting(piece)
    if model is None or (piece is None and not (can_edit and _is_edit(request))):
        raise Http404
    context: Context = {"title": model.title, "can_edit": can_edit, "is_setting": is_setting}
    if piece:
        shown_apart = ("Name", "Source", "Note")
        context = {
            **context,
            **against_original(access.campaign, piece),
            "definition": piece,
            "summary": summary_of(rules, piece),
            "facts": [
                (label, text)
                for label, text in facts(rules, piece)
                if text and label not in shown_apart
            ],
        }
    if can_edit and not is_setting:
        editor = editor_for(access.campaign.rule_set, kind, slug)
        return _edit(request, access, editor, "definition.html", context)
    template = "campaigns/house_rules/definition.html"
    return show(request, access, template, lambda _: context, piece_verbs(request, access))


def _is_edit(request: HttpRequest) -> bool:
    return request.POST.get("do") == "save"


def _edit(
    request: HttpRequest, access: Access, editor: Editor, name: str, context: Context
) -> HttpResponse:
    template = f"campaigns/house_rules/{name}"
    is_editing = _is_edit(request) or "edit" in request.GET
    context = {**context, "editor": editor, "is_editing": is_editing}
    if _is_edit(request):
        editor.read(request.POST.dict())
        if not editor.wants_saving:
            # Adding a row or asking for a preview is no action: the form is only drawn again.
            return Page(request, access).render(template, context)
        editor.check_ahead()
    save = Verb(
        partial(save_edit, editor=editor),
        then=lambda saved: way_back(request) or url_of(access.campaign, saved),
    )
    verbs = {"save": save, **piece_verbs(request, access)}
    return show(request, access, template, lambda _: context, verbs)
