from django.apps import AppConfig

from frostgrave_captain.help_topics import TOPICS
from frostgrave_captain.rules.content import (
    TERMS,
    Advance,
    CaptainRule,
    Deed,
    Equipment,
    Profile,
    Trick,
)
from frostgrave_captain.rules.effects import Injury, MissOrPay
from tables.engine.figure_effects import ROSTER_EFFECTS
from tables.engine.vocabulary import register_vocabulary


class FrostgraveConfig(AppConfig):
    name = "frostgrave_captain"
    verbose_name = "Frostgrave: warbands"

    def ready(self) -> None:
        # These import models, which must wait until the apps are loaded.
        from campaigns.registry import (
            register_help,
            register_invariant,
            register_panel,
            register_system,
        )
        from frostgrave_captain.panel import TABLE_PANEL
        from frostgrave_captain.system import Frostgrave, warband_faults

        register_vocabulary(
            Frostgrave.slug,
            effects=[Injury, *ROSTER_EFFECTS, MissOrPay],
            definitions=[Profile, Equipment, Trick, CaptainRule, Advance, Deed],
            tables=["spellcaster-survival", "soldier-survival"],
            terms=TERMS,
        )
        register_system(Frostgrave())
        register_invariant(Frostgrave.slug, warband_faults)
        register_panel(Frostgrave.slug, "game", TABLE_PANEL)
        register_help(Frostgrave.slug, TOPICS)
