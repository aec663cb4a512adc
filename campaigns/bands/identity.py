"""The page for a band's shield, motto and lore; and taking and serving its figures' photos."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, cast
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from campaigns.bands import photos
from campaigns.bands.actions.identity import remove_photo, set_identity, set_photo
from campaigns.bands.forms import FigureForm
from campaigns.heraldry import COLOURS, EMBLEMS, PATTERNS, Part, Shield, choices
from campaigns.models import Band, Photo
from campaigns.pages.access import campaign_access, fetch
from campaigns.pages.forms import NameField, NotesField
from campaigns.pages.page import Context, Page, Verb, show

_A_YEAR = 365 * 24 * 60 * 60
_PARTS: Mapping[str, Mapping[str, Part]] = {
    "colour": COLOURS,
    "pattern": PATTERNS,
    "emblem": EMBLEMS,
}


class IdentityForm(forms.Form):
    colour = forms.ChoiceField(choices=choices(COLOURS))
    pattern = forms.ChoiceField(choices=choices(PATTERNS))
    emblem = forms.ChoiceField(choices=choices(EMBLEMS))
    motto = NameField(required=False, help_text="One line, shown under the name.")
    lore = NotesField(max_length=4000, rows=7, help_text="Who they are, and where they came from.")


class PhotoField(forms.FileField):
    """Cleans to an unsaved `Photo`, so the slow work is over before an action takes the lock."""

    default_error_messages = {
        "required": "Take or choose a photo first.",
        "empty": "That file is empty.",
    }

    def clean(self, data: Any, initial: Any = None) -> Photo:
        from campaigns.bands.pictures import photo_from

        upload = super().clean(data, initial)
        if upload.size > photos.MOST_MEGABYTES * 2**20:
            limit = photos.MOST_MEGABYTES
            raise forms.ValidationError(f"That file is over the limit of {limit} MB.")
        try:
            return photo_from(upload.file)
        except photos.PhotoError as error:
            raise forms.ValidationError(str(error)) from error


class PhotoForm(FigureForm):
    photo = PhotoField(
        widget=forms.FileInput({"accept": photos.MEDIA_TYPES}),
        help_text=f"JPEG, PNG or WebP, up to {photos.MOST_MEGABYTES} MB.",
    )


def photo_verbs(request: HttpRequest) -> dict[str, Verb]:
    # A verb's form is given only the posted fields, so the files are bound here.
    with_file = cast(type[forms.Form], partial(PhotoForm, files=request.FILES or None))
    return {"photo": Verb(set_photo, with_file), "remove_photo": Verb(remove_photo, FigureForm)}


@dataclass(frozen=True)
class Swatch:
    """One choice, shown as the shield that it would make."""

    slug: str
    part: Part
    shield: Shield
    is_chosen: bool


def identity(request: HttpRequest, band_id: UUID) -> HttpResponse:
    _, access = fetch(request, Band, band_id)
    sheet = reverse(access.system.band_view, args=[band_id])

    def draw(page: Page) -> Context:
        bands = Band.objects.filter(campaign=access.campaign).select_related("owner")
        band = bands.get(pk=band_id)
        return {
            "subject": band,
            "band_url": sheet,
            "can_change": access.can_change(band),
            "form": page.form("identity", initial={"motto": band.motto, "lore": band.lore}),
            "swatches": {name: _swatches(band.shield, name) for name in _PARTS},
            "rivals": bands.exclude(pk=band_id).filter(retired=False),
        }

    verbs = {"identity": Verb(set_identity, IdentityForm, then=lambda _: sheet, target=band_id)}
    return show(request, access, "campaigns/bands/identity.html", draw, verbs)


def _swatches(shield: Shield, name: str) -> list[Swatch]:
    swatches = []
    for slug, part in _PARTS[name].items():
        with_part = shield._replace(**{name: slug})
        swatches.append(Swatch(slug, part, with_part, is_chosen=with_part == shield))
    return swatches


@require_safe
def photo(request: HttpRequest, campaign_id: UUID, digest: str, column: str) -> HttpResponse:
    """The address names the content, so a browser may keep it for good. A proxy may not."""
    access = campaign_access(request, campaign_id)
    content = access.campaign.photos.filter(digest=digest).values_list(column, flat=True).first()
    if content is None:
        raise Http404
    response = HttpResponse(bytes(content), content_type="image/webp")
    patch_cache_control(response, private=True, max_age=_A_YEAR, immutable=True)
    return response
