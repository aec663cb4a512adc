from django.urls import path

from frostgrave_captain.views.bestiary import bestiary
from frostgrave_captain.views.spells import spells_page
from frostgrave_captain.views.warband import PAGES

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/warbands/new/", PAGES.found, name="found_warband"),
    path("campaigns/<uuid:campaign_id>/creatures/", bestiary, name="frostgrave_bestiary"),
    path("warbands/<uuid:band_id>/", PAGES.sheet, name="warband"),
    path("warbands/<uuid:band_id>/outfit/", PAGES.outfit, name="outfit_warband"),
    path("warbands/<uuid:band_id>/spells/", spells_page, name="warband_spells"),
    path("warbands/<uuid:band_id>/correct/", PAGES.correct, name="correct_warband"),
    path("warbands/<uuid:band_id>/figures/<uuid:figure_id>/", PAGES.figure, name="warband_figure"),
    path(
        "warbands/<uuid:band_id>/figures/<uuid:figure_id>/correct/",
        PAGES.correct_figure,
        name="correct_warband_figure",
    ),
]
