"""Founding a warband, its sheet, its outfitting, and each figure's page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.bands.views import entries_about, founding_form, show_band
from campaigns.models import Band
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, Verb, show
from frostgrave_captain import forms, outfitting, sheets
from frostgrave_captain.actions import roster
from frostgrave_captain.models import Figure
from frostgrave_captain.warband import Warband


def found(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id, "frostgrave")

    def draw(page: Page) -> Context:
        return {**founding_form(page), "purse": access.campaign.rules.number("starting-gold")}

    def onward(band: Band) -> str:
        return reverse("outfit_warband", args=[band.pk])

    verbs = {"found": Verb(roster.found_warband, forms.FoundForm, then=onward)}
    return show(request, access, "frostgrave_captain/found.html", draw, verbs)


def sheet(request: HttpRequest, band_id: UUID) -> HttpResponse:
    def draw(page: Page, warband: Warband) -> Context:
        return {
            "sheet": sheets.sheet(warband),
            "rename_form": page.form("rename", initial={"name": warband.band.name}),
        }

    verbs = {"rename": Verb(roster.rename, forms.RenameForm)}
    return show_band(request, band_id, Warband, "frostgrave_captain/sheet.html", draw, verbs)


def outfit(request: HttpRequest, band_id: UUID) -> HttpResponse:
    return show_band(
        request,
        band_id,
        Warband,
        "frostgrave_captain/outfit.html",
        outfitting.draw,
        outfitting.VERBS,
    )


def figure(request: HttpRequest, band_id: UUID, figure_id: UUID) -> HttpResponse:
    def draw(page: Page, warband: Warband) -> Context:
        shown = Figure.objects.get(pk=figure_id, band=band_id)
        initial = {"figure": shown.pk, "name": shown.name, "notes": shown.notes}
        return {
            "figure": shown,
            "card": sheets.card(warband, shown),
            "form": page.form("describe", initial=initial),
            "entries": entries_about(band_id, figure_id),
        }

    verbs = {
        "describe": Verb(roster.describe, forms.DescribeForm),
        "dismiss": outfitting.VERBS["dismiss"],
    }
    return show_band(request, band_id, Warband, "frostgrave_captain/figure.html", draw, verbs)
