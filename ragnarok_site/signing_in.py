"""What stands between a visitor and the password check."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest

from ragnarok_site.models import Secret
from ragnarok_site.network import is_open

_LONGEST_NAME = 150


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that failures are counted under: one for all its spellings, and short enough."""
    name = (credentials or request.POST).get("username") or ""
    return " ".join(User.normalize_username(str(name)).split()).casefold()[:_LONGEST_NAME]


def accounts_with_chosen_demo_password() -> QuerySet[User]:
    chosen = Secret.objects.filter(name=Secret.Name.CHOSEN_DEMO_PASSWORD)
    return User.objects.filter(password__in=chosen.values("value"))


class ChosenDemoPasswordGuard:
    """`serve` replaces such a password as it opens. This covers a demo added while it runs."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> None:
        name = credentials.get("username")
        if is_open() and accounts_with_chosen_demo_password().filter(username__iexact=name):
            raise PermissionDenied
