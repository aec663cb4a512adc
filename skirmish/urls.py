from django.urls import include, path

from skirmish.views import PAGES

_FIGURE = "companies/<uuid:band_id>/figures/<uuid:figure_id>"

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/set-up/", include("skirmish.set_up.urls")),
    path("campaigns/<uuid:campaign_id>/companies/new/", PAGES.found, name="found_company"),
    path("companies/<uuid:band_id>/", PAGES.sheet, name="company"),
    path("companies/<uuid:band_id>/outfit/", PAGES.outfit, name="outfit_company"),
    path("companies/<uuid:band_id>/correct/", PAGES.correct, name="correct_company"),
    path(f"{_FIGURE}/", PAGES.figure, name="company_figure"),
    path(f"{_FIGURE}/correct/", PAGES.correct_figure, name="correct_company_figure"),
]
