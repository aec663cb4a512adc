"""A person's campaigns, and starting a new one."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.campaign_forms import CampaignForm
from campaigns.founding import create_campaign
from campaigns.models import Campaign, Side
from campaigns.registry import system_of


@login_required
def home(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    campaigns = Campaign.objects.filter(members__user=user)
    waiting = (
        Side.objects.filter(band__owner__user=user, campaign__archived=False)
        .exclude(step=Side.DONE)
        .select_related("game", "band", "campaign")
        .order_by("campaign", "game__number")
    )
    context = {"campaigns": [(each, system_of(each)) for each in campaigns], "waiting": waiting}
    return render(request, "campaigns/home.html", context)


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(create_campaign(cast(User, request.user), **form.cleaned_data).campaign)
    return render(request, "campaigns/new_campaign.html", {"form": form})
