from django.urls import path

from encounters import views
from encounters.pasting.views import paste_creatures

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/bestiary/", views.bestiary, name="bestiary"),
    path("campaigns/<uuid:campaign_id>/bestiary/paste/", paste_creatures, name="paste_creatures"),
    path("games/<uuid:game_id>/encounter-pool/", views.pool, name="encounter_pool"),
]
