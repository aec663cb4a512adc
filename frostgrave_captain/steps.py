"""The steps of the Frostgrave post-game, as the wizard shows them."""

from campaigns.bands.steps import BaseMarketStep, BaseResultStep, band_on
from campaigns.models import Roll, Side
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.steps import Step
from campaigns.words import listed
from campaigns.writes.unit_of_work import Act
from frostgrave_captain import forms, outfitting, sheets
from frostgrave_captain.actions import gold, levels, result, survival
from frostgrave_captain.models import Figure, Outing, Takings
from frostgrave_captain.rules import post_game
from frostgrave_captain.rules.content import Deed, Trick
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
    verbs = {
        "raise_stat": Verb(levels.raise_stat, forms.AdvanceForm),
        "learn_trick": Verb(levels.learn_trick, forms.TrickForm),
        "improve_spell": Verb(levels.improve_spell, forms.SpellForm),
        "learn_spell": Verb(levels.learn_spell, forms.NewSpellForm),
    }

    def open(self, act: Act, side: Side) -> bool:
        return levels.award_experience(act, side)

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        warband = band_on(page, side)
        rules = warband.rules

        def pupil(figure: Figure) -> Context:
            card, outing = sheets.card(warband, figure), warband.outings.get(figure.pk)
            known = {trick.slug for trick in card.build.tricks}
            return {
                "card": card,
                "earned": outing.earned if outing else [],
                "sources": sorted({d.source for d in rules.every(Deed) if d.role == figure.role}),
                "barred": post_game.level_objection(
                    rules, figure.role, figure.level, figure.experience
                ),
                "advances": [
                    (advance, card.build.advance_objection(advance))
                    for advance in post_game.level_advances(rules, figure.role)
                ],
                "tricks": [trick for trick in rules.every(Trick) if trick.slug not in known],
            }

        pupils = [pupil(each) for each in (warband.captain, warband.wizard) if each]
        return {
            "pupils": pupils,
            "ready": listed(each["card"].figure.name for each in pupils if not each["barred"]),
            "level_price": rules.number("experience-per-level"),
            "spells": [spell for spell in warband.spells if spell.casting > 1],
            "spell_form": page.form("learn_spell"),
        }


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
