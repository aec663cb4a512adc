"""What each kind of out-of-game spell does when it succeeds."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from campaigns.bands.actions import stores
from campaigns.models import Kind
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import creatures
from frostgrave_captain.models import Figure
from frostgrave_captain.out_of_game.options import Option
from frostgrave_captain.rules.content import Profile
from frostgrave_captain.rules.creatures import Creature
from frostgrave_captain.rules.gear import Gear
from frostgrave_captain.rules.magic import Outcome, SpellRule, Summons
from frostgrave_captain.warband import Warband


@dataclass(frozen=True)
class Success:
    warband: Warband
    rule: SpellRule
    caster: Figure
    option: Option
    # By how much the roll beat its number.
    margin: int = 0


def _remind(act: Act, cast: Success) -> None:
    text = cast.rule.note or f"{cast.rule.name} is in effect."
    act.log(Kind.NOTE, text, figure=cast.caster.pk)


def _give_experience(act: Act, cast: Success) -> None:
    warband, amount = cast.warband, cast.rule.amount
    wizard = warband.wizard
    assert wizard is not None
    outing = stores.note_appearance(act, warband, wizard)
    act.update(outing, earned=[*outing.earned, (cast.rule.name, amount)])
    act.update(wizard, experience=wizard.experience + amount)
    text = f"{wizard} gained {amount} experience."
    act.log(Kind.IMPROVEMENT, text, figure=wizard.pk, data={"experience": amount})


def _give_health(act: Act, cast: Success) -> None:
    outing = stores.note_appearance(act, cast.warband, cast.caster)
    act.update(outing, extra_health=min(outing.extra_health + cast.rule.amount, 99))
    text = f"{cast.caster} has {cast.rule.amount} more Health in this game."
    act.log(Kind.NOTE, text, figure=cast.caster.pk)


def _make_item(act: Act, cast: Success) -> UUID:
    stores.store_find(act, cast.warband, Gear.ordinary(cast.option.subject))
    return UUID(act.entries[-1].data["item_id"])


def _summons(cast: Success) -> Summons:
    """The one chosen, or the greatest that the margin earns. A bare success earns the least."""
    if isinstance(cast.option.subject, Summons):
        return cast.option.subject
    ranked = sorted(cast.rule.creatures, key=lambda each: each.margin or 0)
    earned = [each for each in ranked if (each.margin or 0) <= cast.margin]
    return earned[-1] if earned else ranked[0]


def _enlist_creature(act: Act, cast: Success) -> None:
    summons = _summons(cast)
    profile = act.look_up(Creature, summons.creature).as_soldier(summons.will)
    figure = stores.add_figure(act, cast.warband, profile, "")
    act.update(figure, conjurer=cast.caster.pk, conjured_with=cast.rule.slug)
    act.log(Kind.HIRE, f"{figure} joined the warband.", figure=figure.pk)


def _bring_creature(act: Act, cast: Success) -> None:
    creature = act.look_up(Creature, _summons(cast).creature)
    creatures.place(act, cast.warband.current_side.game, creature, cast.warband.side)


def _bring_soldier(act: Act, cast: Success) -> None:
    profile: Profile = cast.option.subject
    likeness = Creature(
        slug=profile.slug,
        name=f"{cast.rule.name} ({profile.name})"[:80],
        source=profile.source,
        note=cast.rule.note,
        stats=profile.stats,
    )
    creatures.place(act, cast.warband.current_side.game, likeness, cast.warband.side)


def _cure(act: Act, cast: Success) -> None:
    figure, injury = cast.option.subject
    stages = zip(figure.injuries, figure.lasting_injuries, strict=True)
    act.update(figure, injuries=[data for data, each in stages if each.claim() != injury.claim()])
    act.log(Kind.RECOVERY, f"{figure} was cured of {injury.name}.", figure=figure.pk)


def _restore(act: Act, cast: Success) -> None:
    figure: Figure = cast.option.subject
    build, injuries = cast.warband.build(figure), figure.injuries
    if injuries and (last := build.injuries[-1]).last_is_fatal and build.is_at_limit(last):
        injuries = injuries[:-1]
    act.update(figure, status=Figure.Status.ACTIVE, injuries=injuries)
    text = f"{figure} lives again, fit for the next game."
    act.log(Kind.RECOVERY, text, figure=figure.pk, data={"from_the_dead": True})


def check_ahead(act: Act, warband: Warband, rule: SpellRule, option: Option) -> None:
    """Whatever could refuse must do so before the roll, or a refusal would be a free re-roll."""
    if rule.gives == "a creature in the warband":
        summons = option.subject or rule.creatures[0]
        profile = act.look_up(Creature, summons.creature).as_soldier()
        if objection := warband.size_objection(profile):
            act.past_limit(objection)
    if rule.gives == "a life":
        warband.require_vacancy(option.subject.role)


# Each returns the id of the item that it made, if any.
OUTCOMES: dict[Outcome, Callable[[Act, Success], UUID | None]] = {
    "a reminder": _remind,
    "experience": _give_experience,
    "extra Health": _give_health,
    "a potion": _make_item,
    "an item that holds a spell": _make_item,
    "a lasting enchantment": _make_item,
    "a creature in the warband": _enlist_creature,
    "a creature for one game": _bring_creature,
    "a soldier for one game": _bring_soldier,
    "a cure": _cure,
    "a life": _restore,
}
