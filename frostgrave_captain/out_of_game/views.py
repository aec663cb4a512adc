"""For `frostgrave_captain/out_of_game.html`, on the play screen and in the post-game."""

from dataclasses import dataclass

from campaigns.bands.steps import band_on
from campaigns.models import Roll, Side
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.steps import Step
from campaigns.words import listed
from campaigns.writes.unit_of_work import Act
from frostgrave_captain import magic_forms
from frostgrave_captain.models import Attempt, Figure, Item
from frostgrave_captain.out_of_game import actions
from frostgrave_captain.out_of_game.offers import offers, overdue_offers
from frostgrave_captain.rules.magic import SpellRule
from frostgrave_captain.warband import Warband
from tables.wording import name_of

TABLE_VERBS = {
    "cast": Verb(actions.cast_before, magic_forms.CastBeforeForm),
    "take_made": Verb(actions.hand_over, magic_forms.UseItemForm),
}
RESULT_VERBS = {
    "cast_overdue": Verb(actions.cast_overdue, magic_forms.CastForm),
    "take_made": Verb(actions.hand_over_overdue, magic_forms.UseItemForm),
}


@dataclass(frozen=True)
class Told:
    attempt: Attempt
    name: str
    # What it made, while that is still in the vault, and who has room for it.
    item: Item | None
    bearers: list[Figure]


def draw(warband: Warband, *, after: bool) -> Context:
    return {
        "verb": "cast",
        "offers": offers(warband, after=after),
        "told": _all_told(warband, after=after),
    }


def draw_overdue(warband: Warband) -> Context:
    """For the Result step. It names the spells that it leaves out, which a player would miss."""
    passing = [each for each in offers(warband, after=False) if not each.rule.outlasts_the_game]
    return {
        "verb": "cast_overdue",
        "offers": overdue_offers(warband),
        "told": _all_told(warband, after=False),
        "passing": listed(each.rule.name for each in passing),
    }


def _all_told(warband: Warband, *, after: bool) -> list[Told]:
    attempts = [each for each in warband.attempts if each.is_after_the_game == after]
    return [_told(warband, attempt) for attempt in attempts]


def _told(warband: Warband, attempt: Attempt) -> Told:
    name = name_of(warband.rules, SpellRule.kind, attempt.spell)
    item = next((each for each in warband.vault if each.pk == attempt.item_made), None)
    if item is None or attempt.is_after_the_game or item.gear.powers.teaches:
        return Told(attempt, name, None, [])
    playing = [figure for figure in warband.figures if not figure.games_to_miss]
    return Told(
        attempt, name, item, [f for f in playing if not warband.load_objection(f, item.gear)]
    )


class SpellsStep(Step):
    slug = actions.STEP
    title = "Spells"
    heading = "Spells after the game"
    icon = "wand-sparkles"
    template = "frostgrave_captain/steps/spells.html"
    always_listed = False
    verbs = {"cast": Verb(actions.cast_after, magic_forms.CastForm)}

    def open(self, act: Act, side: Side) -> bool:
        return bool(offers(Warband.of(act, side), after=True))

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        warband = band_on(page, side)
        return {"warband": warband, "magic": draw(warband, after=True)}
