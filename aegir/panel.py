"""The board, as a panel of the shared game page."""

from typing import Any

from django.forms import BoundField, Form, Select

from aegir import forms, sheets
from aegir.actions import battles, gifts, naglfar, sailing, seas, set_up
from aegir.board import Board
from aegir.models import Fleet, Play, Sea
from aegir.rules.names import write_names
from campaigns.history.entries import newest_first
from campaigns.models import Entry, Game
from campaigns.pages.page import Context, Page, Verb
from campaigns.registry import Panel

LATEST_MOVES = 3
CHOOSE = ("", "Choose…")

VERBS = {
    "place": Verb(set_up.place_pieces, forms.PlacingForm),
    "sail": Verb(sailing.sail, forms.SailForm),
    "sail_further": Verb(sailing.sail, forms.SailForm),
    "sail_several": Verb(sailing.sail_several, forms.SeveralForm),
    "gather": Verb(sailing.gather, forms.GatherForm),
    "level": Verb(gifts.set_monument_level, forms.LevelForm),
    "power": Verb(gifts.use_power, forms.PlayerForm),
    "gain": Verb(gifts.gain_snekkar, forms.PlayerForm),
    "give_artifact": Verb(gifts.give_artifact, forms.HolderForm),
    "artifact_gain": Verb(gifts.gain_by_artifact, forms.PlayerForm),
    "artifact_sail": Verb(gifts.sail_by_artifact, forms.SailForm),
    "battle": Verb(battles.begin_battle, forms.BattleForm),
    "spend": Verb(battles.spend_snekkar, forms.SpendForm, is_counter=True),
    "end_battle": Verb(battles.end_battle),
    "mapped_event": Verb(naglfar.resolve_event, forms.MappedEventForm),
    "asked_event": Verb(naglfar.resolve_event, forms.AskedEventForm),
    "rune": Verb(naglfar.take_rune_action, forms.RuneForm),
    "shores": Verb(naglfar.describe_shores, forms.ShoresForm),
    "monsters": Verb(naglfar.count_monsters, forms.MonstersForm, is_counter=True),
    "hunt": Verb(naglfar.begin_hunt, forms.HuntForm),
    "special_attack": Verb(naglfar.suffer_special_attack),
    "end_hunt": Verb(naglfar.end_hunt, forms.HuntEndForm),
    "correct_sea": Verb(seas.correct_sea, forms.CorrectSeaForm),
    "remove_sea": Verb(seas.remove_sea, forms.SeaForm),
}


def draw(page: Page, game: Game) -> Context | None:
    play = Play.objects.filter(game=game).first()
    if play is None or (game.ended and not play.pieces_placed):
        return None
    board = Board(play, page.access.campaign.rules)
    drawn = _under_way(page, board) if play.pieces_placed else _setting_up(page, board)
    can_act = page.access.can_play and not game.ended
    return {
        "board": board,
        "play": play,
        "can_act": can_act,
        "can_move": can_act and not board.gatherers,
        **drawn,
    }


def _setting_up(page: Page, board: Board) -> Context:
    form = _form(page, board, "place")
    fields = _seat_fields(board, form) + ([form["naglfar"]] if board.play.with_naglfar else [])
    for field in fields:
        field.field.widget.attrs["required"] = True
    return {
        "checklist": board.reminders("set-up"),
        "ticked": page.request.POST.getlist("ticked"),
        "sea_fields": fields,
    }


def _under_way(page: Page, board: Board) -> Context:
    chosen = _chosen(page, board)
    several = _form(
        page,
        board,
        "sail_several",
        blank="Stays",
        choices={"active": _players(board)},
        initial={"active": chosen.pk},
    )
    entries = Entry.objects.filter(game=board.play.game_id).standing()
    return {
        "chosen": chosen,
        "players": sheets.players(board),
        "waters": sheets.waters(board),
        "sea_forms": [(sea, _sea_form(page, sea), not board.has_pieces(sea)) for sea in board.seas],
        "further": page.form("sail_further"),
        "several": several,
        "several_fields": _seat_fields(board, several),
        "latest": newest_first(entries)[:LATEST_MOVES],
        "reminders": board.reminders("play"),
        **(_aegir(page, board) if board.play.with_aegir else {}),
        **(_naglfar(page, board, board.naglfar, chosen) if board.naglfar else {}),
    }


def _sea_form(page: Page, sea: Sea) -> Form:
    refused = page.refused.get("correct_sea")
    if refused and refused.data.get("sea") == str(sea.pk):
        return refused
    initial = {
        "name": sea.name,
        "regions": write_names(sea.known_regions),
        "is_whole": sea.regions is not None,
    }
    return forms.CorrectSeaForm(initial=initial, auto_id=f"sea-{sea.pk}-%s")


def _aegir(page: Page, board: Board) -> Context:
    manned = board.with_snekkars(board.seas)
    obvious = {"seas": [manned[0].pk]} if len(manned) == 1 else {}
    choices = {"seas": [(sea.pk, sea.name) for sea in manned]}
    return {
        "strays": board.strays(board.gatherers[0]) if board.gatherers else [],
        "levels": Play.Level.choices,
        "holder": board.fleet(board.play.artifact_holder_id),
        "artifact_sail": _form(page, board, "artifact_sail"),
        "artifact_snekkars": board.rules.number("artifact-snekkars"),
        "artifact_seas": board.rules.number("artifact-seas"),
        "battle": page.form("battle", choices=choices, initial=obvious) if manned else None,
        "battle_regions": sheets.regions_in_reach(board),
        "fighters": sheets.fighters(board),
        "bonus_each": board.rules.number("battle-bonus"),
    }


def _naglfar(page: Page, board: Board, sea: Sea, chosen: Fleet) -> Context:
    near = [(name, name) for name in sea.regions or ()]
    far = [(name, name) for name in board.regions if (name, name) not in near]
    heroes: dict[str, list[Any]] = {
        "player": _players(board),
        "hero_region": [CHOOSE, (f"Touching {sea}", near), ("Elsewhere", far)],
    }
    told = {name: write_names(getattr(sea, name) or ()) for name in forms.ShoresForm.base_fields}
    return {
        "event_verb": (verb := "mapped_event" if board.play.has_map else "asked_event"),
        "event": page.form(verb, choices={"card": _cards(board)} if board.play.has_map else {}),
        "known_coasts": [
            (name, each) for name in board.regions for each in board.seas_touching(name)
        ],
        "rune": _form(page, board, "rune", choices=heroes, initial={"player": chosen.pk}),
        "hunt": page.form("hunt", choices=heroes, initial={"player": chosen.pk}),
        "hunter": board.fleet(board.play.hunter_id),
        "shores": page.form("shores", initial=told),
        "army_loss": board.rules.number("army-loss"),
        "injuries": board.rules.number("attack-injuries"),
    }


def _players(board: Board) -> list[tuple[object, str]]:
    return [(fleet.pk, str(fleet)) for fleet in board.fleets]


def _cards(board: Board) -> list[tuple[str, str]]:
    tab = forms.MappedEventForm.SEPARATOR
    coastal = [
        (f"{region}{tab}{sea}", f"{region}: to {sea}")
        for region in board.regions
        for sea in board.seas_touching(region)
    ]
    return [CHOOSE, *coastal, (tab, "Any other Region: it stays")]


def _chosen(page: Page, board: Board) -> Fleet:
    """The player whom the buttons act for: the one tapped, or else the visitor's namesake."""
    seat, member = page.request.GET.get("seat"), page.access.member
    tapped = (fleet for fleet in board.fleets if str(fleet.side.seat) == seat)
    own = (f for f in board.fleets if member and str(f).casefold() == member.name.casefold())
    return next(tapped, None) or next(own, board.fleets[0])


def _form(page: Page, board: Board, verb: str, blank: str = CHOOSE[1], **filling: Any) -> Form:
    """The verb's form. With a map, Seas are picked from a list instead of typed."""
    form = page.form(verb, **filling)
    options = [("", blank), *((sea.name, sea.name) for sea in board.seas)]
    for field in form.fields.values():
        if board.play.has_map and isinstance(field, forms.SeaField):
            field.widget = Select(choices=options)
    return form


def _seat_fields(board: Board, form: Form) -> list[BoundField]:
    fields = [form[f"sea_{fleet.side.seat}"] for fleet in board.fleets]
    for field, fleet in zip(fields, board.fleets, strict=True):
        field.label = f"{fleet}'s Drakkar"
    return fields


BOARD = Panel("aegir/board.html", draw, VERBS)
