"""One band's figures, items and appearances, each kind loaded in one query when first needed."""

from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar
from uuid import UUID

from campaigns.bands.later_changes import LaterChanges
from campaigns.bands.loaded_band import LoadedBand, one_of
from campaigns.bands.models import BaseAppearance, BaseFigure, BaseItem
from campaigns.game_system import GameSystem
from campaigns.models import Band, PlayModel, Side
from campaigns.registry import system_of
from campaigns.wizard import flow
from campaigns.writes.unit_of_work import Act

F = TypeVar("F", bound=BaseFigure)
T = TypeVar("T", bound=BaseItem)
A = TypeVar("A", bound=BaseAppearance)


class RosterRows(LoadedBand, Generic[F, T, A]):
    figure_model: type[F]
    item_model: type[T]
    appearance_model: type[A]
    # A row that the band gets as it takes the field. Until then, what it buys is in the game.
    takes_the_field_with: ClassVar[type[PlayModel] | None] = None

    # Beginning an action

    @classmethod
    def open(cls, act: Act, band_id: UUID) -> Self:
        """Between games, or at any step of a post-game."""
        band = act.get(Band, band_id)
        band.campaign = act.campaign
        return cls(band, act.rules, flow.open_band(act, band))

    @classmethod
    def open_at_step(cls, act: Act, side_id: UUID, step: str) -> Self:
        side, _ = flow.open_step(act, side_id, step)
        return cls.of(act, side)

    @classmethod
    def of(cls, act: Act, side: Side) -> Self:
        """For an action that has already begun."""
        side.band.campaign = act.campaign
        return cls(side.band, act.rules, side)

    @cached_property
    def game_system(self) -> GameSystem:
        return system_of(self.band.campaign)

    # Figures

    def figure_order(self, figure: F) -> tuple[Any, ...]:
        """What comes before the order of hiring."""
        return ()

    @cached_property
    def everyone(self) -> list[F]:
        """The dead and the dismissed too."""
        figures = self.load(self.figure_model, **{self.figure_model.band_field: self.id})
        return sorted(figures, key=lambda each: (*self.figure_order(each), each.position, each.pk))

    @property
    def figures(self) -> list[F]:
        return [figure for figure in self.everyone if figure.is_active]

    def figure(self, pk: UUID, *, gone_too: bool = False) -> F:
        missing = f"That {self.game_system.figure_word} is not in {self}."
        return one_of(self.everyone if gone_too else self.figures, pk, missing)

    # Items

    def item_order(self, item: T) -> tuple[Any, ...]:
        """What comes before the order of names."""
        return ()

    @cached_property
    def items(self) -> list[T]:
        items = self.load(self.item_model, **{self.item_model.band_field: self.id})
        return sorted(items, key=lambda each: (*self.item_order(each), each.name, each.pk))

    @property
    def stash(self) -> list[T]:
        return [item for item in self.items if item.carrier_id is None]

    def item(self, pk: UUID) -> T:
        return one_of(self.items, pk, f"{self} does not have that item.")

    def carried_by(self, figure: F) -> list[T]:
        # Comparing UUIDs is slow, and a market's page asks this dozens of times.
        carrier = figure.pk.int
        return [item for item in self.items if (key := item.carrier_id) and key.int == carrier]

    def carrier_of(self, item: T) -> F | None:
        return self.figure(item.carrier_id) if item.carrier_id else None

    def whereabouts(self, item: T) -> str:
        return str(self.carrier_of(item) or self.game_system.stash_word)

    # The game that it is playing, or whose post-game it is in

    @property
    def current_side(self) -> Side:
        """For code that runs only in a game or its post-game."""
        assert self.side is not None
        return self.side

    @cached_property
    def appearances(self) -> dict[UUID, A]:
        """By figure."""
        key = f"{self.appearance_model.figure_field}_id"
        rows = self.appearance_model._default_manager.filter(side=self.side)
        return {getattr(row, key): row for row in rows}

    @property
    def casualties(self) -> list[F]:
        parts = self.appearances
        return [each for each in self.figures if each.pk in parts and parts[each.pk].fell]

    @cached_property
    def later_changes(self) -> LaterChanges:
        return LaterChanges(self.current_side, begun_by=self.takes_the_field_with)

    def is_late_hire(self, figure: F) -> bool:
        """Hired too late for this game, unless the player has marked them as in it."""
        marked = self.appearances.get(figure.pk)
        return self.later_changes.is_new(figure) and not (marked and marked.played)

    @property
    def late_hires(self) -> list[F]:
        return [figure for figure in self.figures if self.is_late_hire(figure)]

    def late_gear(self, figure: F) -> list[T]:
        """What the figure carries now, and did not carry in this game."""
        changes = self.later_changes
        # A late hire who is said to have played has no earlier gear to go back to.
        if changes.is_new(figure):
            return []
        late = []
        for item in self.carried_by(figure):
            if changes.is_new(item) or changes.as_it_was(item).carrier_id != figure.pk:
                late.append(item)
        return late
