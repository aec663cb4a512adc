"""How every action on a warband begins."""

from uuid import UUID

from campaigns.models import Band, Side
from campaigns.wizard import flow
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.warband import Warband


def open_warband(act: Act, band_id: UUID) -> Warband:
    band = act.get(Band, band_id)
    return Warband(band, act.rules, flow.open_band(act, band))


def open_market(act: Act, band_id: UUID) -> Warband:
    """Between games, or at the end of a post-game."""
    warband = open_warband(act, band_id)
    if warband.lock:
        raise Refusal(warband.lock)
    return warband


def open_step(act: Act, side_id: UUID, step: str) -> Warband:
    return warband_in(act, flow.open_step(act, side_id, step)[0])


def warband_in(act: Act, side: Side) -> Warband:
    return Warband(side.band, act.rules, side)
