from threading import Event
from time import sleep

import pytest
from django.db import IntegrityError, models, transaction

from campaigns.bands.actions import market, roster
from campaigns.games.actions import end_game, record_game
from campaigns.models import Entry
from campaigns.wizard import flow
from campaigns.writes.refusals import Refusal
from campaigns.writes.row_changes import play_models
from campaigns.writes.unit_of_work import Ticket, lock_campaign
from clans.models import ClanItem, Warrior
from clans.rules.content import Profile
from tables import store
from tables.engine.effects import Die, GainCurrency
from tests.people.racing import at_once
from tests.tables.building import row, table


def test_a_key_acts_once(ravens):
    ticket = Ticket()
    ravens.do(roster.hire, "bondi", ticket=ticket)
    with pytest.raises(Refusal, match="already sent"):
        ravens.do(roster.hire, "bondi", ticket=ticket)
    assert ravens.glory == 750


def test_a_refusal_does_not_spend_the_key(ravens):
    ticket = Ticket()
    with pytest.raises(Refusal):
        ravens.do(roster.hire, "dragon", ticket=ticket)
    ravens.do(roster.hire, "bondi", ticket=ticket)
    assert ravens.glory == 750


def test_a_form_goes_stale_when_its_own_clan_changes_and_only_then(cast, ravens, wolves):
    version = ravens.band.version
    wolves.hire("bondi")
    ravens.do(roster.hire, "bondi", ticket=Ticket(version=version))
    with pytest.raises(Refusal, match="Frost Ravens changed after this page was loaded"):
        ravens.do(roster.hire, "bondi", ticket=Ticket(version=version))


def test_an_undo_makes_a_form_stale_too(cast, ravens):
    ravens.hire("bondi")
    version = ravens.band.version
    cast.owner.undo()
    with pytest.raises(Refusal, match="changed after"):
        ravens.do(roster.hire, "bondi", ticket=Ticket(version=version))


def test_only_its_owner_and_organisers_change_a_clan(cast, ravens):
    with pytest.raises(Refusal, match="Frost Ravens is another player's clan"):
        cast.teammate.do(roster.hire, ravens.id, "bondi")
    cast.organiser.do(roster.hire, ravens.id, "bondi")
    assert ravens.glory == 750


def test_one_clans_action_cannot_reach_anothers_item(ravens, wolves):
    with pytest.raises(Refusal, match="does not have that item"):
        ravens.do(market.sell, wolves.give("spear"))


def test_the_chronicle_is_append_only(ravens):
    entry = Entry.objects.get()
    for change in (entry.save, entry.delete, Entry.objects.all().delete, Entry.objects.update):
        with pytest.raises(TypeError, match="append-only"):
            change()


def test_no_play_row_is_reached_by_a_cascade():
    keys = [f for model in play_models().values() for f in model._meta.fields if f.is_relation]
    assert {key.remote_field.on_delete for key in keys} == {models.PROTECT}


def test_constraints_back_the_rules_that_matter(ravens, wolves):
    jarl, bondi, spear = ravens.hire("jarl"), ravens.hire("bondi"), ravens.give("spear")
    wolves.give("gramr")
    for model, pk, change in (
        (Warrior, bondi, {"is_jarl": True}),
        (ClanItem, spear, {"legend": "gramr"}),
        (ClanItem, spear, {"carrier": jarl}),
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            model.objects.filter(pk=pk).update(**change)


def test_a_post_game_waits_for_its_game_to_end(cast, ravens):
    game = cast.owner.do(record_game, [ravens.id])
    ravens.side_id = game.sides.get().pk
    with pytest.raises(Refusal, match="Game 1 is still in play"):
        ravens.report()
    cast.owner.do(end_game, game.pk, "draw")
    ravens.report()
    assert (ravens.side.step, ravens.side.outcome) == ("raid", "drew")


def test_a_clan_finishes_its_post_games_in_order(ravens):
    ravens.record_game()
    ravens.record_game()
    with pytest.raises(Refusal, match="finish the one for Game 1 first"):
        ravens.report()


def test_closing_a_post_game_freezes_the_roster(ravens):
    bondi = ravens.hire("bondi", "spear", name="Orm")
    ravens.fight(glory=5)
    ravens.finish()
    ravens.do(roster.dismiss, bondi)
    frozen = Entry.objects.get(kind="closing").data["roster"]
    assert (frozen["value"], frozen["balance"], frozen["figures"][0]["name"]) == (65, 740, "Orm")


def test_a_pending_roll_keeps_the_table_that_it_was_queued_with(cast, ravens):
    ravens.fight()
    cast.house_rule(table("raid", "D6", row(1, 6)))
    ravens.roll(14)
    assert ravens.glory == 805


def test_app_dice_can_be_required(cast, ravens):
    cast.set(app_dice_only=True)
    ravens.fight()
    with pytest.raises(Refusal, match="app's dice only"):
        ravens.roll(14)


def test_a_house_table_is_an_extra_step_that_never_strands_or_overdraws(cast, ravens):
    tithe = row(1, 6, GainCurrency(amount=-900), Die())
    cast.house_rule(table("tithe", "D6", tithe, in_post_game=True))
    ravens.fight()
    ravens.go_to("house-tables")
    ravens.roll(3)
    assert ravens.glory == 0
    assert "needs a warrior" in ravens.rolls[0].outcome[1]
    ravens.step(flow.next_step)
    assert ravens.side.step == "improvement"


@pytest.mark.django_db(transaction=True)
def test_an_action_that_waited_for_the_lock_plays_by_the_rules_that_it_finds(cast, ravens):
    dearer = cast.rules.find(Profile, "bondi").model_copy(update={"price": 75})
    locked = Event()

    def edit():
        with transaction.atomic():
            store.save(lock_campaign(cast.campaign_id).rule_set, dearer)
            locked.set()
            # Long enough for the other thread to be waiting.
            sleep(0.3)

    def hire():
        locked.wait()
        ravens.hire("bondi")

    at_once(edit, hire)
    assert ravens.glory == 725
