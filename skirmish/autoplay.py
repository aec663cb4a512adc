"""Play without a player, for the trial post-game and the demo. The app makes every choice."""

from uuid import UUID

from campaigns.bands.models import Part
from campaigns.models import Side
from campaigns.rolls.throws import Throw
from campaigns.wizard import flow, rolls
from campaigns.writes.unit_of_work import Act
from skirmish.actions import advances, post_game
from skirmish.band import Company
from skirmish.models import Figure
from skirmish.steps import AdvancesStep, ReminderStep
from tables.engine.resolve import pickable


def report(act: Act, side_id: UUID, fallen: list[Figure], objectives: int) -> None:
    """Whoever is still standing does each deed, or not, at random."""
    band = Company.of(act, act.get(Side, side_id, "band"))
    deeds = {
        (figure.pk, deed.slug): act.rng.randint(0, 1)
        for figure in band.figures
        for deed in band.game.experience.deeds
    }
    parts = {figure.pk: Part.REMOVED.value for figure in fallen}
    post_game.record_result(act, side_id, parts, deeds, objectives)


def work_on_step(act: Act, side_id: UUID) -> None:
    """All that the open step offers, short of leaving it. Each figure buys at most one advance."""
    side, step = flow.open_step(act, side_id)
    if isinstance(step, AdvancesStep):
        for figure in Company.of(act, side).figures:
            _advance(act, side, step, figure.pk)
    while roll := rolls.next_roll(step, rolls.rolls_of(side)):
        if roll.pending.is_choice:
            options = pickable(roll.pending, act.system.taken(act.campaign, roll))
            rolls.roll_next(act, side_id, Throw("picked", pick=act.rng.choice(list(options))))
        else:
            rolls.roll_all(act, side_id)
    band = Company.of(act, side)
    for figure in band.figures:
        if skills := advances.skills_to_choose(band, figure):
            advances.choose_skill(act, band.id, figure.pk, act.rng.choice(skills).slug)


def _advance(act: Act, side: Side, step: AdvancesStep, figure: UUID) -> None:
    band = Company.of(act, side)
    options = advances.options_for(band, step.rule, band.figure(figure), act.balance())
    choices = [{"stat": stat.slug} for stat, _, _ in options.stats]
    choices += [{"skill": skill.slug} for skill in options.skills]
    if options:
        advances.advance(act, side.pk, figure, **act.rng.choice(choices or [{}]))


def leave_step(act: Act, side_id: UUID) -> None:
    _, step = flow.open_step(act, side_id)
    if isinstance(step, ReminderStep):
        post_game.tick_off(act, side_id, step.slug)
    else:
        flow.next_step(act, side_id)
