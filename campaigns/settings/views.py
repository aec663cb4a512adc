"""Starting and deleting a campaign, and its settings, which show all the house rules in force."""

from http import HTTPStatus
from typing import cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, Verb, go_to, show
from campaigns.registry import SYSTEMS
from campaigns.settings import actions
from campaigns.settings.actions import create_campaign
from campaigns.settings.forms import CampaignForm, ConfigureForm, DeleteForm, settings_form
from campaigns.settings.listing import FLAGS, numbers_of, own_rules, rulings_of
from campaigns.transfer.deleting import delete_campaign
from campaigns.writes.refusals import Refusal


def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)
    campaign = access.campaign
    rulings, numbers = rulings_of(campaign.rules), numbers_of(campaign.rules)
    groups = [("rulings", "Rulings", rulings), ("numbers", "Numbers and limits", numbers)]

    def reload(_: object) -> str:
        """The masthead and the forms were both built from the campaign as it was."""
        return request.path

    def draw(page: Page) -> Context:
        current = {name: getattr(campaign, name) for name in ConfigureForm.base_fields}
        return {
            "flags": [label for flag, label in FLAGS.items() if current[flag]],
            "changed": [setting for setting in (*rulings, *numbers) if setting.is_changed],
            "own_rules": list(own_rules(campaign)),
            "groups": [group for group in groups if group[2]],
            "delete_form": DeleteForm(campaign),
            "folds": [
                (
                    "configure",
                    "Name, dice and corrections",
                    page.form("configure", initial=current),
                ),
                *((verb, title, page.form(verb)) for verb, title, each in groups if each),
            ],
        }

    verbs = {verb: Verb(actions.choose, settings_form(each), reload) for verb, _, each in groups}
    verbs |= {
        "configure": Verb(actions.configure, ConfigureForm, reload),
        "archive": Verb(actions.archive, then=reload),
        "reopen": Verb(actions.reopen, then=reload, even_if_archived=True),
    }
    return show(request, access, "campaigns/settings.html", draw, verbs)


def delete(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Not a verb of the settings page, since it leaves no chronicle to record an action in."""
    access = campaign_access(request, campaign_id)
    if not access.is_organiser:
        raise PermissionDenied("Only an organiser may delete the campaign.")
    campaign = access.campaign
    form = DeleteForm(campaign, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            delete_campaign(campaign, by=access.member)
        except Refusal as refusal:
            # The second half of a double tap finds its work done.
            if not Campaign.objects.filter(pk=campaign_id).exists():
                return go_to(request, reverse("home"))
            form.add_error("name", refusal.message)
        else:
            messages.success(request, f"Deleted {campaign}. The site's host has a copy.")
            return go_to(request, reverse("home"))
    context = {"access": access, "campaign": campaign, "delete_form": form}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return render(request, "campaigns/delete_campaign.html", context, status=status)


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        data = form.cleaned_data
        with transaction.atomic():
            user = User.objects.select_for_update().get(pk=cast(User, request.user).pk)
            # A double tap finds the campaign that its first half made.
            twin = Campaign.objects.filter(
                members__user=user,
                members__is_organiser=True,
                actions=None,
                **{name: data[name] for name in ("name", "system", "options")},
            ).first()
            campaign = (
                twin
                or create_campaign(user, data["name"], data["system"], data["options"]).campaign
            )
        return redirect(SYSTEMS[campaign.system].set_up_view or "campaign", campaign.pk)
    return render(request, "campaigns/new_campaign.html", {"form": form})
