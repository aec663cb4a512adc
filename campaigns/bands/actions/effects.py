"""Carry out the effects of a table's row on a band. A game adds handlers for its own effects."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from campaigns.bands.actions import stores
from campaigns.bands.models import Status
from campaigns.bands.roster_band import AnyBand, RosterBand
from campaigns.bands.roster_rows import A, F, T
from campaigns.models import Kind, Roll
from campaigns.words import counted, listed, with_article
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from tables.engine.amounts import fixed
from tables.engine.effects import Die, Effect, GainCurrency, GainItem, MissGame
from tables.engine.figure_effects import ChangeStat, Injure, LoseItems
from tables.engine.sentences import sentence, wording_for
from tables.engine.stat_changes import harm_from, within_limits
from tables.engine.terms import STAT
from tables.engine.vocabulary import terms_of

# Called with the band, the effect and its roll, which is None outside a post-game. The effect's
# amounts are already rolled. A handler logs what it did, or refuses before it changes a row.
Handler = Callable[[Act, Any, Any, Roll | None], None]
Handlers = Mapping[type[Effect], Handler]


class _Moot(Refusal):
    """The effect cannot happen, and that leaves nothing for the players to put right."""


def carry_out(
    act: Act, band: AnyBand, handlers: Handlers, effect: Effect, roll: Roll | None
) -> None:
    """Refuses an effect that the app cannot apply."""
    if type(effect) not in handlers:
        band_word = with_article(act.system.band_word)
        raise Refusal(f"“{sentence(act.rules, effect)}” means nothing for {band_word}.")
    try:
        handlers[type(effect)](act, band, effect, roll)
    except _Moot as reason:
        _log_skipped(act, reason, roll)


def apply(act: Act, band: AnyBand, handlers: Handlers, effect: Effect, roll: Roll | None) -> None:
    """As `carry_out`, but a refusal is only noted."""
    try:
        carry_out(act, band, handlers, effect, roll)
    except Refusal as reason:
        _log_skipped(act, reason, roll)


def _log_skipped(act: Act, reason: Refusal, roll: Roll | None) -> None:
    act.log(Kind.NOTE, f"Skipped: {reason}", figure=roll.figure if roll else None)


def subject_of(band: RosterBand[F, T, A], effect: Effect, roll: Roll | None) -> F:
    """The figure that the roll is for, who must still be in the band."""
    words, said = band.game_system, sentence(band.rules, effect)
    for figure in band.everyone:
        if roll and figure.pk == roll.figure:
            if not figure.is_active:
                raise _Moot(f"“{said}” no longer matters, since {figure} is gone.")
            return figure
    raise Refusal(
        f"“{said}” needs {with_article(words.figure_word)} of the {words.band_word}, "
        "and this roll has none."
    )


def gain_money(act: Act, band: AnyBand, effect: GainCurrency, roll: Roll | None) -> None:
    """A loss takes no more than there is."""
    due = fixed(effect.amount)
    amount = max(due, -act.balance()) if due < 0 else due
    verb = "Lost" if due < 0 else "Gained"
    text = f"{verb} {act.system.money(abs(amount))}"
    if amount != due:
        text += f", which was all there was of the {abs(due)} due"
    act.log(Kind.INCOME, f"{text}.", amount=amount)


def gain_item(act: Act, band: AnyBand, effect: GainItem, roll: Roll | None) -> None:
    item = act.rules.find(band.item_kind, effect.item)
    if item is None:
        name = wording_for(act.rules).name_of("item", effect.item)
        raise Refusal(f"The item “{name}” no longer exists.")
    for _ in range(fixed(effect.count)):
        stores.store_find(act, band, band.found_gear(item, effect))


def miss_games(act: Act, band: AnyBand, effect: MissGame, roll: Roll | None) -> None:
    lay_up(act, subject_of(band, effect, roll), fixed(effect.games))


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


def change_stat(act: Act, band: AnyBand, effect: ChangeStat, roll: Roll | None) -> None:
    """The change is kept among the figure's `adjustments`."""
    figure = subject_of(band, effect, roll)
    stat, rating = terms_of(act.rules).stat(effect.stat), band.own_rating(figure, effect.stat)
    if stat is None or rating is None:
        raise _Moot(f"{figure} has no {wording_for(act.rules).name_of(STAT, effect.stat)}.")
    amount = fixed(effect.amount)
    change = within_limits(stat, rating, amount, effect.floor)
    is_for_the_better = (amount > 0) != stat.lower_is_better
    kind = Kind.IMPROVEMENT if is_for_the_better else Kind.INJURY
    if not change:
        why = ", its limit" if amount else ""
        act.log(kind, f"{figure}: {stat.short} stays at {rating:g}{why}.", figure=figure.pk)
        return
    stores.adjust(act, figure, stat.slug, change)
    words = f"{change:+} {stat.short}"
    if stat.lower_is_better:
        # "-1 Aim" would read as bad news.
        words = f"{stat.short} {'improves' if is_for_the_better else 'worsens'} by {abs(change)}"
    act.log(kind, f"{figure}: {words}.", figure=figure.pk)


def injure(act: Act, band: AnyBand, effect: Injure, roll: Roll | None) -> None:
    """The figure's `injuries` gain one `LastingInjury`, however many stats it changes."""
    figure, say = subject_of(band, effect, roll), wording_for(act.rules)
    source = roll.result.row.source if roll and roll.result else "house"
    harm = harm_from(effect, say.terms, partial(band.own_rating, figure), source)
    if harm.injury is None:
        stats = listed(say.name_of(STAT, change.stat) for change in effect.changes)
        stat = say.terms.stat(effect.stat)
        limit = "get no worse" if stat and stat.lower_is_better else "go no lower"
        text = f"{effect.name} left no mark on {figure}, whose {stats} can {limit}."
        act.log(Kind.INJURY, text, figure=figure.pk)
        return
    act.update(figure, injuries=[*figure.injuries, harm.injury.as_stored()])
    marks = listed(f"{m.amount:+} {say.name_of(STAT, m.stat)}" for m in harm.injury.marks)
    text = f"{figure} suffers {effect.name}" + (f": {marks}." if marks else ".")
    act.log(Kind.INJURY, text, figure=figure.pk)
    if harm.is_the_end:
        below = f"{say.name_of(STAT, effect.stat)} below {effect.leaves_below}"
        text = f"{figure} left the {act.system.band_word}, with {below}."
        lose(act, band, figure, band.status_of_a_leaver, text)


def lose_items(act: Act, band: AnyBand, effect: LoseItems, roll: Roll | None) -> None:
    """Only what they had in the game is at stake."""
    figure = subject_of(band, effect, roll)
    late_gear = band.late_gear(figure)
    at_stake = [item for item in band.carried_by(figure) if item not in late_gear]
    if effect.only:
        at_stake = [item for item in at_stake if band.gear_kind(item) in effect.only]
    lost = [item for item in at_stake if not band.is_replaced_free(item)]
    stores.remove_items(act, band, lost)
    text = f"{figure} lost {listed(item.name for item in lost) or 'nothing of worth'}."
    if len(lost) < len(at_stake):
        text += " Free gear is replaced."
    act.log(Kind.GEAR, text, figure=figure.pk)
    for item in lost:
        if news := band.item_news(item, held=False):
            act.log(Kind.GEAR, f"{item} can be found again.", figure=figure.pk, data=news)


HANDLERS: Handlers = {
    GainCurrency: gain_money,
    GainItem: gain_item,
    MissGame: miss_games,
    Die: die,
    ChangeStat: change_stat,
    Injure: injure,
    LoseItems: lose_items,
}
