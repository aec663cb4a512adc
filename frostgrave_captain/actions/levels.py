"""Experience, and the levels that it buys: in a post-game, or between games."""

from uuid import UUID

from campaigns.models import Kind, Side
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import stores
from frostgrave_captain.models import Figure, Outing
from frostgrave_captain.rules import post_game
from frostgrave_captain.rules.casting import improving_objection
from frostgrave_captain.rules.content import Advance, Trick
from frostgrave_captain.rules.magic import SpellRule
from frostgrave_captain.spellbook import casting_for
from frostgrave_captain.warband import Warband

STEP = "experience"


def award_experience(act: Act, side: Side) -> bool:
    """Returns whether anyone is left who gains levels."""
    warband = Warband.of(act, side)
    learners = [figure for figure in warband.figures if figure.gains_levels]
    for figure in learners:
        outing = warband.outings.get(figure.pk)
        if outing is None:
            continue
        stayed_up = outing.part == Outing.Part.FIELDED
        earned = post_game.experience(
            act.rules, figure.role, outing.tally, played=outing.played, stayed_up=stayed_up
        )
        if figure == warband.wizard:
            benefits = stores.benefits_in_game(act, warband)
            earned += [(each.name, each.experience) for each in benefits if each.experience]
        if total := sum(amount for _, amount in earned):
            # A spell may have earned some already.
            act.update(outing, earned=[*outing.earned, *earned])
            act.update(figure, experience=figure.experience + total)
            text = f"{figure} earned {total} experience."
            act.log(Kind.IMPROVEMENT, text, figure=figure.pk, data={"experience": total})
    return bool(learners)


def _open(act: Act, band_id: UUID) -> Warband:
    warband = Warband.open(act, band_id)
    if warband.lock and not (warband.side and warband.side.step == STEP):
        raise Refusal("Levels are taken at the Experience step of a post-game, or between games.")
    return warband


def _level_up(act: Act, figure: Figure, gain: str) -> None:
    if reason := post_game.level_objection(act.rules, figure.role, figure.level, figure.experience):
        raise Refusal(reason)
    left = figure.experience - act.rules.number("experience-per-level")
    act.update(figure, level=figure.level + 1, experience=left)
    act.log(Kind.IMPROVEMENT, f"{figure} reached level {figure.level}: {gain}.", figure=figure.pk)


def _pupil(warband: Warband, role: str) -> Figure:
    figure = warband.holder(role)
    if figure is None:
        raise Refusal(f"{warband} has no {role}.")
    return figure


def take_increase(act: Act, band_id: UUID, figure: UUID, advance: str) -> None:
    warband = _open(act, band_id)
    pupil, chosen = warband.figure(figure), act.look_up(Advance, advance)
    if chosen not in post_game.level_advances(act.rules, pupil.role):
        raise Refusal(f"A level does not buy {pupil} that increase.")
    if reason := post_game.increase_objection(act.rules, warband.build(pupil), chosen):
        raise Refusal(reason)
    _level_up(act, pupil, chosen.name)
    stores.append(act, pupil, "advances", chosen)


def take_trick(act: Act, band_id: UUID, trick: str) -> None:
    captain = _pupil(_open(act, band_id), "captain")
    _level_up(act, captain, add_trick(act, captain, trick).name)


def add_trick(act: Act, captain: Figure, slug: str) -> Trick:
    trick = act.look_up(Trick, slug)
    if any(each["slug"] == slug for each in captain.tricks):
        raise Refusal(f"{captain} already knows {trick.name}.", field="trick")
    stores.append(act, captain, "tricks", trick)
    return trick


def take_improvement(act: Act, band_id: UUID, spell: UUID) -> None:
    warband = _open(act, band_id)
    wizard, improved = _pupil(warband, "wizard"), warband.spell(spell)
    if reason := improving_objection(act.rules, improved.name, improved.casting):
        raise Refusal(reason)
    act.update(improved, casting=improved.casting - 1)
    number = casting_for(warband, wizard, improved).number
    _level_up(act, wizard, f"{improved} is now cast on {number}")


def study(act: Act, band_id: UUID, item: UUID) -> None:
    """Learn a grimoire's spell. The grimoire is kept."""
    warband = _open(act, band_id)
    wizard, grimoire = _pupil(warband, "wizard"), warband.item(item)
    if not grimoire.gear.powers.teaches:
        raise Refusal(f"No spell can be learnt from {grimoire}.")
    # Or its finding could be undone, and the spell kept.
    act.rely(grimoire, "gear_data")
    spell = stores.learn(act, warband, act.look_up(SpellRule, grimoire.gear.powers.teaches))
    number = casting_for(warband, wizard, spell).number
    _level_up(act, wizard, f"learned {spell}, cast on {number}")


def take_typed_spell(act: Act, band_id: UUID, name: str, casting: int) -> None:
    """For a spell whose grimoire the rules lack."""
    warband = _open(act, band_id)
    _level_up(act, _pupil(warband, "wizard"), f"learned {name}, cast on {casting}")
    stores.add_spell(act, warband, name, casting)
