"""A third game gets a whole roster from the shared layer, with no page or action of its own.

It borrows Frostgrave's tables and pack, and none of that game's rules.
"""

import pytest
from django.urls import include, path, reverse

from campaigns import registry
from campaigns.bands import forms
from campaigns.bands.founding import found_band
from campaigns.bands.pages import BandPages
from campaigns.bands.roster_band import RosterBand
from campaigns.bands.steps import BaseMarketStep, BaseResultStep
from campaigns.bands.system import BandSystem
from campaigns.games.actions import record_game
from campaigns.models import Band
from campaigns.pages.page import Verb
from campaigns.wizard import rolls
from campaigns.wizard.steps import Step
from frostgrave_captain.models import Figure, Item, Outing
from frostgrave_captain.rules.content import Equipment, Profile
from frostgrave_captain.rules.gear import Gear
from tables.engine.resolve import PendingRoll
from tests.cast import Cast, text_of


class Crew(RosterBand):
    system = "frostgrave"
    figure_model, item_model, appearance_model = Figure, Item, Outing
    profile_kind, item_kind = Profile, Equipment

    def figure_fields(self, profile):
        return {"role": "soldier"}

    def gear_of(self, item, carrier=None):
        return Gear.ordinary(item)


class Sickbay(Step):
    slug, title = "sickbay", "Sickbay"

    def open(self, act, side):
        casualties = Crew.of(act, side).casualties
        for number, hand in enumerate(casualties, 1):
            pending = PendingRoll(table=act.rules.tables["spellcaster-survival"])
            rolls.queue(act, side, pending, [number], figure=hand.pk, figure_name=hand.name)
        return bool(casualties)


class Salvage(BandSystem):
    slug, name, blurb = "frostgrave", "Salvage", ""
    band_word, figure_word, stash_word, currency = "crew", "hand", "hold", "Scrip"
    band_class = Crew
    band_view, founding_view, outfit_view, figure_view = "crew", "found_crew", "kit", "hand"
    correct_view, correct_figure_view = "correct_crew", "correct_hand"
    steps = (BaseResultStep(), Sickbay(), BaseMarketStep())


class CrewPages(BandPages):
    band_class = Crew
    starting_money = "starting-gold"
    founding = Verb(lambda act, name, owner: found_band(act, name, purse=500), forms.FoundForm)


PAGES = CrewPages()
urlpatterns = [
    path("crews/new/<uuid:campaign_id>/", PAGES.found, name="found_crew"),
    path("crews/<uuid:band_id>/", PAGES.sheet, name="crew"),
    path("crews/<uuid:band_id>/kit/", PAGES.outfit, name="kit"),
    path("crews/<uuid:band_id>/correct/", PAGES.correct, name="correct_crew"),
    path("crews/<uuid:band_id>/<uuid:figure_id>/", PAGES.figure, name="hand"),
    path("crews/<uuid:band_id>/<uuid:figure_id>/fix/", PAGES.correct_figure, name="correct_hand"),
    path("", include("ragnarok_site.urls")),
]


@pytest.fixture
def cast(site, monkeypatch, settings):
    monkeypatch.setitem(registry.SYSTEMS, "frostgrave", Salvage())
    settings.ROOT_URLCONF = __name__
    return Cast("frostgrave")


def test_a_third_game_is_founded_outfitted_played_and_corrected(cast):
    def send(url, verb, **fields):
        response = cast.owner.post(url, verb, **fields)
        assert response.status_code == 200, text_of(response)
        return text_of(response)

    send(reverse("found_crew", args=[cast.campaign_id]), "found", name="Magpies")
    crew = Band.objects.get().pk
    sheet, kit = reverse("crew", args=[crew]), reverse("kit", args=[crew])
    for name in ("Ada", "Bo", "Cy"):
        send(kit, "hire", profile="thug", name=name)
    ada, bo, cy = Figure.objects.order_by("position")
    assert "Bought Bow for the hold: 5 Scrip." in send(f"{kit}?tab=buy", "buy", item="bow")
    bow = Item.objects.get().pk
    assert "Bo took up Bow." in send(f"{kit}?tab=equip", "move", item=bow, figure=bo.pk)
    send(kit, "buy", item="shield", figure=ada.pk)
    assert "Sold Shield for 5 Scrip." in send(kit, "sell", item=Item.objects.get(carrier=ada).pk)
    assert "Scrip 435 Value 65 Hands 3 Hold 0" in text_of(cast.owner.get(sheet))

    side = cast.owner.do(record_game, [crew], ending=crew).sides.get().get_absolute_url()
    assert "Who was removed from play?" in text_of(cast.owner.get(side))
    send(side, "result", **{f"part-{bo.pk}": "out", f"part-{cy.pk}": "out"})
    assert "Bo died. Bow went to the hold." in send(side, "roll", method="real", dice="1")
    # Badly Wounded is Frostgrave's own effect, which this game has no handler for.
    assert "means nothing for a crew" in send(side, "roll", method="real", dice="5")
    send(side, "next")
    send(side, "dismiss", figure=cy.pk)
    assert "435 Value 20" in send(side, "next")
    assert "Bo Thug of Magpies" in text_of(
        cast.owner.get(reverse("memorial", args=[cast.campaign_id]))
    )

    send(reverse("correct_crew", args=[crew]), "money", total=100, reason="Recount")
    fix = reverse("correct_hand", args=[crew, bo.pk])
    send(fix, "condition", figure=bo.pk, condition="recovering", reason="Misread")
    send(reverse("hand", args=[crew, bo.pk]), "describe", figure=bo.pk, name="Bob")
    words = text_of(cast.owner.get(sheet))
    assert "Scrip 100 Value 40 Hands 2 Hold 1" in words
    assert "Bob misses 1 game" in words
    assert "Bob" in text_of(cast.owner.get(reverse("print_band", args=[crew])))
