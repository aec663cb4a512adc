"""The game page's panel: a band's play screen, whose counters fill in the post-game."""

from campaigns.bands.forms import CountForm, HealthForm
from campaigns.bands.play import InPlay, at_the_table
from campaigns.models import Game
from campaigns.pages.page import Context, Page, Verb
from campaigns.registry import Panel
from skirmish import forms, sheets
from skirmish.actions import table
from skirmish.band import Company, report_of
from skirmish.models import Appearance, Figure


def _tracked(band: Company, figure: Figure) -> Context:
    appearance, rules = band.appearances.get(figure.pk) or Appearance(), band.game.experience
    unit, full = table.full_health(band, figure) or ("", 1)
    health = 0 if appearance.fell else max(full - appearance.wounds, 1)
    deeds = () if figure.rank in rules.earns_none else rules.deeds
    return {
        "state": InPlay(sheets.card(band, figure), health, full),
        "unit": unit,
        "counts": [(deed, appearance.tally.get(deed.slug, 0)) for deed in deeds],
    }


def _draw(page: Page, game: Game) -> Context | None:
    if game.ended:
        return None
    band, shared = at_the_table(page, game, "band")
    figures = [_tracked(band, figure) for figure in band.figures if not figure.games_to_miss]
    report = report_of(band.side)
    return {
        **shared,
        "figures": figures,
        "standing": sum(1 for each in figures if each["state"].health),
        "counts_objectives": band.game.counts_objectives,
        "objectives": report.objectives if report else 0,
    }


PLAY_PANEL = Panel(
    "skirmish/play.html",
    _draw,
    verbs={
        "health": Verb(table.change_health, HealthForm, is_counter=True),
        "out": Verb(table.take_out, forms.OutForm),
        "count": Verb(table.count_deed, CountForm, is_counter=True),
        "objectives": Verb(table.count_objectives, forms.ObjectivesForm, is_counter=True),
    },
)
