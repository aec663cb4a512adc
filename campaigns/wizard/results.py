"""What a step's rolls came to, to show before the working: each figure's fate, and the haul."""

from collections import Counter
from dataclasses import dataclass, field
from uuid import UUID

from campaigns.models import Entry, Kind, Side
from campaigns.registry import GameSystem
from campaigns.wizard.display import MadeRoll
from campaigns.wizard.steps import Step


@dataclass(frozen=True)
class Fate:
    name: str
    # The last row that was rolled for them.
    headline: str
    lines: list[str]
    # "death", "injury" or "well".
    tone: str
    chain: list[MadeRoll]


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


def results_of(system: GameSystem, side: Side, step: Step, chains: list[list[MadeRoll]]) -> Results:
    if not chains:
        return Results([], None)
    entries = list(Entry.objects.filter(action__side=side, action__step=step.slug).standing())
    tones = _tones(entries)
    fates = [_fate(step, chain, tones) for chain in chains if chain[0].roll.figure]
    others = [chain for chain in chains if not chain[0].roll.figure]
    return Results(fates, _haul(system, step, entries, others) if others else None)


def _tones(entries: list[Entry]) -> dict[UUID | None, str]:
    tones = {entry.figure: "injury" for entry in entries if entry.kind == Kind.INJURY}
    return tones | {entry.figure: "death" for entry in entries if entry.kind == Kind.DEATH}


def _fate(step: Step, chain: list[MadeRoll], tones: dict[UUID | None, str]) -> Fate:
    roll = chain[0].roll
    standing = [made for made in chain if made.roll.status != roll.Status.SET_ASIDE] or chain[-1:]
    last = standing[-1]
    lines = [line for made in standing for line in made.roll.outcome]
    is_settled = last.roll.status == roll.Status.APPLIED and not last.leads_on
    if is_settled and not lines:
        lines = [step.unharmed]
    headline = (
        last.record.label if last.record and last.roll.status != roll.Status.SET_ASIDE else ""
    )
    return Fate(roll.figure_name, headline, lines, tones.get(roll.figure, "well"), chain)


def _haul(
    system: GameSystem, step: Step, entries: list[Entry], chains: list[list[MadeRoll]]
) -> Haul:
    haul = Haul(chains=chains)
    told = set()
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
    return haul
