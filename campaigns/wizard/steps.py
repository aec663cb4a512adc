"""What a game implements for each step of its post-game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from campaigns.models import Kind

if TYPE_CHECKING:
    from campaigns.models import Entry, Roll, Side
    from campaigns.pages.page import Page, Verb
    from campaigns.writes.unit_of_work import Act


class Step:
    slug: str
    title: str
    # A Lucide icon's name.
    icon: str = "dices"
    # Included in the wizard's page, with what `draw` returns.
    template: ClassVar[str] = "campaigns/wizard/rolls.html"
    # Their target is the side's id.
    verbs: ClassVar[Mapping[str, Verb]] = {}
    # The verbs of the band's own pages that this step also offers. Their target is the band's id.
    band_verbs: ClassVar[Mapping[str, Verb]] = {}
    # Whether the step is left by a verb of its own, which calls `advance`, and not by Continue.
    leaves_itself: ClassVar[bool] = False
    # Whether rolling goes on while an earlier result is held for a choice.
    rolls_past_held: ClassVar[bool] = False
    # Whether the list of steps names it even when the post-game passes it by.
    always_listed: ClassVar[bool] = True

    # Above its page, if not its title.
    heading: ClassVar[str] = ""
    # Whether the step and the next are one to the player, and are finished together.
    shares_a_page_with_the_next: ClassVar[bool] = False
    # What the player is told when the post-game passes it by.
    nothing_to_do: str = ""
    # What a figure's card says when their roll did nothing to them.
    unharmed: str = "No harm done."

    def open(self, act: Act, side: Side) -> bool:
        """Queue the step's rolls. Return False if there is nothing to do, to pass it by."""
        return True

    def holds(self, act: Act, roll: Roll) -> bool:
        """Whether a result waits for a choice before it is applied."""
        return False

    def money_in(self, entry: Entry) -> int | None:
        """What one of the step's entries adds to its haul. None if it is not about that."""
        return entry.amount if entry.kind == Kind.INCOME else None

    def draw(self, page: Page, side: Side, rolls: list[Roll]) -> Mapping[str, Any]:
        return {}


def place_of(steps: Sequence[Step], step: Step) -> int:
    """By slug, since a game whose steps depend on the campaign may make them afresh each time."""
    return [each.slug for each in steps].index(step.slug)
