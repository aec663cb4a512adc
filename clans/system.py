"""Ragnarok, as the shared layer sees it."""

from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

from django.db.models import F, Q
from django.db.models.fields.json import KT

from campaigns.history.lives import lives_in
from campaigns.models import Band, Campaign, Kind, Roll, Side
from campaigns.registry import Fault, GameSystem
from campaigns.roster import Life, Roster
from campaigns.wizard.rolls import HouseTables
from campaigns.writes.row_changes import Image
from campaigns.writes.unit_of_work import Act
from clans import entries, sheets
from clans.actions import outcomes
from clans.actions.founding import all_taken
from clans.actions.result import end_recoveries
from clans.actions.stores import legend_data
from clans.clan import Clan
from clans.models import ClanItem, TreasureHall, Warrior
from clans.steps.injuries import InjuriesStep
from clans.steps.raid import RaidStep
from clans.steps.result import ResultStep
from clans.steps.spending import ImprovementStep, MarketStep
from tables.engine.effects import Effect
from tables.engine.resolve import Taken
from tables.engine.rulebook import Rulebook


class Ragnarok(GameSystem):
    slug = "ragnarok"
    name = "Ragnarok"
    blurb = "War Clans, Raids and Glory."
    band_word = "clan"
    figure_word = "warrior"
    stash_word = "Treasure Hall"
    currency = "Glory"
    band_view = "clan"
    founding_view = "found_clan"
    stylesheet = "ragnarok.css"
    entry_data = entries.EntryData
    find_in = staticmethod(entries.find_in)
    prize_of = staticmethod(entries.prize_of)
    steps = (
        ResultStep(),
        InjuriesStep(),
        RaidStep(),
        HouseTables(),
        ImprovementStep(),
        MarketStep(),
    )

    def roster(self, band: Band) -> Roster:
        return sheets.as_roster(Clan(band, band.campaign.rules))

    def past_roster(self, band: Band, rules: Rulebook, later: Sequence[Image]) -> Roster:
        return sheets.as_roster(Clan(band, rules, later=later))

    def lives(self, campaign: Campaign, band: Band | None = None) -> list[Life]:
        return lives_in(Warrior, "clan", campaign, band)

    def values(self, campaign: Campaign) -> Mapping[UUID, int]:
        return sheets.clan_values(campaign)

    def taken(self, campaign: Campaign, roll: Roll) -> Taken:
        return all_taken(campaign, Clan(roll.side.band, campaign.rules))

    def apply(self, act: Act, roll: Roll, effect: Effect) -> None:
        outcomes.apply(act, roll, effect)

    def receive(self, act: Act, band: Band) -> None:
        for item in Clan(band, act.rules).items:
            if item.legend:
                act.log(Kind.GEAR, f"{band} brought {item}.", data=legend_data(item, held=True))

    def close_post_game(self, act: Act, side: Side) -> None:
        end_recoveries(act, side)


def clan_faults(campaign: Campaign) -> Iterator[Fault]:
    items = ClanItem.objects.filter(campaign=campaign)
    carried = items.filter(hall=None).select_related("carrier")
    for item in carried.exclude(carrier__status=Warrior.Status.ACTIVE, carrier__clan=F("clan")):
        assert item.carrier is not None
        yield Fault(
            f"{item} is carried by {item.carrier}, who is not in the clan.",
            rows=frozenset({item.pk, item.carrier.pk}),
            fields=frozenset({"status", "carrier_id"}),
        )
    for pk, legend, group, slug in items.values_list(
        "pk", "legend", "gear_data__group", KT("gear_data__slug")
    ):
        # The constraint on `legend` is what keeps each Legendary Item one of a kind.
        if legend != (slug if group == "legendary" else ""):
            yield Fault(f"The item {slug} is wrongly marked as Legendary or not.", frozenset({pk}))
    heads: dict[UUID, Warrior] = {}
    warriors = Warrior.objects.filter(campaign=campaign, status=Warrior.Status.ACTIVE)
    for head in warriors.filter(Q(is_jarl=True) | Q(leads=True)):
        if (other := heads.setdefault(head.clan_id, head)) != head:
            yield Fault(
                f"{other} and {head} both lead one clan.",
                rows=frozenset({other.pk, head.pk}),
                fields=frozenset({"leads", "status"}),
            )
    halls = TreasureHall.objects.filter(campaign=campaign).values("pk")
    for band in Band.objects.filter(campaign=campaign).exclude(pk__in=halls):
        yield Fault(f"{band} has no Treasure Hall.", frozenset({band.pk}))
