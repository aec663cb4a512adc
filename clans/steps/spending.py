"""The two steps in which Glory is spent. They are one page, with one purse."""

from campaigns.bands.steps import BaseMarketStep
from clans import outfitting
from clans.actions import improvement


class MarketStep(BaseMarketStep):
    outfitter = outfitting.OUTFITTER
    band_verbs = outfitting.VERBS
    heading = "Improvement and Market"


class ImprovementStep(MarketStep):
    slug = improvement.STEP
    title = "Improvement"
    icon = "chevrons-up"
    shares_a_page_with_the_next = True
