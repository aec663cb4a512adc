from django.apps import AppConfig

from campaigns.help_topics import TOPICS


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # These import models, which must wait until the apps are loaded.
        from campaigns.history import night_story
        from campaigns.registry import EVERY_GAME, register_help, register_panel

        register_panel(EVERY_GAME, "summary", night_story.PANEL)
        register_help(EVERY_GAME, TOPICS)
