"""A warband's own additions to the shared pages of a band."""

from django.http import HttpRequest

from campaigns.bands.cards import Gauge
from campaigns.bands.pages import BandPages
from campaigns.bands.views import OfferedForms
from campaigns.models import Band
from campaigns.pages.page import Context, Page, Verb
from campaigns.words import listed
from frostgrave_captain import forms, levelling, sheets
from frostgrave_captain.actions import roster
from frostgrave_captain.models import Figure
from frostgrave_captain.out_of_game.offers import known_for_before_a_game
from frostgrave_captain.outfitting import OUTFITTER
from frostgrave_captain.rules.starting_spells import full_count
from frostgrave_captain.spellbook import spell_lines
from frostgrave_captain.views import corrections, spells
from frostgrave_captain.warband import Warband


class WarbandPages(BandPages[Warband]):
    band_class = Warband
    outfitter = OUTFITTER
    founding = Verb(roster.found_warband, forms.FoundForm)
    starting_money = "starting-gold"
    band_corrections = corrections.WARBAND_VERBS
    figure_corrections = corrections.FIGURE_VERBS
    found_template = "frostgrave_captain/found.html"
    sheet_template = "frostgrave_captain/sheet.html"
    figure_template = "frostgrave_captain/figure.html"

    def more_on_founding(self, page: Page) -> Context:
        return {"schools": spells.schools_in_words(page.access.campaign.rules)}

    def after_founding(self, request: HttpRequest, band: Band) -> str:
        return "warband_spells" if request.POST.get("school") else ""

    def size_gauge(self, band: Warband) -> Gauge:
        return Gauge("Places", f"{band.places_taken}/{band.places}")

    def sheet_warnings(self, band: Warband) -> list[str]:
        return list(sheets.warnings(band))

    def more_on_sheet(self, page: Page, band: Warband) -> Context:
        dismissed = [each for each in band.everyone if each.status == Figure.Status.DISMISSED]
        past_captains = [figure for figure in dismissed if figure.is_captain]
        return {
            **super().more_on_sheet(page, band),
            "past_captains": past_captains,
            "spell_lines": spell_lines(band),
            "cast_before": listed(spell.name for spell in known_for_before_a_game(band)),
            "spells_to_choose": _spells_to_choose(band),
            "can_level": listed(figure.name for figure in levelling.who_can_level(band)),
            "premises": sheets.premises_traits(band),
        }

    def more_on_figure(self, page: Page, band: Warband, figure: Figure) -> Context:
        return {"spell_lines": spell_lines(band) if figure in band.spellcasters else []}

    def offered_corrections(self, band: Warband) -> OfferedForms:
        return corrections.offered_for_warband(band, super().offered_corrections(band))

    def offered_for_figure(self, band: Warband, figure: Figure) -> OfferedForms:
        return corrections.offered_for_figure(band, figure)

    def first_values(self, figure: Figure) -> Context:
        return {"figure": figure.pk, "level": figure.level, "experience": figure.experience}


def _spells_to_choose(warband: Warband) -> int:
    if warband.has_played or warband.school is None:
        return 0
    return max(full_count(warband.rules, warband.school) - len(warband.spells), 0)


PAGES = WarbandPages()
