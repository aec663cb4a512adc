"""Founding a warband, its sheet, its outfitting, and each figure's page."""

from collections.abc import Callable, Mapping
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.access import campaign_access
from campaigns.bands import show_band
from campaigns.models import Band, Entry, Side
from campaigns.pages import Context, Page, Verb, show
from frostgrave_captain import forms, outfitting, sheets
from frostgrave_captain.actions import roster
from frostgrave_captain.models import Figure
from frostgrave_captain.warband import Warband


def show_warband(
    request: HttpRequest,
    band_id: UUID,
    name: str,
    draw: Callable[[Page, Warband], Context],
    verbs: Mapping[str, Verb],
) -> HttpResponse:
    def draw_warband(page: Page, band: Band, side: Side | None) -> Context:
        warband = Warband(band, page.access.campaign.rules, side)
        return {"warband": warband, **draw(page, warband)}

    template = f"frostgrave_captain/{name}.html"
    return show_band(request, band_id, "frostgrave", template, draw_warband, verbs)


def found(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id, "frostgrave")

    def draw(page: Page) -> Context:
        players = list(access.campaign.members.filter(has_left=False).values_list("pk", "name"))
        own = {"owner": access.member and access.member.pk}
        return {
            "form": page.form("found", choices={"owner": players}, initial=own),
            "asks_owner": access.is_organiser and len(players) > 1,
            "purse": access.campaign.rules.number("starting-gold"),
        }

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
    return show_warband(request, band_id, "sheet", draw, verbs)


def outfit(request: HttpRequest, band_id: UUID) -> HttpResponse:
    return show_warband(request, band_id, "outfit", outfitting.draw, outfitting.VERBS)


def figure(request: HttpRequest, band_id: UUID, figure_id: UUID) -> HttpResponse:
    def draw(page: Page, warband: Warband) -> Context:
        shown = Figure.objects.get(pk=figure_id, band=band_id)
        story = Entry.objects.filter(band=band_id, figure=figure_id, quiet=False).standing()
        initial = {"figure": shown.pk, "name": shown.name, "notes": shown.notes}
        return {
            "figure": shown,
            "card": sheets.card(warband, shown),
            "form": page.form("describe", initial=initial),
            "entries": story.select_related("action"),
        }

    verbs = {
        "describe": Verb(roster.describe, forms.DescribeForm),
        "dismiss": outfitting.VERBS["dismiss"],
    }
    return show_warband(request, band_id, "figure", draw, verbs)
