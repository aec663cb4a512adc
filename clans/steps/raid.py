from campaigns.models import Roll, Side
from campaigns.pages import Context, Page, Verb
from campaigns.wizard.display import made_roll
from campaigns.wizard.rolls import next_roll
from campaigns.wizard.steps import Step
from campaigns.writing import Act
from clans import forms
from clans.actions import raid
from clans.clan import Clan
from clans.models import Raid


class RaidStep(Step):
    slug = raid.STEP
    title = "Raid"
    template = "clans/steps/raid.html"
    verbs = {
        "raid_bonus": Verb(raid.spend_bonus, forms.ItemForm),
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
        return {
            "raid": Raid.objects.get(side=side),
            "value_per_roll": clan.rules.number("value-per-raid-roll"),
            "bonuses": {item.gear.slug: item for item in raid.bonuses(clan, upcoming)}.values(),
            "rivals": [made_roll(roll) for roll in raid.rivals(held)],
            "held": [made_roll(roll) for roll in held],
        }
