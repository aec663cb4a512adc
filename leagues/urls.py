from django.urls import include, path

from leagues.views import desk, rounds, seasons, showing

urlpatterns = [
    path("", include("leagues.calendars.urls")),
    path("", include("leagues.feeds.urls")),
    path("", include("leagues.news.urls")),
    path("campaigns/<uuid:campaign_id>/seasons/", seasons.seasons, name="seasons"),
    path("campaigns/<uuid:campaign_id>/seasons/new/", seasons.new_season, name="new_season"),
    path("seasons/<uuid:season_id>/", seasons.season, name="season"),
    path("seasons/<uuid:season_id>/settings/", seasons.settings, name="season_settings"),
    path("seasons/<uuid:season_id>/desk/", desk.desk, name="season_desk"),
    path("seasons/<uuid:season_id>/projector/", showing.projector, name="season_projector"),
    path("seasons/<uuid:season_id>/honours/", showing.honours, name="season_honours"),
    path("entrants/<uuid:entrant_id>/", seasons.entrant, name="entrant"),
    path("rounds/<uuid:round_id>/", rounds.round_page, name="season_round"),
    path("rounds/<uuid:round_id>/print/", showing.print_round, name="print_round"),
    path("fixtures/<uuid:fixture_id>/", rounds.fixture, name="fixture"),
]
