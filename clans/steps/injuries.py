from campaigns.models import Roll, Side
from campaigns.pages import Context, Page, Verb
from campaigns.wizard.display import made_roll
from campaigns.wizard.steps import Step
from campaigns.writing import Act
from clans import forms
from clans.actions import injuries
from clans.clan import Clan


class InjuriesStep(Step):
    slug = injuries.STEP
    title = "Injuries"
    template = "clans/steps/injuries.html"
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
        offers = [(made_roll(roll), injuries.remedies(clan, roll)) for roll in rolls]
        return {"offers": [(made, items) for made, items in offers if items or made.roll.is_held]}
