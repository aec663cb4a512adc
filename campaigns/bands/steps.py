"""The first and last steps of any band's post-game."""

from typing import Any, ClassVar

from campaigns.bands import forms
from campaigns.bands.actions import result
from campaigns.bands.models import Part
from campaigns.bands.outfitting import VERBS, Outfitter
from campaigns.bands.roster_band import MARKET_STEP
from campaigns.bands.views import system_on
from campaigns.models import Roll, Side
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.steps import Step


def band_on(page: Page, side: Side) -> Any:
    return system_on(page).band_class(side.band, page.access.campaign.rules, side)


class BaseResultStep(Step):
    slug = result.STEP
    title = "Result"
    icon = "swords"
    template = "campaigns/bands/result.html"
    verbs = {"result": Verb(result.record_result, forms.PartsForm)}
    leaves_itself = True

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        band = band_on(page, side)
        more = self.more(page, band)
        parts = [(figure, self.usual_part(band, figure)) for figure in band.figures]
        return {
            "band": band,
            "parts": parts,
            "has_absentees": any(part == Part.ABSENT for _, part in parts),
            "late_hires": band.late_hires,
            "fallen_part": band.appearance_model.fallen_part,
            "panels": page.panels("result", side),
            **more,
        }

    def usual_part(self, band: Any, figure: Any) -> str:
        return result.usual_part(band, figure)

    def more(self, page: Page, band: Any) -> Context:
        """For the game's own template, which extends the shared one."""
        return {}


class BaseMarketStep(Step):
    slug = MARKET_STEP
    title = "Market"
    icon = "store"
    template = Outfitter.template
    band_verbs = VERBS
    outfitter: ClassVar[Outfitter[Any]] = Outfitter()

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        return self.outfitter.draw(page, band_on(page, side))
