from django.urls import path

from campaigns.views import campaign, chronicle

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", campaign.campaign, name="campaign"),
    path("campaigns/<uuid:campaign_id>/chronicle/", chronicle.chronicle, name="chronicle"),
    path("bands/<uuid:band_id>/", campaign.band, name="band"),
    path("bands/<uuid:band_id>/ledger/", chronicle.ledger, name="ledger"),
]
