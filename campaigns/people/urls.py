from django.contrib.auth.views import LogoutView
from django.urls import path

from campaigns.people.views import accounts, joining, members, site_accounts

urlpatterns = [
    path("sign-in/", accounts.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("sign-up/", accounts.sign_up, name="sign_up"),
    path("account/", accounts.account, name="account"),
    path("accounts/", site_accounts.site_accounts, name="site_accounts"),
    path("setup/<slug:setup_token>/", accounts.first_admin, name="first_admin"),
    path("reset/<int:user_id>/<slug:reset_token>/", accounts.reset_password, name="reset_password"),
    path("join/<slug:invitation_token>/", joining.join, name="join"),
    path("watch/<slug:spectator_token>/", joining.watch, name="watch"),
    path("campaigns/<uuid:campaign_id>/people/", members.people, name="campaign_people"),
]
