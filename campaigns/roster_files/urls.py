from django.urls import path

from campaigns.roster_files import downloads, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/bring-in/", views.bring_band, name="bring_band"),
    path("bands/<uuid:band_id>/corrections/", views.correct_band, name="correct_band"),
    path("bands/<uuid:band_id>/text/", downloads.text, name="band_text"),
    path("bands/<uuid:band_id>/roster.csv", downloads.csv, name="band_csv"),
]
