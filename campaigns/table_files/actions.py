"""Store what a preview showed."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.house_rules.actions import change_rules
from campaigns.table_files.preview import RulesPreview
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from tables.editing import new_slug
from tables.engine.effects import RollOn, every_effect
from tables.engine.pack import Contents
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Table
from tables.pieces import TABLE


@dataclass(frozen=True)
class Arrival:
    table: Table
    replacing: Table | None

    def __str__(self) -> str:
        table, old = self.table, self.replacing
        what = (
            f"Replaced the table {old.name} by import"
            if old
            else f"Imported the table {table.name}"
        )
        origin = ", copied from the book" if table.source == "book" else ""
        return f"{what}: {table.dice}, {counted(len(table.rows), 'row')}{origin}."

    def check(self, rules: Rulebook) -> None:
        """Against the rules as they are under the lock."""
        if self.replacing and self.replacing.slug not in rules.tables:
            raise outdated(f"The table {self.replacing.name} is no longer there.")
        if not self.replacing and self.table.slug in rules.tables:
            raise outdated(f"A table called {self.table.name} has just been added.")


def arrivals_in(preview: RulesPreview) -> list[Arrival]:
    """Every table on the page, ready to store, or a refusal that says what is in the way."""
    parts = preview.kept
    slugs = [part.slug for part in parts]
    if any(not asked.chosen for part in parts for asked in part.questions):
        raise Refusal("Nothing was saved: a question above the rows needs your answer.")
    if not all(part.form.is_bound for part in parts):
        raise outdated("The table now reads differently. Check it, and save again.")
    if any(part.form.editors or not part.form.is_valid() for part in parts):
        raise Refusal("Nothing was saved: a field needs correcting.")
    if len(set(slugs)) < len(slugs):
        raise Refusal("Nothing was saved: two tables are set to replace the same one.")
    if not parts and len(preview.batches) == 1:
        raise Refusal("Nothing was saved: every table is left out.")
    tables = [part.form.table(part.slug) for part in parts]
    effects = every_effect(e for table in tables for row in table.rows for e in row.effects)
    linked = {effect.table for effect in effects if isinstance(effect, RollOn)}
    arrivals = []
    for part, table in zip(parts, tables, strict=True):
        # A new table that was renamed takes its address from its new name, unless a row names it.
        if not (part.replacing or table.slug in linked or table.name == part.draft.name):
            slugs.append(new_slug(preview.rule_set, TABLE, table.name, slugs))
            table = table.model_copy(update={"slug": slugs[-1]})
        arrivals.append(Arrival(table, part.replacing))
    return arrivals


def save_tables(act: Act, arrivals: Sequence[Arrival]) -> None:
    """All or none, since one may roll on another."""
    for arrival in arrivals:
        arrival.check(act.rules)
    change_rules(act, " ".join(map(str, arrivals)), [arrival.table for arrival in arrivals])


def held_in(pack: Contents) -> str:
    tables = sum(kind == TABLE for kind, _ in pack.pieces)
    counts = {
        "table": tables,
        "other rule": len(pack.pieces) - tables,
        "removal": len(pack.removed),
    }
    return listed(counted(count, noun) for noun, count in counts.items() if count)


def save_pack(act: Act, pack: Contents) -> None:
    change_rules(act, f"Imported house rules: {held_in(pack)}.", pack.pieces.values(), pack.removed)
