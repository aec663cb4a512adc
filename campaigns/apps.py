from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # These import models, which must wait until the apps are loaded.
        from campaigns.house_rules import stand_ins
        from campaigns.registry import SYSTEMS, register_panel

        # The games come earlier in INSTALLED_APPS, so all have registered by now.
        for system in SYSTEMS:
            register_panel(system, "campaign", stand_ins.PANEL)
