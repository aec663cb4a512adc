"""Founding a clan, its sheet, and its outfitting."""

from random import Random
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.bands.views import founding_form, show_band
from campaigns.models import Band
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, Verb, show
from clans import forms, outfitting, sheets
from clans.actions import founding
from clans.clan import Clan
from clans.models import WarClan, Warrior
from clans.rules.names import clan_name


def found(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id, "ragnarok")

    def draw(page: Page) -> Context:
        in_use = Band.objects.filter(campaign=campaign_id).values_list("name", flat=True)
        return {
            **founding_form(page, name=clan_name(Random(), set(in_use))),
            "purse": access.campaign.rules.number("starting-glory"),
        }

    def after_founding(band: Band) -> str:
        if "from_paper" in request.POST:
            return reverse("correct_clan", args=[band.pk])
        is_ready = Warrior.objects.filter(clan=band.pk).exists()
        return reverse("clan" if is_ready else "outfit", args=[band.pk])

    verbs = {"found": Verb(founding.found_clan, forms.FoundForm, then=after_founding)}
    return show(request, access, "clans/found.html", draw, verbs)


def sheet(request: HttpRequest, clan_id: UUID) -> HttpResponse:
    def draw(page: Page, clan: Clan) -> Context:
        return {"sheet": sheets.sheet(clan), "record": WarClan.objects.get(pk=clan_id)}

    return show_band(request, clan_id, Clan, "clans/sheet.html", draw, {})


def outfit(request: HttpRequest, clan_id: UUID) -> HttpResponse:
    def draw(page: Page, clan: Clan) -> Context:
        return outfitting.draw(page, clan, "equip" if clan.has_played else "hire")

    return show_band(request, clan_id, Clan, "clans/outfit.html", draw, outfitting.VERBS)


def details(request: HttpRequest, clan_id: UUID) -> HttpResponse:
    def draw(page: Page, clan: Clan) -> Context:
        record = WarClan.objects.get(pk=clan_id)
        initial = {"name": clan.band.name, "rank": record.rank, "notes": record.notes}
        return {"form": page.form("describe", initial=initial)}

    verbs = {
        "describe": Verb(founding.describe_clan, forms.DescribeClanForm),
        "note_power": Verb(founding.note_power, forms.NotePowerForm),
    }
    return show_band(request, clan_id, Clan, "clans/details.html", draw, verbs)
