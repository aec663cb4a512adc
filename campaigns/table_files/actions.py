"""Store what a preview showed."""

from campaigns.house_rules.actions import change_rules
from campaigns.table_files.forms import TableForm
from campaigns.words import counted, listed
from campaigns.writes.refusals import outdated
from campaigns.writes.unit_of_work import Act
from tables.editing import new_slug
from tables.engine.pack import Contents
from tables.engine.schema import Table
from tables.models import RuleSet
from tables.pieces import TABLE


def table_to_save(rule_set: RuleSet, form: TableForm) -> Table:
    old = form.replacing
    return form.table(old.slug if old else new_slug(rule_set, TABLE, form.cleaned_data["name"]))


def save_table(act: Act, form: TableForm) -> Table:
    old = form.replacing
    if old and old.slug not in act.rules.tables:
        raise outdated(f"The table {old.name} is no longer there.")
    name = form.cleaned_data["name"]
    table = table_to_save(act.campaign.rule_set, form)
    what = f"Replaced the table {old.name} by import" if old else f"Imported the table {name}"
    origin = ", copied from the book" if table.source == "book" else ""
    change_rules(act, f"{what}: {table.dice}, {counted(len(table.rows), 'row')}{origin}.", [table])
    return table


def save_pack(act: Act, pack: Contents) -> None:
    tables = sum(kind == TABLE for kind, _ in pack.pieces)
    counts = {
        "table": tables,
        "other rule": len(pack.pieces) - tables,
        "removal": len(pack.removed),
    }
    held = listed(counted(count, noun) for noun, count in counts.items() if count)
    change_rules(act, f"Imported house rules: {held}.", pack.pieces.values(), pack.removed)
