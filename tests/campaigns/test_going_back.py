"""Undo takes no more than it must, and leaves nothing behind that disagrees with the sheet."""

import pytest
from django.urls import reverse

from campaigns.bands.actions import market as band_market
from campaigns.bands.actions import roster
from campaigns.games.actions import end_game, record_game
from campaigns.games.corrections import undo_game
from campaigns.models import Action, Game
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.wizard import flow
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Ticket
from clans.actions import founding, improvement, market
from frostgrave_captain.actions import corrections as warband_corrections
from frostgrave_captain.actions import roster as warband_roster
from tests.cast import Cast, text_of
from tests.frostgrave_captain.playing import Playing as PlayingWarband


@pytest.fixture
def warband(site):
    return PlayingWarband(Cast("frostgrave").owner)


def in_the_market_with_asides(ravens):
    bondi = ravens.hire("bondi", "spear", name="Ulf")
    ravens.do(founding.pick_power, "fly-true")
    ravens.fight()
    ravens.go_to("market")
    ravens.do(band_market.buy, "shield")
    ravens.do(roster.describe, bondi, "Orm", "Limps")
    ravens.set_rating(bondi, "ma", 4)
    ravens.do(founding.describe_clan, "Snow Ravens", "", "From the north")
    ravens.do(founding.note_power, ravens.clan.powers[0].pk, "Page 40")
    ravens.do(market.name_item, ravens.clan.items[0].pk, "Thorn")
    return bondi


def assert_only_the_asides_are_left(ravens, bondi):
    warrior, clan = ravens.warrior(bondi), ravens.clan
    assert (warrior.name, warrior.notes, ravens.stat(bondi, "ma")) == ("Orm", "Limps", 4)
    assert (clan.band.name, clan.powers[0].note) == ("Snow Ravens", "Page 40")
    assert ([item.name for item in clan.items], ravens.glory) == (["Thorn"], 735)


@pytest.mark.parametrize("step", ["market", "raid", "result"])
def test_going_back_keeps_names_notes_and_corrections(ravens, step):
    bondi = in_the_market_with_asides(ravens)
    ravens.step(flow.undo_from, step)
    assert_only_the_asides_are_left(ravens, bondi)


def test_asides_that_format_1_filed_under_a_step_are_kept_too(ravens):
    bondi = in_the_market_with_asides(ravens)
    Action.objects.filter(side=ravens.side_id, step="").update(step="market")
    ravens.step(flow.undo_from, "raid")
    assert_only_the_asides_are_left(ravens, bondi)


def test_undoing_a_game_keeps_names_notes_and_corrections(cast, ravens):
    bondi = in_the_market_with_asides(ravens)
    cast.owner.do(undo_game, ravens.side.game_id, ticket=Ticket(confirmed=True))
    assert_only_the_asides_are_left(ravens, bondi)


def test_going_back_in_frostgrave_keeps_them_too(warband):
    warband.fight()
    warband.go_to("market", found=100)
    warband.do(roster.describe, warband.wizard, "Maud", "Owes a favour")
    warband.do(warband_corrections.set_stat, warband.wizard, "fight", 3, "Misread")
    warband.step(flow.undo_from, "result")
    wizard = warband.figure(warband.wizard)
    assert (wizard.name, wizard.notes, warband.balance) == ("Maud", "Owes a favour", 500)
    assert "F +3" in warband.stats(warband.wizard)


def test_going_back_first_names_the_asides_that_depend_on_the_post_game(ravens):
    bondi = ravens.hire("bondi", name="Ulf")
    ravens.fight()
    ravens.go_to("improvement")
    ravens.step(improvement.raise_rating, bondi, "ma")
    ravens.go_to("market")
    ravens.set_rating(bondi, "ma", 5)
    ravens.do(roster.describe, ravens.hire("bondi", name="Toke"), "Orm", "")
    with pytest.raises(Refusal) as refused:
        ravens.step(flow.undo_from, "raid")
    assert refused.value.details == [
        "Correction: MA (Melee Attack) of Ulf went from 3 to 5. Reason: For the test (owen)",
        "Toke took the name Orm. (owen)",
    ]
    assert ravens.side.step == "market"


def test_a_step_with_only_asides_offers_no_way_back_to_its_start(cast, ravens):
    bondi = ravens.hire("bondi")
    ravens.fight()
    ravens.go_to("market")
    ravens.do(roster.describe, bondi, "Orm", "")
    trail = cast.owner.get(ravens.side.get_absolute_url()).context["trail"]
    assert [stage.slug for stage in trail if stage.can_undo] == ["result", "raid", "improvement"]


def history(person, band):
    """Each finished post-game's value on the History page, which the chart must agree with."""
    sides = person.get(reverse("band_history", args=[band.id])).context["sides"]
    values = [int(value) for _, value in reversed(sides)]
    [series] = person.get(band.band.campaign.get_absolute_url()).context["chart"].series
    assert [value for _, value in series.points] == values
    return values


def jarl_buys_an_ulfbert(cast, ravens):
    jarl = ravens.hire("jarl", name="Egil")
    ravens.fight()
    ravens.go_to("market")
    ravens.do(band_market.buy, "ulfbert", jarl)
    purchase = cast.owner.last_action
    ravens.finish()
    assert history(cast.owner, ravens) == [225]
    return jarl, purchase


def test_undoing_a_purchase_of_a_finished_post_game_restates_its_history(cast, ravens):
    _, purchase = jarl_buys_an_ulfbert(cast, ravens)
    cast.owner.undo(purchase)
    assert (ravens.sheet.value, history(cast.owner, ravens)) == (160, [160])
    stood = text_of(cast.owner.get(reverse("band_as_it_stood", args=[ravens.side_id])))
    assert "Glory 640 Value 160" in stood
    assert "Ulfbert" not in stood
    summary = cast.owner.get(ravens.side.get_absolute_url()).context["summary"]
    assert (summary.spent, summary.balance, summary.value) == (0, 640, 160)


def test_each_later_post_game_is_restated_as_it_stood_then(cast, ravens):
    jarl = ravens.hire("jarl", name="Egil")
    ravens.fight()
    ravens.go_to("market")
    first = ravens.side_id
    bondi = ravens.hire("bondi", "spear")
    purchase = cast.owner.last_action
    ravens.finish()
    ravens.do(roster.describe, jarl, "Egil the Old", "")
    ravens.do(band_market.buy, "shield", jarl)
    ravens.fight(absent=[bondi])
    ravens.finish()
    ravens.do(band_market.sell, ravens.clan.carried_by(ravens.warrior(jarl))[0].pk)
    ravens.hire("skald")
    assert history(cast.owner, ravens) == [225, 230]
    cast.owner.undo(purchase)
    assert history(cast.owner, ravens) == [210, 215]
    roster_then = cast.owner.get(reverse("band_as_it_stood", args=[first])).context["roster"]
    assert (roster_then.figures[0].name, roster_then.balance) == ("Egil", 590)
    copy = import_campaign(export_campaign(cast.campaign_id), cast.owner.user)
    [series] = cast.owner.get(copy.get_absolute_url()).context["chart"].series
    assert series.points == [(1, 210), (2, 215)]


def test_a_restated_value_keeps_the_rulings_of_its_time(cast, ravens):
    jarl = ravens.hire("jarl")
    ravens.fight()
    ravens.go_to("improvement")
    ravens.step(improvement.raise_rating, jarl, "ma")
    ravens.go_to("market")
    ravens.do(band_market.buy, "ulfbert", jarl)
    purchase = cast.owner.last_action
    ravens.finish()
    cast.choose(r2="counted")
    cast.owner.undo(purchase)
    assert (ravens.sheet.value, history(cast.owner, ravens)) == (190, [160])


def test_a_restated_roster_goes_when_its_post_game_is_reopened(cast, ravens):
    jarl, purchase = jarl_buys_an_ulfbert(cast, ravens)
    cast.owner.undo(purchase)
    ravens.step(flow.undo_from, "market")
    assert cast.owner.get(cast.campaign.get_absolute_url()).context["chart"] is None
    ravens.do(band_market.buy, "spear", jarl)
    ravens.finish()
    assert history(cast.owner, ravens) == [175]


def test_a_warbands_history_is_restated_too(warband):
    warband.fight()
    warband.go_to("market")
    warband.do(band_market.buy, "dagger", warband.wizard)
    purchase = warband.person.last_action
    warband.finish()
    assert history(warband.person, warband) == [5]
    warband.person.undo(purchase)
    assert history(warband.person, warband) == [0]


def test_a_name_that_a_rival_has_taken_does_not_come_back(cast, ravens, wolves):
    ravens.do(founding.describe_clan, "Snow Ravens", "", "")
    renaming = cast.owner.last_action
    wolves.do(founding.describe_clan, "FROST RAVENS", "", "")
    with pytest.raises(Refusal, match="Ask an organiser") as refused:
        cast.owner.undo(renaming, later_ones_too=True)
    assert refused.value.details == ["Iron Wolves took the name FROST RAVENS. (tove)"]
    cast.organiser.undo(renaming, later_ones_too=True)
    assert (ravens.band.name, wolves.band.name) == ("Frost Ravens", "Iron Wolves")


def test_a_spell_does_not_come_back_beside_itself_in_another_case(warband):
    warband.do(warband_roster.add_spell, "Heal", 8)
    warband.do(warband_roster.drop_spell, warband.warband.spells[0].pk)
    dropping = warband.person.last_action
    warband.do(warband_roster.add_spell, "heal", 10)
    with pytest.raises(Refusal, match="stand in the way"):
        warband.person.undo(dropping)


def test_where_only_organisers_correct_no_player_undoes_a_game_or_its_result(cast, ravens, wolves):
    cast.set(only_organisers_correct=True)
    founded = cast.teammate.last_action
    game = cast.teammate.do(record_game, [ravens.id, wolves.id])
    recording = cast.teammate.last_action
    cast.teammate.do(end_game, game.pk, ravens.id)
    for action in (cast.teammate.last_action, recording):
        with pytest.raises(Refusal, match="only an organiser may undo a game"):
            cast.teammate.undo(action, later_ones_too=True)
    with pytest.raises(Refusal, match="only an organiser may undo a game"):
        cast.teammate.do(undo_game, game.pk, ticket=Ticket(confirmed=True))
    with pytest.raises(Refusal, match="Ask an organiser"):
        cast.teammate.undo(founded, later_ones_too=True)
    page = text_of(cast.teammate.get(reverse("correct_game", args=[game.pk])))
    assert "Undo the whole game" not in page
    cast.organiser.do(undo_game, game.pk, ticket=Ticket(confirmed=True))
    assert not Game.objects.exists()


def test_a_campaign_moves_after_a_game_and_a_band_were_undone(cast, ravens):
    founded = cast.owner.last_action
    ravens.fight()
    ravens.step(flow.undo_from, "result")
    cast.owner.do(undo_game, ravens.side.game_id, ticket=Ticket(confirmed=True))
    cast.owner.undo(founded)
    copy = import_campaign(export_campaign(cast.campaign_id), cast.owner.user)
    assert [entry.text for entry in copy.entries.all()] == cast.chronicle()
