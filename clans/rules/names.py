"""Suggested names, so that nobody has to think of twelve at the table."""

from collections.abc import Collection, Sequence
from random import Random

_GIVEN = (
    "Arnor", "Åsa", "Astrid", "Bersi", "Bjorn", "Brynja", "Dagny", "Egil", "Einar", "Eydis",
    "Finn", "Frida", "Geir", "Gudrun", "Gunnar", "Hakon", "Halla", "Helga", "Hrafn", "Inga",
    "Ivar", "Jorunn", "Kari", "Ketil", "Leif", "Liv", "Njal", "Orm", "Ragna", "Runa",
    "Sigrid", "Skuli", "Solveig", "Sten", "Thora", "Toke", "Ulf", "Unn", "Vigdis", "Yrsa",
)  # fmt: skip
_BYNAMES = (
    "the Bold", "the Grim", "the Red", "the Quiet", "the Lucky", "the Tall", "the Stout",
    "Ironside", "Crowfoot", "Snowbrow", "Oarbreaker", "Farstrider", "Ashcloak", "Wolfsbane",
)  # fmt: skip
_CLAN_FIRST = ("Frost", "Iron", "Storm", "Ash", "Blood", "Rime", "Ember", "Salt", "Night", "Oath")
_CLAN_SECOND = ("Ravens", "Wolves", "Serpents", "Bears", "Reavers", "Boars", "Hammers", "Shields")


def warrior_name(rng: Random, in_use: Collection[str]) -> str:
    first_names = {name.split(" ")[0] for name in in_use}
    return f"{_fresh(rng, _GIVEN, first_names)} {rng.choice(_BYNAMES)}"


def clan_name(rng: Random, in_use: Collection[str]) -> str:
    return _fresh(rng, [f"{a} {b}" for a in _CLAN_FIRST for b in _CLAN_SECOND], in_use)


def _fresh(rng: Random, names: Sequence[str], in_use: Collection[str]) -> str:
    return rng.choice([name for name in names if name not in in_use] or names)
