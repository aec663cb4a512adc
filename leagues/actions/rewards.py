"""Pay the rewards that a player claims with their post-game's first step."""

from collections.abc import Mapping
from uuid import UUID

from campaigns.models import Game, Kind, Side
from campaigns.registry import GameChange, GameEvent
from campaigns.wizard import flow
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from leagues.rewards import offers_to
from leagues.rules.scenarios import scenario_called


def claim_rewards(act: Act, side_id: UUID, claims: Mapping[str, int]) -> None:
    """`claims` has how many of each offer, by its field."""
    if not claims:
        return
    side, _ = flow.open_step(act, side_id, "result")
    scenario = scenario_called(act.rules, side.game.scenario)
    offers = {offer.field: offer for offer in offers_to(side, scenario, act.system)}
    for field, count in claims.items():
        offer = offers.get(field)
        if offer is None:
            raise outdated("The rewards have changed. Check them, and continue again.")
        if count > 1 and not offer.is_counted:
            raise Refusal(f"“{offer.name}” is paid only once.")
        amount = count * offer.amount
        what = f"{offer.name}, {count} of them" if count > 1 else offer.name
        act.system.pay_reward(act, side, amount, f"{what}: earned {act.system.money(amount)}.")


def on_game(act: Act, event: GameEvent) -> None:
    """A corrected result moves no money, so name any winner's reward that is now in doubt."""
    game = act.game
    if act.undoes or event.change != GameChange.CORRECTED or game is None:
        return
    if advice := _rewards_to_move(act, game):
        act.confirm("The winner's reward does not move by itself.", "Correct the result", advice)
        for line in advice:
            act.log(Kind.NOTE, line)


def _rewards_to_move(act: Act, game: Game) -> list[str]:
    scenario = scenario_called(act.rules, game.scenario)
    rewards = scenario.rewards if scenario and act.system.currency else ()
    amount = sum(reward.amount for reward in rewards if reward.goes_to == "winner")
    if not amount:
        return []
    money, earlier = act.system.money(amount), _earlier_outcomes(act)
    advice = []
    # Those who are still at the first step will be offered what is now theirs.
    for side in game.sides.exclude(step__in=("", "result")).select_related("band"):
        was_winner = earlier.get(str(side.pk), side.outcome) == Side.Outcome.WON
        is_winner = side.outcome == Side.Outcome.WON
        if is_winner and not was_winner:
            advice.append(f"{side.band} is owed {money}: add it under Corrections.")
        elif was_winner and not is_winner:
            advice.append(f"If {side.band} claimed its {money}, take it off under Corrections.")
    return advice


def _earlier_outcomes(act: Act) -> dict[str, str]:
    """By side, for those whose outcome this action has changed."""
    earlier = {}
    for image in act.images:
        if image.model == Side._meta.label_lower and image.before and "outcome" in image.before:
            earlier[image.pk] = image.before["outcome"]
    return earlier
