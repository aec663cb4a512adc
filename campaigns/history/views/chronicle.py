"""The chronicle, and one band's ledger."""

from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Sum, Window
from django.http import HttpRequest, HttpResponse

from campaigns.history.entries import newest_first
from campaigns.history.forms import ChronicleFilter
from campaigns.models import Band, Entry
from campaigns.pages.access import campaign_access, fetch
from campaigns.pages.page import Context, Page, show

PAGE_SIZE = 50


def chronicle(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def draw(page: Page) -> Context:
        form = ChronicleFilter(request.GET, access)
        pages = Paginator(newest_first(form.entries()), PAGE_SIZE)
        return {"form": form, "entries": pages.get_page(request.GET.get("page"))}

    return show(request, access, "campaigns/chronicle.html", draw)


def ledger(request: HttpRequest, band_id: UUID) -> HttpResponse:
    band, access = fetch(request, Band, band_id)

    def draw(page: Page) -> Context:
        entries = Entry.objects.filter(band=band_id).exclude(amount=0)
        running_total = Window(Sum("amount"), order_by="id")
        lines = entries.select_related("game").annotate(balance=running_total).reverse()
        return {
            "band": band,
            "balance": access.system.money(entries.total()),
            "entries": Paginator(lines, PAGE_SIZE).get_page(request.GET.get("page")),
        }

    return show(request, access, "campaigns/ledger.html", draw)
