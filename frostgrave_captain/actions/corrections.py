"""The corrections that only a warband has: magic items, spells, levels, tricks and injuries."""

from uuid import UUID

from campaigns.bands.actions.corrections import add_gear
from campaigns.writes.corrections import log_correction
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import levels, market, stores
from frostgrave_captain.models import Figure, Item
from frostgrave_captain.rules.content import Advance, StatName, times, written
from frostgrave_captain.rules.effects import Injury
from frostgrave_captain.rules.gear import TypedItem
from frostgrave_captain.rules.post_game import hiring_advances, level_advances
from frostgrave_captain.warband import Warband
from tables.engine.amounts import at_its_mildest
from tables.engine.rulebook import Rulebook
from tables.engine.schema import effects_in

# The figure's lists that a correction can shorten.
TRAITS = ("advances", "tricks", "injuries")


def add_typed(
    act: Act, band_id: UUID, typed: TypedItem, reason: str, figure: UUID | None = None
) -> Item:
    warband = Warband.open(act, band_id)
    carrier = warband.figure(figure) if figure else None
    return add_gear(act, warband, market.typed_gear(act, typed), carrier, reason)


def set_spell(act: Act, band_id: UUID, name: str, casting: int, reason: str) -> None:
    """Add a spell, or set the casting number of one that is known."""
    warband = Warband.open(act, band_id)
    known = next((s for s in warband.spells if s.name.casefold() == name.casefold()), None)
    if known and known.casting != casting:
        act.update(known, casting=casting)
    else:
        stores.add_spell(act, warband, name, casting)
    log_correction(act, f"{known or name} is cast on {casting}", reason)


def remove_spell(act: Act, band_id: UUID, spell: UUID, reason: str) -> None:
    removed = Warband.open(act, band_id).spell(spell)
    log_correction(act, f"{removed} was struck out", reason)
    act.delete(removed)


def set_level(
    act: Act, band_id: UUID, figure: UUID, level: int, experience: int, reason: str
) -> None:
    subject = Warband.open(act, band_id).figure(figure)
    if not subject.gains_levels:
        raise Refusal("Only a wizard or a captain has levels.")
    if subject.is_captain and level > (most := act.rules.number("captain-most-level")):
        raise Refusal(f"Level {most} is a captain's highest.", field="level")
    if (level, experience) == (subject.level, subject.experience):
        raise Refusal("That is what they are already.", field="level")
    act.update(subject, level=level, experience=experience)
    change = f"{subject} is level {level}, with {experience} unspent experience"
    log_correction(act, change, reason, figure=figure)


def set_stat(
    act: Act, band_id: UUID, figure: UUID, stat: StatName, rating: float, reason: str
) -> None:
    """Set the figure's own rating, without injuries or gear."""
    warband = Warband.open(act, band_id)
    subject = warband.figure(figure)
    was = warband.build(subject).trained(stat)
    if rating == was:
        raise Refusal("That is what it is already.", field="rating")
    if stat != "move" and rating % 1:
        raise Refusal("Only Move comes in halves.", field="rating")
    adjustment = subject.adjustments.get(stat, 0) + rating - was
    act.update(subject, adjustments=subject.adjustments | {stat: adjustment})
    ratings = f"from {written(stat, was)} to {written(stat, rating)}"
    log_correction(act, f"the {stat.title()} of {subject} went {ratings}", reason, figure=figure)


def advances_for(rules: Rulebook, figure: Figure) -> list[Advance]:
    on_hiring = hiring_advances(rules) if figure.is_captain else []
    if any(each["offered"] == "hiring a captain" for each in figure.advances):
        on_hiring = []
    return on_hiring + level_advances(rules, figure.role)


def add_advance(act: Act, band_id: UUID, figure: UUID, advance: str, reason: str) -> None:
    warband = Warband.open(act, band_id)
    subject, chosen = warband.figure(figure), act.look_up(Advance, advance)
    if chosen not in advances_for(act.rules, subject):
        raise Refusal(f"{subject} cannot have that increase.", field="advance")
    if objection := warband.build(subject).advance_objection(chosen):
        raise Refusal(objection, field="advance")
    stores.append(act, subject, "advances", chosen)
    log_correction(act, f"{subject} gained {chosen.name}", reason, figure=figure)


def add_trick(act: Act, band_id: UUID, figure: UUID, trick: str, reason: str) -> None:
    subject = Warband.open(act, band_id).figure(figure)
    if not subject.is_captain:
        raise Refusal("Only a captain knows tricks.")
    learned = levels.add_trick(act, subject, trick)
    log_correction(act, f"{subject} knows {learned.name}", reason, figure=figure)


def known_injuries(rules: Rulebook) -> dict[str, Injury]:
    effects = effects_in(rules.tables.values())
    return {each.name: at_its_mildest(each) for each in effects if isinstance(each, Injury)}


def add_injury(act: Act, band_id: UUID, figure: UUID, injury: str, reason: str) -> None:
    warband = Warband.open(act, band_id)
    subject, effect = warband.figure(figure), known_injuries(act.rules).get(injury)
    if effect is None:
        raise Refusal("No table of this campaign gives that injury.", field="injury")
    build = warband.build(subject)
    if build.is_at_limit(effect):
        had = times(build.times_had(effect))
        raise Refusal(f"{subject} already has {injury} {had}.", field="injury")
    if build.would_die_of(effect):
        raise Refusal("That counts as death. Mark them as dead instead.", field="injury")
    stores.append(act, subject, "injuries", effect)
    log_correction(act, f"{subject} has {injury}", reason, figure=figure)


def traits_of(figure: Figure) -> dict[str, tuple[str, int]]:
    """Each increase, trick and injury by a key, with the list that it is in and its place there."""
    return {
        f"{field}:{each.get('slug', each['name'])}": (field, place)
        for field in TRAITS
        for place, each in enumerate(getattr(figure, field))
    }


def remove_trait(act: Act, band_id: UUID, figure: UUID, trait: str, reason: str) -> None:
    subject = Warband.open(act, band_id).figure(figure)
    if trait not in (traits := traits_of(subject)):
        raise Refusal(f"{subject} does not have that.", field="trait")
    field, place = traits[trait]
    kept = list(getattr(subject, field))
    log_correction(act, f"{subject} lost {kept.pop(place)['name']}", reason, figure=figure)
    act.update(subject, **{field: kept})
