"""Use an item in a game: a potion or a scroll is gone, and a charge is counted off."""

from uuid import UUID

from campaigns.bands.actions import stores, table
from campaigns.models import Kind
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions.table import open_in_play
from frostgrave_captain.models import Figure, Item
from frostgrave_captain.warband import Warband


def use_item(act: Act, game_id: UUID, figure: UUID, item: UUID) -> None:
    warband, bearer, outing = open_in_play(act, game_id, figure)
    used = warband.item(item)
    heals = used.gear.powers.heals
    spend(act, warband, bearer, used, 1)
    if heals and outing.wounds and not outing.fell:
        table.set_health(act, bearer, outing, warband.full_health(bearer), heals, None, "Health")
    act.summary = " ".join(entry.text for entry in act.entries)


def spend(act: Act, warband: Warband, bearer: Figure, item: Item, count: int) -> None:
    left, powers = warband.uses_left(item), item.gear.powers
    if item.carrier_id != bearer.pk or left is None:
        raise Refusal(f"{bearer} has no {item} to use.")
    if count > left:
        raise Refusal(f"{item} has {counted(left, 'use') if left else 'nothing'} left.")
    if powers.used_up and count == left:
        stores.remove_items(act, warband, [item])
        act.log(Kind.GEAR, f"{bearer} used up {item}.", figure=bearer.pk)
        return
    if powers.charges_return:
        outing = stores.note_appearance(act, warband, bearer)
        spent = {str(item.pk): powers.charges - left + count}
        act.update(outing, charges_spent=outing.charges_spent | spent)
    else:
        act.update(item, charges_spent=item.charges_spent + count)
    text = f"{bearer} drew on {item}: {left - count} left."
    act.log(Kind.GEAR, text, figure=bearer.pk, quiet=powers.charges_return)
