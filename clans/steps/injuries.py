from dataclasses import dataclass

from campaigns.models import Roll, Side
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.display import made_roll
from campaigns.wizard.rolls import next_roll
from campaigns.wizard.steps import Step
from campaigns.writes.unit_of_work import Act
from clans import forms
from clans.actions import injuries
from clans.clan import Clan
from clans.models import ClanItem
from clans.rules import odds
from tables.engine.resolve import PendingRoll, Taken
from tables.wording import Chance


@dataclass(frozen=True)
class Risk:
    death: Chance
    # Each item that adds to the roll: its name, the chance with it, and what a held roll becomes.
    remedied: list[tuple[str, Chance, str]]


class InjuriesStep(Step):
    slug = injuries.STEP
    title = "Injuries"
    icon = "heart-crack"
    template = "clans/steps/injuries.html"
    nothing_to_do = "Nobody was removed from play, so there are no Injuries to roll."
    unharmed = "Fit for the next game, but misses this Raid and Improvement."
    verbs = {
        "remedy": Verb(injuries.spend_remedy, forms.RemedyForm),
        "accept": Verb(injuries.accept_injury, forms.RollForm),
    }

    def open(self, act: Act, side: Side) -> bool:
        return injuries.open_injuries(act, side)

    def holds(self, act: Act, roll: Roll) -> bool:
        return injuries.waits_for_remedy(act, roll)

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        clan = Clan(side.band, page.access.campaign.rules, side)
        upcoming = next_roll(self, rolls)
        remedies = {roll: injuries.remedies(clan, roll) for roll in rolls}
        choices = [roll for roll, items in remedies.items() if items or roll.is_held]
        if upcoming is None and not choices:
            return {}
        rolls[0].side = side
        taken = page.taken(rolls[0])
        offers = [
            (made_roll(roll), remedies[roll], _risk(clan, taken, roll, remedies[roll]))
            for roll in choices
        ]
        if upcoming is None or upcoming in choices:
            return {"offers": offers}
        return {"offers": offers, "risk": _risk(clan, taken, upcoming, clan.items)}


def _risk(clan: Clan, taken: Taken, roll: Roll, items: list[ClanItem]) -> Risk:
    natural = roll.result.answer.natural if roll.result else None

    def death(pending: PendingRoll) -> Chance:
        return Chance(odds.death(clan.rules, taken, (pending, natural)))

    remedied = []
    if not (roll.is_follow_up or roll.pending.modifier):
        for item in {
            item.gear.slug: item for item in items if item.gear.injury_roll_bonus
        }.values():
            pending = injuries.with_bonus(roll, item)
            becomes = "" if natural is None else pending.look_up(natural)[1].label
            remedied.append((item.name, death(pending), becomes))
    return Risk(death(roll.pending), remedied)
