"""A band to take away: as text, or as CSV."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.bands.roster_band import AnyBand
from campaigns.bands.system import BandSystem
from campaigns.models import Band
from campaigns.pages.access import Access, fetch
from campaigns.pages.downloads import download
from campaigns.pages.page import Context, Page, show
from campaigns.roster_files.exports import as_csv, as_text
from campaigns.roster_files.vocabulary import Vocabulary, vocabulary_of


def text(request: HttpRequest, band_id: UUID) -> HttpResponse:
    row, access = fetch(request, Band, band_id)

    def draw(page: Page) -> Context:
        return {"band": row, "text": as_text(*_loaded(access, row))}

    return show(request, access, "campaigns/history/text.html", draw)


@require_safe
def csv(request: HttpRequest, band_id: UUID) -> HttpResponse:
    row, access = fetch(request, Band, band_id)
    content = as_csv(*_loaded(access, row))
    name = slugify(f"{row.name} {access.system.band_word}", allow_unicode=True)
    return download(content, f"{name}.csv", "text/csv")


def _loaded(access: Access, row: Band) -> tuple[Vocabulary, AnyBand]:
    if not isinstance(access.system, BandSystem):
        raise Http404
    vocabulary = vocabulary_of(access.campaign)
    return vocabulary, vocabulary.system.band_class(row, vocabulary.rules)
