"""The words in which a roster is written down. A game's `Scribe` supplies them."""

from dataclasses import dataclass

# The kinds of term that every game has. A game adds its own, such as "skill".
TYPE = "type"
ITEM = "item"
CONDITION = "condition"
# A lasting change to a stat, which is written with its sign: "+1 Move".
CHANGE = "change"

# Among a change's details: it was neither earned nor suffered, only set right.
ADJUSTED = "adjusted"
# Among a mention's details: it is not in the rules, and is kept under the name as written.
ONE_OFF = "one-off"


@dataclass(frozen=True)
class Term:
    """Something that a list may name. Case, spacing, plurals and slips are the reader's affair."""

    kind: str
    # Usually a definition's slug. Blank for a one-off.
    key: str
    name: str
    # Other names that surely mean it.
    aliases: tuple[str, ...] = ()
    # Names that probably mean it. The player is shown the guess.
    nicknames: tuple[str, ...] = ()
    # Set if it is had once, with a number, and says how that is written: "Level {}".
    pattern: str = ""
    # Set if it is had once, with any words after it: "Size Large".
    takes_words: bool = False
    # What an injury does each time, so that a stat which already shows it is not lowered twice.
    stat: str = ""
    amount: float = 0

    @property
    def is_had_once(self) -> bool:
        return bool(self.pattern) or self.takes_words


@dataclass(frozen=True)
class Mention:
    """One thing that a figure or a band has. Three of a thing are three mentions."""

    term: Term
    # For a term with a pattern. For a change it is one step: 1, -1, or a part of one.
    number: float | None = None
    # Which half of a slashed name it goes by, if only one: "Sword".
    form: str = ""
    # A name of its own, or the words of a term that takes them. It is written in quotes.
    called: str = ""
    # Whatever else the game needs to rebuild it. They are written in square brackets.
    details: tuple[str, ...] = ()

    @property
    def is_one_off(self) -> bool:
        return not self.term.key


@dataclass(frozen=True)
class BandPart:
    """A box under the grid, for what belongs to the whole band."""

    key: str
    label: str
    # Other headings that a list may give it.
    aliases: tuple[str, ...] = ()
    # The kind of term that it lists. Blank for free text.
    kind: str = ""
    # Whether it may list a name that the rules lack, as a one-off.
    takes_one_offs: bool = False
    # The most characters of free text.
    longest: int = 2000


@dataclass(frozen=True)
class StatColumn:
    key: str
    # As the figure's card labels it.
    label: str
    title: str = ""
    aliases: tuple[str, ...] = ()
    # Set if raising other stats can change it, so that it is settled after them.
    follows_others: bool = False
    lower_is_better: bool = False
    # Set if it is written with a sign, so that "Fight +3" is its rating and not a change.
    is_signed: bool = False


def one_off(kind: str, name: str, *details: str) -> Mention:
    return Mention(Term(kind, "", name), details=details)


def steps_of(term: Term, change: float, *details: str) -> list[Mention]:
    """A change to a stat as single steps, and then any part of one."""
    sign = 1 if change > 0 else -1
    whole, part = divmod(abs(change), 1)
    sizes = [1] * int(whole) + ([part] if part else [])
    return [Mention(term, sign * size, details=details) for size in sizes]
