"""A band's shield: the colours, patterns and emblems, and how one is given out.

Shapes are SVG paths on a round shield of radius 15, centred on the origin.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple


class Part(NamedTuple):
    label: str
    # A colour's hex code, or a shape's path.
    drawing: str


# Each stands out from both a light page and a dark one, and under a pale emblem.
# Bands that never chose a shield draw theirs from these tables, so a change here changes those.
COLOURS = {
    "red": Part("Red", "#d13b35"),
    "blue": Part("Blue", "#3473d1"),
    "green": Part("Green", "#2f8a43"),
    "gold": Part("Gold", "#ab8108"),
    "purple": Part("Purple", "#9158cc"),
    "teal": Part("Teal", "#0d8b8f"),
    "orange": Part("Orange", "#d9660f"),
    "rose": Part("Rose", "#d14a8f"),
    "slate": Part("Slate", "#6b7886"),
    "moss": Part("Moss", "#788a1f"),
    "brown": Part("Brown", "#9c6a48"),
    "sky": Part("Sky", "#2f93c9"),
}
PATTERNS = {
    "halved": Part("Halved", "M0-15A15 15 0 0 1 0 15z"),
    "quartered": Part("Quartered", "M0 0V-15A15 15 0 0 1 15 0H-15A15 15 0 0 0 0 15z"),
    "saltire": Part(
        "Saltire", "M-10.6-10.6A15 15 0 0 1 10.6-10.6L-10.6 10.6A15 15 0 0 0 10.6 10.6z"
    ),
    "stripe": Part("Stripe", "M-14-5.5H14a15 15 0 0 1 0 11H-14a15 15 0 0 1 0-11z"),
    "sash": Part("Sash", "M-6-13.8 13.8 6A15 15 0 0 1 6 13.8L-13.8-6A15 15 0 0 1-6-13.8z"),
    "chevron": Part("Chevron", "M0-5 13 7.5A15 15 0 0 1-13 7.5z"),
    "swirl": Part(
        "Swirl",
        "M0 0Q-6-8 0-15A15 15 0 0 1 13-7.5Q4-9 0 0Q10-1 13 7.5A15 15 0 0 1 0 15Q6 8 0 0"
        "Q-4 9-13 7.5A15 15 0 0 1-13-7.5Q-10 1 0 0",
    ),
    "eye": Part("Eye", "M0-11.5a11.5 11.5 0 0 1 0 23 11.5 11.5 0 0 1 0-23z"),
}
EMBLEMS = {
    "hammer": Part("Hammer", "M-2.6-10h5.2v3h-1v8H8v6.5L0 10l-8-2.5V1h6.4v-8h-1z"),
    "axe": Part("Axe", "M-5-10h2.4v3Q2-6.5 6-9.5 10.5-3 5 3.5 3-2.5-2.6-2.5V11H-5z"),
    "sword": Part(
        "Sword", "M0-12l2.2 3.5V3H6v2.4H1.2v3l1.3 1.3L0 12l-2.5-2.3 1.3-1.3v-3H-6V3h3.8V-8.5z"
    ),
    "wolf": Part(
        "Wolf",
        "M-8-9l5 4h6l5-4v8l1.5 3L3 7l-3 3.5L-3 7l-6.5-5L-8-1zM-5.5-1l1.5 2.5 2.5.5zM5.5-1l-4 3"
        "L4 1.5z",
    ),
    "raven": Part(
        "Raven",
        "M0-9.5l5 1.5-3 1.2v2.3L11-7 9-1 7-1.5 6 1.5 4 .5 2 3l3 6-5 2-5-2 3-6-2-2.5-2 1-1-3L-9-1"
        "l-2-6 9 2.5V-8z",
    ),
    "ship": Part(
        "Longship",
        "M-.7-11h1.4v1.5H6Q7.5-5 6-1H.7v3.5H6Q9 2 9.5-2.5H11Q11.5 8 4 8h-8q-7.5 0-7-10.5h1.5"
        "Q-9 2-6 2.5h5.3V-1H-6q1.5-4 0-8.5h5.3z",
    ),
    "tree": Part("Tree", "M0-11.5l5 7H3l4.5 5.5H4.5L9 6.5H1.5V11h-3V6.5H-9L-4.5 1h-3L-3-4.5h-2z"),
    "star": Part(
        "Star",
        "M0-11.5l2 6.7L6.5-6.5 4.8-2l6.7 2-6.7 2 1.7 4.5L2 4.8l-2 6.7-2-6.7-4.5 1.7L-4.8 2"
        "l-6.7-2 6.7-2-1.7-4.5L-2-4.8z",
    ),
    "moon": Part("Moon", "M2-9.5A9.6 9.6 0 1 0 9 4 8 8 0 0 1 2-9.5z"),
    "bolt": Part("Lightning", "M3.5-11.5-7 2h5.5l-2 9.5L7-2H1.5z"),
    "crown": Part("Crown", "M-9.5-6l5 4.5L0-9l4.5 7.5 5-4.5-2 9.5h-15zM-7.5 5h15v2.5h-15z"),
    "peaks": Part("Mountains", "M-2.5-9 2.5-.5 5-4l5.5 10h-21zM-2.5-5-5-.5l2.5-1L0-.5z"),
}


class Shield(NamedTuple):
    colour: str
    pattern: str
    emblem: str

    @property
    def paint(self) -> str:
        return COLOURS[self.colour].drawing

    @property
    def description(self) -> str:
        emblem, colour = EMBLEMS[self.emblem].label, COLOURS[self.colour].label
        return f"{emblem} on {colour.lower()}, {PATTERNS[self.pattern].label.lower()}"


def choices(parts: Mapping[str, Part]) -> list[tuple[str, str]]:
    return [(slug, part.label) for slug, part in parts.items()]


def shield_for(name: str) -> Shield:
    """The shield of a band that has none stored. Keys change on import, so it goes by name."""
    digest = hashlib.sha256(name.encode()).digest()
    return Shield(
        colour=list(COLOURS)[digest[0] % len(COLOURS)],
        pattern=list(PATTERNS)[digest[1] % len(PATTERNS)],
        emblem=list(EMBLEMS)[digest[2] % len(EMBLEMS)],
    )


def shield_unlike(rivals: Sequence[Shield], name: str) -> Shield:
    """For a new band: the colour, the pattern and the emblem that its rivals use least."""
    own = shield_for(name)
    return Shield(
        # The colours that are easiest to tell apart come first.
        colour=_least_used(COLOURS, [rival.colour for rival in rivals]),
        pattern=_least_used([own.pattern, *PATTERNS], [rival.pattern for rival in rivals]),
        emblem=_least_used([own.emblem, *EMBLEMS], [rival.emblem for rival in rivals]),
    )


def _least_used(candidates: Iterable[str], used: list[str]) -> str:
    uses = Counter(used)
    return min(candidates, key=lambda slug: uses[slug])
