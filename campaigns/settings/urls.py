from django.urls import path

from campaigns.settings import views

urlpatterns = [
    path("campaigns/new/", views.new_campaign, name="new_campaign"),
    path("campaigns/<uuid:campaign_id>/settings/", views.settings, name="campaign_settings"),
    path("campaigns/<uuid:campaign_id>/delete/", views.delete, name="delete_campaign"),
]
