"""The way from a result that the app did not apply to the correction that does it, and back."""

from collections.abc import Mapping
from uuid import UUID

from django.urls import reverse
from django.utils.text import Truncator

from campaigns.models import LooseEnd
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard import loose_ends
from campaigns.wizard.forms import LooseEndForm
from campaigns.writes.unit_of_work import Act

_LONGEST_REASON = 200


def correction_url(view: str, loose_end: LooseEnd, verb: str, figure: UUID | None) -> str:
    band = loose_end.side.band_id
    page = reverse(view, args=[band, figure] if figure else [band])
    return f"{page}?for={loose_end.pk}&open={verb}"


def _tick_off(act: Act, band_id: UUID, loose_end: UUID) -> LooseEnd:
    return loose_ends.tick_off(act, loose_end)


VERBS: Mapping[str, Verb] = {
    "tick_off": Verb(_tick_off, LooseEndForm, then=lambda done: done.side.get_absolute_url())
}


def being_settled(page: Page, band_id: UUID) -> Context:
    """For a page of corrections: the loose end that led here, if one did."""
    form = LooseEndForm({"loose_end": page.request.GET.get("for")})
    if not form.is_valid():
        return {}
    still_open = LooseEnd.objects.filter(side__band=band_id, is_done=False)
    loose_end = (
        still_open.select_related("roll", "side").filter(pk=form.cleaned_data["loose_end"]).first()
    )
    if loose_end is None:
        return {}
    return {
        "loose_end": loose_end,
        "opened": "" if page.request.POST else page.request.GET.get("open", ""),
        "reason": Truncator(" ".join(loose_end.text.split())).chars(_LONGEST_REASON),
    }
