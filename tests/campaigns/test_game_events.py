"""An app hears what becomes of a game, within the action, and may write there."""

import pytest

from campaigns.games.actions import end_game, record_game
from campaigns.games.corrections import correct_game, undo_game
from campaigns.models import Band, Game, Kind
from campaigns.registry import EVERY_GAME, GAME_LISTENERS, GameChange
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Ticket
from tests.aegir.playing import Table
from tests.cast import Cast


@pytest.fixture
def listen(monkeypatch):
    return lambda listener, system=EVERY_GAME: monkeypatch.setitem(
        GAME_LISTENERS, system, [listener]
    )


@pytest.fixture
def heard(listen):
    """Each change, with whether the game had ended when it was told. None is a game that's gone."""
    changes = []

    def note(act, event):
        ended = Game.objects.filter(pk=event.game_id).values_list("ended", flat=True).first()
        changes.append((event.change, ended))

    listen(note)
    return changes


def correct(person, game, **changes):
    fields = {"played_on": game.played_on, "scenario": "", "notes": "", "reason": "A slip"}
    person.do(correct_game, game.pk, **fields | changes)


def test_a_game_is_heard_to_begin_and_end_and_to_go_back(cast, ravens, heard):
    game = cast.owner.do(record_game, [ravens.id])
    recording = cast.owner.last_action
    cast.owner.do(end_game, game.pk, "draw")
    cast.owner.undo()
    cast.owner.undo(recording)
    assert heard == [("began", False), ("ended", True), ("reopened", False), ("undone", None)]


@pytest.mark.parametrize("what", ["scenario", "ending", "bands"])
def test_a_correction_is_heard_and_so_is_its_undo(cast, ravens, wolves, heard, what):
    game = ravens.record_game()
    changes = {"scenario": "Ambush", "ending": "draw", "bands": [ravens.id, wolves.id]}
    correct(cast.owner, game, **{what: changes[what]})
    cast.owner.undo()
    assert heard == [("began", False), ("ended", True), ("corrected", True), ("corrected", True)]


@pytest.mark.parametrize("road", ["whole game", "recording", "founding"])
def test_an_undone_game_is_heard_once_by_any_road(cast, ravens, heard, road):
    founding = cast.campaign.actions.filter(band=ravens.id).first()
    game = cast.owner.do(record_game, [ravens.id])
    recording = cast.owner.last_action
    cast.owner.do(end_game, game.pk, "draw")
    correct(cast.owner, game, scenario="Ambush")
    heard.clear()
    if road == "whole game":
        cast.owner.do(undo_game, game.pk, ticket=Ticket(confirmed=True))
    else:
        cast.owner.undo(recording if road == "recording" else founding, later_ones_too=True)
    assert heard == [("undone", None)]


def test_a_post_game_and_its_undo_are_no_news_of_the_game(cast, ravens, heard):
    ravens.hire("bondi")
    ravens.record_game()
    heard.clear()
    ravens.report()
    cast.owner.undo()
    ravens.set_glory(7)
    cast.owner.undo()
    assert heard == []


def test_a_listener_for_one_game_hears_only_that_game(cast, ravens, listen):
    systems = []
    listen(lambda act, event: systems.append(act.campaign.system), "aegir")
    ravens.record_game()
    Table(Cast("aegir"))
    assert systems == ["aegir"]


def test_what_a_listener_writes_is_part_of_the_action_and_is_undone_with_it(cast, ravens, listen):
    def crown(act, event):
        if event.change == GameChange.ENDED:
            band = act.get(Band, ravens.id)
            act.update(band, name="Champions")
            act.log(Kind.INCOME, "A prize.", amount=30, band=band)

    listen(crown)
    before, glory = cast.state(), ravens.balance
    ravens.record_game()
    assert (ravens.band.name, ravens.balance) == ("Champions", glory + 30)
    cast.owner.undo()
    assert cast.state() == before


def test_a_listener_can_refuse_the_action(cast, ravens, listen):
    def refuse(act, event):
        raise Refusal("The season is over.")

    listen(refuse)
    with pytest.raises(Refusal, match="The season is over"):
        ravens.record_game()
    assert not Game.objects.exists()


def test_what_a_listener_writes_in_an_undo_is_final_and_can_be_exported(cast, ravens, listen):
    def replay_it(act, event):
        if event.change == GameChange.UNDONE:
            act.create(Game(number=9, played_on="2020-01-02"))
            act.update(band := act.get(Band, ravens.id), retired=not band.retired)
            act.update(band, retired=not band.retired)
            act.log(Kind.NOTE, "It will be replayed.")

    founding = cast.campaign.actions.filter(band=ravens.id).first()
    ravens.record_game()
    listen(replay_it)
    cast.owner.undo()
    assert cast.chronicle()[-1] == "It will be replayed."
    correct(cast.organiser, Game.objects.get(), scenario="The replay")
    copy = import_campaign(export_campaign(cast.campaign_id), cast.outsider.user)
    assert str(Game.objects.get(campaign=copy)) == "Game 9: The replay"
    with pytest.raises(Refusal, match="this was built on it: Undid: Recorded Game 1"):
        cast.owner.undo(founding, later_ones_too=True)


def test_a_listener_cannot_move_money_in_an_undo(cast, ravens, listen):
    ravens.record_game()
    listen(lambda act, event: act.log(Kind.INCOME, "A prize.", amount=5, band=ravens.band))
    with pytest.raises(ValueError, match="cannot pay"):
        cast.owner.undo()
    assert Game.objects.exists()
