from uuid import UUID

from campaigns.bands.actions import copies, corrections, effects, market, result, roster, stores
from campaigns.models import Roll, Side
from campaigns.writes.unit_of_work import Act
from clans.actions.outcomes import HANDLERS
from clans.clan import Clan
from clans.models import ClanItem, Warrior
from clans.rules.fighter import Injury
from moved_names import with_old_arguments
from tables.engine.effects import Effect
from tables.engine.figure_effects import Injure
from tables.engine.values import Source

RECOVERING = Clan.resting_condition

open_clan = with_old_arguments(Clan.open, band_id="clan_id")
open_for_trade = with_old_arguments(Clan.open_for_trade, band_id="clan_id")
clan_of = Clan.of
hire = with_old_arguments(roster.hire, band_id="clan_id")
enlist = with_old_arguments(roster.enlist, band="clan")
dismiss = with_old_arguments(roster.dismiss, band_id="clan_id", figure="warrior")
buy = with_old_arguments(market.buy, band_id="clan_id", figure="carrier")
purchase = with_old_arguments(market.purchase, band="clan")
sell = with_old_arguments(market.sell, band_id="clan_id")
move = with_old_arguments(market.move, band_id="clan_id", figure="carrier")
correct_glory = with_old_arguments(corrections.correct_money, band_id="clan_id")
add_warrior = with_old_arguments(corrections.add_figure, band_id="clan_id")
remove_item = with_old_arguments(corrections.remove_item, band_id="clan_id")
set_condition = with_old_arguments(corrections.set_condition, band_id="clan_id", figure="warrior")


def open_at_step(act: Act, side_id: UUID, step: str) -> tuple[Clan, Side]:
    clan = Clan.open_at_step(act, side_id, step)
    return clan, clan.current_side


def describe_warrior(
    act: Act, clan_id: UUID, warrior: UUID, name: str, size: str = "", notes: str = ""
) -> None:
    roster.describe(act, clan_id, warrior, name, notes, size=size)


def sale_price(clan: Clan, item: ClanItem) -> int | None:
    return clan.sale_price(item)


def apply(act: Act, roll: Roll, effect: Effect) -> None:
    effects.apply(act, Clan.of(act, roll.side), HANDLERS, effect, roll)


def set_part(act: Act, clan: Clan, side: Side, warrior: Warrior, part: str) -> None:
    stores.note_appearance(
        act, clan if clan.side == side else Clan.of(act, side), warrior, part=part
    )


def end_recoveries(act: Act, side: Side) -> None:
    result.end_recoveries(act, Clan.of(act, side))


def hire_another(act: Act, clan_id: UUID, warrior: UUID) -> Warrior:
    twin: Warrior = copies.hire_again(act, clan_id, warrior)[0]
    return twin


def add_stage(act: Act, warrior: Warrior, effect: Injure, loss: int, source: Source) -> None:
    stage = Injury(name=effect.name, stat=effect.stat, amount=-loss, source=source)
    act.update(warrior, injuries=[*warrior.injuries, stage.as_stored()])
