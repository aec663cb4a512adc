"""A person's campaigns, and starting a new one."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.campaign_forms import CampaignForm
from campaigns.founding import create_campaign
from campaigns.models import Campaign, Member
from campaigns.registry import system_of
from campaigns.waiting import waiting_for


@login_required
def home(request: HttpRequest) -> HttpResponse:
    places = list(
        Member.objects.filter(user=cast(User, request.user))
        .select_related("campaign")
        .prefetch_related("bands")
        .order_by("campaign__archived", "-campaign__created_at")
    )
    context = {
        "places": [(place, system_of(place.campaign)) for place in places],
        "waiting": waiting_for(places),
    }
    return render(request, "campaigns/home.html", context)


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
