"""What the shared layer asks of a game. Each game subclasses `GameSystem`, and registers it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar
from uuid import UUID

from campaigns.models import Kind
from campaigns.roster import Life, Reminder, Roster
from tables.engine.amounts import fixed
from tables.engine.effects import Effect, GainItem

if TYPE_CHECKING:
    from pydantic import BaseModel

    from campaigns.models import Band, Campaign, LooseEnd, Roll, Side
    from tables.engine.resolve import Taken
    from tables.engine.rulebook import Rulebook

# These live in layers above this one. A game's own overrides name their real types.
Act = Any  # campaigns.writes.unit_of_work
Image = Any  # campaigns.writes.row_changes
Step = Any  # campaigns.wizard.steps


@dataclass(frozen=True)
class Find:
    """Something that a band found, as the saga names it."""

    name: str
    # One of a kind. The saga tells it first, and never leaves it out.
    is_unique: bool = False
    # For the haul card: its price, or what it does.
    detail: str = ""


@dataclass(frozen=True)
class Prize:
    """What an effect would give, in a roll that is made for no band."""

    # Blank for a prize that is not an item.
    item: str = ""
    count: int = 1
    price: int | None = None
    resale: int | None = None
    # One chain of rolls cannot give it twice.
    is_unique: bool = False


@dataclass(frozen=True)
class Correction:
    """A link to where a player can do by hand what the app did not."""

    label: str
    url: str


class Accent(StrEnum):
    """The colours that a game may wear. app.css has each in both themes."""

    EMBER = "ember"
    FROST = "frost"
    SEA = "sea"
    MOSS = "moss"
    HEATHER = "heather"
    BRASS = "brass"


class GameSystem:
    """One game's answers to what the shared layer asks. A game overrides what it has.

    Always get it from `system_of`: whatever is not a `ClassVar` may depend on the campaign.
    """

    slug: ClassVar[str]
    name: str
    blurb: ClassVar[str]
    band_word: str
    # One model in a band, and where a band keeps what nobody carries.
    figure_word: str = "figure"
    stash_word: str = "vault"
    # What a band is worth, as a heading.
    value_word: str = "Value"
    # Blank for a game that has no money.
    currency: str = ""
    # URL names: a band's own page, which takes its id, and the page that founds one in a campaign.
    band_view: ClassVar[str]
    founding_view: ClassVar[str]
    # A game with a set-up of its own names that page. If it also makes the bands there, it leaves
    # `founding_view` blank. A link to the page may name who is to play: `?seat=Ulf&seat=Orm`.
    new_game_view: ClassVar[str] = "new_game"
    # For a game whose rules the organiser supplies: the page that a new campaign opens on.
    set_up_view: ClassVar[str] = ""
    # The kinds of table and definition that its set-up makes. They are the game, not house rules.
    set_up_kinds: ClassVar[frozenset[str]] = frozenset()
    # The post-game, in order. Empty for a game that has none.
    steps: Sequence[Step] = ()
    most_sides: int = 12
    # How many a season seats at a table, unless its organiser says otherwise.
    usual_sides: int = 2
    # Whether a row that is wholly left to the players is given to `keep_note`, with no tap.
    notes_plain_rows: ClassVar[bool] = False
    accent: Accent = Accent.EMBER
    # The name of a Lucide icon.
    mark: str = "swords"
    # A static file with the styles of the game's own drawings.
    stylesheet: str = ""
    # The shape of what the game keeps in `Entry.data`, for an import to check.
    entry_data: ClassVar[type[BaseModel] | None] = None

    def for_campaign(self, campaign: Campaign) -> GameSystem:
        """The game as this campaign plays it. Never change `self`, which all campaigns share.

        A page asks many times, so read only the campaign and its `rules`, which cost no query.
        """
        return self

    @property
    def band_plural(self) -> str:
        return f"{self.band_word}s"

    @property
    def figure_plural(self) -> str:
        return f"{self.figure_word}s"

    def for_side(self, side: Side) -> GameSystem:
        """The game as one post-game plays it. Where steps can change, it keeps its first ones."""
        return self

    @property
    def money_unit(self) -> str:
        """What follows an amount, with any space. The `currency` is the word for it in general."""
        return f" {self.currency}"

    def money(self, amount: int) -> str:
        return f"{amount}{self.money_unit}"

    def roster(self, band: Band) -> Roster | None:
        """The band as it stands. `band.campaign` is loaded."""
        return None

    def reminders(self, band: Band) -> Sequence[Reminder]:
        """The rules that the band uses, for the end of its printed sheet."""
        return ()

    def past_roster(self, band: Band, rules: Rulebook, later: Sequence[Image]) -> Roster | None:
        """The band as it stood before the later images, which come newest first."""
        return None

    def lives(self, campaign: Campaign, band: Band | None = None) -> list[Life]:
        """Every figure that has served in the campaign, or in the one band, as they are now."""
        return []

    def values(self, campaign: Campaign) -> Mapping[UUID, int]:
        """Every band's present value, in a fixed number of queries."""
        return {}

    def excesses(self, campaign: Campaign, bands: Sequence[Band]) -> Mapping[UUID, Sequence[str]]:
        """The limits that each band is over now, as sentences, in a fixed number of queries."""
        return {}

    def find_in(self, data: Mapping[str, Any]) -> Find | None:
        """What an entry of a find is about. Without an answer, the saga quotes the entry."""
        if not data.get("item"):
            return None
        return Find(str(data["item"]), detail=str(data.get("detail", "")))

    def prize_of(self, rules: Rulebook, effect: Effect) -> Prize | None:
        """What the effect gives besides money, if anything."""
        if isinstance(effect, GainItem) and (item := rules.definitions.get(("item", effect.item))):
            return Prize(item.name, fixed(effect.count))
        return None

    def taken(self, campaign: Campaign, roll: Roll) -> Taken:
        """The results that this roll must re-roll."""
        return {}

    def apply(self, act: Act, roll: Roll, effect: Effect) -> None:
        """Carry out one effect of a roll, and log it."""
        raise NotImplementedError

    def correction_for(self, loose_end: LooseEnd) -> Correction | None:
        return None

    def keep_note(self, act: Act, side: Side, figure: UUID | None, text: str) -> None:
        """Add a line to a figure's notes, or refuse."""
        raise NotImplementedError

    def receive(self, act: Act, band: Band) -> None:
        """Refuse a band from another campaign that an option here forbids, or log what it has."""

    def enrol(self, act: Act, name: str) -> Band:
        """For a game with no `founding_view`: the band of this name, made now if it is new."""
        raise NotImplementedError

    def on_retiring(self, act: Act, band: Band) -> None:
        """Free whatever the band would otherwise keep from everyone else for good."""

    def pay_reward(self, act: Act, side: Side, amount: int, text: str) -> None:
        """Money won in the game, just before the post-game's first step is saved."""
        act.log(Kind.INCOME, text, amount=amount)

    def close_post_game(self, act: Act, side: Side) -> None:
        """The last changes before the roster is frozen."""
