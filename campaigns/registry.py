"""How a game plugs in. `campaigns` names no game; each registers itself as its app starts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Literal
from uuid import UUID

from campaigns.models import Kind
from campaigns.roster import Life, Reminder, Roster
from tables.engine.amounts import fixed
from tables.engine.effects import Effect, GainItem

if TYPE_CHECKING:
    from django.db.models import Model
    from pydantic import BaseModel

    from campaigns.models import Band, Campaign, LooseEnd, Member, Roll, Side
    from tables.engine.resolve import Taken
    from tables.engine.rulebook import Rulebook

# Every layer reads the registry, so it can import none of them. It only hands these on, and a
# game's own overrides name their real types.
Act = Any  # campaigns.writes.unit_of_work
Image = Any  # campaigns.writes.row_changes
Page = Any  # campaigns.pages.page
Verb = Any  # campaigns.pages.page
Step = Any  # campaigns.wizard.steps
Task = Any  # campaigns.home.tasks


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

    def money(self, amount: int) -> str:
        return f"{amount} {self.currency}"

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


@dataclass(frozen=True)
class Fault:
    """A broken invariant. Undo looks for the later actions behind it by `rows` or `spender`."""

    text: str
    rows: frozenset[UUID] = frozenset()
    # Narrows `rows` to changes of these fields.
    fields: frozenset[str] = frozenset()
    spender: UUID | None = None


Invariant = Callable[["Campaign"], Iterable[Fault]]
# What a panel is given, in each place:
#   campaign, game   that row
#   summary          the side whose post-game is finished
#   standings        the campaign page's plain standings, which the panel replaces
#   record, result   the campaign, in the form that records a game; the side, in its first step
# The last two are inside a form, and their verbs ride with it. See `Verb.riders`.
Place = Literal["campaign", "game", "summary", "standings", "record", "result"]


@dataclass(frozen=True)
class Panel:
    """A part of a shared page. `draw` is given the campaign or game; None hides the panel.

    The template finds what `draw` returned in `panel`. The verbs' target is that campaign or game.
    """

    template: str
    draw: Callable[[Page, Any], Mapping[str, Any] | None]
    verbs: Mapping[str, Verb] = field(default_factory=dict)
    order: int = 0
    # A static file, which the campaign page links for the panels of its standings.
    stylesheet: str = ""


@dataclass(frozen=True)
class Link:
    """A game's own page, listed on the campaign page. Its URL takes the campaign's id."""

    label: str
    view: str
    # The name of a Lucide icon.
    icon: str = "book-open"


class GameChange(StrEnum):
    BEGAN = "began"
    # A game that is recorded with its result begins and ends in one action.
    ENDED = "ended"
    # Its details, sides or result changed: by a correction, or by the undo of one.
    CORRECTED = "corrected"
    # Its end was undone, so it is in play again.
    REOPENED = "reopened"
    # Its recording was undone, so its row has gone.
    UNDONE = "undone"


@dataclass(frozen=True)
class GameEvent:
    change: GameChange
    game_id: UUID


# It runs within the action, and may write through it or refuse it.
GameListener = Callable[[Act, GameEvent], None]
# It runs once the action is recorded, in its transaction, so it may not write through it.
ActionListener = Callable[[Act], None]
# Given all of a person's places at once, so that its queries need not grow with them.
TaskFinder = Callable[[Sequence["Member"]], Iterable[Task]]

# Register under this in place of a game's slug, to take part in campaigns of any game.
EVERY_GAME = "*"

SYSTEMS: dict[str, GameSystem] = {}
INVARIANTS: defaultdict[str, list[Invariant]] = defaultdict(list)
_INVARIANTS_MODELS: dict[Invariant, set[str]] = {}
PANELS: defaultdict[tuple[str, Place], list[Panel]] = defaultdict(list)
LINKS: defaultdict[str, list[Link]] = defaultdict(list)
TASK_FINDERS: defaultdict[str, list[TaskFinder]] = defaultdict(list)
GAME_LISTENERS: defaultdict[str, list[GameListener]] = defaultdict(list)
ACTION_LISTENERS: list[ActionListener] = []
HELP_TOPICS: defaultdict[str, dict[str, str]] = defaultdict(dict)


def register_system(system: GameSystem) -> None:
    SYSTEMS[system.slug] = system


def register_invariant(
    system: str, invariant: Invariant, about: Iterable[type[Model]] = ()
) -> None:
    """`about` lists every model that it reads. An undo that changes none of them skips it."""
    INVARIANTS[system].append(invariant)
    _INVARIANTS_MODELS[invariant] = {model._meta.label_lower for model in about}


def register_panel(system: str, place: Place, panel: Panel) -> None:
    PANELS[system, place].append(panel)
    PANELS[system, place].sort(key=lambda each: each.order)


def register_link(system: str, link: Link) -> None:
    LINKS[system].append(link)


def register_tasks(system: str, finder: TaskFinder) -> None:
    """Add to the home page's list of what is waiting for a person."""
    TASK_FINDERS[system].append(finder)


def register_game_listener(system: str, listener: GameListener) -> None:
    GAME_LISTENERS[system].append(listener)


def register_action_listener(listener: ActionListener) -> None:
    """It hears every action of every campaign, so it should pass over most without a query."""
    ACTION_LISTENERS.append(listener)


def register_help(system: str, topics: Mapping[str, str]) -> None:
    """Say where the manual explains each page, as `{"route": "file#heading"}`.

    A key is a route's name. For one step of the post-game, it is `post_game/` and the step's slug.
    """
    HELP_TOPICS[system].update(topics)


def help_topic(system: str, route: str, step: str = "") -> str | None:
    """A step's topic comes before its page's, and a game's own before the one for every game."""
    topics = HELP_TOPICS[EVERY_GAME] | HELP_TOPICS[system]
    return topics.get(f"{route}/{step}") or topics.get(route)


def system_of(campaign: Campaign) -> GameSystem:
    return SYSTEMS[campaign.system].for_campaign(campaign)


def invariants_for(campaign: Campaign, changed: Set[str] | None = None) -> list[Invariant]:
    """All of them, or those that a change to the models with these labels could break."""
    found = []
    for invariant in INVARIANTS[campaign.system] + INVARIANTS[EVERY_GAME]:
        models = _INVARIANTS_MODELS.get(invariant)
        if changed is None or not models or models & changed:
            found.append(invariant)
    return found


def panels_for(campaign: Campaign, place: Place) -> list[Panel]:
    panels = PANELS[campaign.system, place] + PANELS[EVERY_GAME, place]
    return sorted(panels, key=lambda panel: panel.order)


def links_for(campaign: Campaign) -> list[Link]:
    return LINKS[campaign.system] + LINKS[EVERY_GAME]


def listeners_for(campaign: Campaign) -> list[GameListener]:
    return GAME_LISTENERS[campaign.system] + GAME_LISTENERS[EVERY_GAME]
