"""Fit what a row says to the effects that its game has."""

from typing import Any

from pydantic import ValidationError

from tables.engine.effects import ByHand, Effect, Nothing, every_effect, kind_of
from tables.engine.rulebook import Rulebook
from tables.engine.schema import MOST_EFFECTS, Table
from tables.engine.vocabulary import VOCABULARIES, terms_of
from tables.importing.english.findings import Branching, Deed, Finding, Limit, Shift, Spared
from tables.importing.english.lexicon import plain_name, simple

_Data = dict[str, Any]
_LONGEST_NAME = 80


class Fitter:
    def __init__(self, rules: Rulebook, replacing: Table | None) -> None:
        self.models = VOCABULARIES[rules.game].effects
        self.gear_kinds = terms_of(rules).gear_kinds
        # A game's injury is the effect that has both a name and a stat.
        self.injury = next(
            (m for m in self.models.values() if {"name", "stat"} <= set(m.model_fields)), None
        )
        tables = [*rules.tables.values(), *filter(None, [replacing])]
        self.injuries = {simple(vars(each)["name"]): each for t in tables for each in self._in(t)}
        self.lists_injuries = replacing is not None and (
            "injury" in plain_name(replacing.name) or bool(self._in(replacing))
        )

    def _in(self, table: Table) -> list[Effect]:
        effects = every_effect(effect for row in table.rows for effect in row.effects)
        return [effect for effect in effects if type(effect) is self.injury]

    def injury_called(self, name: str) -> tuple[Effect, ...]:
        known = self.injuries.get(simple(name))
        return (known,) if known else ()

    def effects(self, findings: list[Finding], title: str) -> tuple[list[Effect], bool]:
        """The effects, and whether the game had one for everything."""
        wanted: list[_Data] = []
        shifts = [each for each in findings if isinstance(each, Shift)]
        for finding in findings:
            if isinstance(finding, Deed):
                wanted.append(finding.data)
            elif isinstance(finding, Branching):
                wanted.append(self._branching(finding, title))
            elif shifts and finding is shifts[0]:
                wanted += self._stat_effects(findings, title)
        if any(data["kind"] == "die" for data in wanted):
            # Gear is lost first. Once they are dead, the game's own rule says where it goes.
            wanted.sort(key=lambda data: data["kind"] != "lose_items")
        if not wanted and any(isinstance(each, Spared) for each in findings):
            return [Nothing()], True
        built = [self._built(data) for data in wanted]
        effects = [effect for effect in built if effect]
        distinct = list(dict.fromkeys(effects))
        # A death or an absence is often said twice. Any other repeat might be meant.
        repeats = [each for each in distinct if effects.count(each) > 1]
        is_plain = all(each.kind in ("die", "miss_game", "roll_again") for each in repeats)
        return distinct, is_plain and None not in built

    def offers(self, findings: list[Finding], title: str) -> list[Effect]:
        offers: list[Effect] = []
        for finding in findings[: 2 * MOST_EFFECTS]:
            if not isinstance(finding, Spared | Limit):
                offers += self.effects([finding], title)[0]
        return list(dict.fromkeys(offers))

    def _built(self, data: _Data) -> Effect | None:
        """None if the game has no such effect, or none that goes so far."""
        model = self.models.get(data["kind"])
        if model is None or not set(data.get("only", ())) <= set(self.gear_kinds):
            return None
        try:
            return model.model_validate(data)
        except ValidationError:
            return None

    def _branching(self, branching: Branching, title: str) -> _Data:
        branches: list[_Data] = []
        for reading in branching.readings:
            effects, is_all = self.effects(reading.sure, reading.title or title)
            if not is_all:
                return {"kind": ""}
            if reading.unread:
                effects.append(ByHand(text=" ".join(reading.unread)[:1000]))
            fits = len(reading.words) <= _LONGEST_NAME and branching.dice
            branches.append({"label": reading.words if fits else "", "effects": effects})
        if not branching.dice:
            return {"kind": "choose", "options": branches}
        for branch, (low, high) in zip(branches, branching.ranges, strict=True):
            branch.update(low=low, high=high)
        return {"kind": "roll_within", "dice": branching.dice, "outcomes": branches}

    def _stat_effects(self, findings: list[Finding], title: str) -> list[_Data]:
        """All that gets worse is one injury, if it has a name or its table lists injuries."""
        changes = _with_limits(findings)
        worse = [change for shift, change in changes if shift.is_worse]
        has_limit = any("leaves_below" in change for change in worse)
        if not (self.injury and worse and (title or self.lists_injuries or has_limit)):
            return [{"kind": "change_stat", **change} for _, change in changes]
        better = [{"kind": "change_stat", **c} for shift, c in changes if not shift.is_worse]
        shifts = [shift for shift, _ in changes if shift.is_worse]
        name = title or " and ".join(f"{shift.amount} {shift.stat.short}" for shift in shifts)
        known = self.injuries.get(simple(name))
        first: _Data = {"name": name[:_LONGEST_NAME]}
        if known and vars(known)["stat"] == worse[0]["stat"]:
            first = {key: value for key, value in known if value is not None}
        first |= worse[0]
        if "floor" in self.injury.model_fields:
            for shift, change in zip(shifts, [first, *worse[1:]], strict=True):
                if "leaves_below" not in change and not shift.stat.lower_is_better:
                    change.setdefault("floor", shift.stat.floor)
        return [first | {"kind": kind_of(self.injury), "also": worse[1:]}, *better]


def _with_limits(findings: list[Finding]) -> list[tuple[Shift, _Data]]:
    """A limit is for the stat that it names, or else for the losses before it that have none."""
    changes: list[tuple[Shift, _Data]] = []
    for finding in findings:
        if isinstance(finding, Shift):
            changes.append((finding, {"stat": finding.stat.slug, "amount": finding.amount}))
        elif isinstance(finding, Limit):
            for shift, change in changes:
                if shift.is_worse and finding.stat in (None, shift.stat):
                    change.setdefault(finding.name, finding.value)
    return changes
