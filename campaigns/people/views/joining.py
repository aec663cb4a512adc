"""Following an invitation or a spectator link."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.models import Invitation, SpectatorLink
from campaigns.pages.access import start_watching
from campaigns.people.accounts import sign_in
from campaigns.people.actions import invitations
from campaigns.people.forms import AccountForm
from campaigns.people.throttle import UnknownLink, dead_link, throttled
from campaigns.registry import system_of
from campaigns.writes.refusals import Refusal


@sensitive_post_parameters()
@throttled
def join(request: HttpRequest, invitation_token: str) -> HttpResponse:
    found = Invitation.objects.select_related("campaign", "member").filter(token=invitation_token)
    invitation = found.first()
    if invitation is None:
        raise UnknownLink("Check that you have the whole link, or ask an organiser for a new one.")
    campaign, place = invitation.campaign, invitation.member
    user = request.user if isinstance(request.user, User) else None
    # People keep the link that they joined by as their way back in.
    is_member = user is not None and campaign.members.filter(user=user).exists()
    if is_member and not (place and invitation.is_open):
        return redirect(campaign)
    if not invitation.is_open:
        return dead_link(request, invitations.EXPIRED, HTTPStatus.GONE)
    form = None if user else AccountForm(request, place.name if place else "")
    joiner = form.cleaned_data["user"] if form and form.is_valid() else user
    if joiner and request.method == "POST":
        try:
            invitations.accept(invitation, joiner)
        except Refusal as refusal:
            if form is None or not refusal.field:
                return dead_link(request, refusal.message, HTTPStatus.GONE)
            form.add_error(refusal.field, refusal.message)
        else:
            if form:
                sign_in(request, joiner)
            messages.success(request, f"Welcome to {campaign}.")
            return redirect(campaign)
    context = {
        "invitation": invitation,
        "system": system_of(campaign),
        "bands": place.bands.all() if place else (),
        "form": form,
    }
    return render(request, "accounts/join.html", context)


@throttled
def watch(request: HttpRequest, spectator_token: str) -> HttpResponse:
    link = SpectatorLink.objects.filter(token=spectator_token).first()
    if link is None:
        raise UnknownLink("It may have been revoked. Ask an organiser for a new spectator link.")
    start_watching(request, link)
    return redirect("campaign", link.campaign_id)
