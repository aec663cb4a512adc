"""Recording a game, a game's page, and correcting it."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.games import actions
from campaigns.games.corrections import correct_game, has_own_set_up, undo_game
from campaigns.games.forms import CorrectGameForm, EndGameForm, GameForm
from campaigns.models import Band, Entry, Game, Kind, Side
from campaigns.pages.access import Access, campaign_access, fetch
from campaigns.pages.page import Context, Page, Verb, aim, go_to, panel_verbs, show, with_riders
from campaigns.wizard.flow import step_of
from campaigns.writes.unit_of_work import Act


def ending_choices(bands: Iterable[Band]) -> list[tuple[object, str]]:
    winners: list[tuple[object, str]] = [(band.pk, f"{band} won") for band in bands]
    return [*winners, ("draw", "Draw"), ("defeat", "Nobody won")]


def _band_choices(bands: Iterable[Band]) -> list[tuple[object, str]]:
    return [(band.pk, f"{band} ({band.owner})") for band in bands]


def _may_change(access: Access, game: Game) -> bool:
    return access.member is not None and access.can_play and actions.may_change(access.member, game)


def where_next(act: Act, game: Game) -> str:
    """Straight into the player's post-game, if they have exactly one to do."""
    own = list(game.sides.filter(band__owner=act.member).exclude(step=Side.DONE))
    return (own[0] if game.ended and len(own) == 1 else game).get_absolute_url()


def _record(act: Act, **fields: Any) -> str:
    return where_next(act, actions.record_game(act, **fields))


def _end(act: Act, game_id: UUID, ending: actions.Ending) -> str:
    actions.end_game(act, game_id, ending)
    return where_next(act, act.get(Game, game_id))


def new_game(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)
    if has_own_set_up(access.system):
        return go_to(request, reverse(access.system.new_game_view, args=[campaign_id]))

    def draw(page: Page) -> Context:
        fit = Band.objects.filter(campaign=campaign_id, retired=False).select_related("owner")
        bands = sorted(fit, key=lambda band: not access.owns(band))
        own = [band.pk for band in bands if access.owns(band)]
        form = page.form("record", initial={"played_on": actions.tonight(access.campaign)})
        panels = page.panels("record", access.campaign)
        return {"form": form, "bands": bands, "ticked": own[:1], "panels": panels}

    record = Verb(_record, GameForm, then=str)
    verbs = {"record": with_riders(record, access, "record", campaign_id)}
    return show(request, access, "campaigns/new_game.html", draw, verbs)


def _just_opened(request: HttpRequest, access: Access, game: Game) -> Side | None:
    """The visitor's post-game, if the game has ended since their live page was drawn."""
    seen = request.headers.get("X-Seen-Action", "")[:18]
    if not (game.ended and access.can_play and seen.isdecimal()):
        return None
    if not Entry.objects.filter(game=game, kind=Kind.GAME, action__gt=int(seen)).exists():
        return None
    own = list(game.sides.filter(band__owner=access.member, step=""))
    return own[0] if len(own) == 1 else None


def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    fetched, access = fetch(request, Game, game_id)
    if side := _just_opened(request, access, fetched):
        return go_to(request, side.get_absolute_url())

    def draw(page: Page) -> Context:
        game = Game.objects.get(pk=game_id)
        game.campaign = access.campaign
        sides = list(game.sides.select_related("band__owner"))
        return {
            "game": game,
            "subject": game,
            "sides": [
                (side, step_of(access.system, side), access.can_change(side.band)) for side in sides
            ],
            "may_change": _may_change(access, game),
            "panels": page.panels("game", game),
        }

    verbs = aim({"end": Verb(_end, EndGameForm, then=str)}, game_id)
    verbs |= panel_verbs(access, "game", game_id)
    return show(request, access, "campaigns/game.html", draw, verbs, live=True)


def correct(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game, access = fetch(request, Game, game_id)

    def draw(page: Page) -> Context:
        game = Game.objects.get(pk=game_id)
        sides = list(game.sides.all())
        played = [side.band_id for side in sides]
        offered = Q(pk__in=played)
        if not has_own_set_up(access.system):
            offered |= Q(retired=False)
        rows = Band.objects.filter(offered, campaign=access.campaign).select_related("owner")
        bands = sorted(rows, key=lambda band: band.pk not in played)
        form = page.form(
            "correct",
            choices={
                "bands": _band_choices(bands),
                "ending": ending_choices(bands) if game.ended else [("", "Still in play")],
            },
            initial={
                "bands": played,
                "ending": actions.ending_of(sides) if game.ended else "",
                "scenario": game.scenario,
                "played_on": game.played_on,
                "notes": game.notes,
            },
        )
        may_change = _may_change(access, game)
        return {"game": game, "subject": game, "form": form, "may_change": may_change}

    verbs = {
        "correct": Verb(correct_game, CorrectGameForm, then=lambda _: game.get_absolute_url()),
        "undo_game": Verb(undo_game, then=lambda _: access.campaign.get_absolute_url()),
    }
    return show(request, access, "campaigns/correct_game.html", draw, aim(verbs, game_id))
