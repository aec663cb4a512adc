from django.urls import path

from aegir import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/aegir/set-up/", views.set_up, name="aegir_set_up"),
    path("campaigns/<uuid:campaign_id>/aegir/map/", views.saved_map, name="aegir_map"),
    path("aegir/players/<uuid:band_id>/", views.player, name="aegir_player"),
]
