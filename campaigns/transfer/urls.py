from django.urls import path

from campaigns.transfer import views

urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path("campaigns/<uuid:campaign_id>/export/", views.export_campaign, name="export_campaign"),
    path("campaigns/<uuid:campaign_id>/arrivals/", views.import_band, name="import_band"),
    path("bands/<uuid:band_id>/export/", views.export_band, name="export_band"),
]
