from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from campaigns.views import accounts, games, home, post_game

urlpatterns = [
    path("", home.home, name="home"),
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("setup/<slug:token>/", accounts.first_admin, name="first_admin"),
    path("campaigns/new/", home.new_campaign, name="new_campaign"),
    path("campaigns/<uuid:campaign_id>/games/new/", games.new_game, name="new_game"),
    path("games/<uuid:game_id>/", games.game, name="game"),
    path("post-games/<uuid:side_id>/", post_game.post_game, name="post_game"),
    path("", include("campaigns.history.urls")),
    path("", include("campaigns.house_rules.urls")),
    path("", include("campaigns.table_files.urls")),
    path("", include("campaigns.transfer.urls")),
]
