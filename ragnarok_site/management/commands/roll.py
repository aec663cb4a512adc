import json
from random import Random
from typing import Any

from django.core.management.base import CommandError, CommandParser

from clans.rules.content import Item
from clans.rules.effects import GainPower
from clans.rules.gear import forge
from ragnarok_site.management.base import SiteCommand
from ragnarok_site.site_rules import find_table
from tables.engine.dice import DiceError
from tables.engine.effects import GainCurrency, GainItem
from tables.engine.resolve import Answer, PendingRoll, Step, app_answer, play_out, typed_answer
from tables.engine.rulebook import Rulebook


class Command(SiteCommand):
    help = "Resolve a chain of rolls outside any campaign."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--dice", default="", help="Each table's roll in turn, such as 62,7.")
        parser.add_argument("--modifier", type=int, default=0, help="Added to the first roll.")
        parser.add_argument("--seed", type=int)
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, **options: Any) -> str:
        rules, table = find_table(options["slug"])
        typed = [roll for roll in options["dice"].split(",") if roll.strip()]
        rng = Random(options["seed"])
        haul = _Haul(rules)

        def answer(pending: PendingRoll) -> Answer:
            if typed:
                return typed_answer(pending, typed.pop(0))
            return app_answer(pending, haul.taken, rng)

        first = PendingRoll(table=table, modifier=options["modifier"])
        try:
            for pending, step in play_out(rules, haul.taken, first, answer):
                haul.add(pending, step)
        except DiceError as error:
            raise CommandError(error) from error
        if typed:
            self.stderr.write(f"The chain ended before these dice were used: {','.join(typed)}")
        return json.dumps(haul.as_json(), indent=2) if options["as_json"] else haul.as_text()


class _Haul:
    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.taken: dict[str, str] = {}
        self.steps: list[dict[str, Any]] = []
        self.items: list[dict[str, Any]] = []
        self.notes: list[str] = []
        self.glory = 0

    def add(self, pending: PendingRoll, step: Step) -> None:
        self.notes += step.notes
        if result := step.result:
            self.steps.append(
                {
                    "table": pending.table.slug,
                    "natural": result.answer.natural,
                    "roll": result.roll,
                    "label": result.row.label,
                    "source": result.row.source,
                }
            )
        for effect in step.effects:
            is_unique = isinstance(effect, GainPower)
            if isinstance(effect, GainCurrency):
                self.glory += effect.amount
            elif isinstance(effect, GainItem) and (item := self.rules.find(Item, effect.item)):
                gear = forge(self.rules, item, effect.quality)
                found = {"name": gear.name, "price": gear.price, "resale": gear.resale}
                self.items += [found] * effect.count
                is_unique = gear.is_legendary
            if is_unique:
                self.taken[effect.claim()] = "This chain has already found it."

    def as_json(self) -> dict[str, Any]:
        return {"steps": self.steps, "glory": self.glory, "items": self.items, "notes": self.notes}

    def as_text(self) -> str:
        lines = ["{table} {roll}: {label} ({source})".format(**step) for step in self.steps]
        lines += self.notes
        lines += [f"Glory: {self.glory}"] if self.glory else []
        for item in self.items:
            worth = " (price {price}, resale {resale})".format(**item) if item["price"] else ""
            lines.append(f"Item: {item['name']}{worth}")
        return "\n".join(lines)
