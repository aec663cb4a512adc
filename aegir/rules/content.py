"""What the pack holds beside its numbers and rulings."""

import re
from typing import Literal

from pydantic import Field

from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Number

GAME = "aegir"
Stage = Literal["set-up", "play"]


class Reminder(Definition):
    """A line of the checklist or of the rules in brief.

    Its note may name `{god}`, `{attribute}` or a number's slug in braces.
    """

    kind = "reminder"
    title = "Reminder"
    plural = "Reminders"

    stage: Stage = Field(description="On the set-up checklist, or under the board.")
    only: Literal["always", "with-aegir", "without-aegir", "with-naglfar"] = "always"

    def summary(self) -> str:
        return f"{self.stage}, {self.only.replace('-', ' ')}"


def reminders(
    rules: Rulebook, stage: Stage, *, god: str, attribute: str, with_naglfar: bool
) -> list[Reminder]:
    """Those that fit a play, with their blanks filled. `god` is blank without Aegir."""
    fitting = {"always", "with-aegir" if god else "without-aegir"}
    fitting |= {"with-naglfar"} if with_naglfar else set()
    words = {number.slug: str(rules.number(number.slug)) for number in rules.every(Number)}
    words |= {"god": god, "attribute": attribute}

    def filled(note: str) -> str:
        return re.sub(r"\{([a-z0-9-]+)\}", lambda blank: words.get(blank[1], blank[0]), note)

    return [
        reminder.model_copy(update={"note": filled(reminder.note)})
        for reminder in rules.every(Reminder)
        if reminder.stage == stage and reminder.only in fitting
    ]
