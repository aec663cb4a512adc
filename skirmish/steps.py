"""The steps of a post-game, each made from the organiser's rule for it."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from campaigns.bands.steps import BaseMarketStep, BaseResultStep, band_on
from campaigns.models import Roll, Side
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.steps import Step
from campaigns.writes.unit_of_work import Act
from skirmish import forms, outfitting
from skirmish.actions import advances, post_game
from skirmish.band import Company, report_of
from skirmish.models import Figure
from skirmish.rules.content import Skill
from skirmish.rules.outline import Doing, StepRule
from skirmish.rules.wording import STEP_KINDS, price_unit, ware_in_words

CHOOSE_SKILL = {"choose_skill": Verb(advances.choose_skill, forms.SkillForm)}


class RuledStep(Step):
    def __init__(self, rule: StepRule) -> None:
        self.rule = rule
        self.slug, self.title, self.icon = rule.slug, rule.title, STEP_KINDS[rule.does][1]


class ResultStep(RuledStep, BaseResultStep):
    template = "skirmish/steps/result.html"
    verbs = {"result": Verb(post_game.record_result, forms.ResultForm)}

    def more(self, page: Page, band: Company) -> Context:
        rules, report = band.game.experience, report_of(band.current_side)
        earners = [f for f in band.figures if not (f.games_to_miss or f.rank in rules.earns_none)]
        tallies = {pk: appearance.tally for pk, appearance in band.appearances.items()}
        deeds = []
        for deed in rules.deeds if earners else ():
            counts = [(figure, tallies.get(figure.pk, {}).get(deed.slug, 0)) for figure in earners]
            deeds.append((deed, counts, sum(count for _, count in counts)))
        form = page.form("result", initial={"objectives": report and report.objectives})
        asked = form["objectives"] if band.game.counts_objectives else None
        return {"deeds": deeds, "objectives": asked}


class SpendStep(RuledStep, BaseMarketStep):
    outfitter = outfitting.OUTFITTER
    band_verbs = outfitting.VERBS


class ReminderStep(RuledStep):
    template = "skirmish/steps/reminder.html"
    verbs = {"done": Verb(post_game.tick_off, forms.TickForm)}
    leaves_itself = True


class WorkingStep(RuledStep):
    """It does its sums and queues its rolls as it opens."""

    template = "skirmish/steps/working.html"
    band_verbs = CHOOSE_SKILL
    openers: ClassVar[Mapping[Doing, Callable[[Act, Company, StepRule], bool]]] = {
        "injuries": post_game.roll_for_the_fallen,
        "experience": post_game.award_experience,
        "advances": advances.open_advances,
        "roll": post_game.roll_many_times,
        "income": post_game.settle_up,
        "upkeep": post_game.settle_up,
    }

    def __init__(self, rule: StepRule) -> None:
        super().__init__(rule)
        self.nothing_to_do = f"{rule.title}: nothing to do this time."
        if rule.does != "injuries":
            self.unharmed = "Nothing comes of it."

    def open(self, act: Act, side: Side) -> bool:
        return self.openers[self.rule.does](act, Company.of(act, side), self.rule)

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        band, report = band_on(page, side), report_of(side)
        return {
            "receipt": report.receipts.get(self.slug, []) if report else [],
            "choosers": choosers(band),
            **self.more(band),
        }

    def more(self, band: Company) -> Context:
        return {}


class AdvancesStep(WorkingStep):
    template = "skirmish/steps/advances.html"
    verbs = {"advance": Verb(advances.advance, forms.AdvanceForm)}

    def more(self, band: Company) -> Context:
        pupils = []
        for figure in band.figures:
            if options := advances.options_for(band, self.rule, figure, band.balance):
                skills = [
                    (skill, ware_in_words(skill, band.game), advances.price_of(band, skill))
                    for skill in options.skills
                ]
                pupils.append((options, skills, len(band.totals_due(figure))))
        paid_in = band.game.experience.paid_in
        return {
            "pupils": pupils,
            "price": advances.price_of(band),
            "unit": price_unit(band.game),
            "is_paid_alone": paid_in == "experience",
            "funds": band.balance if paid_in == "money" else band.amount_of(paid_in),
        }


def choosers(band: Company) -> list[tuple[Figure, list[tuple[Skill, str]]]]:
    """For `skirmish/choose_skills.html`."""
    found = []
    for figure in band.figures:
        if skills := advances.skills_to_choose(band, figure):
            found.append((figure, [(skill, ware_in_words(skill, band.game)) for skill in skills]))
    return found


_KINDS: Mapping[Doing, type[RuledStep]] = {
    "result": ResultStep,
    "advances": AdvancesStep,
    "spend": SpendStep,
    "reminder": ReminderStep,
}


def step_for(rule: StepRule) -> Step:
    return _KINDS.get(rule.does, WorkingStep)(rule)
