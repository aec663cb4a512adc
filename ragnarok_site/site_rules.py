"""The site's own rules across all games, for the commands."""

from django.core.management.base import CommandError

from tables import store
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Table
from tables.models import RuleSet


def site_rulebooks() -> list[Rulebook]:
    return [store.rulebook(each) for each in RuleSet.objects.filter(parent=None).order_by("game")]


def find_table(slug: str) -> tuple[Rulebook, Table]:
    rulebooks = site_rulebooks()
    for rules in rulebooks:
        if slug in rules.tables:
            return rules, rules.tables[slug]
    known = ", ".join(each for rules in rulebooks for each in rules.tables)
    raise CommandError(f"There is no table “{slug}”. The tables are: {known}.")
