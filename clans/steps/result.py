from campaigns.models import Roll, Side
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.steps import Step
from clans.actions.result import record_result
from clans.clan import Clan
from clans.forms import ResultForm, item_choices
from clans.models import Appearance, Tally, Warrior
from clans.war_party import WarParty


class ResultStep(Step):
    slug = "result"
    title = "Result"
    template = "clans/steps/result.html"
    verbs = {"result": Verb(record_result, ResultForm)}
    leaves_itself = True

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Context:
        clan = Clan(side.band, page.access.campaign.rules, side)
        usable = [item for item in clan.items if item.gear.consumable]
        form = page.form("result", choices={"used": item_choices(clan, usable)})
        party = WarParty(clan)
        late_hires = party.late_hires
        tally = Tally.objects.filter(side=side).first()
        # Whoever joined after the clan took the field was not in the game.
        unmarked = Appearance.Part.ABSENT if tally else Appearance.Part.FIELDED

        def part(warrior: Warrior) -> str:
            """As just typed; or as marked at the table; or fielded, like most."""
            marked = clan.appearances.get(warrior.pk)
            default = marked.part if marked else unmarked
            if warrior in late_hires:
                default = Appearance.Part.ABSENT
            return str(form.data.get(f"part-{warrior.pk}", default))

        return {
            "form": form,
            "tally": tally,
            "late_hires": late_hires,
            "late_gear": [(w, gear) for w in clan.warriors if (gear := party.late_gear(w))],
            "has_usable": bool(usable),
            "parts": [(warrior, part(warrior)) for warrior in clan.warriors],
        }
