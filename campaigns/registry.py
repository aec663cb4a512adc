"""How a game plugs in. `campaigns` names no game; each registers itself as its app starts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal
from uuid import UUID

from campaigns.game_system import GameSystem

if TYPE_CHECKING:
    from django.db.models import Model

    from campaigns.models import Campaign, Member

# Every layer reads the registry, so it can import none of them. It only hands these on, and
# whatever is registered names their real types.
Act = Any  # campaigns.writes.unit_of_work
Page = Any  # campaigns.pages.page
Verb = Any  # campaigns.pages.page
Task = Any  # campaigns.home.tasks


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
