from django.urls import path

from leagues.news import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/news/", views.news, name="club_news"),
    path("campaigns/<uuid:campaign_id>/discord/", views.discord, name="discord"),
]
