"""Pay the rewards that a player claims with their post-game's first step."""

from collections.abc import Mapping
from uuid import UUID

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
