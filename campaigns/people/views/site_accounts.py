"""What only the site's admin may do: open sign-up, and issue reset links."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.people.accounts import is_sign_up_open, reset_path, set_sign_up
from campaigns.people.forms import ChooseAccountForm
from campaigns.people.sharing import SharedLink


@never_cache
@login_required
def site_accounts(request: HttpRequest) -> HttpResponse:
    if not getattr(request.user, "is_superuser", False):
        raise Http404
    verb = request.POST.get("do")
    if verb in ("open", "close"):
        set_sign_up(is_open=verb == "open")
        messages.success(request, f"Sign-up is {'open' if verb == 'open' else 'closed'}.")
        return redirect("site_accounts")
    form = ChooseAccountForm(request.POST if verb == "reset" else None)
    context: dict[str, Any] = {
        "form": form,
        "is_sign_up_open": is_sign_up_open(),
        "reset_days": timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days,
    }
    if form.is_valid():
        account = form.cleaned_data["account"]
        context |= {"account": account, "link": SharedLink.to(request, reset_path(account))}
    return render(request, "accounts/site_accounts.html", context)
