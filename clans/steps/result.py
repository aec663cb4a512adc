from campaigns.bands.steps import BaseResultStep
from campaigns.bands.views import item_choices
from campaigns.pages.page import Context, Page, Verb
from clans.actions.result import record_result
from clans.clan import Clan
from clans.forms import ResultForm
from clans.models import Appearance, Tally, Warrior


class ResultStep(BaseResultStep):
    template = "clans/steps/result.html"
    verbs = {"result": Verb(record_result, ResultForm)}

    def usual_part(self, band: Clan, figure: Warrior) -> str:
        # Whoever joined after the clan took the field was not in the game.
        if band.appearances and figure.pk not in band.appearances:
            return Appearance.Part.ABSENT
        return super().usual_part(band, figure)

    def more(self, page: Page, band: Clan) -> Context:
        usable = [item for item in band.items if item.gear.consumable]
        late_gear = [(warrior, band.late_gear(warrior)) for warrior in band.warriors]
        return {
            "form": page.form("result", choices={"used": item_choices(band, usable)}),
            "tally": Tally.objects.filter(side=band.side).first(),
            "late_gear": [(warrior, gear) for warrior, gear in late_gear if gear],
            "has_usable": bool(usable),
        }
