"""How a page takes actions.

A page posts to its own URL, naming a verb in `do`. The verb's form is checked, its action runs in
the write path, and then the page is drawn afresh: in place for HTMX, by redirect without it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseRedirectBase
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from campaigns.models import Action, Roll
from campaigns.models.prepared import first, prepared
from campaigns.pages import remembering
from campaigns.pages.access import Access
from campaigns.pages.forms import TicketForm, UndoForm
from campaigns.registry import Place, panels_for
from campaigns.writes.refusals import AlreadySent, Refusal, forbidden, outdated
from campaigns.writes.undo import kept_to_organisers, undo_action
from campaigns.writes.unit_of_work import Act, Ticket, acting
from tables.engine.resolve import Taken
from tables.store import rulebook

Context = Mapping[str, Any]


@dataclass(frozen=True)
class Verb:
    """Runs `action(act, target, **form.cleaned_data)`; the target is left out if there is none."""

    action: Callable[..., Any]
    form: type[forms.Form] = forms.Form
    # Given what the action returned, the URL to go on to. Without it the page stays.
    then: Callable[[Any], str] | None = None
    target: UUID | None = None
    even_if_archived: bool = False
    # Its form says how much to add, not what the number should be. See `Ticket.is_tap`.
    is_counter: bool = False
    # Other apps' verbs, whose fields are in this one's form. They run first, in the same action.
    riders: Sequence["Verb"] = ()

    def run(self, act: Act, form: forms.Form) -> Any:
        target = () if self.target is None else (self.target,)
        return self.action(act, *target, **form.cleaned_data)


def aim(verbs: Mapping[str, Verb], target: UUID) -> dict[str, Verb]:
    return {name: replace(verb, target=target) for name, verb in verbs.items()}


@dataclass
class Page:
    request: HttpRequest
    access: Access
    verbs: Mapping[str, Verb] = field(default_factory=dict)
    refusal: Refusal | None = None
    # The form that was refused, so that it keeps what was typed.
    refused: dict[str, forms.Form] = field(default_factory=dict)
    latest_action: int = 0

    @property
    def is_refresh(self) -> bool:
        return "X-Seen-Action" in self.request.headers

    @property
    def context(self) -> dict[str, Any]:
        """What every template of a campaign is given."""
        access = self.access
        return {
            "page": self,
            "access": access,
            "campaign": access.campaign,
            "system": access.system,
        }

    def render(self, template: str, context: Context) -> HttpResponse:
        """`show` calls this. So may a view that takes no action, such as a preview."""
        status = self.refusal.status if self.refusal else HTTPStatus.OK
        return render(self.request, template, {**self.context, **context}, status=status)

    @cached_property
    def taken(self) -> Callable[[Roll], Taken]:
        """What a roll cannot gain, asked of the game once for all parts of the page."""
        return cache(partial(self.access.system.taken, self.access.campaign))

    def form(
        self,
        verb: str,
        *,
        choices: Mapping[str, Iterable[Any]] | None = None,
        initial: Context | None = None,
    ) -> forms.Form:
        """The verb's form. Choices only fill its widgets: the action checks what was chosen."""
        form = self.refused.get(verb) or self.verbs[verb].form(auto_id=f"{verb}-%s")
        form.initial = dict(initial or {})
        for name, options in (choices or {}).items():
            form.fields[name].widget.choices = list(options)
        return form

    def was_refused(self, verb: str, **arguments: Any) -> bool:
        """Whether this very form was posted, and what was typed in it has yet to be saved."""
        if self.refusal is None or isinstance(self.refusal, AlreadySent):
            return False
        fields = {"do": verb, **arguments}
        return all(self.request.POST.get(name) == str(value) for name, value in fields.items())

    @property
    def resend(self) -> list[tuple[str, str]]:
        """The refused form's fields, for an offer to send it again."""
        posted = self.request.POST.copy()
        posted["asked_after"] = str(_latest_action(self.access)[0])
        names = (n for n in posted if n not in ("csrfmiddlewaretoken", "override_reason"))
        return [(name, value) for name in names for value in posted.getlist(name)]

    def panels(self, place: Place, subject: object) -> list[tuple[str, Context]]:
        drawn = (
            (panel.template, panel.draw(self, subject))
            for panel in panels_for(self.access.campaign, place)
        )
        return [(template, context) for template, context in drawn if context is not None]


def panel_verbs(access: Access, place: Place, target: UUID) -> dict[str, Verb]:
    panels = panels_for(access.campaign, place)
    return aim({name: verb for panel in panels for name, verb in panel.verbs.items()}, target)


def with_riders(verb: Verb, access: Access, place: Place, target: UUID) -> Verb:
    return replace(verb, riders=list(panel_verbs(access, place, target).values()))


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)


def show(
    request: HttpRequest,
    access: Access,
    template: str,
    draw: Callable[[Page], Context],
    verbs: Mapping[str, Verb] | None = None,
    *,
    fallback: str = "",
    live: bool = False,
    remembered: bool = False,
    read_earlier: Sequence[Model] = (),
) -> HttpResponse:
    """Take the posted action, if any, and answer with the page.

    `draw` runs after the commit and must load what it shows. If what the page is about has gone,
    it raises `ObjectDoesNotExist`, and the visitor goes to `fallback` or the campaign.
    A `live` page includes `components/poll.html`, and is drawn again only after an action.
    A `remembered` page shows nothing but the campaign's rows and rules; see `remembering`.
    It names in `read_earlier` any row that `draw` shows without loading it.
    """
    page = Page(request, access, {"undo": Verb(undo_action, UndoForm), **(verbs or {})})
    if request.method == "POST":
        try:
            onward = _submit(page)
        except Refusal as refusal:
            page.refusal = refusal
        else:
            if onward or not is_htmx(request):
                return go_to(request, onward or _still_there(page, draw, fallback))
    if not (live or remembered):
        return _answer(page, template, draw, fallback)
    page.latest_action, action_key = _latest_action(access)
    if live and request.headers.get("X-Seen-Action") == str(page.latest_action):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if not (remembered and remembering.can_remember(request)):
        return _answer(page, template, draw, fallback)
    key = remembering.page_key(request, access, action_key, read_earlier)
    if recalled := remembering.recall(key, request):
        return recalled
    response = _answer(page, template, draw, fallback)
    # If somebody acted meanwhile, the page may be newer than its key.
    if (
        not isinstance(response, HttpResponseRedirectBase)
        and _latest_action(access)[1] == action_key
    ):
        remembering.remember(key, response)
    return response


def _answer(
    page: Page, template: str, draw: Callable[[Page], Context], fallback: str
) -> HttpResponse:
    request, access = page.request, page.access
    try:
        context = draw(page)
    except ObjectDoesNotExist:
        if page.refusal:
            messages.error(request, page.refusal.message)
        return go_to(request, fallback or access.campaign.get_absolute_url())
    response = page.render(template, context)
    if isinstance(page.refusal, AlreadySent):
        # The script then knows that what was typed is saved.
        response["X-Already-Sent"] = "true"
    return response


@prepared
def _last_action(campaign: UUID) -> QuerySet[Action, tuple[int, str]]:
    return Action.objects.filter(campaign=campaign).values_list("pk", "key").reverse()[:1]


def _latest_action(access: Access) -> tuple[int, str]:
    """Its number and its key."""
    return first(_last_action(campaign=access.campaign.pk)) or (0, "")


def _still_there(page: Page, draw: Callable[[Page], Context], fallback: str) -> str:
    """Where to go after an action. An undo may have taken away what the page was about."""
    if page.request.POST["do"] == "undo":
        try:
            draw(page)
        except ObjectDoesNotExist:
            return fallback or page.access.campaign.get_absolute_url()
    return page.request.get_full_path()


def _submit(page: Page) -> str:
    request, member = page.request, page.access.member
    if member is None:
        raise forbidden("You can look at this campaign, but not change it.")
    name = request.POST.get("do", "")
    verb, ticket = page.verbs.get(name), TicketForm(request.POST)
    if verb is None:
        raise outdated("This page cannot do that. It may be out of date.")
    form = page.refused[name] = verb.form(request.POST, auto_id=f"{name}-%s")
    riders = [(rider, rider.form(request.POST)) for rider in verb.riders]
    for checked in (ticket, form, *(fields for _, fields in riders)):
        if not checked.is_valid():
            raise Refusal(first_error(checked))
    sent = Ticket(**ticket.cleaned_data, is_tap=verb.is_counter)
    # Rules that this worker has not yet read are slow to load, so that is done before the lock.
    rulebook(page.access.campaign.rule_set)
    try:
        with acting(member, sent, even_if_archived=verb.even_if_archived) as act:
            for rider, fields in riders:
                rider.run(act, fields)
            result = verb.run(act, form)
    except AlreadySent:
        if is_htmx(request):
            page.refused.clear()
            # The script gives each tap its own key, so this is a retry of one that counted.
            if verb.is_counter:
                return ""
        raise
    except Refusal as refusal:
        if refusal.field in form.fields:
            form.add_error(refusal.field, refusal.message)
        raise
    page.refused.clear()
    assert act.action is not None
    may_undo = act.member.is_organiser or not kept_to_organisers(act.campaign, act.action)
    undo_tag = str(act.action.pk) if act.action.can_be_undone and may_undo else ""
    messages.success(request, act.action.summary, extra_tags=undo_tag)
    return verb.then(result) if verb.then else ""


def first_error(form: forms.BaseForm) -> str:
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])
