from django.urls import path

from encounters import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/bestiary/", views.bestiary, name="bestiary"),
    path("games/<uuid:game_id>/encounter-pool/", views.pool, name="encounter_pool"),
]
