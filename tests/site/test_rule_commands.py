import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tables import store
from tables.engine.branches import Branch, Choose
from tables.engine.effects import GainCurrency, GainItem, MissGame
from tests.clans import book
from tests.tables.building import row, table

pytestmark = pytest.mark.usefixtures("site")


def run(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def roll(*arguments):
    return json.loads(run("roll", *arguments, "--json"))


def test_table_lists_the_tables():
    slugs = {line.split()[0] for line in run("table").splitlines()}
    assert {"raid", "injury", "permanent-injury", "legendary-items", "god-powers"} <= slugs


def test_table_gives_one_outcome_for_each_natural_roll():
    raid = json.loads(run("table", "raid", "--json"))
    assert (raid["slug"], raid["dice"]) == ("raid", "D66")
    assert [outcome["roll"] for outcome in raid["outcomes"]] == book.D66
    assert raid["outcomes"][3] == {
        "roll": 14,
        "label": "5 Glory",
        "source": "book",
        "chance": "1/36",
    }
    seven = json.loads(run("table", "injury", "--json"))["outcomes"][5]
    assert (seven["roll"], seven["source"], seven["chance"]) == (7, "house", "1/6")


def test_roll_resolves_a_chain_from_typed_dice():
    done = roll("raid", "--dice", "46,43,66,66")
    assert [(step["table"], step["natural"]) for step in done["steps"]] == [
        ("raid", 46),
        ("magic-items", 43),
        ("magic-items", 66),
        ("equipment", 66),
    ]
    assert done["glory"] == 15
    assert done["items"] == [{"name": "Rhinegold Ulfbert", "price": 325, "resale": 65}]


def test_a_modifier_is_for_the_first_roll_only():
    steps = roll("raid", "--dice", "56,7", "--modifier", "2")["steps"]
    assert [(step["natural"], step["roll"]) for step in steps] == [(56, 62), (7, 7)]


def test_the_app_rolls_the_dice_that_are_left_the_same_for_one_seed():
    rolls = [roll("raid", "--dice", "31", "--seed", str(seed)) for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]
    assert rolls[0]["items"][0]["name"] == book.EQUIPMENT[rolls[0]["steps"][1]["roll"]][0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["roll", "raid", "--dice", "17"], "17 is not a D66 roll"),
        (["roll", "raid", "--dice", "62,13"], "13 is not a 2D6 roll"),
        (["roll", "raid", "--dice", "six"], "as a number"),
        (["table", "plunder"], "There is no table “plunder”"),
    ],
)
def test_bad_input_is_one_clear_line(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments)


def test_roll_names_money_and_items_as_the_tables_own_game_does():
    rule_set = store.site_rule_set("frostgrave")
    definitions = store.rulebook(rule_set).definitions
    item = next(slug for kind, slug in definitions if kind == "item")
    loot = table("loot", "D6", row(1, 6, GainCurrency(amount=30), GainItem(item=item, count=2)))
    store.save(rule_set, loot)
    name = definitions["item", item].name
    assert run("roll", "loot").splitlines()[1:] == ["Gold: 30", f"Item: {name}", f"Item: {name}"]
    done = roll("loot")
    assert (done["money"], done["currency"], done["glory"]) == (30, "Gold", 30)


def test_roll_and_table_follow_amounts_choices_and_rows_that_are_by_hand():
    options = [Branch(effects=[GainCurrency(amount="-D6x10"), MissGame()]), Branch(label="Flee")]
    store.save(
        store.site_rule_set("ragnarok"), table("toll", "D6", row(1, 6, Choose(options=options)))
    )
    paid = roll("toll", "--dice", "3,1,4")
    assert (paid["money"], paid["effects"]) == (-40, ["Misses the next game"])
    assert roll("toll", "--dice", "3,2")["notes"] == ["Left to the players: Flee."]
    does = "The player chooses: loses D6×10 Glory and misses the next game; or “Flee”, by hand"
    assert does in run("table", "toll")
    assert json.loads(run("table", "toll", "--json"))["rows"] == [{"rolls": "1-6", "does": does}]
