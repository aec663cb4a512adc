from typing import Any

from campaigns.bands.actions import stores
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.clan import Clan
from clans.models import ClanItem, Warrior
from moved_names import with_old_arguments

add_item = with_old_arguments(stores.add_item, band="clan")
add_warrior = with_old_arguments(stores.add_figure, band="clan")
check_load = with_old_arguments(stores.check_load, band="clan")
log_fall = with_old_arguments(stores.log_fall, figure="warrior")


def place(clan: Clan, carrier: Warrior | None) -> dict[str, Any]:
    return dict(clan.place(carrier))


def remove_item(act: Act, clan: Clan, item: ClanItem) -> None:
    stores.remove_items(act, clan, [item])


def require_no_jarl(clan: Clan) -> None:
    if jarl := clan.jarl:
        raise Refusal(f"A clan has only one {jarl.profile.name}, and {clan} already has {jarl}.")


def step_down(act: Act, clan: Clan) -> None:
    for warrior in clan.warriors:
        act.update(warrior, leads=False)


def take_off_roster(
    act: Act, clan: Clan, warrior: Warrior, status: Warrior.Status, *, gear_is_lost: bool
) -> None:
    if gear_is_lost:
        stores.lose_gear(act, clan, warrior)
    else:
        stores.stow(act, clan, warrior, clan.carried_by(warrior))
    stores.take_off_roster(act, clan, warrior, status)
