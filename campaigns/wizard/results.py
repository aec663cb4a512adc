"""What a step's rolls came to, to show before the working: each figure's fate, and the haul."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import QuerySet

from campaigns.game_system import GameSystem
from campaigns.models import Entry, Kind, Side
from campaigns.models.prepared import prepared
from campaigns.wizard.display import MadeRoll
from campaigns.wizard.loose_ends import Shown
from campaigns.wizard.steps import Step
from tables.engine.effects import RollOn
from tables.engine.figure_effects import LoseItems
from tables.engine.schema import Row

# A longer result is headed by its name alone, and its words are with the dice.
LONGEST_HEADLINE = 48


@dataclass(frozen=True)
class Fate:
    name: str
    # The rows that their rolls ended on.
    headline: str
    lines: list[str]
    # "death", "injury", "by-hand" or "well".
    tone: str
    chain: list[MadeRoll]
    loose_ends: Sequence[Shown] = ()


@dataclass
class Haul:
    money: int = 0
    # How many of each, by name and by whether it is one of a kind.
    finds: Counter[tuple[str, bool]] = field(default_factory=Counter)
    # By name: what a find is worth and what it does, where the game says.
    details: dict[str, str] = field(default_factory=dict)
    # Anything else that happened, in sentences.
    remarks: list[str] = field(default_factory=list)
    chains: list[list[MadeRoll]] = field(default_factory=list)
    loose_ends: Sequence[Shown] = ()
    # By table and in the row's own words, the results that the rest would not convey.
    readings: list[tuple[str, str]] = field(default_factory=list)

    @property
    def listed_finds(self) -> list[tuple[str, bool, int]]:
        """What is one of a kind comes first."""
        finds = [(name, is_unique, count) for (name, is_unique), count in self.finds.items()]
        return sorted(finds, key=lambda find: not find[1])

    @property
    def described_finds(self) -> list[tuple[str, bool, int, str]]:
        return [(*find, self.details.get(find[0], "")) for find in self.listed_finds]


@dataclass(frozen=True)
class Results:
    fates: list[Fate]
    haul: Haul | None


def results_of(
    system: GameSystem,
    side: Side,
    step: Step,
    chains: list[list[MadeRoll]],
    loose_ends: Sequence[Shown] = (),
) -> Results:
    if not chains:
        return Results([], None)
    entries = _entries_of(side=side.pk, step=step.slug)
    tones = _tones(entries)
    fates = [_fate(step, chain, tones, loose_ends) for chain in chains if chain[0].roll.figure]
    others = [chain for chain in chains if not chain[0].roll.figure]
    return Results(fates, _haul(system, step, entries, others, loose_ends) if others else None)


@prepared
def _entries_of(side: UUID, step: str) -> QuerySet[Entry]:
    return Entry.objects.filter(action__side=side, action__step=step).standing()


def _tones(entries: list[Entry]) -> dict[UUID | None, str]:
    tones = {entry.figure: "injury" for entry in entries if entry.kind == Kind.INJURY}
    return tones | {entry.figure: "death" for entry in entries if entry.kind == Kind.DEATH}


def _fate(
    step: Step,
    chain: list[MadeRoll],
    tones: dict[UUID | None, str],
    every_loose_end: Sequence[Shown],
) -> Fate:
    roll = chain[0].roll
    standing = [made for made in chain if made.roll.status != roll.Status.SET_ASIDE] or chain[-1:]
    last = standing[-1]
    loose_ends = _left_by(chain, every_loose_end)
    told = {line for shown in loose_ends for line in shown.loose_end.lines}
    lines = [line for made in standing for line in made.roll.outcome if line not in told]
    is_settled = last.roll.status == roll.Status.APPLIED and not last.leads_on
    if is_settled and not lines and not loose_ends:
        lines = [step.unharmed]
    tone = tones.get(roll.figure) or _lesser_tone(standing, loose_ends)
    return Fate(roll.figure_name, _headline(standing), lines, tone, chain, loose_ends)


def _lesser_tone(standing: list[MadeRoll], loose_ends: Sequence[Shown]) -> str:
    """For a figure who is unhurt. Losing their gear is still no good news."""
    for made in standing:
        result = made.roll.result
        if result and any(isinstance(each, LoseItems) for each in result.row.effects):
            return "injury"
    return "by-hand" if loose_ends else "well"


def _headline(standing: list[MadeRoll]) -> str:
    """The results that name a fate: not the rows that only led to them, nor amounts."""
    rows: list[Row] = []
    for made in standing:
        is_set_aside = made.roll.status == made.roll.Status.SET_ASIDE
        result = made.roll.result
        if result and made.record and made.record.purpose == "table" and not is_set_aside:
            rows.append(result.row)
    ends = [row for row in rows if not any(isinstance(each, RollOn) for each in row.effects)]
    named = ends or rows[-1:]
    is_brief = len(named) == 1 and len(named[0].label) <= LONGEST_HEADLINE
    return named[0].label if is_brief else " · ".join(row.headline for row in named)


def _left_by(rolls: list[MadeRoll], loose_ends: Sequence[Shown]) -> list[Shown]:
    ids = {made.roll.pk for made in rolls}
    return [shown for shown in loose_ends if shown.loose_end.roll_id in ids]


def _haul(
    system: GameSystem,
    step: Step,
    entries: list[Entry],
    chains: list[list[MadeRoll]],
    every_loose_end: Sequence[Shown],
) -> Haul:
    loose_ends = _left_by([made for chain in chains for made in chain], every_loose_end)
    haul = Haul(chains=chains, loose_ends=loose_ends)
    told = {line for shown in loose_ends for line in shown.loose_end.lines}
    for entry in entries:
        find = system.find_in(entry.data) if entry.kind == Kind.FIND else None
        if find:
            haul.finds[find.name, find.is_unique] += 1
            told.add(entry.text)
            haul.details[find.name] = find.detail
        elif (money := step.money_in(entry)) is not None:
            haul.money += money
            told.add(entry.text)
    for chain in reversed(chains):
        for made in chain:
            if made.roll.status == made.roll.Status.APPLIED:
                haul.remarks += [line for line in made.roll.outcome if line not in told]
    haul.readings = _readings(haul)
    return haul


def _readings(haul: Haul) -> list[tuple[str, str]]:
    """A house table's words are the point of it, and an empty haul has nothing else to show."""
    is_empty = not (haul.money or haul.finds or haul.remarks or haul.loose_ends)
    readings = []
    for chain in reversed(haul.chains):
        table, words = chain[0].roll.pending.table, _headline(chain)
        is_by_hand = bool(_left_by(chain, haul.loose_ends))
        if words and not is_by_hand and (is_empty or table.in_post_game):
            readings.append((table.name, words))
    return list(dict.fromkeys(readings))
