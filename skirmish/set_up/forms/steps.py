"""The forms for the steps of the post-game."""

import re
from typing import Any, ClassVar

from django import forms
from pydantic import ValidationError

from campaigns.pages.forms import NotesField
from skirmish.rules.check import tables_reached
from skirmish.rules.game import GameRules
from skirmish.rules.outline import LONGEST_WORD, MOST_RANKS, RankTable, StepRule, Sum
from skirmish.rules.wording import STEP_KINDS
from skirmish.set_up.forms.base import GameForm, Words, number, rank_choices, ticks
from tables.engine.pack import explain

_MOST_ROLLS = 20
# What the name of each kind of step's table often has in it.
_LIKELY = {
    "injuries": r"injur|wound|casualt|surviv|recover|trauma|out of action",
    "advances": r"advance|level|experience|improve|promot",
    "roll": r"loot|treasure|explor|search|scaveng|salvage|spoil|reward|find",
}


class AddStepForm(forms.Form):
    does = forms.ChoiceField(choices=[(does, does) for does in STEP_KINDS])


class WhichStepForm(forms.Form):
    step = forms.SlugField()


class FirstTablesForm(GameForm):
    """A table for each step that has none, guessed by its name. With nothing lacking, no fields."""

    def own_fields(self) -> dict[str, forms.Field]:
        tables, fields = self.game.rules.tables.values(), {}
        bare = [s for s in self.game.post_game.steps if s.does in _LIKELY and not s.every_table]
        if not tables or all(step.does == "advances" for step in bare):
            return {}
        # A table that another leads to is seldom the first to be rolled on.
        led_to = [each for t in tables for each in tables_reached(self.game.rules, [t.slug])[1:]]
        firsts = sorted(tables, key=lambda table: table in led_to)
        for step in bare:
            likely = (t.slug for t in firsts if re.search(_LIKELY[step.does], t.name, re.I))
            field = _table_field(self.game, step.title, next(likely, ""), _without(step))
            fields[f"table-{step.slug}"] = field
        return fields

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        post_game = self.game.post_game
        steps = tuple(
            step.model_copy(update={"table": data.get(f"table-{step.slug}", step.table)})
            for step in post_game.steps
        )
        return {"pieces": [post_game.model_copy(update={"steps": steps})]}


def _table_field(game: GameRules, label: str, initial: str, without: str) -> forms.Field:
    choices = [("", without), *((each.slug, each.name) for each in game.rules.tables.values())]
    return forms.ChoiceField(label=label, choices=choices, initial=initial, required=False)


def _without(step: StepRule) -> str:
    return "None: the player chooses" if step.does == "advances" else "None yet"


class StepForm(GameForm):
    step: ClassVar[StepRule]

    def own_fields(self) -> dict[str, forms.Field]:
        step = self.step
        fields: dict[str, forms.Field] = {"title": Words("Its name", step.title, LONGEST_WORD)}
        if step.does in ("injuries", "advances"):
            fields |= self._tables_by_class()
        if step.does == "advances" and self.game.stats:
            choices = [(stat.slug, stat.name) for stat in self.game.stats]
            fields["stats"] = ticks("A chosen advance cannot raise", choices, step.stats)
        if step.does == "roll":
            fields["table"] = _table_field(self.game, "The table", step.table, "None yet")
        if step.does in ("income", "upkeep"):
            fields |= self._payment()
        if step.does in ("roll", "income", "upkeep"):
            fields |= self._sum()
        if step.does not in ("result", "spend"):
            label = (
                "What the player must do" if step.does == "reminder" else "A note for the player"
            )
            fields["text"] = NotesField(1000, rows=2, label=label, initial=step.text)
        return fields

    def _tables_by_class(self) -> dict[str, forms.Field]:
        step = self.step
        fields = {"table": _table_field(self.game, "The table", step.table, _without(step))}
        own = {each.rank: each.table for each in step.tables}
        for place, rank in enumerate(self._ranks):
            label = f"For the class {rank}"
            fields[f"table-{place}"] = _table_field(self.game, label, own.get(rank, ""), "The same")
        return fields

    @property
    def _ranks(self) -> list[str]:
        return self.game.ranks[:MOST_RANKS]

    def _payment(self) -> dict[str, forms.Field]:
        choices = [("", self.game.words.money), *((r.slug, r.name) for r in self.game.resources)]
        return {
            "resource": forms.ChoiceField(
                label="Paid in", choices=choices, initial=self.step.resource, required=False
            ),
            "dice": Words(
                "A rolled amount", self.step.dice, 20, required=False, help_text="Such as 2D6x10."
            ),
        }

    def _sum(self) -> dict[str, forms.Field]:
        does, amounts = self.step.does, self.step.sum
        most = _MOST_ROLLS if does == "roll" else 100_000
        each = self.game.words.figure if does == "upkeep" else "survivor"
        labels = {
            "fixed": "Rolls every time" if does == "roll" else "A fixed amount",
            "each_objective": "More for each objective",
            "for_a_win": "More for a win",
            "each_figure": f"More for each {each}",
        }
        fields = {
            f"sum-{name}": number(label, getattr(amounts, name) or None, most=most)
            for name, label in labels.items()
        }
        if ranks := rank_choices([*self._ranks, *amounts.of]):
            fields["sum-of"] = ticks("Count only these classes", ranks, amounts.of)
        return fields

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        amounts = {name: data.pop(f"sum-{name}", None) for name in Sum.model_fields}
        own = [(rank, data.pop(f"table-{place}", "")) for place, rank in enumerate(self._ranks)]
        changes = {
            **data,
            "sum": {name: value for name, value in amounts.items() if value},
            "tables": [RankTable(rank=rank, table=table) for rank, table in own if table],
        }
        try:
            return {"step": StepRule.model_validate({**dict(self.step), **changes})}
        except ValidationError as error:
            reason = explain(error)
            field = "dice" if reason.startswith("dice: ") else None
            self.add_error(field, reason.removeprefix("dice: "))
            return data
