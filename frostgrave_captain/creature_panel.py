"""The game page's panel of creatures, which all of its players share."""

from campaigns.games.actions import may_change
from campaigns.house_rules.actions import can_edit_rules
from campaigns.models import Game
from campaigns.pages.forms import ThrowForm
from campaigns.pages.page import Context, Page, Verb
from campaigns.registry import Panel
from campaigns.wizard.display import Prompt
from frostgrave_captain import magic_forms, sheets
from frostgrave_captain.actions import creatures
from frostgrave_captain.models import TableCreature
from frostgrave_captain.rules.build import Build
from frostgrave_captain.rules.creatures import Creature, encounter_table
from tables.engine.resolve import PendingRoll


def _draw(page: Page, game: Game) -> Context | None:
    if game.ended:
        return None
    access, rules = page.access, page.access.campaign.rules
    on_table = TableCreature.objects.filter(game=game).select_related("side__band")
    families: dict[str, list[Creature]] = {}
    for creature in rules.every(Creature):
        families.setdefault(creature.family, []).append(creature)
    table = encounter_table(rules)
    return {
        "creatures": [
            (row, sheets.stat_lines(Build(row.creature.as_soldier()))) for row in on_table
        ],
        "families": list(families.items()),
        "can_change": bool(access.member and access.can_play and may_change(access.member, game)),
        "can_edit": can_edit_rules(access),
        "prompt": Prompt.of(PendingRoll(table=table)) if table else None,
    }


CREATURE_PANEL = Panel(
    "frostgrave_captain/creatures.html",
    _draw,
    verbs={
        "add_creature": Verb(creatures.add_creature, magic_forms.CreatureForm),
        "creature_health": Verb(
            creatures.change_health, magic_forms.CreatureHealthForm, is_counter=True
        ),
        "remove_creature": Verb(creatures.remove_creature, magic_forms.OnTableForm),
        "encounter": Verb(creatures.roll_encounter, ThrowForm),
    },
    order=1,
)
