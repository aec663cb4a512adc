"""What the pages of a clan have in common."""

from collections.abc import Callable, Mapping
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.bands import Choices, show_band
from campaigns.models import Band, Side
from campaigns.pages import Context, Page, Verb
from clans.clan import Clan


def show_clan(
    request: HttpRequest,
    clan_id: UUID,
    template: str,
    draw: Callable[[Page, Clan], Context],
    verbs: Mapping[str, Verb],
) -> HttpResponse:
    def draw_clan(page: Page, band: Band, side: Side | None) -> Context:
        clan = Clan(band, page.access.campaign.rules, side)
        return {"clan": clan, **draw(page, clan)}

    return show_band(request, clan_id, "ragnarok", template, draw_clan, verbs)


def warrior_choices(clan: Clan, nobody: str) -> Choices:
    return [("", nobody), *((warrior.pk, warrior.name) for warrior in clan.warriors)]
