"""A clan's own additions to the shared pages of a band, and its page of names and notes."""

from random import Random
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.bands.pages import BandPages
from campaigns.bands.views import OfferedForms, show_band
from campaigns.models import Band
from campaigns.models.lookups import row_of
from campaigns.pages.page import Context, Page, Verb
from clans import forms, sheets
from clans.actions import founding
from clans.clan import Clan
from clans.models import WarClan, Warrior
from clans.outfitting import OUTFITTER
from clans.rules.names import clan_name
from clans.views import corrections, parts


class ClanPages(BandPages[Clan]):
    band_class = Clan
    outfitter = OUTFITTER
    founding = Verb(founding.found_clan, forms.FoundForm)
    starting_money = "starting-glory"
    sheet_verbs = {}
    figure_verbs = {**OUTFITTER.verbs, **parts.WARRIOR_VERBS}
    band_corrections = corrections.CLAN_VERBS
    figure_corrections = corrections.WARRIOR_VERBS
    found_template = "clans/found.html"
    sheet_template = "clans/sheet.html"
    figure_template = "clans/warrior.html"

    def suggested_band_name(self, campaign_id: UUID) -> str:
        in_use = Band.objects.filter(campaign=campaign_id).values_list("name", flat=True)
        return clan_name(Random(), set(in_use))

    def after_founding(self, request: HttpRequest, band: Band) -> str:
        return "clan" if Warrior.objects.filter(clan=band.pk).exists() else ""

    def sheet_warnings(self, band: Clan) -> list[str]:
        return list(sheets.warnings(band))

    def more_on_sheet(self, page: Page, band: Clan) -> Context:
        return {
            "record": row_of(WarClan, pk=band.id),
            "powers": sheets.power_traits(band),
        }

    def more_on_figure(self, page: Page, band: Clan, figure: Warrior) -> Context:
        cures = [item for item in (*band.hall, *band.items) if item.gear.cures_injury]
        return {
            "cure": cures[0] if cures else None,
            "injuries": list(dict.fromkeys(stage["name"] for stage in figure.injuries)),
            "may_lead": not figure.leads and band.jarl is None,
        }

    def offered_corrections(self, band: Clan) -> OfferedForms:
        return corrections.offered_for_clan(band, super().offered_corrections(band))

    def offered_for_figure(self, band: Clan, figure: Warrior) -> OfferedForms:
        return corrections.offered_for_warrior(band, figure)

    def first_values(self, figure: Warrior) -> Context:
        return {"figure": figure.pk, "warrior": figure.pk}


PAGES = ClanPages()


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
