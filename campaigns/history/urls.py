from django.urls import path

from campaigns.history.views import bands, chronicle, games, stories

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/games/", games.game_list, name="game_list"),
    path("campaigns/<uuid:campaign_id>/chronicle/", chronicle.chronicle, name="chronicle"),
    path("campaigns/<uuid:campaign_id>/saga/", stories.saga, name="saga"),
    path("campaigns/<uuid:campaign_id>/memorial/", stories.memorial, name="memorial"),
    path("campaigns/<uuid:campaign_id>/luck/", stories.luck, name="luck"),
    path("bands/<uuid:band_id>/", bands.band, name="band"),
    path("bands/<uuid:band_id>/ledger/", chronicle.ledger, name="ledger"),
    path("bands/<uuid:band_id>/history/", bands.history, name="band_history"),
    path("bands/<uuid:band_id>/lives/<uuid:figure_id>/", stories.life, name="life_story"),
    path("bands/<uuid:band_id>/print/", bands.paper, name="print_band"),
    path("post-games/<uuid:side_id>/roster/", bands.as_it_stood, name="band_as_it_stood"),
]
