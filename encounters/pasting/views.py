from functools import partial
from typing import Any, cast
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.house_rules.actions import editor_access
from campaigns.pages.page import Context, Page, Verb
from campaigns.roster_files.previews import show_preview
from campaigns.writes.refusals import Refusal
from encounters.apps import SYSTEM
from encounters.pasting.actions import enter_stats
from encounters.pasting.forms import GridForm, lines_for
from encounters.pasting.reading import read_creatures
from tables.importing.limits import MOST_BYTES, ReadError


def paste_creatures(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = editor_access(request, campaign_id)
    if access.campaign.system != SYSTEM:
        raise Http404
    form = cast(type[forms.Form], partial(GridForm, rules=access.campaign.rules))
    verb = Verb(enter_stats, form, then=lambda _: reverse("bestiary", args=[campaign_id]))
    return show_preview(request, access, "encounters/paste.html", _draw, {"enter_stats": verb})


def _draw(page: Page) -> Context:
    request, text = page.request, page.request.POST.get("text", "")
    context: dict[str, Any] = {"text": text}
    if isinstance(refused := page.refused.get("enter_stats"), GridForm):
        return {**context, "grids": refused.lines}
    if request.POST.get("do") != "read":
        return context
    try:
        if file := request.FILES.get("files"):
            creatures, context["unread"] = read_creatures(file.read(MOST_BYTES + 1))
        else:
            creatures, context["unread"] = read_creatures(text.encode(errors="replace"), "utf-8")
    except ReadError as error:
        page.refusal = Refusal(str(error))
        return {**context, "error": str(error)}
    return {**context, "grids": lines_for(page.access.campaign.rules, creatures)}
