"""The steps of the Frostgrave post-game, as the wizard shows them."""

from django.forms import BoundField

from campaigns.bands.forms import FigureForm
from campaigns.bands.steps import BaseMarketStep, BaseResultStep, band_on
from campaigns.house_rules import stand_ins
from campaigns.models import Entry, Kind, Roll, Side
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.steps import Step
from campaigns.writes.unit_of_work import Act
from frostgrave_captain import forms, levelling, magic_forms, outfitting, shop
from frostgrave_captain.actions import gold, levels, result, survival, treasure
from frostgrave_captain.models import Figure, Item, Outing, Takings
from frostgrave_captain.out_of_game import views as out_of_game
from frostgrave_captain.rules import post_game
from frostgrave_captain.warband import Warband


class ResultStep(BaseResultStep):
    template = "frostgrave_captain/steps/result.html"
    verbs = {"result": Verb(result.record_result, forms.ResultForm), **out_of_game.RESULT_VERBS}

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
        return {
            "tallies": tallies,
            "fees": fees,
            "usable": _usable(band, form),
            "magic": out_of_game.draw_overdue(band),
        }


def _usable(band: Warband, form: forms.ResultForm) -> list[tuple[Item, Figure, int, BoundField]]:
    """What may have been used in the game, with its bearer and the uses that it has left."""
    usable = []
    for figure in band.figures:
        for item in band.carried_by(figure):
            left = band.uses_left(item)
            lasts = item.gear.powers.charges_return or band.is_only_for_between_games(item)
            if left and not lasts and not figure.games_to_miss:
                usable.append((item, figure, left, form.ask(f"spent-{item.pk}", item.name)))
    return usable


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
        "search": Verb(treasure.search, magic_forms.PremisesForm),
        "skip_treasure": Verb(treasure.skip_rolls),
        "absentee": Verb(treasure.choose_absentee, FigureForm),
    }
    heading = "Treasure and gold"
    leaves_itself = True

    def open(self, act: Act, side: Side) -> bool:
        treasure.queue_rolls(act, side)
        return True

    def money_in(self, entry: Entry) -> int | None:
        """What the rolls brought or cost. Counting it, and the captain's share, are no haul."""
        if entry.kind == Kind.INCOME and entry.amount < 0 and entry.figure is None:
            return entry.amount
        return entry.data.get("to_count") if entry.kind == Kind.NOTE else None

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        warband, takings = band_on(page, side), Takings.objects.get(side=side)
        captain, level = gold.payee(warband, takings)
        to_replace = (stand_ins.offer(page.access) or {}).get("tables", ())
        return {
            "was_rolled": any(roll.result_data for roll in rolls),
            "can_paste": any(table.slug == treasure.TABLE for table in to_replace),
            "unsearched": treasure.unsearched(warband, rolls),
            "absentees": treasure.can_miss_a_game(warband) if takings.absences_owed else [],
            "incomes": [each.rule for each in warband.premises_in_game if each.rule.income],
            "warband": warband,
            "takings": takings,
            "kept": sum(amount for _, amount in takings.receipt or ()),
            "gold": warband.balance,
            "captain": captain,
            "percent": post_game.share_percent(warband.rules, level),
            "patients": gold.patients(warband),
            "gold_form": page.form("count_gold"),
            "typed_form": page.form("find_item", choices={"base": shop.kinds(warband)}),
        }


class MarketStep(BaseMarketStep):
    title = "Hire and equip"
    outfitter = outfitting.OUTFITTER
    template = outfitter.template
    band_verbs = outfitting.VERBS
