from django.apps import AppConfig

from aegir.help_topics import TOPICS
from aegir.rules.content import GAME, Reminder
from tables.engine.vocabulary import register_vocabulary


class AegirConfig(AppConfig):
    name = "aegir"
    verbose_name = "Seas of Aegir"

    def ready(self) -> None:
        # These import models, which must wait until the apps are loaded.
        from aegir.panel import BOARD
        from aegir.system import SeasOfAegir, board_faults
        from campaigns import registry

        register_vocabulary(GAME, definitions=[Reminder])
        registry.register_system(SeasOfAegir())
        registry.register_invariant(GAME, board_faults)
        registry.register_panel(GAME, "game", BOARD)
        registry.register_link(GAME, registry.Link("The map", "aegir_map", "map"))
        registry.register_help(GAME, TOPICS)
