from functools import partial
from http import HTTPStatus
from typing import cast
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.models import Band
from campaigns.pages.access import campaign_access, fetch
from campaigns.pages.downloads import download
from campaigns.pages.page import Context, Page, Verb, show
from campaigns.transfer import actions, band_file, exporting, importing
from campaigns.transfer.forms import AnswerForm, BandFileForm, CampaignFileForm
from campaigns.writes.refusals import Refusal


@require_safe
def export_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)
    if not access.is_organiser:
        raise PermissionDenied("Only an organiser may download the whole campaign.")
    return _download(exporting.export_campaign(campaign_id), access.campaign.name, "campaign")


@require_safe
def export_band(request: HttpRequest, band_id: UUID) -> HttpResponse:
    band, access = fetch(request, Band, band_id)
    word = access.system.band_word
    if not access.system.founding_view:
        raise Http404
    if not (access.is_organiser or access.owns(band)):
        raise PermissionDenied(f"Only its player or an organiser may export a {word}.")
    return _download(band_file.export_band(band), band.name, word)


def _download(data: bytes, name: str, word: str) -> HttpResponse:
    stem = slugify(f"{name} {word} {timezone.localdate()}", allow_unicode=True)
    return download(data, f"{stem}.json", "application/json")


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    is_sent = request.method == "POST"
    form = CampaignFileForm(request.POST, request.FILES) if is_sent else CampaignFileForm()
    if form.is_valid():
        sent, user = form.cleaned_data, cast(User, request.user)
        try:
            campaign = importing.import_campaign(sent["file"], user, sent["key"])
        except Refusal as refusal:
            form.add_error("file", refusal.message)
        else:
            messages.success(
                request, f"Imported {campaign}. Invite its players to claim their places."
            )
            return redirect(campaign)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if is_sent else HTTPStatus.OK
    return render(request, "campaigns/transfer/import_campaign.html", {"form": form}, status=status)


def import_band(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)
    if not access.system.founding_view:
        raise Http404

    def onward(band: Band | None) -> str:
        return band.get_absolute_url() if band else request.path

    # A verb's form is given only the posted fields, so the files are bound here.
    with_file = cast(type[forms.Form], partial(BandFileForm, files=request.FILES or None))
    verbs = {
        "bring": Verb(actions.bring, with_file, then=onward),
        "let_in": Verb(actions.let_in, AnswerForm, then=onward),
        "turn_away": Verb(actions.turn_away, AnswerForm),
    }
    return show(request, access, "campaigns/transfer/import_band.html", _draw_arrivals, verbs)


def _draw_arrivals(page: Page) -> Context:
    access = page.access
    form = page.form(
        "bring",
        choices={"owner": access.campaign.members.filter(has_left=False).values_list("pk", "name")},
        initial={"owner": access.member.pk if access.member else None},
    )
    if not access.is_organiser:
        del form.fields["owner"]
    return {"form": form, "waiting": actions.waiting(access.campaign)}
