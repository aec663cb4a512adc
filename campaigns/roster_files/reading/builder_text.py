"""The text that BattleScribe and New Recruit share, rewritten as a person would type it."""

import re
from collections.abc import Sequence

from campaigns.bands.terms import BandPart
from campaigns.roster_files.amounts import take_count
from campaigns.roster_files.vocabulary import Heading, Vocabulary

_FORCE = re.compile(r"(?:# )?\+\+ (.+) \+\+(?: \[[^]]*\])?")
_CATEGORY = re.compile(r"(?:##|\+) ([^[]+?)(?: \[[^]]*\])?(?: \+)?")
_TITLE = re.compile(r"(.+?) - .+ - (\[[^]]*\])")
_LONGEST_HEADING = 200


def is_export(lines: Sequence[str]) -> bool:
    """Each force has a line such as "++ Raiders [500 pts] ++"."""
    return any("[" in line and _FORCE.fullmatch(line.strip()[:_LONGEST_HEADING]) for line in lines)


def as_typed(lines: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    typed = [_as_typed(line, vocabulary) for line in lines]
    if title := _TITLE.fullmatch(typed[0].strip()[:_LONGEST_HEADING]):
        typed[0] = f"{title[1]} {title[2]}"
    elif not typed[0] and "(" not in lines[0]:
        # A force has its catalogue in brackets, so this is a title.
        typed[0] = lines[0]
    return typed


def _as_typed(line: str, vocabulary: Vocabulary) -> str:
    text = line.strip()
    if len(text) > _LONGEST_HEADING:
        return line
    if text.startswith("Created with "):
        return ""
    if force := _FORCE.fullmatch(text):
        return line if force[1].startswith("Total") else ""
    # A category may have a type's name, and is no figure.
    if category := _CATEGORY.fullmatch(text):
        is_a_box = isinstance(vocabulary.band_heading(category[1]), BandPart)
        return f"{category[1]}:" if is_a_box else ""
    label, _, options = text.partition(": ")
    if vocabulary.band_heading(label) == Heading.TITLE:
        return _money_among(options, vocabulary)
    return line


def _money_among(options: str, vocabulary: Vocabulary) -> str:
    """The band's own entry has its options, and its bank as "20x Coins"."""
    for option in options.split(", "):
        name, count = take_count(option)
        if count is not None and vocabulary.band_heading(name) == Heading.MONEY:
            return f"{name}: {count}"
    return ""
