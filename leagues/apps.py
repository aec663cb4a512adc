from django.apps import AppConfig

from leagues.help_topics import TOPICS
from leagues.rules.scenarios import Scenario
from tables.engine.vocabulary import register_for_every_game


class LeaguesConfig(AppConfig):
    name = "leagues"
    verbose_name = "Seasons"

    def ready(self) -> None:
        # These import models, which must wait until the apps are loaded.
        from campaigns import registry
        from campaigns.registry import EVERY_GAME
        from leagues import panels
        from leagues.actions import rewards
        from leagues.actions.games import on_game
        from leagues.actions.milestones import register_season_listener
        from leagues.invariants import SEASON_MODELS, season_faults
        from leagues.news import listeners as news
        from leagues.next_games import next_games

        register_for_every_game(Scenario)
        registry.register_invariant(EVERY_GAME, season_faults, about=SEASON_MODELS)
        # First, so that a round's last result is announced ahead of the table that it completes.
        registry.register_game_listener(EVERY_GAME, news.on_game)
        registry.register_game_listener(EVERY_GAME, on_game)
        registry.register_game_listener(EVERY_GAME, rewards.on_game)
        registry.register_tasks(EVERY_GAME, next_games)
        registry.register_panel(EVERY_GAME, "standings", panels.TABLE)
        registry.register_panel(EVERY_GAME, "game", panels.GAME)
        registry.register_panel(EVERY_GAME, "record", panels.FRIENDLY)
        registry.register_panel(EVERY_GAME, "result", panels.REWARDS)
        registry.register_link(EVERY_GAME, registry.Link("Seasons", "seasons", "trophy"))
        registry.register_link(EVERY_GAME, registry.Link("News", "club_news", "megaphone"))
        registry.register_link(EVERY_GAME, registry.Link("Calendar", "calendars", "calendar"))
        registry.register_action_listener(news.on_action)
        register_season_listener(news.on_season)
        registry.register_help(EVERY_GAME, TOPICS)
