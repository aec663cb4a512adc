from django.urls import path

from campaigns.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("campaigns/<uuid:campaign_id>/", views.campaign, name="campaign"),
    path("campaigns/<uuid:campaign_id>/mine/", views.my_band, name="my_band"),
    path("campaigns/<uuid:campaign_id>/play/", views.play_now, name="play_now"),
]
