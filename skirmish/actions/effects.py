"""What a table's row does to skills, experience and resources."""

from campaigns.bands.actions import effects
from campaigns.models import Kind, Roll
from campaigns.words import with_article
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from skirmish.actions import stores
from skirmish.band import Company
from skirmish.models import Figure
from skirmish.rules.content import Skill
from skirmish.rules.effects import ChooseSkill, GainExperience, GainResource, GainSkill
from tables.engine.amounts import fixed
from tables.engine.figure_effects import ChangeStat
from tables.engine.resolve import Taken


def out_of_reach(band: Company, figure: Figure, *, is_an_advance: bool) -> Taken:
    """What is re-rolled: a skill that cannot be learnt, and an advance that cannot be taken."""
    learnable = band.learnable(figure)
    taken = {
        GainSkill(skill=skill.slug).claim(): f"{figure} has {skill.name}, or may not learn it."
        for skill in band.game.skills
        if skill not in learnable
    }
    for group in {"", *(skill.group for skill in band.game.skills)}:
        if not _has_a_choice(band, figure, group):
            taken[ChooseSkill(group=group).claim()] = f"{figure} has no such skill left to learn."
    build = band.build(figure)
    for stat in band.game.stats if is_an_advance else ():
        if not (build.stat(stat.slug) and build.room_for(stat, stat.better)):
            claim = ChangeStat(stat=stat.slug, amount=stat.better).claim()
            taken[claim] = f"{figure} cannot improve {stat.name}."
    return taken


def _has_a_choice(band: Company, figure: Figure, group: str) -> bool:
    """Counting the choices that they have yet to make."""
    owed: int = figure.skills_owed.count(group)
    return len(band.learnable(figure, group)) > owed


def _gain_skill(act: Act, band: Company, effect: GainSkill, roll: Roll | None) -> None:
    figure, skill = effects.subject_of(band, effect, roll), act.rules.find(Skill, effect.skill)
    if skill is None or skill not in band.learnable(figure):
        raise Refusal(f"{figure} cannot learn that skill.")
    learn(act, figure, skill)


def learn(act: Act, figure: Figure, skill: Skill) -> None:
    stores.teach(act, figure, skill)
    act.log(Kind.IMPROVEMENT, f"{figure} learnt {skill.name}.", figure=figure.pk)


def _owe_a_skill(act: Act, band: Company, effect: ChooseSkill, roll: Roll | None) -> None:
    figure, wanted = effects.subject_of(band, effect, roll), f"{effect.group} skill".strip()
    if not _has_a_choice(band, figure, effect.group):
        raise Refusal(f"There is no {wanted} left for {figure} to learn.")
    act.update(figure, skills_owed=[*figure.skills_owed, effect.group])
    act.log(Kind.IMPROVEMENT, f"{figure} may choose {with_article(wanted)}.", figure=figure.pk)


def _gain_experience(act: Act, band: Company, effect: GainExperience, roll: Roll | None) -> None:
    figure = effects.subject_of(band, effect, roll)
    if figure.rank in band.game.experience.earns_none:
        act.log(Kind.NOTE, f"{figure} earns no experience.", figure=figure.pk)
        return
    amount = max(fixed(effect.amount), -figure.experience_left)
    act.update(figure, experience=figure.experience + amount)
    verb = "lost" if fixed(effect.amount) < 0 else "gained"
    text = f"{figure} {verb} {abs(amount)} experience."
    act.log(Kind.IMPROVEMENT, text, figure=figure.pk, data={"experience": amount})


def _gain_resource(act: Act, band: Company, effect: GainResource, roll: Roll | None) -> None:
    """A loss takes no more than there is."""
    name, had = band.game.resource_name(effect.resource), band.amount_of(effect.resource)
    if not name:
        raise Refusal("The game no longer has that resource.")
    amount = max(fixed(effect.amount), -had)
    stores.set_stock(act, band, effect.resource, had + amount)
    verb = "Lost" if fixed(effect.amount) < 0 else "Gained"
    act.log(Kind.GEAR, f"{verb} {abs(amount)} {name}, and now has {had + amount}.")


HANDLERS: effects.Handlers = {
    **effects.HANDLERS,
    GainSkill: _gain_skill,
    ChooseSkill: _owe_a_skill,
    GainExperience: _gain_experience,
    GainResource: _gain_resource,
}
