"""Cast an out-of-game spell: roll against its number, and apply what comes of it."""

from uuid import UUID

from campaigns.bands.actions import market, result, stores, table
from campaigns.models import Kind
from campaigns.rolls.chains import roll_now
from campaigns.rolls.throws import APP_DICE, Throw
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions.stores import benefits_in_game
from frostgrave_captain.models import Attempt, Figure
from frostgrave_captain.out_of_game.offers import Offer, Way, offers, overdue_offers
from frostgrave_captain.out_of_game.options import Option
from frostgrave_captain.out_of_game.outcomes import OUTCOMES, Success, check_ahead
from frostgrave_captain.rules.casting import casting_table
from frostgrave_captain.spellbook import casting_for
from frostgrave_captain.warband import Warband
from tables.engine.resolve import PendingRoll

STEP = "spells"


def cast_before(
    act: Act,
    game_id: UUID,
    band: UUID,
    way: str,
    choice: str = "",
    dice: str = "",
    second_dice: str = "",
) -> None:
    """`dice` are real ones, as typed. With none, the app rolls."""
    warband = table.open_side(act, game_id, band)
    found = _find(offers(warband, after=False), way)
    _cast(act, warband, *found, choice, (dice, second_dice), after=False)


def cast_overdue(
    act: Act, side_id: UUID, way: str, choice: str = "", dice: str = "", second_dice: str = ""
) -> None:
    """As `cast_before`, for a player who comes to the app only once the game is over."""
    warband = Warband.open_at_step(act, side_id, result.STEP)
    found = _find(overdue_offers(warband), way)
    _cast(act, warband, *found, choice, (dice, second_dice), after=False)


def cast_after(
    act: Act, side_id: UUID, way: str, choice: str = "", dice: str = "", second_dice: str = ""
) -> None:
    warband = Warband.open_at_step(act, side_id, STEP)
    found = _find(offers(warband, after=True), way)
    _cast(act, warband, *found, choice, (dice, second_dice), after=True)


def _cast(
    act: Act,
    warband: Warband,
    offer: Offer,
    way: Way,
    choice: str,
    dice: tuple[str, str],
    *,
    after: bool,
) -> None:
    option = _chosen(offer, choice)
    check_ahead(act, warband, offer.rule, option)
    # The numbers rest on these, so none can be undone from under the roll.
    benefits_in_game(act, warband)
    for spell in filter(None, (warband.known(offer.rule.slug), option.second, offer.then)):
        act.rely(spell, "slug")
    first_entry, item_made = len(act.entries), None
    margin = _try(act, warband, offer, way, option, dice)
    if margin is not None:
        success = Success(warband, offer.rule, way.caster, option, margin)
        item_made = OUTCOMES[offer.rule.gives](act, success)
    outcome = [entry.text for entry in act.entries[first_entry:]]
    act.summary = outcome[-1]
    act.create(
        Attempt(
            side=warband.current_side,
            caster=way.caster,
            spell=offer.rule.slug,
            item_used=way.item.name if way.item else "",
            is_after_the_game=after,
            succeeded=margin is not None,
            position=1 + max((each.position for each in warband.attempts), default=0),
            outcome=outcome,
            item_made=item_made,
        )
    )


def _find(offered: list[Offer], key: str) -> tuple[Offer, Way]:
    for offer in offered:
        for way in offer.ways:
            if way.key == key:
                return offer, way
    raise outdated("That spell cannot be cast just now, or has been tried already.")


def _chosen(offer: Offer, choice: str) -> Option:
    for option in offer.options:
        if option.key == choice or (not choice and len(offer.options) == 1):
            return option
    raise Refusal(f"Choose what {offer.rule.name} is for.", field="choice")


def _try(
    act: Act, warband: Warband, offer: Offer, way: Way, option: Option, dice: tuple[str, str]
) -> int | None:
    """The first roll's margin, or None if either roll fails."""
    typed, second_typed = dice
    second, margin = option.second or offer.then, 0
    if second_typed and way.casting and not typed:
        raise Refusal("Type the first roll too, or neither.", field="dice")
    if way.item:
        stores.remove_items(act, warband, [way.item])
        act.log(Kind.GEAR, f"{way.caster} used up {way.item}.", figure=way.caster.pk)
    elif way.casting:
        number = way.casting.number - option.bonus
        margin = _roll(act, offer.rule.name, way.caster, number, typed)
    if margin < 0 or second is None:
        return None if margin < 0 else margin
    number = casting_for(warband, way.caster, second).number
    if typed and not second_typed:
        message = f"That succeeds. Now roll for {second}, which needs {number}, and type it too."
        raise Refusal(message, field="second_dice")
    return margin if _roll(act, second.name, way.caster, number, second_typed) >= 0 else None


def _roll(act: Act, name: str, caster: Figure, number: int, typed: str) -> int:
    """Returns by how much the die beat the number, which is negative if it failed."""
    throw = Throw("real", typed) if typed else APP_DICE
    step = roll_now(act, PendingRoll(table=casting_table(name, number)), throw, who=caster.name)
    assert step.result is not None
    return step.result.roll - number


def hand_over(act: Act, game_id: UUID, figure: UUID, item: UUID) -> None:
    """What was made before the game can be taken into it, though nothing else may be moved."""
    warband, bearer = table.open_figure(act, game_id, figure)
    _hand_over(act, warband, bearer, item)


def hand_over_overdue(act: Act, side_id: UUID, figure: UUID, item: UUID) -> None:
    warband = Warband.open_at_step(act, side_id, result.STEP)
    _hand_over(act, warband, warband.figure(figure), item)


def _hand_over(act: Act, warband: Warband, bearer: Figure, item: UUID) -> None:
    made = warband.item(item)
    if made.carrier_id or made.pk not in {each.item_made for each in warband.attempts}:
        raise Refusal("Only what was made for this game can be handed out now.")
    market.hand_over(act, warband, made, bearer.pk)
