"""The two steps in which Glory is spent."""

from dataclasses import dataclass

from campaigns.bands.steps import BaseMarketStep
from campaigns.models import Roll, Side
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.steps import Step
from clans import forms, outfitting
from clans.actions import improvement
from clans.clan import Clan
from clans.models import ClanPower, Warrior
from clans.rules import post_game
from clans.rules.fighter import Trainable
from clans.sheets import roster_warnings


@dataclass(frozen=True)
class Offer:
    price: int
    # Why it cannot be bought, or blank.
    barred: str

    @classmethod
    def of(cls, price: int, objection: str, glory: int) -> "Offer":
        return cls(price, objection or (f"{price - glory} Glory short." if price > glory else ""))


@dataclass(frozen=True)
class Pupil:
    warrior: Warrior
    rank: int
    healing: str
    raised: int
    offers: list[tuple[Trainable, Offer]]


class ImprovementStep(Step):
    slug = improvement.STEP
    title = "Improvement"
    template = "clans/steps/improvement.html"
    verbs = {
        "raise": Verb(improvement.raise_rating, forms.RaiseForm),
        "lower": Verb(improvement.lower_power, forms.LowerForm),
    }

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        clan = Clan(side.band, page.access.campaign.rules, side)
        glory, phase = clan.balance, str(side.pk)

        def pupil(warrior: Warrior) -> Pupil:
            fighter = clan.fighter(warrior)
            offers = []
            for thing in fighter.trainables():
                price = post_game.raise_price(clan.rules, thing.rating or 0)
                objection = post_game.raise_objection(fighter, thing, phase)
                offers.append((thing, Offer.of(price, objection, glory)))
            raised = sum(each.side == phase for each in fighter.raises)
            return Pupil(warrior, fighter.rank, clan.healing_objection(warrior), raised, offers)

        def lowering(power: ClanPower) -> Offer:
            objection = post_game.lowering_objection(clan.rules, power.lowered_in, phase)
            return Offer.of(post_game.lowering_price(clan.rules, power.cost), objection, glory)

        return {
            "glory": glory,
            "warnings": list(roster_warnings(clan)),
            "most_raises": clan.rules.number("raises-per-phase"),
            "pupils": [pupil(warrior) for warrior in clan.warriors],
            "powers": [(power, lowering(power)) for power in clan.listed_powers],
        }


class MarketStep(BaseMarketStep):
    outfitter = outfitting.OUTFITTER
    band_verbs = outfitting.VERBS
