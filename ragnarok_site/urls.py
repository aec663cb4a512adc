from django.contrib import admin
from django.urls import include, path

from ragnarok_site import views

urlpatterns = [
    path("", include("campaigns.urls")),
    path("", include("clans.urls")),
    path("", include("encounters.urls")),
    path("", include("frostgrave_captain.urls")),
    path("", include("skirmish.urls")),
    path("", include("aegir.urls")),
    path("", include("leagues.urls")),
    path("help/", include("ragnarok_site.help.urls")),
    path("health/", views.health, name="health"),
    path("admin/", admin.site.urls),
]

handler400 = views.bad_request
handler500 = views.server_error
