"""Found a warband, hire its captain, replace its wizard, and write down its first spells."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.bands.actions.roster import enlist
from campaigns.bands.founding import found_band
from campaigns.models import Band, Kind
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import stores
from frostgrave_captain.actions.captains import see_off_captain
from frostgrave_captain.models import Figure
from frostgrave_captain.rules.content import STATS, Trick
from frostgrave_captain.rules.magic import School
from frostgrave_captain.rules.post_game import hiring_advances
from frostgrave_captain.warband import Warband


def found_warband(
    act: Act, name: str, wizard: str, owner: UUID | None = None, school: str = ""
) -> Band:
    band = found_band(act, name, purse=act.rules.number("starting-gold"), owner=owner)
    warband = Warband(band, act.rules)
    enlist(act, warband, warband.require_profile("wizard"), wizard)
    if school:
        stores.set_school(act, warband, act.look_up(School, school))
    return band


def hire_captain(
    act: Act, band_id: UUID, name: str, increase: str, tricks: Sequence[str]
) -> Figure:
    warband = Warband.open_for_trade(act, band_id)
    warband.require_captains()
    advance = next((each for each in hiring_advances(act.rules) if each.slug == increase), None)
    if advance is None:
        raise Refusal("Choose one of the increases.", field="increase")
    known = [act.look_up(Trick, slug) for slug in dict.fromkeys(tricks)]
    if len(known) != (number := act.rules.number("starting-tricks")):
        raise Refusal(f"Choose {counted(number, 'different trick')}.", field="tricks")
    see_off_captain(act, warband)
    chosen = f"He has {listed(each.name for each in (advance, *known))}."
    captain = enlist(act, warband, warband.require_profile("captain"), name, chosen)
    act.summary = next(entry.text for entry in act.entries if entry.kind == Kind.HIRE)
    stores.append(act, captain, "advances", advance)
    for trick in known:
        stores.append(act, captain, "tricks", trick)
    return captain


def promote_apprentice(act: Act, band_id: UUID, level: int) -> None:
    """The level is typed in, since the book's rule for it was not at hand."""
    warband = Warband.open_for_trade(act, band_id)
    warband.require_vacancy("wizard")
    apprentice = warband.apprentice
    if apprentice is None:
        raise Refusal(f"{warband} has no apprentice to promote.")
    build = warband.build(apprentice)
    profile = warband.require_profile("wizard").model_dump(mode="json")
    stats = {stat: max(-99, min(build.trained(stat), 99)) for stat in STATS}
    act.update(
        apprentice,
        role=Figure.Role.WIZARD,
        position=1 + max(each.position for each in warband.everyone),
        profile_data=profile | {"stats": stats},
        advances=[],
        adjustments={},
        level=level,
        school=warband.last_wizard.school if warband.last_wizard else "",
    )
    text = f"{apprentice} became the wizard of {warband}, at level {level}."
    act.log(Kind.IMPROVEMENT, text, figure=apprentice.pk)


def retire(act: Act, band_id: UUID) -> None:
    warband = Warband.open_for_trade(act, band_id)
    act.confirm(f"{warband} will play no more games. Its record stays.", "Retire the warband")
    act.update(warband.band, retired=True)
    act.log(Kind.DISMISSAL, f"{warband} retired.")


def add_spell(act: Act, band_id: UUID, name: str, casting: int) -> None:
    spell = stores.add_spell(act, stores.open_before_play(act, band_id), name, casting)
    act.log(Kind.NOTE, f"Wrote down {spell}, cast on {casting}.")


def drop_spell(act: Act, band_id: UUID, spell: UUID) -> None:
    dropped = stores.open_before_play(act, band_id).spell(spell)
    act.delete(dropped)
    act.log(Kind.NOTE, f"Struck out {dropped}.")
