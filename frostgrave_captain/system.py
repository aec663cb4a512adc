"""Frostgrave, as the shared layer sees it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

from campaigns.history.lives import lives_in
from campaigns.models import Band, Campaign, Roll, Side
from campaigns.registry import Fault, GameSystem
from campaigns.roster import Life, Roster
from campaigns.wizard.rolls import HouseTables
from campaigns.writes.refusals import Refusal
from campaigns.writes.row_changes import Image
from campaigns.writes.unit_of_work import Act
from frostgrave_captain import sheets
from frostgrave_captain.actions import result, survival
from frostgrave_captain.models import Figure, Item
from frostgrave_captain.rules.gear import load_objection
from frostgrave_captain.steps import ExperienceStep, GoldStep, MarketStep, ResultStep, SurvivalStep
from frostgrave_captain.warband import Warband
from tables.engine.effects import Effect
from tables.engine.resolve import Taken
from tables.engine.rulebook import Rulebook


class Frostgrave(GameSystem):
    slug = "frostgrave"
    name = "Frostgrave"
    blurb = "First edition warbands, and the captains who take a share."
    band_word = "warband"
    currency = "Gold"
    band_view = "warband"
    founding_view = "found_warband"
    stylesheet = "frostgrave.css"
    steps = (
        ResultStep(),
        SurvivalStep(),
        HouseTables(),
        ExperienceStep(),
        GoldStep(),
        MarketStep(),
    )

    def money(self, amount: int) -> str:
        return f"{amount}gc"

    def roster(self, band: Band) -> Roster:
        return sheets.as_roster(Warband(band, band.campaign.rules))

    def past_roster(self, band: Band, rules: Rulebook, later: Sequence[Image]) -> Roster:
        return sheets.as_roster(Warband(band, rules, later=later))

    def lives(self, campaign: Campaign, band: Band | None = None) -> list[Life]:
        return lives_in(Figure, "band", campaign, band)

    def values(self, campaign: Campaign) -> Mapping[UUID, int]:
        return sheets.values(campaign)

    def taken(self, campaign: Campaign, roll: Roll) -> Taken:
        return survival.injuries_taken(Warband(roll.side.band, campaign.rules), roll.figure)

    def apply(self, act: Act, roll: Roll, effect: Effect) -> None:
        survival.apply(act, roll, effect)

    def close_post_game(self, act: Act, side: Side) -> None:
        result.close(act, side)

    def receive(self, act: Act, band: Band) -> None:
        warband = Warband(band, act.rules)
        if warband.captain and not warband.allows_captains:
            raise Refusal(
                f"This campaign has no captains, so {band} cannot join with {warband.captain}.",
                field="file",
            )


def warband_faults(campaign: Campaign) -> Iterator[Fault]:
    """Undo must not hand back an item to someone who has gone, or who cannot carry it now."""
    loads: defaultdict[Figure, list[Item]] = defaultdict(list)
    for item in Item.objects.filter(campaign=campaign).select_related("carrier").order_by("pk"):
        if item.carrier:
            loads[item.carrier].append(item)
    for carrier, items in loads.items():
        rows = frozenset(item.pk for item in items)
        if not carrier.is_active or any(item.band_id != carrier.band_id for item in items):
            yield Fault(
                f"{carrier} carries items, but is not in the warband.",
                rows=rows | {carrier.pk},
                fields=frozenset({"status", "carrier_id"}),
            )
        elif objection := load_objection(carrier.profile, [item.gear for item in items]):
            yield Fault(f"{carrier} carries too much. {objection}", rows=rows)
