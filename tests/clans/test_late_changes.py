"""What a clan hires or buys after a game was recorded was not in that game."""

import re

import pytest

from campaigns.bands.actions import corrections, market
from campaigns.games.actions import end_game, record_game
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Ticket
from clans.actions import raid, result
from clans.at_table.actions import take_the_field
from clans.models import Raid
from tests.cast import text_of
from tests.clans.playing import SWORD


@pytest.fixture
def bondi(ravens):
    """The book's example: worth 210 together, for three Raid rolls."""
    return [ravens.hire("bondi", SWORD, "light-leathers", "shield") for _ in range(3)]


@pytest.fixture(params=["in play", "an earlier market"])
def on_to_result(request, ravens, bondi):
    """A game is recorded and the clan may trade. Calling this brings it to that game's Result."""
    if request.param == "in play":
        game = ravens.person.do(record_game, [ravens.id])
    else:
        ravens.fight()
        game = ravens.person.do(record_game, [ravens.id], ending="draw")
        ravens.go_to("market")

    def go_on():
        if request.param == "in play":
            ravens.person.do(end_game, game.pk, "draw")
        else:
            ravens.finish()
        ravens.side_id = game.sides.get().pk

    return go_on


def continue_as_shown(ravens, **fields):
    url = ravens.side.get_absolute_url()
    page = ravens.person.get(url)
    sent = r'name="(part-[\w-]+)" value="(fielded(?=">)|\w+(?=" checked))'
    ticked = re.findall(sent, page.content.decode())
    assert ravens.person.post(url, "result", **dict(ticked), **fields).status_code == 200
    return text_of(page)


def raided(ravens):
    made = Raid.objects.get(side=ravens.side_id)
    return made.survivors_value, made.rolls


def test_a_late_hire_is_absent_and_earns_no_roll(ravens, on_to_result):
    ravens.hire("jarl")
    on_to_result()
    assert "Jarl, hired after this game" in continue_as_shown(ravens)
    assert raided(ravens) == (210, 3)


def test_a_late_hire_is_fielded_only_after_a_question(ravens, bondi, on_to_result):
    jarl = ravens.hire("jarl", SWORD, name="Ulf")
    on_to_result()
    with pytest.raises(Refusal, match="really in this game") as asked:
        ravens.report()
    assert asked.value.details[0].startswith("Ulf was hired after Game")
    ravens.step(result.record_result, [*bondi, jarl], ticket=Ticket(confirmed=True))
    assert raided(ravens) == (210 + 160 + 10, 4)


def test_a_forgotten_warrior_and_their_gear_were_there(ravens, on_to_result):
    jarl = ravens.do(corrections.add_figure, "jarl", "Ulf", "Forgotten").pk
    ravens.give(SWORD, jarl)
    on_to_result()
    assert "after this game" not in continue_as_shown(ravens)
    assert raided(ravens) == (210 + 160 + 10, 4)


@pytest.mark.parametrize(("fields", "expected"), [({}, (210, 3)), ({"gear_as_now": 1}, (310, 4))])
def test_late_gear_earns_no_roll_unless_the_player_says_so(
    ravens, bondi, on_to_result, fields, expected
):
    ravens.do(market.buy, "eitr-vial", bondi[0])
    on_to_result()
    assert "Gear that came after this game" in continue_as_shown(ravens, **fields)
    assert raided(ravens) == expected


def test_gear_sold_or_put_away_since_was_still_carried(ravens, bondi, on_to_result):
    sword, leathers, _ = ravens.clan.carried_by(ravens.warrior(bondi[0]))
    ravens.do(market.sell, sword.pk)
    ravens.do(market.move, leathers.pk)
    ravens.do(market.sell, ravens.do(market.buy, "ulfbert", bondi[0]).pk)
    on_to_result()
    ravens.report()
    assert raided(ravens) == (210, 3)


def test_what_was_handed_over_since_does_not_help_the_raid(ravens, bondi, on_to_result):
    ravens.do(market.move, ravens.give("draupnir"), bondi[0])
    rumors = ravens.do(market.buy, "legends-and-rumors", bondi[0]).pk
    on_to_result()
    ravens.report()
    assert Raid.objects.get(side=ravens.side_id).rerolls == []
    with pytest.raises(Refusal, match="cannot be spent now"):
        ravens.step(raid.spend_bonus, rumors)


def test_late_gear_is_not_lost_with_the_dead(cast, ravens, bondi, on_to_result):
    cast.choose(r4="lost")
    ravens.do(market.buy, "spear", bondi[0])
    on_to_result()
    ravens.report(removed=bondi[:1])
    ravens.roll(2)
    assert ravens.hall == ["Spear"]


def test_a_tracked_clan_may_make_ready_until_it_takes_the_field(ravens, bondi):
    game = ravens.person.do(record_game, [ravens.id])
    ravens.side_id = game.sides.get().pk
    jarl = ravens.hire("jarl")
    ravens.do(market.buy, "spear", bondi[0])
    ravens.person.do(take_the_field, game.pk, ravens.side_id, [*bondi, jarl])
    ravens.do(market.buy, "ulfbert", bondi[0])
    ravens.person.do(end_game, game.pk, "draw")
    continue_as_shown(ravens)
    assert raided(ravens) == (210 + 160 + 15, 4)
