"""Enter many creatures' stats as one change to the campaign's rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.house_rules.actions import change_rules
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from encounters.pasting.forms import NEW_IN
from encounters.pasting.reading import STATS
from encounters.rules.content import Creature, CreatureStats
from tables.editing import new_slug

_MOST_NAMED = 5


def enter_stats(act: Act, lines: Sequence[Mapping[str, Any]], is_from_book: bool = False) -> None:
    """A cell that is left empty keeps what the bestiary has. A dash was read as empty."""
    act.require_organiser("change the rules")
    creatures: dict[str, Creature] = {}
    for line in lines:
        creature = _creature_for(act, line)
        if creature.slug in creatures:
            raise Refusal(f"Two lines are for {creature.name}. Leave one of them out.")
        typed = {stat: line[stat] for stat in STATS if line[stat] is not None}
        words = {name: line[name] for name in ("attacks", "abilities") if line[name]}
        stats = CreatureStats(**dict(creature.stats) | typed)
        source = "book" if is_from_book else "house"
        entered = creature.model_copy(update={"stats": stats, "source": source, **words})
        # One that this leaves as it was keeps its badge.
        is_the_same = entered.model_copy(update={"source": creature.source}) == creature
        creatures[creature.slug] = creature if is_the_same else entered
    if not creatures:
        raise Refusal("Every line is left out, so there is nothing to save.")
    names = [each.name for each in creatures.values()]
    which = listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "creature")
    copied = ", copying from the book" if is_from_book else ""
    change_rules(act, f"Entered the stats of {which}{copied}.", creatures.values())


def _creature_for(act: Act, line: Mapping[str, Any]) -> Creature:
    if not line["target"].startswith(NEW_IN):
        return act.look_up(Creature, line["target"])
    slug = new_slug(act.campaign.rule_set, Creature.kind, line["name"])
    category = line["target"].removeprefix(NEW_IN)
    return Creature(slug=slug, name=line["name"], source="house", category=category)
