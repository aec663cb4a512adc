"""Any game that an organiser describes, as the shared layer sees it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from typing import Self
from uuid import UUID

from django.db.models.fields.json import KT

from campaigns.bands.cards import FigureCard, KitLine
from campaigns.bands.models import Status
from campaigns.bands.system import BandSystem
from campaigns.game_system import Accent
from campaigns.models import Band, Campaign, Roll, Side
from campaigns.roster import Line, Roster, Section
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from skirmish import sheets
from skirmish.actions import effects
from skirmish.actions.table import full_health
from skirmish.band import Company, report_of
from skirmish.models import Figure, Item
from skirmish.rules.game import DEFINITIONS, SLUG, GameRules
from skirmish.rules.outline import StepRule
from skirmish.scribe import CompanyScribe
from skirmish.steps import step_for
from tables.engine.resolve import Taken
from tables.pieces import TABLE


class Skirmish(BandSystem):
    slug = SLUG
    name = "Another game"
    blurb = "Any skirmish game: set it up from its rulebook, copy ours, or use another club's file."
    accent = Accent.MOSS
    mark = "dices"
    band_word, stash_word, value_word = "band", "stash", "Rating"
    set_up_view = "set_up"
    set_up_kinds = frozenset({TABLE, *(each.kind for each in DEFINITIONS)})
    band_view, founding_view, outfit_view = "company", "found_company", "outfit_company"
    figure_view, correct_view = "company_figure", "correct_company"
    correct_figure_view = "correct_company_figure"
    band_class = Company
    handlers = effects.HANDLERS
    scribe_class = CompanyScribe
    stylesheet = "skirmish.css"
    notes_plain_rows = True
    # Only the copy that `for_campaign` makes has one.
    game: GameRules
    _plurals = ("bands", "figures")

    def for_campaign(self, campaign: Campaign) -> Self:
        game = GameRules(campaign.rules)
        own, words = self._with_steps(game.post_game.steps), game.words
        own.game, own.name, own.accent = game, words.name, Accent(words.accent)
        own.band_word, own.figure_word = words.band, words.figure
        own.stash_word, own.currency = words.stash, words.money
        own._plurals = (words.bands, words.figures)
        return own

    def for_side(self, side: Side) -> Self:
        report = report_of(side) if side.step else None
        return self._with_steps(report.steps) if report and report.steps_data else self

    def _with_steps(self, rules: Iterable[StepRule]) -> Self:
        own = copy(self)
        own.steps = [step_for(rule) for rule in rules]
        return own

    @property
    def band_plural(self) -> str:
        return self._plurals[0]

    @property
    def figure_plural(self) -> str:
        return self._plurals[1]

    def kit_line(self, item: Item) -> KitLine:
        return sheets.kit_line(item, self.game, self.game.stats)

    def card(self, band: Company, figure: Figure) -> FigureCard:
        return sheets.card(band, figure)

    def as_roster(self, band: Company) -> Roster:
        roster = super().as_roster(band)
        lines = tuple(Line(name=name, detail=str(amount)) for _, name, amount in band.counters)
        resources = (Section(title="Resources", lines=lines),) if lines else ()
        figures = []
        for figure, frozen in zip(band.figures, roster.figures, strict=True):
            _, health = full_health(band, figure) or ("", 0)
            figures.append(frozen.model_copy(update={"health": health}))
        sections = (*resources, *roster.sections)
        return roster.model_copy(update={"figures": tuple(figures), "sections": sections})

    def values(self, campaign: Campaign) -> Mapping[UUID, int]:
        carried: Counter[UUID] = Counter()
        items = Item.objects.filter(campaign=campaign, carrier__isnull=False)
        for carrier, price in items.values_list("carrier", "gear_data__price"):
            carried[carrier] += price or 0
        totals: Counter[UUID] = Counter()
        figures = Figure.objects.filter(campaign=campaign, status=Status.ACTIVE)
        columns = ("pk", "band", KT("profile_data__price"), "experience", "advances")
        for pk, band, price, *earned in figures.values_list(*columns):
            shares = self.game.limits.rating.shares(int(price), carried[pk], *earned)
            totals[band] += sum(shares.values())
        return totals

    def keep_note(self, act: Act, side: Side, figure: UUID | None, text: str) -> None:
        """With no figure, it goes in the band's lore."""
        if figure:
            super().keep_note(act, side, figure, text)
            return
        lore = f"{side.band.lore}\n{text}".strip()
        if len(lore) > (Band._meta.get_field("lore").max_length or 0):
            raise Refusal(f"The lore of {side.band} is full. Shorten it first.")
        act.update(side.band, lore=lore)

    def taken(self, campaign: Campaign, roll: Roll) -> Taken:
        if roll.figure is None:
            return {}
        band, report = Company(roll.side.band, campaign.rules), report_of(roll.side)
        steps = report.steps if report else ()
        is_an_advance = any(each.slug == roll.step and each.does == "advances" for each in steps)
        figure = band.figure(roll.figure, gone_too=True)
        return effects.out_of_reach(band, figure, is_an_advance=is_an_advance)
