"""What the pack holds beside its numbers and rulings."""

from typing import Literal

from pydantic import Field

from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Number
from tables.engine.values import SlugOrBlank

GAME = "aegir"
Stage = Literal["set-up", "play"]
# A note gives both, so that it reads well in the reference. A play narrows them to its own.
EITHER_GOD = "Odin's or Freya's"
EITHER_ATTRIBUTE = "Authority or Wisdom"


class Reminder(Definition):
    """A line of the checklist or of the rules in brief."""

    kind = "reminder"
    title = "Reminder"
    plural = "Reminders"

    stage: Stage = Field(description="On the set-up checklist, or under the board.")
    only: Literal["always", "with-aegir", "without-aegir", "with-naglfar"] = "always"
    number: SlugOrBlank = Field(default="", description="A setting to quote after the note.")

    def summary(self) -> str:
        return f"{self.stage}, {self.only.replace('-', ' ')}"


def reminders(
    rules: Rulebook, stage: Stage, *, god: str, attribute: str, with_naglfar: bool
) -> list[Reminder]:
    """Those that fit a play, in its own terms. `god` is blank without Aegir."""
    fitting = {"always", "with-aegir" if god else "without-aegir"}
    fitting |= {"with-naglfar"} if with_naglfar else set()

    def fitted(reminder: Reminder) -> str:
        note = reminder.note
        if god:
            note = note.replace(EITHER_GOD, f"{god}'s").replace(EITHER_ATTRIBUTE, attribute)
        if number := rules.find(Number, reminder.number):
            note += f" {number.name}: {rules.number(number.slug)}."
        return note

    return [
        reminder.model_copy(update={"note": fitted(reminder)})
        for reminder in rules.every(Reminder)
        if reminder.stage == stage and reminder.only in fitting
    ]
