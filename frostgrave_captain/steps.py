"""The steps of the Frostgrave post-game, as the wizard shows them."""

from campaigns.bands.steps import BaseMarketStep, BaseResultStep, band_on
from campaigns.models import Roll, Side
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.steps import Step
from campaigns.writes.unit_of_work import Act
from frostgrave_captain import forms, levelling, outfitting
from frostgrave_captain.actions import gold, levels, result, survival
from frostgrave_captain.models import Outing, Takings
from frostgrave_captain.rules import post_game
from frostgrave_captain.warband import Warband


class ResultStep(BaseResultStep):
    template = "frostgrave_captain/steps/result.html"
    verbs = {"result": Verb(result.record_result, forms.ResultForm)}

    def more(self, page: Page, band: Warband) -> Context:
        form = page.form("result")
        assert isinstance(form, forms.ResultForm)
        tallies, fees = [], []
        for figure in band.figures:
            outing = band.outings.get(figure.pk) or Outing()
            counters = []
            for deed in post_game.counters(band.rules, figure.role):
                if not (deed.in_person and figure.games_to_miss):
                    count = outing.tally.get(deed.slug) or None
                    counters.append(form.ask(f"deed-{deed.slug}", deed.name, count))
            if counters:
                tallies.append((figure, counters))
            if niggle := band.unsettled_niggle(figure):
                label = f"{figure}: {niggle.fee}gc, or {niggle.health} Health less"
                fees.append(form.ask(f"fee-{figure.pk}", label))
        return {"tallies": tallies, "fees": fees}


class SurvivalStep(Step):
    slug = survival.STEP
    title = "Survival"
    icon = "heart-crack"
    template = "frostgrave_captain/steps/survival.html"
    nothing_to_do = "Nobody was taken out, so there are no Survival rolls."
    unharmed = "Fit for the next game."
    verbs = {"healing": Verb(survival.choose_healing, forms.PaysForm)}

    def open(self, act: Act, side: Side) -> bool:
        return survival.queue_rolls(act, side)

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        warband = band_on(page, side)
        outings = ((figure, warband.outings.get(figure.pk)) for figure in warband.figures)
        return {
            "patients": [(f, each) for f, each in outings if each and each.healing_fee is not None],
            "gold": warband.balance,
        }


class ExperienceStep(Step):
    slug = levels.STEP
    title = "Experience"
    icon = "chevrons-up"
    template = "frostgrave_captain/steps/experience.html"
    nothing_to_do = "With no wizard or captain, nobody gains experience."
    band_verbs = levelling.VERBS

    def open(self, act: Act, side: Side) -> bool:
        return levels.award_experience(act, side)

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        warband = band_on(page, side)
        pupils = [each for each in (warband.captain, warband.wizard) if each]
        return levelling.draw(page, warband, pupils)


class GoldStep(Step):
    slug = gold.STEP
    title = "Gold"
    icon = "coins"
    template = "frostgrave_captain/steps/gold.html"
    verbs = {
        "count_gold": Verb(gold.count_gold, forms.GoldForm),
        "find_item": Verb(gold.find_item, forms.FindForm),
    }
    leaves_itself = True

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        warband, takings = band_on(page, side), Takings.objects.get(side=side)
        captain, level = gold.payee(warband, takings)
        return {
            "warband": warband,
            "takings": takings,
            "kept": sum(amount for _, amount in takings.receipt or ()),
            "gold": warband.balance,
            "captain": captain,
            "percent": post_game.share_percent(warband.rules, level),
            "patients": gold.patients(warband),
            "gold_form": page.form("count_gold"),
            "typed_form": page.form("find_item", choices={"base": outfitting.kinds(warband)}),
        }


class MarketStep(BaseMarketStep):
    title = "Hire and equip"
    outfitter = outfitting.OUTFITTER
    template = outfitter.template
    band_verbs = outfitting.VERBS
