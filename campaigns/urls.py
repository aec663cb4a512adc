from django.urls import include, path

urlpatterns = [
    path("", include("campaigns.home.urls")),
    path("", include("campaigns.people.urls")),
    path("", include("campaigns.settings.urls")),
    path("", include("campaigns.games.urls")),
    path("", include("campaigns.wizard.urls")),
    path("", include("campaigns.bands.urls")),
    path("", include("campaigns.history.urls")),
    path("", include("campaigns.house_rules.urls")),
    path("", include("campaigns.table_files.urls")),
    path("", include("campaigns.roster_files.urls")),
    path("", include("campaigns.transfer.urls")),
]
