"""A new organiser's first steps. Each is ticked by what the campaign holds, not by a tap."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse

from campaigns.house_rules import stand_ins
from campaigns.models import Band
from campaigns.pages.access import Access
from campaigns.words import with_article


@dataclass(frozen=True)
class FirstStep:
    title: str
    detail: str
    button: str
    url: str
    is_done: bool


def checklist(access: Access, bands: Sequence[Band]) -> list[FirstStep]:
    """Empty once every step is done, or this organiser has dismissed it."""
    place, system, campaign = access.member, access.system, access.campaign
    if place is None or place.hides_checklist or not (access.is_organiser and access.can_play):
        return []
    # The bands are loaded already, and usually tell.
    has_company = any(band.owner_id != place.pk for band in bands)
    has_company = has_company or campaign.members.exclude(pk=place.pk).exists()
    steps = [
        FirstStep(
            "Invite the other players",
            "By link or QR code, or just add their names.",
            "Invite players",
            reverse("campaign_people", args=[campaign.pk]),
            is_done=has_company,
        )
    ]
    if offer := stand_ins.offer(access):
        detail = "Until you do, the app rolls on stand-ins of its own."
        rules = reverse("rules", args=[campaign.pk])
        steps.append(FirstStep(offer["title"], detail, "Enter them", rules, is_done=False))
    if system.founding_view:
        title, button = (
            f"Found the first {system.band_word}",
            f"Found {with_article(system.band_word)}",
        )
        view, detail = system.founding_view, "Build a new one, or bring in one that you have."
    else:
        title, button, view = "Play the first game", "Set up a game", system.new_game_view
        detail = "The standings and the saga grow from there."
    steps.append(FirstStep(title, detail, button, reverse(view, args=[campaign.pk]), bool(bands)))
    return [] if all(step.is_done for step in steps) else steps
