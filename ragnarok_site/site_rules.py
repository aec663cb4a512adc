"""The site's own rules across all games, for the commands."""

from django.core.management.base import CommandError

from skirmish.rules.game import SLUG
from skirmish.set_up.game_file import example_game
from tables import store
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Table
from tables.models import RuleSet
from tables.pieces import rulebook_of


def site_rulebooks() -> list[Rulebook]:
    """The last is the game that is shipped for campaigns to copy, which is in no rule set."""
    rule_sets = RuleSet.objects.filter(parent=None).order_by("game")
    return [*map(store.rulebook, rule_sets), rulebook_of(SLUG, example_game().pieces)]


def find_table(slug: str) -> tuple[Rulebook, Table]:
    rulebooks = site_rulebooks()
    for rules in rulebooks:
        if slug in rules.tables:
            return rules, rules.tables[slug]
    known = ", ".join(each for rules in rulebooks for each in rules.tables)
    raise CommandError(f"There is no table “{slug}”. The tables are: {known}.")
