"""Ragnarok, as the shared layer sees it."""

from collections.abc import Mapping
from uuid import UUID

from campaigns.bands.cards import FigureCard, KitLine, Trait
from campaigns.bands.system import BandSystem
from campaigns.game_system import Accent
from campaigns.models import Band, Campaign, Kind, Roll
from campaigns.roster import Roster
from campaigns.wizard.rolls import HouseTables
from campaigns.writes.unit_of_work import Act
from clans import entries, sheets
from clans.actions import outcomes
from clans.actions.founding import all_taken
from clans.clan import Clan, legend_data
from clans.models import ClanItem, Warrior
from clans.scribe.scribe import ClanScribe
from clans.steps.injuries import InjuriesStep
from clans.steps.raid import RaidStep
from clans.steps.result import ResultStep
from clans.steps.spending import ImprovementStep, MarketStep
from tables.engine.resolve import Taken


class Ragnarok(BandSystem):
    slug = "ragnarok"
    name = "Ragnarok"
    blurb = "War Clans, Raids and Glory."
    accent = Accent.EMBER
    mark = "flame"
    band_word = "clan"
    figure_word = "warrior"
    stash_word = "Treasure Hall"
    currency = "Glory"
    band_view = "clan"
    founding_view = "found_clan"
    outfit_view = "outfit"
    figure_view = "warrior"
    item_view = "clan_item"
    correct_view = "correct_clan"
    correct_figure_view = "correct_warrior"
    stat_correction = "rating"
    band_class = Clan
    scribe_class = ClanScribe
    handlers = outcomes.HANDLERS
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

    def kit_line(self, item: ClanItem) -> KitLine:
        return KitLine(item.pk, item.name, item.gear.reminder())

    def card(self, band: Clan, figure: Warrior) -> FigureCard:
        return sheets.figure_card(band, figure)

    def band_traits(self, band: Clan) -> list[Trait]:
        return sheets.power_traits(band)

    def as_roster(self, band: Clan) -> Roster:
        return sheets.as_roster(band)

    def values(self, campaign: Campaign) -> Mapping[UUID, int]:
        return sheets.clan_values(campaign)

    def taken(self, campaign: Campaign, roll: Roll) -> Taken:
        return all_taken(campaign, Clan(roll.side.band, campaign.rules))

    def on_retiring(self, act: Act, band: Band) -> None:
        for item in Clan(band, act.rules).items:
            if item.legend:
                act.delete(item)
                text = f"{band} gave up {item}, which can be found again."
                act.log(Kind.GEAR, text, data=legend_data(item, held=False), band=band)

    def receive(self, act: Act, band: Band) -> None:
        for item in Clan(band, act.rules).items:
            if item.legend:
                act.log(Kind.GEAR, f"{band} brought {item}.", data=legend_data(item, held=True))
