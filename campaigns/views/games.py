"""Recording a game, and a game's page."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns import games
from campaigns.access import campaign_access, fetch
from campaigns.forms import EndGameForm, GameForm
from campaigns.models import Band, Game, Side
from campaigns.pages import Context, Page, Verb, aim, panel_verbs, show
from campaigns.wizard.flow import step_of
from campaigns.writing import Act


def ending_choices(bands: Iterable[Band]) -> list[tuple[object, str]]:
    winners: list[tuple[object, str]] = [(band.pk, f"{band} won") for band in bands]
    return [*winners, ("draw", "A draw"), ("defeat", "Nobody won")]


def _where_next(act: Act, game: Game) -> str:
    """Straight into the player's post-game, if they have exactly one to do."""
    own = list(game.sides.filter(band__owner=act.member).exclude(step=Side.DONE))
    return (own[0] if game.ended and len(own) == 1 else game).get_absolute_url()


def _record(act: Act, **fields: Any) -> str:
    return _where_next(act, games.record_game(act, **fields))


def _end(act: Act, game_id: UUID, ending: games.Ending) -> str:
    games.end_game(act, game_id, ending)
    return _where_next(act, act.get(Game, game_id))


def new_game(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def draw(page: Page) -> Context:
        bands = list(Band.objects.filter(campaign=campaign_id, retired=False))
        own = [band.pk for band in bands if access.owns(band)]
        form = page.form(
            "record",
            choices={
                "bands": [(band.pk, band.name) for band in bands],
                "ending": [("", "Still in play"), *ending_choices(bands)],
            },
            initial={"bands": own[:1], "played_on": timezone.localdate()},
        )
        return {"form": form, "bands": bands}

    verbs = {"record": Verb(_record, GameForm, then=str)}
    return show(request, access, "campaigns/new_game.html", draw, verbs)


def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    _, access = fetch(request, Game, game_id)

    def draw(page: Page) -> Context:
        game = Game.objects.get(pk=game_id)
        game.campaign = access.campaign
        sides = list(game.sides.select_related("band__owner"))
        endings = [("", "Choose…"), *ending_choices(side.band for side in sides)]
        return {
            "game": game,
            "subject": game,
            "sides": [
                (side, step_of(access.system, side), access.can_change(side.band)) for side in sides
            ],
            "end_form": page.form("end", choices={"ending": endings}),
            "panels": page.panels("game", game),
        }

    verbs = aim({"end": Verb(_end, EndGameForm, then=str)}, game_id)
    verbs |= panel_verbs(access, "game", game_id)
    return show(request, access, "campaigns/game.html", draw, verbs, live=True)
