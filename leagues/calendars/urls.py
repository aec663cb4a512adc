from django.urls import path

from leagues.calendars import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/calendars/", views.calendars, name="calendars"),
    path("calendar.ics", views.feed, name="calendar_feed"),
]
