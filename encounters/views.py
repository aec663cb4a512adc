"""The bestiary, and a pool's page for printing."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.models import Game
from campaigns.pages.access import campaign_access, fetch
from campaigns.pages.page import Context, Page, show
from encounters import sheets
from encounters.apps import SYSTEM
from encounters.encounter import Encounter
from encounters.forms import SearchForm
from encounters.models import EncounterPool
from encounters.rules.content import ARRIVAL_TABLE, DEPLOYMENT_TABLE, STAT_KEY


def bestiary(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id, SYSTEM)

    def draw(page: Page) -> Context:
        shelves = sheets.bestiary(access.campaign.rules)
        form = SearchForm(request.GET, [(category.slug, category.name) for category, _ in shelves])
        form.is_valid()
        found = [
            (category, [each for each in creatures if form.matches(each, category.name)])
            for category, creatures in shelves
        ]
        return {
            "form": form,
            "shelves": [shelf for shelf in found if shelf[1] or not form.has_changed()],
            "found": sum(len(creatures) for _, creatures in found),
            "stat_key": STAT_KEY,
            "can_edit": access.is_organiser and access.can_play,
        }

    return show(request, access, "encounters/bestiary.html", draw)


def pool(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game, access = fetch(request, Game, game_id, system=SYSTEM)

    def draw(page: Page) -> Context:
        rules = access.campaign.rules
        encounter = Encounter(EncounterPool.objects.get(game=game), rules)
        return {
            "game": game,
            "pool": encounter.pool,
            "sides": encounter.sides.values(),
            "slots": sheets.slots(encounter),
            "stat_key": STAT_KEY,
            "tables": [rules.tables[ARRIVAL_TABLE], rules.tables[DEPLOYMENT_TABLE]],
        }

    return show(request, access, "encounters/pool.html", draw, fallback=game.get_absolute_url())
