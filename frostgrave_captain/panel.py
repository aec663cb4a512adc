"""The game page's panel: a warband's play screen, whose counters fill in the post-game."""

from dataclasses import dataclass

from campaigns.bands.forms import CountForm, HealthForm
from campaigns.bands.play import InPlay, at_the_table
from campaigns.models import Game
from campaigns.pages.page import Context, Page, Verb
from campaigns.registry import Panel
from frostgrave_captain import forms, sheets
from frostgrave_captain.actions import table
from frostgrave_captain.models import Figure, Outing
from frostgrave_captain.rules.content import MOMENTS, Deed, Moment, Trick
from frostgrave_captain.rules.effects import Niggle
from frostgrave_captain.rules.post_game import counters
from frostgrave_captain.warband import Warband


@dataclass(frozen=True)
class Tracker:
    card: sheets.Card
    outing: Outing
    health: int
    full_health: int
    # A fee that must be settled before Health and tricks are tracked.
    niggle: Niggle | None
    tricks: list[tuple[Moment, list[Trick]]]
    group_activation: str
    counts: list[tuple[Deed, int]]


def _tracker(warband: Warband, figure: Figure) -> Tracker:
    card, full = sheets.card(warband, figure), warband.full_health(figure)
    outing = warband.outings.get(figure.pk) or Outing()
    tricks = [(when, [t for t in card.build.tricks if t.declared == when]) for when in MOMENTS]
    return Tracker(
        card=card,
        outing=outing,
        health=max(full - outing.wounds, 0),
        full_health=full,
        niggle=warband.unsettled_niggle(figure),
        tricks=[(when, known) for when, known in tricks if known],
        group_activation=card.build.group_activation(warband.rules.number("group-activation")),
        counts=[
            (deed, outing.tally.get(deed.slug, 0))
            for deed in counters(warband.rules, figure.role)
            if not (deed.in_person and figure.games_to_miss)
        ],
    )


def _draw(page: Page, game: Game) -> Context | None:
    if game.ended:
        return None
    warband, shared = at_the_table(page, game, "warband")
    figures, fees = [], []
    for figure in warband.figures:
        tracker = _tracker(warband, figure)
        if tracker.niggle:
            fees.append((figure, tracker.niggle))
        if not figure.games_to_miss or tracker.counts:
            state = InPlay(sheets.figure_card(warband, figure), tracker.health, tracker.full_health)
            figures.append((state, tracker))
    return {
        **shared,
        "fees": fees,
        "figures": figures,
        "standing": sum(
            1 for state, _ in figures if state.health and not state.card.figure.games_to_miss
        ),
    }


TABLE_PANEL = Panel(
    "frostgrave_captain/table.html",
    _draw,
    verbs={
        "settle_fee": Verb(table.settle_fee, forms.PaysForm),
        "health": Verb(table.change_health, HealthForm, is_counter=True),
        "trick": Verb(table.toggle_trick, forms.UseTrickForm),
        "count": Verb(table.count_deed, CountForm, is_counter=True),
    },
)
