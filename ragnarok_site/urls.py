from django.contrib import admin
from django.urls import include, path

admin.site.site_header = admin.site.site_title = "Ragnarok Campaign Manager"

urlpatterns = [
    path("", include("campaigns.urls")),
    path("", include("clans.urls")),
    path("", include("encounters.urls")),
    path("", include("frostgrave_captain.urls")),
    path("", include("aegir.urls")),
    path("admin/", admin.site.urls),
]
