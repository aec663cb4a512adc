"""What the pages of any game's band have in common."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any
from uuid import UUID

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.access import fetch
from campaigns.models import Band, Side
from campaigns.pages import Context, Page, Verb, aim, show
from campaigns.wizard.flow import unfinished_sides
from tables.engine.schema import Definition

Choices = list[tuple[object, str]]
# By verb: a title, and the choices for its form's fields.
OfferedForms = dict[str, tuple[str, dict[str, Choices]]]


def show_band(
    request: HttpRequest,
    band_id: UUID,
    system: str,
    template: str,
    draw: Callable[[Page, Band, Side | None], Context],
    verbs: Mapping[str, Verb],
) -> HttpResponse:
    """`draw` is given the fresh band and the post-game that it is in or owes."""
    fetched, access = fetch(request, Band, band_id, "owner", system=system)

    def draw_band(page: Page) -> Context:
        band = fetched
        if request.method == "POST":
            band = Band.objects.select_related("owner").get(pk=band_id)
            band.campaign = access.campaign
        owed = unfinished_sides(band_id).first()
        return {
            "subject": band,
            "band_url": sheet,
            "owed": owed,
            "can_change": access.can_change(band),
            **draw(page, band, owed if owed and owed.game.ended else None),
        }

    sheet = reverse(access.system.band_view, args=[band_id])
    fallback = "" if request.path == sheet else sheet
    return show(request, access, template, draw_band, aim(verbs, band_id), fallback=fallback)


def definition_choices(definitions: Iterable[Definition]) -> Choices:
    return [(each.slug, each.name) for each in definitions]


def folded_forms(page: Page, offered: OfferedForms, **initial: Any) -> list[tuple[str, str, Form]]:
    """For `components/folded_forms.html`: each verb that has something to choose from."""
    # Typing in a whole roster takes many corrections with one reason.
    initial["reason"] = page.request.POST.get("reason", "")
    return [
        (verb, title, page.form(verb, choices=choices, initial=initial))
        for verb, (title, choices) in offered.items()
        if all(choices.values())
    ]
