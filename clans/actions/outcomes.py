"""Carry out the effects of a table row on a clan."""

from campaigns.models import Kind, Roll
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions import roster, stores
from clans.actions.opening import clan_of
from clans.clan import Clan
from clans.models import Warrior
from clans.rules.content import GodPower, Item
from clans.rules.effects import ChangeStat, GainPower, Injure
from clans.rules.gear import forge
from clans.war_party import WarParty
from tables.engine.effects import Die, Effect, GainCurrency, GainItem, MissGame
from tables.engine.values import Source


def apply(act: Act, roll: Roll, effect: Effect) -> None:
    """An effect that cannot happen is noted and passed by, so that no post-game is stranded."""
    apply_to_clan(act, clan_of(act, roll.side), effect, roll)


def apply_to_clan(act: Act, clan: Clan, effect: Effect, roll: Roll | None = None) -> None:
    """`roll` is None outside a post-game."""
    try:
        match effect:
            case GainCurrency():
                _gain_glory(act, effect)
            case GainItem():
                _gain_item(act, clan, effect)
            case GainPower():
                _gain_power(act, clan, effect)
            case Die() | MissGame() | Injure() | ChangeStat():
                _befall(act, clan, roll, effect)
            case _:
                raise Refusal(f"“{effect.title}” means nothing for a clan.")
    except Refusal as reason:
        act.log(Kind.NOTE, f"Skipped: {reason}", figure=roll.figure if roll else None)


def _gain_glory(act: Act, effect: GainCurrency) -> None:
    amount = effect.amount if effect.amount >= 0 else max(effect.amount, -act.balance())
    verb = "Gained" if effect.amount >= 0 else "Lost"
    act.log(Kind.INCOME, f"{verb} {act.system.money(abs(amount))}.", amount=amount)


def _gain_item(act: Act, clan: Clan, effect: GainItem) -> None:
    item = act.rules.find(Item, effect.item)
    if item is None:
        raise Refusal(f"The item “{effect.item}” no longer exists.")
    for _ in range(effect.count):
        found = stores.add_item(act, clan, forge(act.rules, item, effect.quality))
        data = {"item": found.name, **stores.legend_data(found, held=True)}
        act.log(Kind.FIND, f"{found} went to the Treasure Hall.", data=data)


def _gain_power(act: Act, clan: Clan, effect: GainPower) -> None:
    power = act.rules.find(GodPower, effect.power)
    if power is None:
        raise Refusal(f"The God Power “{effect.power}” no longer exists.")
    stores.add_power(act, clan, power)
    text = f"Gained the God Power {power.name}, at {power.cost} Godspark."
    act.log(Kind.FIND, text, data={"power": power.name})


def _befall(act: Act, clan: Clan, roll: Roll | None, effect: Effect) -> None:
    warrior = next((each for each in clan.warriors if roll and each.pk == roll.figure), None)
    if roll is None or warrior is None:
        raise Refusal(f"“{effect.title}” needs a warrior of the clan, and this roll has none.")
    match effect:
        case Die():
            _lose(act, clan, warrior, Warrior.Status.DEAD, f"{warrior} died.")
        case MissGame():
            act.update(warrior, games_to_miss=max(warrior.games_to_miss, effect.games))
            missed = "game" if effect.games == 1 else counted(effect.games, "game")
            act.log(Kind.INJURY, f"{warrior} misses the next {missed}.", figure=warrior.pk)
        case Injure():
            assert roll.result is not None
            _injure(act, clan, warrior, effect, roll.result.row.source)
        case ChangeStat():
            rating = clan.fighter(warrior).own(effect.stat)
            if rating is None:
                raise Refusal(f"{warrior} has no {effect.stat.upper()}.")
            change = max(effect.amount, -max(rating, 0))
            roster.adjust(act, warrior, effect.stat, change)
            kind = Kind.IMPROVEMENT if effect.amount > 0 else Kind.INJURY
            act.log(kind, f"{warrior}: {change:+} {effect.stat.upper()}.", figure=warrior.pk)


def _injure(act: Act, clan: Clan, warrior: Warrior, effect: Injure, source: Source) -> None:
    fighter, stat = clan.fighter(warrior), effect.stat.upper()
    loss = fighter.loss_from(effect)
    if not loss:
        text = f"{effect.name} left no mark on {warrior}, whose {stat} can go no lower."
        act.log(Kind.INJURY, text, figure=warrior.pk)
        return
    roster.add_stage(act, warrior, effect, loss, source)
    text = f"{warrior} suffers {effect.name}: -{loss} {stat}."
    act.log(Kind.INJURY, text, figure=warrior.pk)
    if fighter.would_leave(effect):
        text = f"{warrior} left the clan, with {stat} below {effect.leaves_below}."
        _lose(act, clan, warrior, Warrior.Status.LEFT, text)


def _lose(act: Act, clan: Clan, warrior: Warrior, status: Warrior.Status, text: str) -> None:
    stores.log_fall(act, warrior, text)
    gear_is_lost = act.rules.choice("r4") == "lost"
    if gear_is_lost:
        for item in WarParty(clan).late_gear(warrior):
            act.update(item, **stores.place(clan, None))
            text = f"{item} was not in the game, and went to the Treasure Hall."
            act.log(Kind.GEAR, text, figure=warrior.pk)
    stores.take_off_roster(act, clan, warrior, status, gear_is_lost=gear_is_lost)
