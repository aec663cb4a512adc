import json
from random import Random
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaigns.registry import SYSTEMS
from ragnarok_site.management.base import SiteCommand
from ragnarok_site.site_rules import find_table
from tables.engine.amounts import fixed
from tables.engine.chains import by_hand, left_undone, play_out
from tables.engine.dice import DiceError
from tables.engine.effects import ByHand, GainCurrency
from tables.engine.resolve import Answer, PendingRoll, Step, app_answer, typed_answer
from tables.engine.rulebook import Rulebook
from tables.engine.sentences import sentence
from tables.engine.vocabulary import terms_of


class Command(SiteCommand):
    help = "Resolve a chain of rolls outside any campaign."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--dice", default="", help="Each roll in turn, such as 62,7.")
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
        self.system = SYSTEMS[rules.game]
        # A game that is set up by its organiser names its money in its rules.
        is_set_up = bool(self.system.set_up_view)
        self.currency = terms_of(rules).currency if is_set_up else self.system.currency
        self.taken: dict[str, str] = {}
        self.steps: list[dict[str, Any]] = []
        self.items: list[dict[str, Any]] = []
        self.notes: list[str] = []
        self.money = 0
        # What happens besides money and items, in sentences.
        self.effects: list[str] = []

    def add(self, pending: PendingRoll, step: Step) -> None:
        self.notes += [*step.notes, *map(left_undone, by_hand(step))]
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
            if isinstance(effect, GainCurrency):
                self.money += fixed(effect.amount)
            prize = self.system.prize_of(self.rules, effect)
            if prize and prize.item:
                found = {"name": prize.item, "price": prize.price, "resale": prize.resale}
                self.items += [found] * prize.count
            elif not isinstance(effect, GainCurrency | ByHand):
                self.effects.append(sentence(self.rules, effect))
            if prize and prize.is_unique:
                self.taken[effect.claim()] = "This chain has already found it."

    def as_json(self) -> dict[str, Any]:
        return {
            "steps": self.steps,
            "money": self.money,
            "currency": self.currency,
            # The first release's name for the money of any game. Scripts may still read it.
            "glory": self.money,
            "items": self.items,
            "effects": self.effects,
            "notes": self.notes,
        }

    def as_text(self) -> str:
        lines = ["{table} {roll}: {label} ({source})".format(**step) for step in self.steps]
        lines += [*self.effects, *self.notes]
        lines += [f"{self.currency}: {self.money}"] if self.money else []
        for item in self.items:
            worth = " (price {price}, resale {resale})".format(**item) if item["price"] else ""
            lines.append(f"Item: {item['name']}{worth}")
        return "\n".join(lines)
