"""What the shared actions ask of a game. It subclasses `RosterBand`, and overrides what differs.

An *objection* is a sentence that says why not, or nothing where there is no objection.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from random import Random
from typing import Any, ClassVar, Protocol, Self, cast
from uuid import UUID

from campaigns.bands.models import Status
from campaigns.bands.roster_rows import A, F, RosterRows, T
from campaigns.models import Kind
from campaigns.wizard import flow
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from tables.engine.effects import GainItem
from tables.engine.schema import Definition

# A game's own values. Each has a `name`, a `price` and `model_dump`.
Profile = Any
Gear = Any
MARKET_STEP = "market"


class Parting(Enum):
    """What becomes of an item when its carrier is dismissed."""

    REFUNDED = auto()
    STOWED = auto()
    TAKEN_AWAY = auto()
    DROPPED = auto()


class RosterBand(RosterRows[F, T, A]):
    # The kinds of definition that are hired and bought.
    profile_kind: ClassVar[type[Definition]]
    item_kind: ClassVar[type[Definition]]
    # Otherwise an overload is a limit, which warns and gives way to a reason.
    refuses_overloads: ClassVar[bool] = False
    # Otherwise `sale_price` knows what a thing fetches.
    seller_names_the_price: ClassVar[bool] = False
    # What a figure who must miss a game is said to be, and how a correction names that.
    resting_words: ClassVar[str] = "recovering"
    resting_condition: ClassVar[str] = "recovering"
    # For a figure whom an injury drives out of the band.
    status_of_a_leaver: ClassVar[str] = Status.DEAD
    # The point in a post-game from which the band can spend.
    unlocked_by: ClassVar[str] = "the last step"

    @classmethod
    def open_for_trade(cls, act: Act, band_id: UUID) -> Self:
        band = cls.open(act, band_id)
        if band.lock:
            raise Refusal(band.lock)
        return band

    @property
    def lock(self) -> str:
        """Why nobody can be hired and nothing bought, sold or moved just now."""
        if self.band.retired:
            return f"{self} has retired."
        owed = self.side or flow.first_unfinished(self.id)
        if owed and owed.step != MARKET_STEP:
            word, until = self.game_system.band_word, self.unlocked_by
            return f"The {word} stays as it is until {until} of the post-game of {owed.game}."
        return ""

    @property
    def excesses(self) -> list[str]:
        """Each limit that the band is over as it stands, as a sentence."""
        return []

    def refund(self, row: F | T) -> int | None:
        """What was paid, until the first game."""
        return None if self.has_played else row.paid

    # Figures

    def as_hired(self, profile: Profile) -> Profile:
        """The profile as a figure keeps it."""
        return profile

    def price_of(self, profile: Profile) -> int:
        return int(self.as_hired(profile).price)

    def hiring_objection(self, profile: Profile) -> str:
        """Why this type is not on the list of those for hire."""
        return ""

    def size_objection(self, profile: Profile) -> str:
        """The limit that one more figure of this type would break."""
        return ""

    def vacancy_objection(self, profile: Profile) -> str:
        """Why no further figure of this type can join, for any reason that a player gives."""
        return ""

    def make_room(self, act: Act, profile: Profile) -> None:
        """Called before a figure joins or comes back."""
        if objection := self.vacancy_objection(profile):
            raise Refusal(objection)

    def name_for(self, profile: Profile, rng: Random) -> str:
        """For a figure whom the player has not named."""
        in_use = {each.name for each in self.everyone}
        number = 1
        while (name := f"{profile.name[:70]} {number}") in in_use:
            number += 1
        return name

    def figure_fields(self, profile: Profile) -> Mapping[str, Any]:
        """The values of the game's own fields, for a new figure."""
        return {}

    def leaves_at_once(self, act: Act, figure: F) -> bool:
        """Called as a figure is dismissed. It may refuse, ask first, or put the parting off."""
        return True

    def parting(self, figure: F, item: T) -> Parting:
        if self.refund(item) is not None:
            return Parting.REFUNDED
        return Parting.STOWED if self.is_worth_keeping(item) else Parting.DROPPED

    @property
    def loses_gear_of_the_fallen(self) -> bool:
        return False

    def own_rating(self, figure: F, stat: str) -> float | None:
        """With injuries and adjustments, and without gear. None for a stat that they lack."""
        return None

    # Items

    def gear_kind(self, item: T) -> str:
        """One of the `gear_kinds` in the game's terms."""
        return str(item.gear_data.get("category", "other"))

    def is_replaced_free(self, item: T) -> bool:
        """Whether a figure who loses it simply gets another."""
        return False

    def gear_of(self, item: Any, carrier: F | None = None) -> Gear:
        """The definition as the band would own it."""
        return item

    def found_gear(self, item: Any, effect: GainItem) -> Gear:
        return self.gear_of(item)

    def market_objection(self, item: Any, carrier: F | None) -> str:
        return f"{item.name} is not for sale." if self.gear_of(item).price is None else ""

    def is_worth_keeping(self, item: T) -> bool:
        """Otherwise it never goes to the stash."""
        return True

    def place(self, carrier: F | None) -> Mapping[str, Any]:
        """An item's fields when it is with a figure or, with none, in the stash."""
        return {"carrier_id": carrier.pk if carrier else None}

    def item_fields(self, gear: Gear) -> Mapping[str, Any]:
        """The values of the game's own fields, for a new item. Refuse one that cannot be had."""
        return {}

    def item_news(self, item: T, *, held: bool) -> Mapping[str, Any]:
        """Data for the entry that tells of the band gaining or losing the item."""
        return {}

    def load_with(self, carrier: F, gear: Gear, without: Sequence[T] = ()) -> list[Gear]:
        return [*(item.gear for item in self.carried_by(carrier) if item not in without), gear]

    def load_objection(self, carrier: F, gear: Gear, without: Sequence[T] = ()) -> str:
        """Why the figure cannot carry this as well, even after putting some things down."""
        return ""

    def in_the_way(self, carrier: F, gear: Gear) -> list[T]:
        """What the figure would give up in a swap for this."""
        return []

    def benefit(self, figure: F, gear: Gear, instead_of: Sequence[T]) -> float:
        """How much better off the figure would be, to rank bearers by. 0 suggests nobody."""
        return 0

    def slug_of(self, item: T) -> str:
        """The definition that the item was made from, to buy another."""
        return str(item.gear_data.get("slug", ""))

    def is_ordinary(self, item: T) -> bool:
        """Whether a fallen figure's replacement should have one too."""
        return True

    def is_for_keeps(self, item: T) -> bool:
        """Whether it starts unticked in the list of things to sell."""
        return False

    def make_alike(self, act: Act, bought: T, model: T) -> None:
        """Called when an item is bought to match another."""

    def receiving_objection(self, carrier: F) -> str:
        return ""

    def handing_over_objection(self, item: T) -> str:
        """Why the item cannot leave whoever carries it."""
        return ""

    def gift_warning(self, carrier: F, item: T) -> str:
        """What the player must agree to before the figure is given the item."""
        return ""

    def sale_price(self, item: T, asked: int | None = None) -> int | None:
        """What selling it fetches, or None if it cannot be sold. `asked` is the seller's figure."""
        refund = self.refund(item)
        return item.gear_data.get("resale") if refund is None else refund

    def selling_objection(self, item: T) -> str:
        return self.handing_over_objection(item)

    def take_in_sale(self, act: Act, price: int, text: str) -> None:
        act.log(Kind.TRADE, text, amount=price)


AnyBand = RosterBand[Any, Any, Any]


class _HasBands(Protocol):
    band_class: type[AnyBand]


def band_class_of(act: Act) -> type[AnyBand]:
    """The class that holds the rules of this campaign's game."""
    return cast(_HasBands, act.system).band_class
