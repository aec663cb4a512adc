"""The pages that every band has. A game subclasses `BandPages`, and routes to its methods."""

from collections.abc import Mapping
from typing import Any, Generic
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.bands import by_hand, forms
from campaigns.bands.actions import corrections, roster
from campaigns.bands.cards import Gauge
from campaigns.bands.identity import PhotoForm, photo_verbs
from campaigns.bands.models import Status
from campaigns.bands.outfitting import B, Outfitter
from campaigns.bands.roster_band import AnyBand
from campaigns.bands.views import (
    Choices,
    OfferedForms,
    definition_choices,
    entries_about,
    folded_forms,
    founding_form,
    item_choices,
    place_choices,
    show_band,
    system_on,
)
from campaigns.models import Band
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, Verb, show
from campaigns.words import with_article
from tables.engine.rulebook import Rulebook

FIGURE_VERBS = {
    "describe": Verb(roster.describe, forms.DescribeForm),
    "dismiss": Verb(roster.dismiss, forms.FigureForm),
}
BAND_CORRECTIONS = {
    "money": Verb(corrections.correct_money, forms.BalanceForm),
    "add_figure": Verb(corrections.add_figure, forms.AddFigureForm),
    "add_item": Verb(corrections.add_item, forms.AddItemForm),
    "remove_item": Verb(corrections.remove_item, forms.RemoveItemForm),
}
FIGURE_CORRECTIONS = {"condition": Verb(corrections.set_condition, forms.ConditionForm)}


class BandPages(Generic[B]):
    band_class: type[B]
    outfitter: Outfitter[B] = Outfitter()
    # Founds a band and returns it. Its form is a `FoundForm`.
    founding: Verb
    # The number in the rules that a new band's money comes from.
    starting_money: str
    sheet_verbs: Mapping[str, Verb] = {"rename": Verb(roster.rename, forms.RenameForm)}
    figure_verbs: Mapping[str, Verb] = FIGURE_VERBS
    band_corrections: Mapping[str, Verb] = BAND_CORRECTIONS
    figure_corrections: Mapping[str, Verb] = FIGURE_CORRECTIONS
    # A game's own templates extend these.
    found_template = "campaigns/bands/found.html"
    sheet_template = "campaigns/bands/sheet.html"
    figure_template = "campaigns/bands/figure.html"

    # What a game may override

    def purse(self, rules: Rulebook) -> int:
        return rules.number(self.starting_money)

    def suggested_band_name(self, campaign_id: UUID) -> str:
        return ""

    def more_on_founding(self, page: Page) -> Context:
        return {}

    def after_founding(self, request: HttpRequest, band: Band) -> str:
        """The name of the URL to go on to, if not the one for hiring."""
        return ""

    def size_gauge(self, band: B) -> Gauge:
        return Gauge(band.game_system.figure_plural.capitalize(), len(band.figures))

    def sheet_warnings(self, band: B) -> list[str]:
        return []

    def more_on_sheet(self, page: Page, band: B) -> Context:
        return {"rename_form": page.form("rename", initial={"name": band.band.name})}

    def more_on_figure(self, page: Page, band: B, figure: Any) -> Context:
        return {}

    def offered_corrections(self, band: B) -> OfferedForms:
        words, rules = band.game_system, band.rules
        profiles = definition_choices(rules.every(band.profile_kind))
        items = definition_choices(sorted(rules.every(band.item_kind), key=lambda each: each.name))
        return {
            "money": (f"Set the {words.currency} total", {}),
            "add_figure": (f"Add {with_article(words.figure_word)}", {"profile": profiles}),
            "add_item": ("Add an item", {"item": items, "figure": place_choices(band)}),
            "remove_item": ("Take an item away", {"item": item_choices(band, band.items)}),
        }

    def offered_for_figure(self, band: B, figure: Any) -> OfferedForms:
        """The game's own corrections to a figure who is still in the band."""
        return {}

    def first_values(self, figure: Any) -> Context:
        """What the forms that correct a figure start from."""
        return {"figure": figure.pk}

    # The views

    def found(self, request: HttpRequest, campaign_id: UUID) -> HttpResponse:
        access = campaign_access(request, campaign_id, self.band_class.system)

        def draw(page: Page) -> Context:
            purse = self.purse(access.campaign.rules)
            form = founding_form(page, name=self.suggested_band_name(campaign_id))
            return {**form, "purse": access.system.money(purse), **self.more_on_founding(page)}

        def onward(band: Band) -> str:
            usual = system_on(access).outfit_view
            return reverse(self.after_founding(request, band) or usual, args=[band.pk])

        verbs = {"found": Verb(self.founding.action, self.founding.form, then=onward)}
        return show(request, access, self.found_template, draw, verbs)

    def sheet(self, request: HttpRequest, band_id: UUID) -> HttpResponse:
        def draw(page: Page, band: B) -> Context:
            system = system_on(page)
            cards = [system.card(band, figure) for figure in band.figures]
            gone = [each for each in band.everyone if not each.is_active]
            return {
                "cards": cards,
                "fingerprint": band.rules.fingerprint,
                "value": sum(card.value for card in cards),
                "size": self.size_gauge(band),
                "warnings": self.sheet_warnings(band),
                "stored": [system.kit_line(item) for item in band.stash],
                "resting": [figure for figure in band.figures if figure.games_to_miss],
                "fallen": [figure for figure in gone if figure.status != Status.DISMISSED],
                **self.more_on_sheet(page, band),
            }

        template = self.sheet_template
        return show_band(
            request, band_id, self.band_class, template, draw, self.sheet_verbs, remembered=True
        )

    def outfit(self, request: HttpRequest, band_id: UUID) -> HttpResponse:
        template, outfitter = "campaigns/bands/outfit.html", self.outfitter
        return show_band(
            request, band_id, self.band_class, template, outfitter.draw, outfitter.verbs
        )

    def figure(self, request: HttpRequest, band_id: UUID, figure_id: UUID) -> HttpResponse:
        def draw(page: Page, band: B) -> Context:
            shown = _shown_figure(band, figure_id)
            words = {name: getattr(shown, name) for name in shown.descriptive_fields}
            return {
                "figure": shown,
                "card": system_on(page).card(band, shown),
                "form": page.form("describe", initial={"figure": shown.pk, **words}),
                "photo_form": page.refused.get("photo") or PhotoForm(),
                "can_equip": shown in self.outfitter.carriers(band),
                "can_dismiss": self.outfitter.can_dismiss(shown),
                "entries": entries_about(band_id, figure_id),
                **self.more_on_figure(page, band, shown),
            }

        verbs = {**photo_verbs(request), **self.figure_verbs}
        return show_band(request, band_id, self.band_class, self.figure_template, draw, verbs)

    def correct(self, request: HttpRequest, band_id: UUID) -> HttpResponse:
        def draw(page: Page, band: B) -> Context:
            # A figure's gear is typed in one piece after another.
            kept = {name: page.request.POST.get(name, "") for name in ("figure", "carrier")}
            offered = self.offered_corrections(band)
            settling = by_hand.being_settled(page, band.id)
            kept["reason"] = settling.get("reason", "")
            return {**settling, "folds": folded_forms(page, offered, total=band.balance, **kept)}

        template = "campaigns/bands/correct.html"
        verbs = {**self.band_corrections, **by_hand.VERBS}
        return show_band(request, band_id, self.band_class, template, draw, verbs)

    def correct_figure(self, request: HttpRequest, band_id: UUID, figure_id: UUID) -> HttpResponse:
        def draw(page: Page, band: B) -> Context:
            shown = _shown_figure(band, figure_id)
            offered = self.offered_for_figure(band, shown) if shown.is_active else {}
            conditions: Choices = list(corrections.conditions(band).items())
            offered["condition"] = ("Mark as dead, gone or fit again", {"condition": conditions})
            settling = by_hand.being_settled(page, band.id)
            initial = {**self.first_values(shown), "reason": settling.get("reason", "")}
            return {
                **settling,
                "card": system_on(page).card(band, shown),
                "folds": folded_forms(page, offered, **initial),
            }

        template = "campaigns/bands/correct.html"
        verbs = {**self.figure_corrections, **by_hand.VERBS}
        return show_band(request, band_id, self.band_class, template, draw, verbs)


def _shown_figure(band: AnyBand, figure_id: UUID) -> Any:
    """If an undo has taken the figure away, `show` sends the visitor to the sheet."""
    for figure in band.everyone:
        if figure.pk == figure_id:
            return figure
    raise band.figure_model.DoesNotExist
