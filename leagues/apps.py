from django.apps import AppConfig

from leagues.rules.scenarios import Scenario
from tables.engine.vocabulary import register_for_every_game


class LeaguesConfig(AppConfig):
    name = "leagues"
    verbose_name = "Seasons"

    def ready(self) -> None:
        # These import models, which must wait until the apps are loaded.
        from campaigns import registry
        from campaigns.registry import EVERY_GAME
        from leagues.actions.games import on_game
        from leagues.invariants import season_faults

        register_for_every_game(Scenario)
        registry.register_invariant(EVERY_GAME, season_faults)
        registry.register_game_listener(EVERY_GAME, on_game)
