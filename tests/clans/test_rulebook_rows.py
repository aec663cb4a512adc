"""Rows as rulebooks write them do in the post-game what they say, or say that they are by hand."""

import re
from html import unescape

import pytest

from campaigns.models import Entry, LooseEnd
from campaigns.rolls.throws import Throw
from campaigns.wizard import flow, loose_ends, rolls
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Ticket
from clans import sheets
from clans.actions import roster
from clans.clan import legend_holders
from tables.engine.branches import Branch, Choose
from tables.engine.effects import ByHand, Die, GainCurrency, MissGame, Nothing, RollOn
from tables.engine.figure_effects import ChangeStat, Injure, LoseItems, StatChange
from tests.cast import text_of
from tests.clans.playing import SWORD
from tests.tables.building import dies_on_a_one, row, table

CAPTURED = Choose(
    options=[
        Branch(label="Pay the ransom", effects=[GainCurrency(amount=-50)]),
        Branch(label="Break out", effects=[dies_on_a_one()]),
    ]
)
SMASHED_HAND = Injure.of("Smashed hand", [StatChange(stat="ma"), StatChange(stat="ra")])


@pytest.fixture
def ulf(ravens):
    pk = ravens.hire("bondi", SWORD, "shield", name="Ulf")
    ravens.set_glory(100)
    return pk


@pytest.fixture
def fall(cast, ravens, ulf):
    """Ulf falls, and rolls a row with these effects."""

    def fall(*effects, label="A result"):
        cast.house_rule(table("injury", "D6", row(1, 6, *effects, label=label)))
        ravens.fight(removed=[ulf])
        ravens.roll(1)

    return fall


def page_of(ravens):
    return text_of(ravens.person.get(ravens.side.get_absolute_url()))


def post(ravens, verb, **fields):
    return ravens.person.post(ravens.side.get_absolute_url(), verb, **fields)


def test_an_amount_is_rolled_on_the_pad_and_goes_in_the_chronicle(cast, ravens, fall):
    fall(GainCurrency(amount="-D6x10"))
    assert "Ulf: Loses D6×10 Glory" in page_of(ravens)
    before = cast.state()
    post(ravens, "roll", method="real", **{"face-1": 4})
    assert ravens.glory == 60
    assert cast.chronicle()[-2:] == [
        "Ulf: Loses D6×10 Glory (D6 4, real dice): 40.",
        "Lost 40 Glory.",
    ]
    cast.owner.undo(cast.last_action())
    assert cast.state() == before


def test_an_amount_that_is_owed_is_not_reached_by_an_edit(cast, ravens, ulf, fall):
    fall(MissGame(games="D3"))
    cast.house_rule(table("injury", "D6", row(1, 6, Die())))
    ravens.step(rolls.roll_all, faces=[3])
    assert ravens.warrior(ulf).games_to_miss == 3


def test_rolling_twice_gives_two_injuries_and_the_card_names_both(ravens, ulf, fall):
    fall(RollOn(table="permanent-injury", times=2))
    ravens.roll(2, 4)
    assert list(ravens.card(ulf).injuries) == ["Lamed", "Maimed Arm"]
    assert "Lamed · Maimed Arm" in page_of(ravens)


def test_an_injury_to_two_stats_is_one_injury_with_one_cure(ravens, ulf, fall):
    ravens.set_rating(ulf, "ma", 5)
    ravens.set_rating(ulf, "ra", 3)
    fall(SMASHED_HAND)
    [injury] = sheets.figure_card(ravens.clan, ravens.warrior(ulf)).injuries
    assert (injury.name, injury.detail) == ("Smashed hand", "−1 MA, −1 RA")
    assert (ravens.stat(ulf, "ma"), ravens.stat(ulf, "ra")) == (4, 2)
    ravens.do(roster.cure_injury, ulf, ravens.give("eitr-vial"), "Smashed hand")
    assert (ravens.stat(ulf, "ma"), ravens.stat(ulf, "ra")) == (5, 3)


def test_a_stat_stops_at_its_floor_and_at_a_stated_minimum(cast, ravens, ulf, fall):
    ravens.set_rating(ulf, "ra", 0)
    fall(SMASHED_HAND, ChangeStat(stat="sp", amount=-9, floor=2), ChangeStat(stat="hp", amount=-99))
    assert [ravens.stat(ulf, stat) for stat in ("ra", "sp", "hp")] == [0, 2, 1]
    assert "Ulf suffers Smashed hand: -1 MA." in cast.chronicle()


def test_only_the_named_kinds_of_gear_are_lost(ravens, ulf, fall):
    fall(LoseItems(only=["weapon", "armour"]))
    assert [item.gear.slug for item in ravens.clan.items] == ["shield"]


def test_gear_is_lost_before_a_death_sends_it_home_and_a_legend_is_free_again(
    cast, ravens, ulf, fall
):
    ravens.give("draupnir", ulf)
    fall(Die(), LoseItems())
    assert (ravens.warrior(ulf).status, ravens.hall) == ("dead", [])
    assert legend_holders(cast.campaign) == {}
    assert Entry.objects.filter(data__legend="draupnir").last().data["held"] is False


def test_what_would_befall_the_dead_leaves_nothing_to_do(ravens, fall):
    fall(Die(), MissGame(games="D3"))
    ravens.roll(2)
    assert not LooseEnd.objects.exists()


def test_no_die_makes_a_choice_even_where_only_the_app_rolls(cast, ravens, ulf):
    cast.set(app_dice_only=True)
    cast.house_rule(table("injury", "D6", row(1, 6, CAPTURED, label="Captured")))
    ravens.fight(removed=[ulf])
    ravens.step(rolls.roll_all)
    page = page_of(ravens)
    assert "Pay the ransom Loses 50 Glory." in page
    assert "Roll all" not in page
    for action in (rolls.roll_all, rolls.roll_next):
        with pytest.raises(Refusal, match="a choice to make first"):
            ravens.step(action)
    post(ravens, "roll", method="picked", pick=1)
    assert ravens.glory == 50
    assert "Ulf: Captured (the player's choice): Pay the ransom." in cast.chronicle()


def test_a_choice_may_lead_to_a_roll_within_it(ravens, ulf, fall):
    fall(CAPTURED)
    ravens.step(rolls.roll_next, Throw("picked", pick=2))
    ravens.roll(1)
    assert ravens.warrior(ulf).status == "dead"


def test_an_option_that_the_clan_cannot_pay_for_asks_first(ravens, fall):
    ravens.set_glory(10)
    fall(CAPTURED)
    with pytest.raises(Refusal, match="costs 50 Glory, and Frost Ravens has 10 Glory"):
        ravens.step(rolls.roll_next, Throw("picked", pick=1))


@pytest.mark.parametrize(("effects", "label"), [([Nothing()], "A scratch"), ([], "Full recovery")])
def test_a_row_that_is_known_to_do_nothing_leaves_nothing_to_do(ravens, fall, effects, label):
    fall(*effects, label=label)
    assert "Fit for the next game" in page_of(ravens)
    assert not LooseEnd.objects.exists()


@pytest.mark.parametrize("effects", [[], [ByHand()], [ByHand(), MissGame()]])
def test_a_row_that_was_not_applied_says_so_until_it_is_ticked_off(cast, ravens, fall, effects):
    fall(*effects, label="Hates trolls")
    page = page_of(ravens)
    assert "Not applied: do it by hand Hates trolls." in page
    assert "Fit for the next game" not in page
    ravens.finish()
    assert "Still to do by hand" in page_of(ravens)
    assert "The books are done" not in page_of(ravens)
    assert "Game 1 has results to apply by hand" in text_of(cast.owner.get("/"))
    post(ravens, "tick_off", loose_end=LooseEnd.objects.get().pk)
    assert "to apply by hand" not in text_of(cast.owner.get("/"))
    assert "The books are done" in page_of(ravens)
    cast.owner.undo(cast.last_action())
    assert "Ulf: Hates trolls." in page_of(ravens)


def test_one_tap_keeps_it_as_a_note_on_the_warrior(ravens, ulf, fall):
    fall(label="Hates trolls")
    post(ravens, "keep_as_note", loose_end=LooseEnd.objects.get().pk)
    assert ravens.warrior(ulf).notes == "Hates trolls."
    assert LooseEnd.objects.get().is_done


@pytest.mark.parametrize(
    ("label", "offer", "fold"),
    [
        ("Pays half his worth in Glory", "Change the Glory", "money"),
        ("Halve his Resilience", "Change a stat", "rating"),
        ("Loses his best weapon", "Take an item away", "remove_item"),
        ("Dies at the next full moon", "Mark as dead or recovering", "condition"),
    ],
)
def test_the_matching_correction_is_a_tap_away_and_leads_back(
    cast, ravens, fall, label, offer, fold
):
    fall(label=label)
    html = cast.owner.get(ravens.side.get_absolute_url()).content.decode()
    url = unescape(re.search(f'href="([^"]+)">{offer}<', html)[1])
    html = cast.owner.client.get(url).content.decode()
    assert f'id="fold-{fold}" open' in html
    assert f'name="reason" value="{label}."' in html
    response = cast.owner.post(url, "tick_off", loose_end=LooseEnd.objects.get().pk)
    assert response.url == ravens.side.get_absolute_url()


def test_an_effect_that_is_refused_is_left_to_do_with_its_reason(cast, ravens, ulf):
    cast.house_rule(table("raid", "D66", row(11, 66, MissGame())))
    ravens.fight()
    ravens.roll(11)
    assert "Misses the next game. “Misses the next game” needs a warrior" in page_of(ravens)


def test_only_the_clans_player_ticks_off_and_only_once(cast, ravens, fall):
    fall(label="Hates trolls")
    pk = LooseEnd.objects.get().pk
    with pytest.raises(Refusal, match="another player's"):
        cast.teammate.do(loose_ends.tick_off, pk)
    cast.owner.do(loose_ends.tick_off, pk)
    with pytest.raises(Refusal, match="already ticked off"):
        cast.owner.do(loose_ends.keep_as_note, pk)


def test_going_back_takes_the_loose_end_and_its_note_too(ravens, ulf, fall):
    fall(label="Hates trolls")
    ravens.person.do(loose_ends.keep_as_note, LooseEnd.objects.get().pk)
    ravens.step(flow.undo_from, "injuries", ticket=Ticket(confirmed=True))
    assert not LooseEnd.objects.exists()
    assert ravens.warrior(ulf).notes == ""
