"""Carry out the effects of a table's row on a band. A game adds handlers for its own effects."""

from collections.abc import Callable, Mapping
from typing import Any

from campaigns.bands.actions import stores
from campaigns.bands.models import Status
from campaigns.bands.roster_band import AnyBand, RosterBand
from campaigns.bands.roster_rows import A, F, T
from campaigns.models import Kind, Roll
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from tables.engine.effects import Die, Effect, GainCurrency, GainItem, MissGame

# Called with the band, the effect and its roll, which is None outside a post-game.
Handler = Callable[[Act, Any, Any, Roll | None], None]
Handlers = Mapping[type[Effect], Handler]


def apply(act: Act, band: AnyBand, handlers: Handlers, effect: Effect, roll: Roll | None) -> None:
    """An effect that cannot happen is noted and passed by, so that no post-game is stranded."""
    try:
        if type(effect) not in handlers:
            raise Refusal(f"“{effect.title}” means nothing for a {act.system.band_word}.")
        handlers[type(effect)](act, band, effect, roll)
    except Refusal as reason:
        act.log(Kind.NOTE, f"Skipped: {reason}", figure=roll.figure if roll else None)


def subject_of(band: RosterBand[F, T, A], effect: Effect, roll: Roll | None) -> F:
    """The figure that the roll is for, who must still be in the band."""
    for figure in band.figures:
        if roll and figure.pk == roll.figure:
            return figure
    words = band.game_system
    raise Refusal(
        f"“{effect.title}” needs a {words.figure_word} of the {words.band_word}, "
        "and this roll has none."
    )


def gain_money(act: Act, band: AnyBand, effect: GainCurrency, roll: Roll | None) -> None:
    """A loss takes no more than there is."""
    amount = max(effect.amount, -act.balance()) if effect.amount < 0 else effect.amount
    verb = "Lost" if effect.amount < 0 else "Gained"
    act.log(Kind.INCOME, f"{verb} {act.system.money(abs(amount))}.", amount=amount)


def gain_item(act: Act, band: AnyBand, effect: GainItem, roll: Roll | None) -> None:
    item = act.rules.find(band.item_kind, effect.item)
    if item is None:
        raise Refusal(f"The item “{effect.item}” no longer exists.")
    for _ in range(effect.count):
        stores.store_find(act, band, band.found_gear(item, effect))


def miss_games(act: Act, band: AnyBand, effect: MissGame, roll: Roll | None) -> None:
    lay_up(act, subject_of(band, effect, roll), effect.games)


def lay_up(act: Act, figure: F, games: int, unless: str = "") -> None:
    act.update(figure, games_to_miss=max(figure.games_to_miss, games))
    missed = "game" if games == 1 else counted(games, "game")
    act.log(Kind.INJURY, f"{figure} misses the next {missed}{unless}.", figure=figure.pk)


def die(act: Act, band: AnyBand, effect: Die, roll: Roll | None) -> None:
    figure = subject_of(band, effect, roll)
    lose(act, band, figure, Status.DEAD, f"{figure} died.")


def lose(act: Act, band: RosterBand[F, T, A], figure: F, status: str, text: str) -> None:
    """A figure falls for good, as a result of the band's game."""
    stores.log_fall(act, figure, text, band)
    if band.loses_gear_of_the_fallen:
        stores.stow(act, band, figure, band.late_gear(figure))
        stores.lose_gear(act, band, figure)
    else:
        stores.stow(act, band, figure, band.carried_by(figure))
    stores.take_off_roster(act, band, figure, status)


HANDLERS: Handlers = {GainCurrency: gain_money, GainItem: gain_item, MissGame: miss_games, Die: die}
