"""A rolled table is stored once, and the audit answers for it."""

import pytest

from campaigns.models import Action, FrozenTable, Roll
from campaigns.wizard import flow, rolls
from campaigns.writes.audit import audit
from tables.engine.effects import GainCurrency
from tests.cast import Cast
from tests.tables.building import row, table


@pytest.fixture
def raiding(ravens, wolves):
    for clan in (ravens, wolves):
        clan.hire("jarl")
        clan.hire("bondi")
    ravens.record_game(wolves)
    for clan in (ravens, wolves):
        clan.report()
        clan.go_to("raid")


def test_every_roll_on_a_table_shares_one_copy(raiding, ravens, wolves):
    assert len(ravens.rolls) > 1
    copies = {roll.frozen_table for roll in (*ravens.rolls, *wolves.rolls)}
    assert copies == {FrozenTable.objects.get()}


def test_undoing_the_first_roll_on_a_table_leaves_another_clans_alone(raiding, ravens, wolves):
    ravens.step(flow.undo_from, "result")
    assert (ravens.rolls, wolves.rolls[0].pending.table.slug) == ([], "raid")


def test_an_edit_makes_a_new_copy_and_never_reaches_a_waiting_roll(cast, raiding, ravens, wolves):
    shipped = cast.rules.tables["raid"]
    cast.house_rule(edited := table("raid", "D6", row(1, 6, GainCurrency(amount=1))))
    wolves.step(flow.undo_from, "result")
    wolves.report()
    wolves.go_to("raid")
    assert [clan.rolls[0].pending.table for clan in (ravens, wolves)] == [shipped, edited]


def test_a_steps_rolls_are_read_in_one_query(raiding, ravens, django_assert_num_queries):
    ravens.step(rolls.roll_all)
    side = ravens.side
    with django_assert_num_queries(1):
        assert all(roll.pending and roll.result for roll in rolls.rolls_of(side))


@pytest.mark.breaks_the_books
def test_the_audit_finds_a_copy_that_was_changed_or_is_another_campaigns(cast, raiding):
    FrozenTable.objects.update(text="{}")
    [fault] = audit(cast.campaign)
    assert "has changed since it was rolled on" in fault
    FrozenTable.objects.update(campaign=Cast("ragnarok", "Another").campaign)
    faults = audit(cast.campaign)
    assert len(faults) == Roll.objects.count()
    assert "not among this campaign's frozen tables" in faults[0]


@pytest.mark.breaks_the_books
def test_the_audit_says_so_when_it_cannot_read_an_action(cast, ravens):
    Action.objects.update(image_schema=0)
    [fault] = audit(cast.campaign)
    assert fault.startswith("The rows could not be checked")


@pytest.mark.breaks_the_books
def test_a_field_that_no_image_names_must_have_its_default(cast, raiding):
    for action in Action.objects.all():
        for image in action.images:
            (image["after"] or {}).pop("attempt", None)
        action.save()
    assert audit(cast.campaign) == []
    Roll.objects.update(attempt=3)
    assert "differs from its history in attempt" in audit(cast.campaign)[0]
