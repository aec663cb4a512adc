"""The game page's panel: a warband's play screen, whose counters fill in the post-game."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.bands.forms import CountForm, HealthForm
from campaigns.bands.play import InPlay, at_the_table
from campaigns.models import Game
from campaigns.pages.page import Context, Page, Verb
from campaigns.registry import Panel
from frostgrave_captain import forms, magic_forms, sheets
from frostgrave_captain.actions import items, table
from frostgrave_captain.models import Figure, Item, Outing
from frostgrave_captain.out_of_game import views as out_of_game
from frostgrave_captain.rules.content import MOMENTS, Deed, Moment, Trick
from frostgrave_captain.rules.effects import Niggle
from frostgrave_captain.rules.post_game import counters
from frostgrave_captain.spellbook import spell_lines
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
    # What can be used up or drawn on, each with the uses that it has left.
    usable: Sequence[tuple[Item, int]] = ()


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
        usable=[
            (item, left)
            for item in card.items
            if (left := warband.uses_left(item)) is not None
            and not warband.is_only_for_between_games(item)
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
        "magic": out_of_game.draw(warband, after=False),
        "spell_lines": spell_lines(warband),
        "base_notes": [each for each in warband.benefits if each.at_the_table],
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
        "use_item": Verb(items.use_item, magic_forms.UseItemForm),
        **out_of_game.TABLE_VERBS,
    },
)
