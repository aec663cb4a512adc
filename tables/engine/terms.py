"""A game's own words and stats, which the shared effects are told and limited by."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

# The kinds of `Ref` that point into a game's terms, and not at a definition.
STAT = "stat"
GEAR_KIND = "kind of gear"

USUAL_GEAR = {"weapon": "weapons", "armour": "armour", "shield": "shields", "other": "other items"}


@dataclass(frozen=True)
class Stat:
    # What an effect calls it; what a card calls it; and its name in full.
    slug: str
    short: str
    name: str
    # No table takes a figure's own rating past these.
    floor: int = 0
    ceiling: int = 99
    lower_is_better: bool = False
    # What else a rulebook may call it.
    other_names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Idiom:
    """How the game's books talk, so that a pasted row can be understood. Capitals do not matter."""

    # Beside ordinary words such as "model" and "crew".
    figures: tuple[str, ...] = ()
    bands: tuple[str, ...] = ()
    # Beside the currency's own name.
    money: tuple[str, ...] = ()
    # Ways to say that a figure dies, without the subject: "feeds the crows".
    deaths: tuple[str, ...] = ()
    # Anything else that is gained or lost by an `amount`, with the rest of its effect as a pack
    # has it: {"experience": {"kind": "gain_experience"}}. An effect whose only other field names
    # a definition needs no entry, since it is known by those definitions' names.
    counted: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # Likewise for what is gained by its words alone: {"a new skill": {"kind": "choose_skill"}}.
    things: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Terms:
    currency: str = "money"
    stats: tuple[Stat, ...] = ()
    # What a figure can lose, as a sentence has it: {"weapon": "weapons"}.
    gear_kinds: Mapping[str, str] = field(default_factory=dict)
    idiom: Idiom = field(default_factory=Idiom)
    # Where amounts are written with a mark straight after the number, in place of the currency.
    money_unit: str = ""

    def money(self, amount: object) -> str:
        return f"{amount}{self.money_unit}" if self.money_unit else f"{amount} {self.currency}"

    def stat(self, slug: str) -> Stat | None:
        return next((stat for stat in self.stats if stat.slug == slug), None)

    def names(self, kind: str) -> dict[str, str] | None:
        """By slug. None for a kind that is not one of the terms."""
        if kind == STAT:
            return {stat.slug: stat.short for stat in self.stats}
        return dict(self.gear_kinds) if kind == GEAR_KIND else None


@dataclass(frozen=True)
class Wording:
    """What an effect needs to put itself in a player's words."""

    terms: Terms
    # Given a kind and a slug.
    name_of: Callable[[str, str], str]


def joined(parts: list[str], word: str = "and") -> str:
    if len(parts) < 2:
        return "".join(parts)
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}"
