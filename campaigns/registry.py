"""How a game plugs in. `campaigns` names no game; each registers itself as its app starts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal
from uuid import UUID

from campaigns.roster import Life, Roster

if TYPE_CHECKING:
    from campaigns.models import Band, Campaign, Roll, Side
    from tables.engine.effects import Effect
    from tables.engine.resolve import Taken
    from tables.engine.rulebook import Rulebook

# Every layer reads the registry, so it can import none of them. It only hands these on, and a
# game's own overrides name their real types.
Act = Any  # campaigns.writes.unit_of_work
Image = Any  # campaigns.writes.row_changes
Page = Any  # campaigns.pages.page
Verb = Any  # campaigns.pages.page
Step = Any  # campaigns.wizard.steps


class GameSystem:
    """One game's answers to what the shared layer asks. A game overrides what it has."""

    slug: ClassVar[str]
    name: ClassVar[str]
    blurb: ClassVar[str]
    band_word: ClassVar[str]
    # One model in a band, and where a band keeps what nobody carries.
    figure_word: ClassVar[str] = "figure"
    stash_word: ClassVar[str] = "vault"
    # Blank for a game that has no money.
    currency: ClassVar[str] = ""
    # URL names: a band's own page, which takes its id, and the page that founds one in a campaign.
    band_view: ClassVar[str]
    founding_view: ClassVar[str]
    # A game with a set-up of its own names that page. If it also makes the bands there, it leaves
    # `founding_view` blank.
    new_game_view: ClassVar[str] = "new_game"
    # The post-game, in order. Empty for a game that has none.
    steps: ClassVar[Sequence[Step]] = ()
    most_sides: ClassVar[int] = 12
    # A static file with the styles of the game's own drawings.
    stylesheet: ClassVar[str] = ""

    def money(self, amount: int) -> str:
        return f"{amount} {self.currency}"

    def roster(self, band: Band) -> Roster | None:
        """The band as it stands. `band.campaign` is loaded."""
        return None

    def past_roster(self, band: Band, rules: Rulebook, later: Sequence[Image]) -> Roster | None:
        """The band as it stood before the later images, which come newest first."""
        return None

    def lives(self, campaign: Campaign, band: Band | None = None) -> list[Life]:
        """Every figure that has served in the campaign, or in the one band, as they are now."""
        return []

    def values(self, campaign: Campaign) -> Mapping[UUID, int]:
        """Every band's present value, in a fixed number of queries."""
        return {}

    def taken(self, campaign: Campaign, roll: Roll) -> Taken:
        """The results that this roll must re-roll."""
        return {}

    def apply(self, act: Act, roll: Roll, effect: Effect) -> None:
        """Carry out one effect of a roll, and log it."""
        raise NotImplementedError

    def receive(self, act: Act, band: Band) -> None:
        """Refuse a band from another campaign that an option here forbids, or log what it has."""

    def close_post_game(self, act: Act, side: Side) -> None:
        """The last changes before the roster is frozen."""


@dataclass(frozen=True)
class Fault:
    """A broken invariant. Undo looks for the later actions behind it by `rows` or `spender`."""

    text: str
    rows: frozenset[UUID] = frozenset()
    # Narrows `rows` to changes of these fields.
    fields: frozenset[str] = frozenset()
    spender: UUID | None = None


Invariant = Callable[["Campaign"], Iterable[Fault]]
Place = Literal["campaign", "game"]


@dataclass(frozen=True)
class Panel:
    """A part of a shared page. `draw` is given the campaign or game; None hides the panel.

    The template finds what `draw` returned in `panel`. The verbs' target is that campaign or game.
    """

    template: str
    draw: Callable[[Page, Any], Mapping[str, Any] | None]
    verbs: Mapping[str, Verb] = field(default_factory=dict)
    order: int = 0


@dataclass(frozen=True)
class Link:
    """A game's own page, listed on the campaign page. Its URL takes the campaign's id."""

    label: str
    view: str


SYSTEMS: dict[str, GameSystem] = {}
INVARIANTS: defaultdict[str, list[Invariant]] = defaultdict(list)
PANELS: defaultdict[tuple[str, Place], list[Panel]] = defaultdict(list)
LINKS: defaultdict[str, list[Link]] = defaultdict(list)


def register_system(system: GameSystem) -> None:
    SYSTEMS[system.slug] = system


def register_invariant(system: str, invariant: Invariant) -> None:
    INVARIANTS[system].append(invariant)


def register_panel(system: str, place: Place, panel: Panel) -> None:
    PANELS[system, place].append(panel)
    PANELS[system, place].sort(key=lambda each: each.order)


def register_link(system: str, link: Link) -> None:
    LINKS[system].append(link)


def system_of(campaign: Campaign) -> GameSystem:
    return SYSTEMS[campaign.system]
