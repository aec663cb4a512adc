import re

import pytest

from campaigns.bands.actions import corrections
from campaigns.bands.actions import market as band_market
from campaigns.bands.actions import roster as band_roster
from campaigns.models import Action, Band, Entry
from campaigns.wizard import flow, rolls
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Ticket
from clans.actions import improvement, injuries, market, raid, roster
from tests.cast import text_of


def blockers(person, action):
    with pytest.raises(Refusal, match="stand in the way") as refused:
        person.undo(action)
    return refused.value


def test_undo_restores_the_state_and_appends_the_opposite_entry(cast, ravens):
    before = cast.state()
    ravens.hire("bondi")
    cast.owner.undo()
    assert cast.state() == before
    assert [entry.amount for entry in Entry.objects.exclude(amount=0)] == [800, -50, 50]


def test_an_undone_roll_stays_in_the_chronicle(cast, ravens):
    ravens.fight()
    ravens.roll(14)
    cast.owner.undo()
    assert "Raid (D66 14, real dice): 5 Glory." in cast.chronicle()
    assert (ravens.glory, ravens.rolls[0].status) == (800, "waiting")


def test_unrelated_later_actions_stay(cast, ravens):
    bondi = ravens.hire("bondi", "spear")
    purchase = cast.owner.last_action
    ravens.do(band_roster.describe, bondi, "Orm", "")
    ravens.do(band_market.buy, "shield", bondi)
    cast.owner.undo(purchase)
    assert [line.name for line in ravens.card(bondi).items] == ["Shield"]
    assert (ravens.warrior(bondi).name, ravens.glory) == ("Orm", 745)


def test_a_later_sale_is_named_and_undone_with_consent(cast, ravens):
    before = cast.state()
    spear = ravens.do(band_market.buy, "spear")
    purchase = cast.owner.last_action
    ravens.do(band_market.sell, spear.pk)
    sold = cast.state()
    refusal = blockers(cast.owner, purchase)
    assert (refusal.details, cast.state()) == (["Sold Spear for 15 Glory. (owen)"], sold)
    cast.owner.undo(purchase, later_ones_too=True)
    assert cast.state() == before


def test_spent_glory_stands_in_the_way_as_far_as_it_must(cast, ravens):
    ravens.set_glory(15)
    ravens.set_glory(80)
    windfall = cast.owner.last_action
    ravens.do(band_market.buy, "spear")
    ravens.do(band_market.buy, "ulfbert")
    assert blockers(cast.owner, windfall).details == [
        "Bought Ulfbert for the Treasure Hall: 65 Glory. (owen)"
    ]
    cast.owner.undo(windfall, later_ones_too=True)
    assert (ravens.glory, ravens.hall) == (0, ["Spear"])


def test_a_rivals_find_is_named_and_only_an_organiser_can_undo_it(cast, ravens, wolves):
    ravens.do(market.discard, ravens.give("gramr"))
    discard = cast.owner.last_action
    wolves.fight()
    wolves.roll(61, 10)
    refusal = blockers(cast.owner, discard)
    assert (refusal.offer, "Gramr" in refusal.details[0]) == (None, True)
    with pytest.raises(Refusal):
        cast.owner.undo(discard, later_ones_too=True)
    cast.organiser.undo(discard, later_ones_too=True)
    assert (ravens.hall, wolves.hall) == (["Gramr"], [])


def test_gear_does_not_go_back_to_a_warrior_who_has_since_died(cast, ravens):
    bondi = ravens.hire("bondi", "spear", name="Orm")
    ravens.do(band_market.move, ravens.clan.items[0].pk)
    stowing = cast.owner.last_action
    ravens.do(corrections.set_condition, bondi, "dead", "Test")
    assert "Orm is dead" in blockers(cast.owner, stowing).details[0]


def test_a_dead_jarl_does_not_come_back_beside_his_successor(cast, ravens):
    ravens.do(corrections.set_condition, ravens.hire("jarl"), "dead", "Test")
    death = cast.owner.last_action
    ravens.hire("jarl", name="Egil")
    assert "Hired Egil" in blockers(cast.owner, death).details[0]


def test_any_step_and_the_whole_post_game_can_be_undone(cast, ravens):
    fit, hurt = ravens.hire("bondi", "spear"), ravens.hire("bondi", "shield")
    ravens.record_game()
    starts = {"result": cast.state()}
    ravens.report([hurt], glory=30)
    for step, play in (
        ("injuries", lambda: ravens.roll(2)),
        ("raid", lambda: ravens.step(rolls.roll_all, faces=[6, 6, 5, 5])),
        ("improvement", lambda: ravens.step(improvement.raise_rating, fit, "ma")),
        ("market", lambda: ravens.hire("skald", "ulfbert")),
    ):
        starts[step] = cast.state()
        play()
        ravens.step(flow.next_step)
    for step in ("market", "raid", "result"):
        ravens.step(flow.undo_from, step)
        assert cast.state() == starts[step]


def test_a_roll_of_an_earlier_step_takes_the_later_steps_with_it(cast, ravens):
    ravens.fight(removed=[ravens.hire("bondi")])
    before = cast.state()
    ravens.roll(12)
    injury = cast.owner.last_action
    ravens.finish()
    assert "Finished the Injuries step. (owen)" in blockers(cast.owner, injury).details
    cast.owner.undo(injury, later_ones_too=True)
    assert cast.state() == before


def test_a_post_game_is_not_undone_from_under_the_next(cast, ravens):
    ravens.fight()
    ravens.finish()
    first = ravens.side_id
    ravens.fight()
    with pytest.raises(Refusal, match="stand in the way"):
        cast.owner.do(flow.undo_from, first, "result")
    cast.owner.do(flow.undo_from, first, "result", ticket=Ticket(confirmed=True))
    assert ravens.side.step == ""


def test_undoing_a_game_takes_its_glory_back_even_after_it_was_spent(cast, ravens):
    ravens.set_glory(0)
    before = cast.state()
    ravens.record_game()
    recording = cast.owner.last_action
    ravens.report(glory=65)
    ravens.finish()
    ravens.do(band_market.buy, "ulfbert")
    cast.owner.undo(recording, later_ones_too=True)
    assert cast.state() == before


def test_undoing_a_founding_leaves_only_its_history(cast, ravens):
    founding = cast.owner.last_action
    ravens.hire("bondi")
    cast.owner.undo(founding, later_ones_too=True)
    assert (Band.objects.count(), Entry.objects.total()) == (0, 0)
    assert "owen founded Frost Ravens, with 800 Glory." in cast.chronicle()


def test_nothing_is_undone_twice_and_an_undo_is_not_undone(cast, ravens):
    ravens.hire("bondi")
    hire = cast.owner.last_action
    cast.owner.undo(hire)
    for action in (hire, cast.owner.last_action):
        with pytest.raises(Refusal, match="already been undone"):
            cast.owner.undo(action)


def test_a_player_cannot_undo_a_teammates_action(cast, ravens):
    ravens.hire("bondi")
    with pytest.raises(Refusal, match="another player's action"):
        cast.teammate.undo(cast.owner.last_action)


def test_undoing_rolls_can_be_kept_to_organisers(cast, ravens):
    cast.set(only_organisers_undo_rolls=True)
    ravens.fight()
    ravens.roll(14)
    with pytest.raises(Refusal, match="only an organiser may undo a roll"):
        ravens.step(flow.undo_from, "result")
    cast.organiser.undo(cast.owner.last_action)
    assert ravens.glory == 800


@pytest.mark.breaks_the_books
def test_images_of_another_schema_are_refused_with_the_reason(cast, ravens):
    ravens.hire("bondi")
    Action.objects.update(image_schema=0)
    with pytest.raises(Refusal, match="stored things differently"):
        cast.owner.undo()


@pytest.mark.breaks_the_books
def test_an_image_can_name_nothing_but_a_play_row(cast, ravens):
    image = {"model": "auth.user", "pk": str(ravens.id), "before": None, "after": {}}
    Action.objects.update(images=[image])
    with pytest.raises(Refusal, match="record is damaged"):
        cast.owner.undo()


@pytest.mark.parametrize("item", ["healers-kit", "legends-and-rumors"])
def test_an_item_spent_on_a_roll_comes_back_only_with_that_roll(cast, ravens, item):
    bondi = ravens.hire("bondi", item)
    [spent] = ravens.clan.items
    ravens.fight(removed=[bondi] if item == "healers-kit" else [])
    before = cast.state()
    if item == "healers-kit":
        ravens.step(injuries.spend_remedy, ravens.rolls[0].pk, spent.pk)
    else:
        ravens.step(raid.spend_bonus, spent.pk)
    spending = cast.owner.last_action
    ravens.roll(12)
    assert "real dice" in blockers(cast.owner, spending).details[0]
    cast.owner.undo(spending, later_ones_too=True)
    assert cast.state() == before


def test_gear_that_earned_raid_rolls_is_not_refunded_while_they_stand(cast, ravens):
    bondi = ravens.hire("bondi", "ulfbert")
    purchase = cast.owner.last_action
    ravens.do(band_market.buy, "elemental-rune-kald-ice")
    sword, rune = ravens.clan.items
    ravens.do(market.bind_rune, rune.pk, sword.pk)
    binding = cast.owner.last_action
    ravens.fight()
    assert (len(ravens.rolls), ravens.card(bondi).value) == (2, 145)
    for action in (purchase, binding):
        assert "fielded 1 warrior" in blockers(cast.owner, action).details[-1]


def test_a_raise_is_not_undone_from_under_a_corrected_rating(cast, ravens):
    bondi = ravens.hire("bondi")
    ravens.fight()
    ravens.go_to("improvement")
    ravens.step(improvement.raise_rating, bondi, "ma")
    raising = cast.owner.last_action
    ravens.set_rating(bondi, "rank", 0)
    assert "Rank of" in blockers(cast.owner, raising).details[0]


def test_a_correction_that_made_a_raise_cheap_takes_the_raise_with_it(cast, ravens):
    bondi = ravens.hire("bondi")
    ravens.set_rating(bondi, "ma", 0)
    correction = cast.owner.last_action
    ravens.fight()
    ravens.go_to("improvement")
    ravens.step(improvement.raise_rating, bondi, "ma")
    cast.owner.undo(correction, later_ones_too=True)
    assert (ravens.stat(bondi, "ma"), ravens.glory) == (2, 750)


def test_a_dead_jarl_does_not_come_back_beside_a_named_leader(cast, ravens):
    bondi = ravens.hire("bondi", name="Orm")
    ravens.do(corrections.set_condition, ravens.hire("jarl"), "dead", "Test")
    death = cast.owner.last_action
    ravens.do(roster.name_leader, bondi)
    assert blockers(cast.owner, death).details == ["Orm now leads Frost Ravens. (owen)"]


def test_consent_covers_only_the_later_actions_that_were_named(cast, ravens):
    ravens.fight()
    result = cast.owner.last_action
    ravens.roll(14)
    url = ravens.side.get_absolute_url()

    def accept(refused):
        offer = refused.text.partition("data-offer")[2].partition("</form>")[0]
        fields = dict(re.findall(r'name="(\w+)" value="(\w*)"', offer))
        return cast.organiser.post(url, "undo", **fields)

    asked = cast.organiser.post(url, "undo", action=result.pk)
    ravens.step(flow.next_step)
    asked_again = accept(asked)
    assert (asked_again.status_code, ravens.side.step) == (409, "improvement")
    assert "Finished the Raid step." in text_of(asked_again)
    assert (accept(asked_again).status_code, ravens.side.step) == (200, "")


def test_an_undo_writes_one_net_entry_for_each_clan(cast, ravens, wolves):
    ravens.record_game(wolves)
    recording = cast.owner.last_action
    for clan, glory in ((ravens, 30), (wolves, 10)):
        clan.report(glory=glory)
        clan.roll(14)
    cast.organiser.undo(recording, later_ones_too=True)
    entries = Entry.objects.filter(kind="undo")
    assert [(entry.band_name, entry.amount) for entry in entries] == [
        ("", 0),
        ("Frost Ravens", -35),
        ("Iron Wolves", -15),
    ]
    ravens.hire("bondi")
    cast.owner.undo()
    assert [entry.amount for entry in cast.owner.last_action.entries.all()] == [50]
