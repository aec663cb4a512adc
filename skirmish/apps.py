from functools import partial

from django.apps import AppConfig

from skirmish.help_topics import TOPICS
from skirmish.rules.effects import FIGURE_EFFECTS, GainResource
from skirmish.rules.game import DEFINITIONS, SLUG
from skirmish.rules.terms import terms_in
from tables.engine.effects import GainCurrency, GainItem
from tables.engine.vocabulary import register_vocabulary


class SkirmishConfig(AppConfig):
    name = "skirmish"
    verbose_name = "Other games: bands"

    def ready(self) -> None:
        # These import models, which must wait until the apps are loaded.
        from campaigns import registry
        from campaigns.bands.system import stray_items
        from skirmish.band import Company
        from skirmish.panel import PLAY_PANEL
        from skirmish.set_up.views.overview import UNREADY_PANEL
        from skirmish.system import Skirmish

        register_vocabulary(
            SLUG,
            effects=[GainCurrency, GainResource, GainItem, *FIGURE_EFFECTS],
            definitions=DEFINITIONS,
            terms=terms_in,
        )
        registry.register_system(Skirmish())
        registry.register_invariant(SLUG, partial(stray_items, Company))
        registry.register_panel(SLUG, "game", PLAY_PANEL)
        registry.register_panel(SLUG, "campaign", UNREADY_PANEL)
        registry.register_link(SLUG, registry.Link("The game", "set_up", "settings-2"))
        registry.register_help(SLUG, TOPICS)
