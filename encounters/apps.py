from django.apps import AppConfig

from encounters.help_topics import TOPICS
from encounters.rules import content
from tables.engine.effects import register_effect
from tables.engine.vocabulary import register_vocabulary

SYSTEM = "ragnarok"


class EncountersConfig(AppConfig):
    name = "encounters"
    verbose_name = "Ragnarok: encounters"

    def ready(self) -> None:
        # These import models, which must wait until the apps are loaded.
        from campaigns.registry import Link, register_help, register_link, register_panel
        from encounters.panel import PANEL

        register_effect(content.Bring)
        register_vocabulary(
            SYSTEM,
            effects=[content.Arrive, content.Deploy],
            definitions=[content.Creature, content.CreatureCategory],
            tables=[content.ARRIVAL_TABLE, content.DEPLOYMENT_TABLE],
        )
        register_panel(SYSTEM, "game", PANEL)
        register_link(SYSTEM, Link("Bestiary", "bestiary", "paw-print"))
        register_help(SYSTEM, TOPICS)
