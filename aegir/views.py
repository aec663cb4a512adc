"""The companion's own pages. The board is a panel of the shared game page."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from aegir import forms
from aegir.actions.set_up import save_map, start_play
from aegir.models import Colour, Fleet, Play, SavedMap
from aegir.rules.content import GAME
from aegir.rules.maps import write_map
from campaigns.bands.founding import rename_band
from campaigns.bands.loaded_band import LoadedBand
from campaigns.bands.views import show_band
from campaigns.models import Band, Entry, Game, Kind, Side
from campaigns.models.chronicle import with_actions
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, Verb, show
from campaigns.writes.unit_of_work import Act


def _in_their_own_colours(
    players: list[str], before: list[tuple[str, str]]
) -> list[tuple[str, str]]:
    """Whoever played last time keeps their colour, and the rest share out those that are left."""
    names = players[: len(before)]
    names += [""] * (len(before) - len(names))
    kept = {name: colour for name, colour in before if name and name in names}
    spare = [colour for _, colour in before if colour not in kept.values()]
    return [(name, kept.pop(name, "") or spare.pop(0)) for name in names]


def _as_last_time(campaign_id: UUID, players: list[str]) -> dict[str, Any]:
    """Most groups sit down as they did before, unless the link names who is to play."""
    last = Play.objects.filter(campaign=campaign_id).order_by("game__number").last()
    fleets = Fleet.objects.filter(side__game=last.game_id) if last else Fleet.objects.none()
    seats = list(fleets.order_by("side__seat").values_list("side__band__name", "colour"))
    taken = [colour for _, colour in seats]
    seats += [("", colour) for colour in Colour.values if colour not in taken]
    if players:
        seats = _in_their_own_colours(players, seats)
    initial: dict[str, Any] = {"god_replaced": Play.God.ODIN, "with_naglfar": True, "use_map": True}
    for number, (name, colour) in zip(forms.SEATS, seats, strict=False):
        initial |= {f"name_{number}": name, f"colour_{number}": colour}
    if last:
        choices = ("god_replaced", "attribute", "with_naglfar")
        initial |= {name: getattr(last, name) for name in choices}
    return initial


def set_up(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id, GAME)

    def draw(page: Page) -> Context:
        bands = Band.objects.filter(campaign=campaign_id, retired=False)
        initial = _as_last_time(campaign_id, request.GET.getlist("seat"))
        return {
            "form": page.form("start", initial=initial),
            "known_players": bands.values_list("name", flat=True),
            "has_map": SavedMap.objects.filter(campaign=campaign_id).exists(),
        }

    verbs = {"start": Verb(start_play, forms.SetUpForm, then=Game.get_absolute_url)}
    return show(request, access, "aegir/set_up.html", draw, verbs)


def saved_map(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id, GAME)

    def draw(page: Page) -> Context:
        saved = SavedMap.objects.filter(campaign=campaign_id).first()
        text = write_map(saved.seas if saved else ())
        return {
            "saved": saved,
            "version": saved.version if saved else 0,
            "form": page.form("save", initial={"seas": text}),
        }

    return show(request, access, "aegir/map.html", draw, {"save": Verb(save_map, forms.MapForm)})


def _rename(act: Act, band_id: UUID, name: str) -> None:
    band = act.get(Band, band_id)
    act.act_for(band)
    rename_band(act, band, name)


class Player(LoadedBand):
    system = GAME


def player(request: HttpRequest, band_id: UUID) -> HttpResponse:
    def draw(page: Page, loaded: Player) -> Context:
        band = loaded.band
        sides = list(band.sides.select_related("game").order_by("-game__number"))
        arrival = with_actions(Entry.objects.filter(band=band, kind=Kind.FOUNDING))
        return {
            "sides": sides,
            "arrival": arrival,
            "wins": sum(side.outcome == Side.Outcome.WON for side in sides),
            "folds": [("rename", "Rename", page.form("rename", initial={"name": band.name}))],
        }

    verbs = {"rename": Verb(_rename, forms.RenameForm)}
    return show_band(request, band_id, Player, "aegir/player.html", draw, verbs)
