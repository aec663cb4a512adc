"""The editor takes rolled amounts, and effects that hold other effects."""

from django.urls import reverse

from tables.engine.branches import Branch, Choose
from tables.engine.effects import GainCurrency
from tables.engine.figure_effects import Injure, LoseItems, StatChange
from tests.cast import text_of
from tests.tables.building import dies_on_a_one, row, table
from tests.tables.filling import Filling

FIRST = "rows.0.effects.0"


def editing(cast, *effects):
    cast.house_rule(table("fate", "D6", row(1, 6, *effects)))
    url = reverse("edit_rule_table", args=[cast.campaign_id, "fate"])
    return Filling(cast.organiser.client, url)


def saved(cast):
    return cast.rules.tables["fate"].rows[0].effects


def test_dice_can_be_typed_in_place_of_a_number(cast):
    editing(cast, GainCurrency(amount=5)).enter({f"{FIRST}.amount": "− d6 × 10"}).save()
    assert saved(cast) == (GainCurrency(amount="-D6x10"),)


def test_dice_that_cannot_be_read_are_named_and_kept(cast):
    form = editing(cast, GainCurrency(amount=5)).enter({f"{FIRST}.amount": "D6 or so"})
    assert "“D6 or so” is not an amount" in text_of(form.save())
    assert form.fields[f"{FIRST}.amount"] == "D6 or so"


def test_what_a_row_holds_comes_through_the_editor_whole(cast):
    options = [Branch(effects=[dies_on_a_one()]), Branch(effects=[LoseItems(only=["weapon"])])]
    injury = Injure.of(
        "Gout", [StatChange(stat="sp", floor=1), StatChange(stat="df", amount="-D3")]
    )
    effects = Choose(options=options), injury
    assert editing(cast, *effects).enter({"name": "Doom"}).save().status_code == 302
    assert saved(cast) == effects


def test_a_gap_in_a_roll_within_a_row_is_refused(cast):
    form = editing(cast, dies_on_a_one()).enter({f"{FIRST}.outcomes.1.high": "5"})
    assert "on its own D6, no row covers 6" in text_of(form.save())
