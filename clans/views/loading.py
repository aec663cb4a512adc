"""What the pages of a clan have in common."""

from collections.abc import Callable, Iterable, Mapping
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.access import fetch
from campaigns.models import Band
from campaigns.pages import Context, Page, Verb, aim, show
from campaigns.wizard.flow import unfinished_sides
from clans.clan import Clan
from clans.models import ClanItem, WarClan
from tables.engine.schema import Definition

Choices = list[tuple[object, str]]


def show_clan(
    request: HttpRequest,
    clan_id: UUID,
    template: str,
    draw: Callable[[Page, Clan], Context],
    verbs: Mapping[str, Verb],
) -> HttpResponse:
    _, access = fetch(request, Band, clan_id, system="ragnarok")

    def draw_clan(page: Page) -> Context:
        record = WarClan.objects.select_related("band__owner").get(pk=clan_id)
        owed = unfinished_sides(clan_id).first()
        side = owed if owed and owed.game.ended else None
        clan = Clan(record.band, access.campaign.rules, side)
        return {
            "clan": clan,
            "record": record,
            "subject": record.band,
            "owed": owed,
            "can_change": access.can_change(record.band),
            **draw(page, clan),
        }

    sheet = reverse("clan", args=[clan_id])
    fallback = "" if request.path == sheet else sheet
    return show(request, access, template, draw_clan, aim(verbs, clan_id), fallback=fallback)


def definition_choices(definitions: Iterable[Definition]) -> Choices:
    return [(each.slug, each.name) for each in definitions]


def warrior_choices(clan: Clan, nobody: str) -> Choices:
    return [("", nobody), *((warrior.pk, warrior.name) for warrior in clan.warriors)]


def item_choices(clan: Clan, items: Iterable[ClanItem]) -> Choices:
    return [(item.pk, f"{item} ({clan.whereabouts(item)})") for item in items]
