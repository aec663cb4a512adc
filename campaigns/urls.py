from django.contrib.auth.views import LogoutView
from django.urls import include, path

from campaigns.views import (
    accounts,
    games,
    home,
    joining,
    people,
    post_game,
    settings,
    site_accounts,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("sign-up/", accounts.sign_up, name="sign_up"),
    path("account/", accounts.account, name="account"),
    path("accounts/", site_accounts.site_accounts, name="site_accounts"),
    path("setup/<slug:setup_token>/", accounts.first_admin, name="first_admin"),
    path("reset/<int:user_id>/<slug:reset_token>/", accounts.reset_password, name="reset_password"),
    path("join/<slug:invitation_token>/", joining.join, name="join"),
    path("watch/<slug:spectator_token>/", joining.watch, name="watch"),
    path("campaigns/new/", home.new_campaign, name="new_campaign"),
    path("campaigns/<uuid:campaign_id>/people/", people.people, name="campaign_people"),
    path("campaigns/<uuid:campaign_id>/settings/", settings.settings, name="campaign_settings"),
    path("campaigns/<uuid:campaign_id>/games/new/", games.new_game, name="new_game"),
    path("games/<uuid:game_id>/", games.game, name="game"),
    path("games/<uuid:game_id>/correct/", games.correct, name="correct_game"),
    path("post-games/<uuid:side_id>/", post_game.post_game, name="post_game"),
    path("", include("campaigns.history.urls")),
    path("", include("campaigns.house_rules.urls")),
    path("", include("campaigns.table_files.urls")),
    path("", include("campaigns.transfer.urls")),
]
