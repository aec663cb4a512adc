import re
from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.models import Kind
from tests.cast import Cast, text_of
from tests.clans.playing import Playing


def lines(response):
    return [entry.text for entry in response.context["entries"]]


def undo_buttons(response):
    return {int(pk) for pk in re.findall(r'data-name="undo:(\d+)"', response.content.decode())}


def test_filters_by_clan_game_and_kind_work_alone_and_together(ravens, wolves, visit):
    first = ravens.record_game(wolves)
    ravens.report(glory=10)
    wolves.report(glory=20)
    ravens.finish()
    ravens.fight(glory=30)
    ten, twenty, thirty = (f"Earned {amount} Glory in the game." for amount in (10, 20, 30))
    assert lines(visit("chronicle", kind="income")) == [thirty, twenty, ten]
    assert lines(visit("chronicle", kind="income", band=ravens.id)) == [thirty, ten]
    assert lines(visit("chronicle", kind="income", game=first.pk)) == [twenty, ten]
    all_three = visit("chronicle", kind="income", game=first.pk, band=wolves.id)
    assert lines(all_three) == [twenty]
    assert "Filter Wolves · Game 1 · Income" in text_of(all_three)
    assert "Nothing matches." in text_of(visit("chronicle", kind="death"))


@pytest.mark.parametrize("field", ["band", "game", "kind"])
def test_a_filter_that_names_nothing_here_says_so(ravens, visit, field):
    elsewhere = Playing(Cast("ragnarok", "Another").owner, "Strangers")
    for value in ("nonsense", "\0", uuid4(), elsewhere.id):
        response = visit("chronicle", **{field: value})
        assert list(response.context["form"].errors) == [field]
        assert lines(response) == []


def test_quiet_entries_are_hidden_until_asked_for(cast, visit):
    cast.owner.do(lambda act: act.log(Kind.DEED, "Ulf lost 1 HP.", quiet=True))
    assert lines(visit("chronicle")) == lines(visit("campaign")) == []
    assert lines(visit("chronicle", quiet="on")) == ["Ulf lost 1 HP."]


def test_paging_keeps_the_filter(cast, visit):
    cast.owner.do(lambda act: [act.log(Kind.DEED, f"Deed {number}") for number in range(52)])
    assert b'href="?kind=deed&amp;page=2"' in visit("chronicle", kind="deed").content
    assert lines(visit("chronicle", kind="deed", page=2)) == ["Deed 1", "Deed 0"]


def test_dice_corrections_and_undos_are_told_in_words(cast, ravens, visit):
    ravens.fight([ravens.bondi])
    ravens.roll("1 2")
    cast.owner.undo()
    ravens.set_glory(7)
    words = text_of(visit("chronicle"))
    assert "Undid: Injury for Ulf (2D6 3, real dice): Dead." in words
    assert "Ulf died. undone" in words
    assert "Glory became 7 Glory. Reason: For the test" in words


def test_undo_is_offered_only_to_those_who_may_use_it(cast, ravens, wolves, visit):
    theirs = cast.last_action().pk
    ravens.fight([ravens.bondi])
    ravens.roll(12)
    roll = cast.last_action().pk
    assert {roll, theirs} & undo_buttons(visit("chronicle")) == {roll}
    assert {roll, theirs} & undo_buttons(visit("chronicle", cast.teammate)) == {theirs}
    cast.set(only_organisers_undo_rolls=True)
    assert roll not in undo_buttons(visit("chronicle"))
    assert {roll, theirs} <= undo_buttons(visit("chronicle", cast.organiser))
    cast.set(archived=True)
    assert undo_buttons(visit("chronicle", cast.organiser)) == set()


def test_an_undo_from_the_chronicle_takes_its_button_away(cast, ravens):
    hiring = cast.last_action().pk
    response = cast.owner.post(reverse("chronicle", args=[cast.campaign_id]), "undo", action=hiring)
    assert [warrior.name for warrior in ravens.clan.warriors] == ["Åsa O'Brien"]
    assert not {hiring, cast.last_action().pk} & undo_buttons(response)
