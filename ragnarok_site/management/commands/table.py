import json
from typing import Any

from django.core.management.base import CommandParser

from ragnarok_site.management.base import SiteCommand
from ragnarok_site.site_rules import find_table, site_rulebooks
from tables.engine.odds import row_odds
from tables.engine.resolve import PendingRoll
from tables.engine.schema import Table


class Command(SiteCommand):
    help = "List the site's tables, or show one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", nargs="?")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, slug: str | None, as_json: bool, **options: Any) -> str:
        if slug is None:
            return _listing(as_json)
        _, table = find_table(slug)
        return json.dumps(_outcomes(table), indent=2) if as_json else _rows(table)


def _listing(as_json: bool) -> str:
    tables = [
        {"slug": t.slug, "name": t.name, "dice": t.dice, "game": rules.game, "source": t.source}
        for rules in site_rulebooks()
        for t in rules.tables.values()
    ]
    if as_json:
        return json.dumps({"tables": tables}, indent=2)
    return "\n".join("{slug:30} {dice:5} {game:11} {source:9} {name}".format(**t) for t in tables)


def _outcomes(table: Table) -> dict[str, Any]:
    outcomes = []
    for roll, chance in table.die.chances.items():
        _, row = table.look_up(roll)
        outcomes.append(
            {"roll": roll, "label": row.label, "source": row.source, "chance": str(chance)}
        )
    return {"slug": table.slug, "name": table.name, "dice": table.dice, "outcomes": outcomes}


def _rows(table: Table) -> str:
    lines = [
        f"{row.span:>10}  {'re-roll' if row.rolls_again else chance!s:>7}  "
        f"{row.source:8}  {row.label}"
        for row, chance in row_odds(PendingRoll(table=table))
    ]
    return "\n".join([f"{table.name} ({table.dice}, {table.source})", *lines])
