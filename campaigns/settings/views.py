"""Starting a campaign, and its settings, with the house rules in force for all to see."""

from typing import cast
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.models import Campaign
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, Verb, show
from campaigns.settings import actions
from campaigns.settings.actions import create_campaign
from campaigns.settings.forms import CampaignForm, ConfigureForm, settings_form
from campaigns.settings.listing import FLAGS, numbers_of, own_rules, rulings_of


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
            if twin:
                return redirect(twin)
            organiser = create_campaign(user, data["name"], data["system"], data["options"])
        return redirect(organiser.campaign)
    return render(request, "campaigns/new_campaign.html", {"form": form})
