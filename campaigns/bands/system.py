"""The `GameSystem` of any game with a roster."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar
from uuid import UUID

from django.db.models import F, IntegerField, QuerySet, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from campaigns.bands import by_hand
from campaigns.bands.actions import effects
from campaigns.bands.actions.result import end_recoveries
from campaigns.bands.all_bands import load_together
from campaigns.bands.cards import FigureCard, KitLine, Trait, reminders_of
from campaigns.bands.models import Status
from campaigns.bands.roster_band import AnyBand
from campaigns.bands.scribe import AnyScribe, Scribe
from campaigns.game_system import Correction, GameSystem
from campaigns.models import Band, Campaign, LooseEnd, Roll, Side
from campaigns.models.photos import photo_url
from campaigns.models.prepared import prepared
from campaigns.registry import Fault, system_of
from campaigns.roster import Life, Line, Reminder, Roster, Section
from campaigns.writes.refusals import Refusal
from campaigns.writes.row_changes import Image
from campaigns.writes.unit_of_work import Act
from tables.engine.effects import Effect
from tables.engine.rulebook import Rulebook

# Any other status is a way of falling.
_FATES = {Status.ACTIVE: "serving", Status.DISMISSED: "gone"}


class BandSystem(GameSystem):
    band_class: ClassVar[type[AnyBand]]
    handlers: ClassVar[effects.Handlers] = effects.HANDLERS
    # Reads and writes rosters as lists, files and grids.
    scribe_class: ClassVar[type[AnyScribe]] = Scribe
    # URL names. Each takes the band's id, and then the figure's or the item's if it has one.
    outfit_view: ClassVar[str]
    figure_view: ClassVar[str]
    correct_view: ClassVar[str]
    correct_figure_view: ClassVar[str]
    # Blank if items have no page of their own.
    item_view: ClassVar[str] = ""
    # The verb, among the corrections to a figure, that sets a stat.
    stat_correction: ClassVar[str] = "stat"

    def kit_line(self, item: Any) -> KitLine:
        return KitLine(item.pk, item.name, item.gear_data.get("note", ""))

    def card(self, band: Any, figure: Any) -> FigureCard:
        """A game with stats overrides this."""
        carried = band.carried_by(figure)
        prices = [figure.profile_data["price"], *(item.gear_data["price"] or 0 for item in carried)]
        return FigureCard(
            figure,
            role=figure.profile_data["name"],
            value=sum(prices),
            items=[self.kit_line(item) for item in carried],
            status=band.resting_words if figure.games_to_miss else "",
        )

    def band_traits(self, band: Any) -> Sequence[Trait]:
        """The rules that belong to the whole band, and to no one figure."""
        return ()

    def reminders(self, band: Band) -> list[Reminder]:
        loaded = self.band_class(band, band.campaign.rules)
        used: list[Trait | KitLine] = [*self.band_traits(loaded)]
        for figure in loaded.figures:
            card = self.card(loaded, figure)
            used += [*card.traits, *card.items]
        return reminders_of(used)

    def as_roster(self, band: Any) -> Roster:
        cards = [self.card(band, figure) for figure in band.figures]
        stored = [self.kit_line(item) for item in band.stash]
        lines = tuple(Line(name=line.name, detail=line.detail) for line in stored)
        return Roster(
            name=band.band.name,
            value=sum(card.value for card in cards),
            balance=band.balance,
            figures=tuple(card.frozen() for card in cards),
            sections=(Section(title=self.stash_word.title(), lines=lines),) if lines else (),
        )

    def roster(self, band: Band) -> Roster:
        return self.as_roster(self.band_class(band, band.campaign.rules))

    def past_roster(self, band: Band, rules: Rulebook, later: Sequence[Image]) -> Roster:
        return self.as_roster(self.band_class(band, rules, later=later))

    def lives(self, campaign: Campaign, band: Band | None = None) -> list[Life]:
        model = self.band_class.figure_model
        rows = model.objects.filter(campaign=campaign).order_by("position", "pk")
        if band:
            rows = rows.filter(**{model.band_field: band.pk})
        columns = ("pk", "name", KT("profile_data__name"), "status", model.band_field, "photo")
        lives = []
        for pk, name, role, status, band_id, photo in rows.values_list(*columns):
            fate = _FATES.get(status, "fallen")
            small, large = photo_url(campaign.pk, photo, small=True), photo_url(campaign.pk, photo)
            lives.append(Life(str(pk), name, role, fate, band_id, small, large))
        return lives

    def values(self, campaign: Campaign) -> Mapping[UUID, int]:
        return prices_by_band(self.band_class, campaign)

    def excesses(self, campaign: Campaign, bands: Sequence[Band]) -> Mapping[UUID, Sequence[str]]:
        loaded = load_together(self.band_class, campaign, bands)
        return {band.id: band.excesses for band in loaded}

    def apply(self, act: Act, roll: Roll, effect: Effect) -> None:
        effects.carry_out(act, self.band_class.of(act, roll.side), self.handlers, effect, roll)

    def correction_for(self, loose_end: LooseEnd) -> Correction:
        topic, roll = LooseEnd.Topic, loose_end.roll
        of_the_band: dict[str, tuple[str, str]] = {
            topic.MONEY: ("money", f"Change the {self.currency}"),
            topic.NEW_ITEM: ("add_item", "Add an item"),
            topic.LOST_ITEM: ("remove_item", "Take an item away"),
        }
        of_a_figure: dict[str, tuple[str, str]] = {
            topic.STAT: (self.stat_correction, "Change a stat"),
            topic.CONDITION: ("condition", f"Mark as dead or {self.band_class.resting_words}"),
        }
        if loose_end.topic in of_the_band or not roll.figure:
            verb, label = of_the_band.get(loose_end.topic, ("", f"Correct the {self.band_word}"))
            return Correction(
                label, by_hand.correction_url(self.correct_view, loose_end, verb, None)
            )
        verb, label = of_a_figure.get(loose_end.topic, ("", f"Correct {roll.figure_name}"))
        url = by_hand.correction_url(self.correct_figure_view, loose_end, verb, roll.figure)
        return Correction(label, url)

    def keep_note(self, act: Act, side: Side, figure: UUID | None, text: str) -> None:
        if figure is None:
            raise Refusal(f"That result is for no one {self.figure_word}.")
        subject = self.band_class.of(act, side).figure(figure, gone_too=True)
        notes = f"{subject.notes}\n{text}".strip()
        if len(notes) > subject._meta.get_field("notes").max_length:
            raise Refusal(f"The notes on {subject} are full. Shorten them first.")
        act.update(subject, notes=notes)

    def close_post_game(self, act: Act, side: Side) -> None:
        end_recoveries(act, self.band_class.of(act, side))


def prices_by_band(band_class: type[AnyBand], campaign: Campaign) -> Counter[UUID]:
    """The price of each band's figures and of what they carry, summed by the database."""
    totals: Counter[UUID] = Counter()
    for band_id, total in _prices(band_class, campaign=campaign.pk):
        totals[band_id] += total or 0
    return totals


@prepared
def _prices(band_class: type[AnyBand], campaign: UUID) -> QuerySet[Any, Any]:
    figures = band_class.figure_model.objects.filter(campaign=campaign, status=Status.ACTIVE)
    carried = band_class.item_model.objects.filter(campaign=campaign, carrier__isnull=False)
    of_figures = _summed_by_band(figures, "profile_data__price")
    return of_figures.union(_summed_by_band(carried, "gear_data__price"), all=True)


def _summed_by_band(rows: QuerySet[Any], price: str) -> QuerySet[Any, Any]:
    by_band = rows.order_by().values_list(rows.model.band_field)
    summed: QuerySet[Any, Any] = by_band.annotate(total=Sum(Cast(KT(price), IntegerField())))
    return summed


def stray_items(band_class: type[AnyBand], campaign: Campaign) -> Iterator[Fault]:
    """An invariant: undo must not hand an item back to someone who has gone."""
    for item in _strays(band_class, campaign=campaign.pk):
        band_word = system_of(campaign).band_word
        yield Fault(
            f"{item} is carried by {item.carrier}, who is not in the {band_word}.",
            rows=frozenset({item.pk, item.carrier_id}),
            fields=frozenset({"status", "carrier_id"}),
        )


@prepared
def _strays(band_class: type[AnyBand], campaign: UUID) -> QuerySet[Any]:
    model = band_class.item_model
    carried: QuerySet[Any] = model.objects.filter(campaign=campaign, carrier__isnull=False)
    same_band = {f"carrier__{band_class.figure_model.band_field}": F(model.band_field)}
    return carried.exclude(carrier__status=Status.ACTIVE, **same_band).select_related("carrier")
