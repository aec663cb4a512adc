from dataclasses import dataclass
from itertools import groupby

from campaigns.bands.forms import ItemForm
from campaigns.models import Roll, Side
from campaigns.models.lookups import row_of
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.display import made_roll
from campaigns.wizard.rolls import next_roll
from campaigns.wizard.steps import Step
from campaigns.writes.unit_of_work import Act
from clans import forms
from clans.actions import raid
from clans.clan import Clan
from clans.models import ClanItem, Raid
from clans.rules import odds
from tables.wording import Chance


@dataclass(frozen=True)
class Outlook:
    """What one roll is worth."""

    glory: float
    legend: Chance


class RaidStep(Step):
    slug = raid.STEP
    title = "Raid"
    icon = "flame"
    template = "clans/steps/raid.html"
    verbs = {
        "raid_bonus": Verb(raid.spend_bonus, ItemForm),
        "raid_reroll": Verb(raid.reroll, forms.RollForm),
        "raid_keep": Verb(raid.keep_results, forms.KeepForm),
    }
    rolls_past_held = True

    def open(self, act: Act, side: Side) -> bool:
        raid.open_raid(act, side)
        return True

    def holds(self, act: Act, roll: Roll) -> bool:
        return raid.waits_for_reroll(roll)

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        clan = Clan(side.band, page.access.campaign.rules, side)
        upcoming = next_roll(self, rolls)
        held = [] if upcoming else [roll for roll in rolls if roll.is_held]
        bonuses = {item.gear.slug: item for item in raid.bonuses(clan, upcoming)}
        return {
            **_odds(page, rolls, list(bonuses.values())),
            "raid": row_of(Raid, side=side),
            "value_per_roll": clan.rules.number("value-per-raid-roll"),
            "left_behind": raid.left_behind(clan) if upcoming and not upcoming.is_follow_up else [],
            "rivals": [made_roll(roll) for roll in raid.rivals(held)],
            "held": [made_roll(roll) for roll in held],
        }


def _odds(page: Page, rolls: list[Roll], bonuses: list[ClanItem]) -> Context:
    unsettled = [roll for roll in rolls if roll.is_waiting or roll.is_held]
    if not unsettled:
        return {}
    first = next((roll for roll in unsettled if roll.is_waiting), unsettled[0])
    rules, taken = page.access.campaign.rules, page.taken(first)

    def outlook(bonus: int) -> Outlook:
        pending = first.pending.model_copy(update={"modifier": bonus})
        glory = float(odds.mean_glory(rules, taken, pending))
        return Outlook(glory, Chance(odds.legend(rules, taken, [(pending, None)])))

    # A Raid's waiting rolls are mostly alike. Sharing one table, their odds are worked out once.
    prospects: list[odds.Prospect] = []
    for _, alike in groupby(unsettled, lambda roll: (roll.pending, roll.result_data)):
        roll, *others = alike
        natural = roll.result.answer.natural if roll.result else None
        prospects += [(roll.pending, natural)] * (1 + len(others))
    return {
        "legend": Chance(odds.legend(rules, taken, prospects)),
        "is_under_way": len(unsettled) < len(rolls),
        "plain": outlook(0) if bonuses or first.is_held else None,
        "bonuses": [(item, outlook(item.gear.raid_roll_bonus)) for item in bonuses],
    }
