from django.urls import path

from leagues.feeds import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/feeds/", views.feeds, name="feeds"),
    path("campaigns/<uuid:campaign_id>/feeds/<str:feed_name>", views.feed, name="feed_file"),
    path("watch/<slug:spectator_token>/<str:feed_name>", views.watched_feed, name="watched_feed"),
]
