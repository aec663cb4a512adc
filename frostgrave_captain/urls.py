from django.urls import path

from frostgrave_captain.views import corrections, warband

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/warbands/new/", warband.found, name="found_warband"),
    path("warbands/<uuid:band_id>/", warband.sheet, name="warband"),
    path("warbands/<uuid:band_id>/outfit/", warband.outfit, name="outfit_warband"),
    path("warbands/<uuid:band_id>/correct/", corrections.warband, name="correct_warband"),
    path(
        "warbands/<uuid:band_id>/figures/<uuid:figure_id>/", warband.figure, name="warband_figure"
    ),
    path(
        "warbands/<uuid:band_id>/figures/<uuid:figure_id>/correct/",
        corrections.figure,
        name="correct_warband_figure",
    ),
]
