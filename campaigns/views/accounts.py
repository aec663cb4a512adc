"""The one-use link that creates the site's admin."""

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


def first_admin_path() -> str | None:
    """The link's path, which dies as soon as the site has an admin."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    token = salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]
    return reverse("first_admin", args=[token])


@transaction.atomic
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(first_admin_path() or "", request.path):
        raise Http404
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    if form.is_valid():
        form.instance.is_staff = form.instance.is_superuser = True
        login(request, form.save(), backend=PASSWORD_BACKEND)
        return redirect("home")
    return render(request, "accounts/first_admin.html", {"form": form})
