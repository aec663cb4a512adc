"""Signing in and up, passwords, and the one-use link that creates the site's admin."""

from http import HTTPStatus
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.people.accounts import is_sign_up_open, keep_account, sign_in
from campaigns.people.forms import (
    AccountForm,
    ChangePasswordForm,
    FirstAdminForm,
    ResetPasswordForm,
    SignInForm,
)
from campaigns.people.throttle import UnknownLink, throttled
from campaigns.writes.refusals import Refusal


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(is_sign_up_open=is_sign_up_open(), **kwargs)


def first_admin_path() -> str | None:
    """The link's path, which dies as soon as the site has an admin."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    token = salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]
    return reverse("first_admin", args=[token])


@sensitive_post_parameters()
@throttled
def first_admin(request: HttpRequest, setup_token: str) -> HttpResponse:
    _require_first_admin_link(request)
    form = FirstAdminForm(request.POST or None)
    if form.is_valid():
        # Hashing the password is slow, so it comes before the lock.
        admin = form.admin()
        with transaction.atomic():
            _require_first_admin_link(request)
            admin.save()
            sign_in(request, admin)
        return redirect("home")
    return render(request, "accounts/first_admin.html", {"form": form})


def _require_first_admin_link(request: HttpRequest) -> None:
    if not constant_time_compare(first_admin_path() or "", request.path):
        raise UnknownLink("The link that creates the site's admin works only until there is one.")


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if not is_sign_up_open():
        return render(request, "accounts/sign_up.html", status=HTTPStatus.FORBIDDEN)
    form = AccountForm(request)
    if form.is_valid():
        user = form.cleaned_data["user"]
        try:
            keep_account(user)
        except Refusal as refusal:
            form.add_error(refusal.field, refusal.message)
        else:
            sign_in(request, user)
            return redirect("home")
    return render(request, "accounts/sign_up.html", {"form": form})


@sensitive_post_parameters()
@login_required
def account(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(cast(User, request.user), request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and other devices are signed out.")
        return redirect("home")
    return render(request, "accounts/account.html", {"form": form})


@sensitive_post_parameters()
@throttled
def reset_password(request: HttpRequest, user_id: int, reset_token: str) -> HttpResponse:
    account = User.objects.filter(pk=user_id, is_active=True)
    user = _user_to_reset(account, reset_token)
    form = ResetPasswordForm(user, request.POST or None)
    if form.is_valid():
        # Hashing the password is slow, so it comes before the lock.
        form.save(commit=False)
        with transaction.atomic():
            _user_to_reset(account.select_for_update(), reset_token)
            user.save(update_fields=["password"])
            sign_in(request, user)
        messages.success(request, "Your new password is set.")
        return redirect("home")
    return render(request, "accounts/reset_password.html", {"form": form, "account": user})


def _user_to_reset(account: QuerySet[User], token: str) -> User:
    user = account.first()
    if user is None or not default_token_generator.check_token(user, token):
        raise UnknownLink("A reset link works once, and not for long. Ask the site's admin again.")
    return user
