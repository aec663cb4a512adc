"""What a game of data adds to the shared pages of a band."""

from campaigns.bands.cards import Gauge
from campaigns.bands.forms import FoundForm, InjuryForm
from campaigns.bands.pages import BAND_CORRECTIONS, FIGURE_CORRECTIONS, BandPages
from campaigns.bands.views import Choices, OfferedForms, definition_choices
from campaigns.pages.page import Context, Page, Verb
from skirmish import forms, sheets
from skirmish.actions import corrections, stores
from skirmish.band import Company
from skirmish.models import Figure
from skirmish.outfitting import OUTFITTER, size_of
from skirmish.rules.game import GameRules
from skirmish.steps import CHOOSE_SKILL, choosers
from tables.engine.rulebook import Rulebook


class CompanyPages(BandPages[Company]):
    band_class = Company
    outfitter = OUTFITTER
    founding = Verb(stores.found, FoundForm)
    sheet_verbs = {**BandPages.sheet_verbs, **CHOOSE_SKILL}
    band_corrections = {
        **BAND_CORRECTIONS,
        "resource": Verb(corrections.set_resource, forms.ResourceForm),
    }
    figure_corrections = {
        **FIGURE_CORRECTIONS,
        "stat": Verb(corrections.adjust_stat, forms.AdjustForm),
        "experience": Verb(corrections.set_experience, forms.ExperienceForm),
        "add_skill": Verb(corrections.add_skill, forms.AddSkillForm),
        "remove_skill": Verb(corrections.remove_skill, forms.RemoveSkillForm),
        "add_injury": Verb(corrections.add_injury, forms.AddInjuryForm),
        "heal": Verb(corrections.heal_injury, InjuryForm),
        "retype": Verb(corrections.change_type, forms.TypeForm),
    }
    sheet_template = "skirmish/sheet.html"

    def purse(self, rules: Rulebook) -> int:
        return GameRules(rules).limits.starting_money

    def size_gauge(self, band: Company) -> Gauge:
        return size_of(band)

    def sheet_warnings(self, band: Company) -> list[str]:
        return sheets.warnings(band)

    def more_on_sheet(self, page: Page, band: Company) -> Context:
        return {**super().more_on_sheet(page, band), "choosers": choosers(band)}

    def offered_corrections(self, band: Company) -> OfferedForms:
        resources: Choices = [(slug, name) for slug, name, _ in band.counters]
        own = {"resource": ("Set a resource", {"resource": resources})}
        return {**super().offered_corrections(band), **own}

    def offered_for_figure(self, band: Company, figure: Figure) -> OfferedForms:
        stats = definition_choices(band.build(figure).stats)
        skills: Choices = [(each.name, each.name) for each in figure.known_skills]
        wounds: Choices = [(each.name, each.name) for each in figure.lasting_injuries]
        return {
            "stat": ("Change a stat", {"stat": stats}),
            "experience": ("Set the experience", {}),
            "add_skill": ("Add a skill", {"skill": definition_choices(band.game.skills)}),
            "remove_skill": ("Take a skill away", {"skill": skills}),
            "add_injury": ("Add an injury", {"stat": [("", "None"), *stats]}),
            "heal": ("Heal an injury", {"injury": wounds}),
            "retype": (
                "Change the type, or bring it up to date",
                {"profile": definition_choices(band.game.profiles)},
            ),
        }

    def first_values(self, figure: Figure) -> Context:
        own = {"experience": figure.experience, "profile": figure.profile_data["slug"]}
        return {"figure": figure.pk, **own}


PAGES = CompanyPages()
