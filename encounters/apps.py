from django.apps import AppConfig

from encounters.rules import content
from tables.engine.effects import register_effect
from tables.engine.vocabulary import register_vocabulary

SYSTEM = "ragnarok"


class EncountersConfig(AppConfig):
    name = "encounters"
    verbose_name = "Ragnarok: encounters"

    def ready(self) -> None:
        register_effect(content.Bring)
        register_vocabulary(
            SYSTEM,
            effects=[content.Arrive, content.Deploy],
            definitions=[content.Creature, content.CreatureCategory],
            tables=[content.ARRIVAL_TABLE, content.DEPLOYMENT_TABLE],
        )
