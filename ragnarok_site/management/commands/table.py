import json
from typing import Any

from django.core.management.base import CommandParser

from ragnarok_site.management.base import SiteCommand
from ragnarok_site.site_rules import find_table, site_rulebooks
from tables.engine.odds import row_odds
from tables.engine.resolve import PendingRoll
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Table
from tables.engine.sentences import what_it_does


class Command(SiteCommand):
    help = "List the site's tables, or show one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", nargs="?")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, slug: str | None, as_json: bool, **options: Any) -> str:
        if slug is None:
            return _listing(as_json)
        rules, table = find_table(slug)
        return json.dumps(_outcomes(rules, table), indent=2) if as_json else _rows(rules, table)


def _listing(as_json: bool) -> str:
    tables = [
        {"slug": t.slug, "name": t.name, "dice": t.dice, "game": rules.game, "source": t.source}
        for rules in site_rulebooks()
        for t in rules.tables.values()
    ]
    if as_json:
        return json.dumps({"tables": tables}, indent=2)
    return "\n".join("{slug:30} {dice:5} {game:11} {source:9} {name}".format(**t) for t in tables)


def _outcomes(rules: Rulebook, table: Table) -> dict[str, Any]:
    outcomes = []
    for roll, chance in table.die.chances.items():
        _, row = table.look_up(roll)
        outcomes.append(
            {"roll": roll, "label": row.label, "source": row.source, "chance": str(chance)}
        )
    rows = [{"rolls": row.span, "does": what_it_does(rules, row)} for row in table.rows]
    return {
        "slug": table.slug,
        "name": table.name,
        "dice": table.dice,
        "outcomes": outcomes,
        "rows": rows,
    }


def _rows(rules: Rulebook, table: Table) -> str:
    lines = [
        f"{row.span:>10}  {'re-roll' if row.rolls_again else chance!s:>7}  "
        f"{row.source:8}  {row.label}  [{what_it_does(rules, row)}]"
        for row, chance in row_odds(PendingRoll(table=table))
    ]
    return "\n".join([f"{table.name} ({table.dice}, {table.source})", *lines])
