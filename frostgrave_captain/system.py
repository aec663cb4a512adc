"""Frostgrave, as the shared layer sees it."""

from collections import defaultdict
from collections.abc import Iterator

from campaigns.bands.cards import FigureCard, KitLine, Trait
from campaigns.bands.system import BandSystem, stray_items
from campaigns.game_system import Accent, Prize
from campaigns.models import Band, Campaign, Roll, Side
from campaigns.registry import Fault
from campaigns.roster import Roster
from campaigns.wizard.rolls import HouseTables
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain import sheets
from frostgrave_captain.actions import result, survival
from frostgrave_captain.models import Figure, Item
from frostgrave_captain.out_of_game.views import SpellsStep
from frostgrave_captain.rules.content import TERMS, Equipment
from frostgrave_captain.rules.effects import FindSpell
from frostgrave_captain.rules.gear import Gear, load_objection
from frostgrave_captain.rules.magic import magic_item
from frostgrave_captain.scribe.scribe import WarbandScribe
from frostgrave_captain.steps import ExperienceStep, GoldStep, MarketStep, ResultStep, SurvivalStep
from frostgrave_captain.warband import Warband
from tables.engine.amounts import fixed
from tables.engine.effects import Effect, GainItem
from tables.engine.resolve import Taken
from tables.engine.rulebook import Rulebook


class Frostgrave(BandSystem):
    slug = "frostgrave"
    name = "Frostgrave"
    blurb = "First edition wizards and warbands, and the captains who take a share."
    accent = Accent.FROST
    mark = "snowflake"
    band_word = "warband"
    currency = "Gold"
    band_view = "warband"
    founding_view = "found_warband"
    outfit_view = "outfit_warband"
    figure_view = "warband_figure"
    correct_view = "correct_warband"
    correct_figure_view = "correct_warband_figure"
    band_class = Warband
    scribe_class = WarbandScribe
    handlers = survival.HANDLERS
    stylesheet = "frostgrave.css"
    steps = (
        ResultStep(),
        SurvivalStep(),
        SpellsStep(),
        HouseTables(),
        ExperienceStep(),
        GoldStep(),
        MarketStep(),
    )

    @property
    def money_unit(self) -> str:
        return TERMS.money_unit

    def kit_line(self, item: Item) -> KitLine:
        return sheets.kit_line(item)

    def card(self, band: Warband, figure: Figure) -> FigureCard:
        return sheets.figure_card(band, figure)

    def band_traits(self, band: Warband) -> list[Trait]:
        return sheets.band_traits(band)

    def as_roster(self, band: Warband) -> Roster:
        return sheets.as_roster(band)

    def prize_of(self, rules: Rulebook, effect: Effect) -> Prize | None:
        item, count = None, 1
        if isinstance(effect, GainItem):
            item, count = rules.find(Equipment, effect.item), fixed(effect.count)
        elif isinstance(effect, FindSpell):
            item = magic_item(rules, f"{effect.quality}:{effect.spell}")
        return Prize(item.name, count, Gear.ordinary(item).price, item.sale_price) if item else None

    def taken(self, campaign: Campaign, roll: Roll) -> Taken:
        return survival.injuries_taken(Warband(roll.side.band, campaign.rules), roll.figure)

    def pay_reward(self, act: Act, side: Side, amount: int, text: str) -> None:
        result.hold_reward(act, side, amount, text)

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
    yield from stray_items(Warband, campaign)
    loads: defaultdict[Figure, list[Item]] = defaultdict(list)
    for item in Item.objects.filter(campaign=campaign).select_related("carrier").order_by("pk"):
        if item.carrier:
            loads[item.carrier].append(item)
    for carrier, items in loads.items():
        if objection := load_objection(carrier.profile, [item.gear for item in items]):
            rows = frozenset(item.pk for item in items)
            yield Fault(f"{carrier} carries too much. {objection}", rows=rows)
