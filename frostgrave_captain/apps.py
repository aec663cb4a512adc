from django.apps import AppConfig

from frostgrave_captain.help_topics import TOPICS
from frostgrave_captain.rules import bases, content, creatures, effects, magic
from tables.engine.figure_effects import ROSTER_EFFECTS
from tables.engine.vocabulary import register_vocabulary

EFFECTS = (
    effects.Injury,
    *ROSTER_EFFECTS,
    effects.MissOrPay,
    effects.FindSpell,
    effects.SomeoneMisses,
    effects.BringCreature,
)
DEFINITIONS = (
    content.Profile,
    content.Equipment,
    magic.School,
    magic.SpellRule,
    bases.Base,
    bases.Resource,
    creatures.Creature,
    content.Trick,
    content.CaptainRule,
    content.Advance,
    content.Deed,
)


class FrostgraveConfig(AppConfig):
    name = "frostgrave_captain"
    verbose_name = "Frostgrave: warbands"

    def ready(self) -> None:
        # These import models, which must wait until the apps are loaded.
        from campaigns.registry import (
            Link,
            register_help,
            register_invariant,
            register_link,
            register_panel,
            register_system,
        )
        from frostgrave_captain.creature_panel import CREATURE_PANEL
        from frostgrave_captain.panel import TABLE_PANEL
        from frostgrave_captain.system import Frostgrave, warband_faults

        register_vocabulary(
            Frostgrave.slug,
            effects=EFFECTS,
            definitions=DEFINITIONS,
            tables=["spellcaster-survival", "soldier-survival", "frostgrave-treasure"],
            passed_down=magic.SpellItem,
            terms=content.TERMS,
        )
        register_system(Frostgrave())
        register_invariant(Frostgrave.slug, warband_faults)
        register_panel(Frostgrave.slug, "game", TABLE_PANEL)
        register_panel(Frostgrave.slug, "game", CREATURE_PANEL)
        register_link(Frostgrave.slug, Link("Bestiary", "frostgrave_bestiary", "paw-print"))
        register_help(Frostgrave.slug, TOPICS)
