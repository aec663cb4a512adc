from django.apps import AppConfig

from clans.help_topics import TOPICS
from clans.rules.content import TERMS, AbilityRule, GodPower, Item, Muster, Profile, Quality
from clans.rules.effects import GainPower
from tables.engine.figure_effects import ROSTER_EFFECTS, Injure
from tables.engine.vocabulary import register_vocabulary


class ClansConfig(AppConfig):
    name = "clans"
    verbose_name = "Ragnarok: War Clans"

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
        from clans.at_table.panel import PANEL
        from clans.invariants import INVARIANTS
        from clans.system import Ragnarok

        register_vocabulary(
            Ragnarok.slug,
            effects=[Injure, *ROSTER_EFFECTS, GainPower],
            definitions=[Item, Profile, GodPower, AbilityRule, Quality, Muster],
            tables=["injury", "raid", "god-powers"],
            passed_down=Quality,
            terms=TERMS,
        )
        register_system(Ragnarok())
        for invariant, models in INVARIANTS.items():
            register_invariant(Ragnarok.slug, invariant, about=models)
        register_panel(Ragnarok.slug, "game", PANEL)
        register_link(Ragnarok.slug, Link("Hall of Legends", "legends", "crown"))
        register_help(Ragnarok.slug, TOPICS)
