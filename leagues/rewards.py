"""What a side may claim on its post-game's first step: its scenario's rewards, and a bonus."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.game_system import GameSystem
from campaigns.models import Side
from leagues.models import Fixture
from leagues.rules.scenarios import Scenario, underdog_steps

MOST_OBJECTIVES = 99


@dataclass(frozen=True)
class Offer:
    place: int
    name: str
    amount: int
    # Paid once for each that the player counts. Otherwise it is paid once, unless they decline.
    is_counted: bool = False
    is_underdog_bonus: bool = False

    @property
    def field(self) -> str:
        """It holds the amount, so a page drawn before an edit cannot claim what has changed."""
        return f"reward-{self.place}-{self.amount}"


def offers_to(side: Side, scenario: Scenario | None, system: GameSystem) -> list[Offer]:
    if not system.currency:
        return []
    offers = []
    for place, reward in enumerate(scenario.rewards if scenario else (), 1):
        if reward.goes_to != "winner" or side.outcome == Side.Outcome.WON:
            offers.append(Offer(place, reward.name, reward.amount, reward.goes_to == "objective"))
    return [*offers, *_underdog_bonus(side)]


def _underdog_bonus(side: Side) -> Iterator[Offer]:
    fixtures = Fixture.objects.filter(game=side.game_id, season__underdog_bonus__gt=0)
    for fixture in fixtures.select_related("season"):
        season, values = fixture.season, fixture.values
        own = values.get(str(side.band_id), 0)
        if steps := underdog_steps(own, values.values(), season.underdog_step):
            name = f"Underdog bonus, {max(values.values()) - own} behind"
            yield Offer(0, name, steps * season.underdog_bonus, is_underdog_bonus=True)
