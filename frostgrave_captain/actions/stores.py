"""Two small changes of rows that several actions share. They log nothing."""

from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.models import Figure, Spell
from frostgrave_captain.warband import Warband
from tables.engine.values import Value


def append(act: Act, figure: Figure, field: str, value: Value) -> None:
    """Give the figure a frozen copy among their "advances", "tricks" or "injuries"."""
    act.update(figure, **{field: [*getattr(figure, field), value.model_dump(mode="json")]})


def add_spell(act: Act, warband: Warband, name: str, casting: int) -> Spell:
    if any(spell.name.casefold() == name.casefold() for spell in warband.spells):
        raise Refusal(f"{warband} already knows {name}.", field="name")
    return act.create(Spell(band=warband.band, name=name, casting=casting))
