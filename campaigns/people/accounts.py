"""Accounts: finding one by name, opening sign-up, and the admin's reset link."""

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse

from campaigns.models import SiteSettings
from campaigns.writes.refusals import Refusal

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend=PASSWORD_BACKEND)


def account_name(typed: str) -> str | None:
    """The account that the name means, whatever its capitals. SQLite folds only ASCII."""
    names = User.objects.values_list("username", flat=True)
    if names.filter(username=typed).exists():
        return typed
    return next((name for name in names.iterator() if name.casefold() == typed.casefold()), None)


def keep_account(user: User) -> None:
    """Save the account if it is new."""
    if user.pk is None:
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError as error:
            raise Refusal("That name was taken a moment ago. Try again.", field="name") from error


def is_sign_up_open() -> bool:
    return SiteSettings.objects.filter(open_sign_up=True).exists()


def set_sign_up(*, is_open: bool) -> None:
    SiteSettings.objects.update_or_create(pk=1, defaults={"open_sign_up": is_open})


def reset_path(user: User) -> str:
    """The token is signed over the present password, which is why it works only once."""
    return reverse("reset_password", args=[user.pk, default_token_generator.make_token(user)])
