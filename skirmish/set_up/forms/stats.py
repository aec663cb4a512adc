"""The forms that add stats and change them."""

from typing import Any

from django import forms

from skirmish.reading.cells import Unreadable
from skirmish.reading.stats import read_stats
from skirmish.rules.content import HIGHEST, LOWEST, MOST_STATS, Stat
from skirmish.set_up.forms.base import GameForm, Words, number, tick
from tables.pieces import key_of

_WRITINGS = [("plain", "4"), ("bonus", "+2"), ("target", "4+"), ("inches", '6"')]


class AddStatsForm(GameForm):
    headings = forms.CharField(
        label="The stats, in the book's order",
        max_length=600,
        help_text="Such as M F S W, or: Move, Fight, Hit Points (HP).",
    )
    example = forms.CharField(
        label="Any one profile from the book",
        max_length=200,
        required=False,
        help_text='Such as 6" +2 4+ 3. It shows how each is written.',
    )

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        try:
            return {"pieces": read_stats(data["headings"], data["example"], self.game.stats)}
        except Unreadable as fault:
            raise forms.ValidationError({"headings": str(fault)}) from fault


class StatsForm(GameForm):
    def own_fields(self) -> dict[str, forms.Field]:
        stats = self.game.stats
        fields: dict[str, forms.Field] = {
            "health": forms.ChoiceField(
                label="Which is health?",
                choices=[("", "None of them"), *((stat.slug, stat.name) for stat in stats)],
                initial=next((stat.slug for stat in stats if stat.is_health), ""),
                required=False,
                help_text="The play screen counts it down.",
            )
        }
        for place, stat in enumerate(stats, 1):
            own = {
                "name": Words("Name", stat.name),
                "short": Words("Short", stat.short, 5),
                "written": forms.ChoiceField(
                    label="Written", choices=_WRITINGS, initial=stat.written
                ),
                "floor": number("Floor", stat.floor, LOWEST, HIGHEST),
                "ceiling": number("Ceiling", stat.ceiling, LOWEST, HIGHEST),
                "place": number("Order", place, 1, MOST_STATS),
                "lower_is_better": tick("Lower is better", stat.lower_is_better),
                "remove": tick("Remove it", False),
            }
            fields |= {f"{stat.slug}.{name}": field for name, field in own.items()}
        return fields

    def cards(self) -> list[tuple[Stat, list[forms.BoundField]]]:
        return [(stat, self.group(f"{stat.slug}.")) for stat in self.game.stats]

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        kept, removed, names = [], [], set[str]()
        for was, stat in enumerate(self.game.stats, 1):
            own = {
                field.name.partition(".")[2]: data[field.name]
                for field in self.group(f"{stat.slug}.")
            }
            if own.pop("remove"):
                removed.append(key_of(stat))
                continue
            own["floor"] = LOWEST if own["floor"] is None else own["floor"]
            own["ceiling"] = HIGHEST if own["ceiling"] is None else own["ceiling"]
            if own["floor"] > own["ceiling"]:
                self.add_error(f"{stat.slug}.floor", "The floor is the lowest number.")
            if names & (called := {own["name"].casefold(), own["short"].casefold()}):
                self.add_error(f"{stat.slug}.short", "Two stats have the same name.")
            names |= called
            # A stat that is moved to a place goes past the one that is there.
            place = own.pop("place") or was
            order = (place, place - was)
            kept.append(
                (order, stat.model_copy(update={**own, "is_health": data["health"] == stat.slug}))
            )
        kept.sort(key=lambda each: each[0])
        pieces = [stat.model_copy(update={"place": n}) for n, (_, stat) in enumerate(kept)]
        return {"pieces": pieces, "removed": removed}
