"""The bestiary and a game's pool as plain values for pages, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from uuid import UUID

from campaigns.models import Side
from encounters.encounter import Encounter
from encounters.models import Arrival, EncounterPool, PoolEntry
from encounters.rules import draft
from encounters.rules.content import Creature, CreatureCategory
from encounters.rules.rounds import Foe
from tables.engine.rulebook import Rulebook

MOST_EARLIER_POOLS = 10


def bestiary(rules: Rulebook) -> list[tuple[CreatureCategory, list[Creature]]]:
    """Every category with its creatures, in the pack's order."""
    creatures: defaultdict[str, list[Creature]] = defaultdict(list)
    for creature in rules.every(Creature):
        creatures[creature.category].append(creature)
    shelves = [(each, creatures.pop(each.slug, [])) for each in rules.every(CreatureCategory)]
    # The site may remove a category that a campaign's own creature is still in.
    for slug, strays in creatures.items():
        shelves.append((CreatureCategory(slug=slug, name=slug, source="house"), strays))
    return shelves


@dataclass(frozen=True)
class Slot:
    """One of the pool's numbers, filled or not, and each time that it came to the table."""

    number: int
    entry: PoolEntry | None
    arrivals: list[Arrival]


def slots(encounter: Encounter) -> list[Slot]:
    entries = {entry.number: entry for entry in encounter.entries}
    return [
        Slot(n, entries.get(n), [each for each in encounter.arrivals if each.entry.number == n])
        for n in range(1, encounter.pool.size + 1)
    ]


def offers(encounter: Encounter) -> list[tuple[CreatureCategory, list[tuple[Creature, str]]]]:
    """What can be picked, by category, each with the reason if it is barred."""
    rules, water = encounter.rules, encounter.pool.water_share
    return [
        (category, [(each, draft.water_objection(rules, each, water)) for each in creatures])
        for category, creatures in bestiary(rules)
        if creatures
    ]


@dataclass(frozen=True)
class EarlierPool:
    pool: EncounterPool
    names: list[str]
    objection: str


def earlier_pools(encounter: Encounter) -> list[EarlierPool]:
    """The campaign's latest finished pools, in one query."""
    rules, water = encounter.rules, encounter.pool.water_share
    finished = EncounterPool.objects.filter(campaign=encounter.pool.campaign_id, rounds__number=1)
    latest = finished.order_by("-game__number").values("pk")[:MOST_EARLIER_POOLS]
    entries = PoolEntry.objects.filter(pool__in=latest).select_related("pool__game")
    found = []
    for pool, own in groupby(entries.order_by("-pool__game__number", "number"), lambda e: e.pool):
        creatures = [draft.as_it_is_now(rules, entry.creature) for entry in own]
        objections = (draft.water_objection(rules, each, water) for each in creatures)
        names = [each.name for each in creatures]
        found.append(EarlierPool(pool, names, next(filter(None, objections), "")))
    return found


def foes_by_side(encounter: Encounter, arrival: Arrival) -> list[tuple[Side, list[Foe]]]:
    foes: defaultdict[UUID, list[Foe]] = defaultdict(list)
    for foe in arrival.foes:
        foes[foe.side].append(foe)
    return [(side, foes[side.pk]) for side in encounter.sides.values()]
