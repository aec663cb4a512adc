"""Experience, and the levels that it buys."""

from uuid import UUID

from campaigns.models import Kind, Side
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import stores
from frostgrave_captain.models import Figure, Outing
from frostgrave_captain.rules import post_game
from frostgrave_captain.rules.content import Advance, Trick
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
        if total := sum(amount for _, amount in earned):
            act.update(outing, earned=earned)
            act.update(figure, experience=figure.experience + total)
            act.log(Kind.IMPROVEMENT, f"{figure} earned {total} experience.", figure=figure.pk)
    return bool(learners)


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


def raise_stat(act: Act, side_id: UUID, figure: UUID, advance: str) -> None:
    warband = Warband.open_at_step(act, side_id, STEP)
    pupil, chosen = warband.figure(figure), act.look_up(Advance, advance)
    if chosen not in post_game.level_advances(act.rules, pupil.role):
        raise Refusal(f"A level does not buy {pupil} that increase.")
    if reason := warband.build(pupil).advance_objection(chosen):
        raise Refusal(reason)
    _level_up(act, pupil, chosen.name)
    stores.append(act, pupil, "advances", chosen)


def learn_trick(act: Act, side_id: UUID, trick: str) -> None:
    captain = _pupil(Warband.open_at_step(act, side_id, STEP), "captain")
    _level_up(act, captain, add_trick(act, captain, trick).name)


def add_trick(act: Act, captain: Figure, slug: str) -> Trick:
    trick = act.look_up(Trick, slug)
    if any(each["slug"] == slug for each in captain.tricks):
        raise Refusal(f"{captain} already knows {trick.name}.", field="trick")
    stores.append(act, captain, "tricks", trick)
    return trick


def improve_spell(act: Act, side_id: UUID, spell: UUID) -> None:
    warband = Warband.open_at_step(act, side_id, STEP)
    improved = warband.spell(spell)
    if improved.casting <= 1:
        raise Refusal(f"The casting number of {improved} can go no lower.")
    act.update(improved, casting=improved.casting - 1)
    _level_up(act, _pupil(warband, "wizard"), f"{improved} is now cast on {improved.casting}")


def learn_spell(act: Act, side_id: UUID, name: str, casting: int) -> None:
    warband = Warband.open_at_step(act, side_id, STEP)
    _level_up(act, _pupil(warband, "wizard"), f"learned {name}, cast on {casting}")
    stores.add_spell(act, warband, name, casting)
