"""How every action on a clan begins."""

from uuid import UUID

from campaigns.models import Band, Side
from campaigns.wizard.flow import open_band, open_step
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.clan import Clan


def open_clan(act: Act, clan_id: UUID) -> Clan:
    band = act.get(Band, clan_id)
    return Clan(band, act.rules, open_band(act, band))


def open_for_trade(act: Act, clan_id: UUID) -> Clan:
    clan = open_clan(act, clan_id)
    if clan.gear_lock:
        raise Refusal(clan.gear_lock)
    return clan


def open_at_step(act: Act, side_id: UUID, step: str) -> tuple[Clan, Side]:
    side, _ = open_step(act, side_id, step)
    return clan_of(act, side), side


def clan_of(act: Act, side: Side) -> Clan:
    return Clan(side.band, act.rules, side)
