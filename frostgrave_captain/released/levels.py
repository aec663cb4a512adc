"""Levels as they were released: named by the post-game, and only at its Experience step."""

from uuid import UUID

from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import levels
from frostgrave_captain.warband import Warband


def _band_at_step(act: Act, side_id: UUID) -> UUID:
    return Warband.open_at_step(act, side_id, levels.STEP).id


def raise_stat(act: Act, side_id: UUID, figure: UUID, advance: str) -> None:
    levels.take_increase(act, _band_at_step(act, side_id), figure, advance)


def learn_trick(act: Act, side_id: UUID, trick: str) -> None:
    levels.take_trick(act, _band_at_step(act, side_id), trick)


def improve_spell(act: Act, side_id: UUID, spell: UUID) -> None:
    levels.take_improvement(act, _band_at_step(act, side_id), spell)


def learn_spell(act: Act, side_id: UUID, name: str, casting: int) -> None:
    levels.take_typed_spell(act, _band_at_step(act, side_id), name, casting)
