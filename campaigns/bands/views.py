"""What the pages of any game's band have in common."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.bands.loaded_band import LoadedBand
from campaigns.bands.roster_band import AnyBand
from campaigns.bands.system import BandSystem
from campaigns.models import Band, Entry
from campaigns.models.chronicle import with_actions
from campaigns.models.lookups import reload
from campaigns.pages.access import Access, fetch
from campaigns.pages.page import Context, Page, Verb, aim, show
from campaigns.wizard.flow import first_unfinished
from tables.engine.schema import Definition

B = TypeVar("B", bound=LoadedBand)
Choices = list[tuple[object, str]]
# By verb: a title, and the choices for its form's fields.
OfferedForms = dict[str, tuple[str, dict[str, Choices]]]


def system_on(page: Page | Access) -> BandSystem:
    """The game of a page that is about a band with a roster."""
    system = page.access.system if isinstance(page, Page) else page.system
    assert isinstance(system, BandSystem)
    return system


def show_band(
    request: HttpRequest,
    band_id: UUID,
    kind: type[B],
    template: str,
    draw: Callable[[Page, B], Context],
    verbs: Mapping[str, Verb],
    *,
    remembered: bool = False,
) -> HttpResponse:
    """`draw` is given the fresh band, which the template has too, also under the game's word."""
    fetched, access = fetch(request, Band, band_id, "owner", system=kind.system)

    def draw_band(page: Page) -> Context:
        band = fetched
        if request.method == "POST":
            band = reload(fetched, "owner")
            band.campaign = access.campaign
        owed = first_unfinished(band_id)
        loaded = kind(band, access.campaign.rules, owed if owed and owed.game.ended else None)
        return {
            "band": loaded,
            # The class's word, since a campaign's own could be the name of anything here.
            type(access.system).band_word: loaded,
            "subject": band,
            "band_url": sheet,
            "owed": owed,
            "can_change": access.can_change(band),
            **draw(page, loaded),
        }

    sheet = reverse(access.system.band_view, args=[band_id])
    return show(
        request,
        access,
        template,
        draw_band,
        aim(verbs, band_id),
        fallback="" if request.path == sheet else sheet,
        remembered=remembered,
        read_earlier=(fetched, fetched.owner),
    )


def founding_form(page: Page, **initial: Any) -> Context:
    """The form of the verb "found". An organiser may found a band for any player."""
    access = page.access
    players = list(access.campaign.members.filter(has_left=False).values_list("pk", "name"))
    initial["owner"] = access.member.pk if access.member else None
    return {
        "form": page.form("found", choices={"owner": players}, initial=initial),
        "asks_owner": access.is_organiser and len(players) > 1,
    }


def entries_about(band_id: UUID, figure_id: UUID) -> QuerySet[Entry]:
    """For `campaigns/bands/figure.html`."""
    entries = Entry.objects.filter(band=band_id, figure=figure_id, quiet=False)
    return with_actions(entries.standing())


def definition_choices(definitions: Iterable[Definition]) -> Choices:
    return [(each.slug, each.name) for each in definitions]


def place_choices(band: AnyBand) -> Choices:
    """Where an item can be."""
    stash = f"The {band.game_system.stash_word}"
    return [("", stash), *((figure.pk, figure.name) for figure in band.figures)]


def item_choices(band: AnyBand, items: Iterable[Any]) -> Choices:
    return [(item.pk, f"{item} ({band.whereabouts(item)})") for item in items]


def folded_forms(page: Page, offered: OfferedForms, **initial: Any) -> list[tuple[str, str, Form]]:
    """For `components/folded_forms.html`: each verb that has something to choose from."""
    # Typing in a whole roster takes many corrections with one reason.
    initial["reason"] = page.request.POST.get("reason", initial.get("reason", ""))
    return [
        (verb, title, page.form(verb, choices=choices, initial=initial))
        for verb, (title, choices) in offered.items()
        if all(choices.values())
    ]
