"""The head of a post-game's Summary: one band's night, as the saga tells it."""

from campaigns.history.saga import tales
from campaigns.models import Side
from campaigns.pages.page import Context, Page
from campaigns.registry import Panel


def _draw(page: Page, side: Side) -> Context:
    [tale] = tales(page.access.system, [side.game])
    aftermath = "".join(text for each, text in tale.aftermath if each.pk == side.pk)
    lines = [f"{side.game}. {tale.result.sentence}"]
    if aftermath:
        lines.append(f"{side.band}: {aftermath}")
    return {"result": tale.result.sentence, "aftermath": aftermath, "for_chat": "\n".join(lines)}


PANEL = Panel("campaigns/history/night_story.html", _draw)
