"""Lists in which something is easily taken for a figure, a count or an item, and is not one."""

import json

import pytest

from tests.roster_files.driving import figures, read

pytestmark = pytest.mark.usefixtures("site")
THREE = ["/jarl: spear", "/bondi: shield", "/bondi: shield"]


def roster(*selections, game="Ragnarok"):
    return json.dumps({"roster": {"gameSystemName": game, "selections": selections}})


def selection(name, kind, *children, **more):
    return {"name": name, "type": kind, "selections": children, **more}


@pytest.mark.parametrize(
    "text",
    [
        "Ada (Thaumaturge)\nSpells: Shield, Heal",
        "Ada (Thaumaturge)\n\nSpells\n- Shield 10\n- Heal (8)",
        "Name,Type\nAda,Thaumaturge\n\nSpell,School,Casting Number\n"
        "Shield,Thaumaturge,10\nHeal,Thaumaturge,8",
        roster(
            selection("Thaumaturge", "model", customName="Ada"),
            selection("Spells", "upgrade", selection("Shield", ""), selection("Heal", "")),
            game="Frostgrave",
        ),
    ],
    ids=["a line", "a list", "a table", "a builder's"],
)
def test_the_spell_shield_is_no_item(text):
    report = read(text, "frostgrave")
    assert (figures(report), report.unknown) == (["Ada/wizard:"], [])
    assert report.boxes == [("School", "Thaumaturge"), ("Spells", "Heal, Shield")]


@pytest.mark.parametrize(
    "base", ["Inn", "Temple", "Crypt", "Tower", "Treasury", "Brewery", "Library", "Laboratory"]
)
@pytest.mark.parametrize(
    "layout",
    [
        "Ada (Wizard)\n\nBase: {}\nTreasury: 120",
        "Ada (Wizard)\n\nBase\n{}\n\nTreasury\n120",
        "Ada (Wizard)\n\nBase\n- {}\nTreasury: 120",
        "Name,Type\nAda,Wizard\n\nBase,{}\nTreasury,120",
        "Name,Type\nAda,Wizard\n\nBase\n{}\n\nTreasury,120",
    ],
    ids=["a line", "under a heading", "a list", "beside a cell", "under a cell"],
)
def test_no_base_is_taken_for_the_heading_of_the_money(layout, base):
    report = read(layout.format(base), "frostgrave")
    assert (report.boxes, report.money, report.unknown) == ([("Base", base)], 120, [])


@pytest.mark.parametrize(
    "text",
    [
        "+++ Wolves [285 Glory] +++\n++ Warclan (War Clan) [285 Glory] ++\n+ War Clan +\n"
        "War Clan: Campaign Mode, 20x Glory\n+ Jarl [175 Glory] +\nJarl [175 Glory]: Spear\n"
        "2x Bondi: Shield\n++ Total: [285 Glory] ++\nCreated with BattleScribe",
        "Wolves - Ragnarok - War Clan - [285 Glory]\n\n# ++ Warclan ++ [285 Glory]\n"
        "War Clan: 20x Glory\n## Jarl [175 Glory]\nJarl [175 Glory]:\n• 1x Spear [15 Glory]\n"
        "## Warriors [110 Glory]\n2x Bondi [110 Glory]: Shield",
        "**Wolves** :wolf:\nJarl w/ spear\n2 bondi, shields\ngot 20 glory left over, cheers",
    ],
    ids=["BattleScribe", "New Recruit", "a message"],
)
def test_what_a_builder_or_a_chat_adds_is_passed_over(text):
    report = read(text)
    assert (report.name, report.money, figures(report), report.unknown) == ("Wolves", 20, THREE, [])


def test_a_type_that_is_named_in_a_remark_is_no_further_warrior():
    report = read("Orm (Bondi): spear, killed the enemy Jarl")
    assert (figures(report), report.unknown) == (["Orm/bondi: spear"], ["killed the enemy Jarl"])


@pytest.mark.parametrize(
    ("rows", "count", "remark"),
    [
        ("1,Jarl\n2,Bondi\n3,Skald", 3, ""),
        ("1,Jarl\n3,Bondi\n1,Skald", 5, "“No.” was read as how many there are of each."),
        ("1,Jarl\n3,Bondi", 2, "If it is how many, head it Qty."),
    ],
)
def test_a_column_of_numbers_counts_warriors_or_rows(rows, count, remark):
    report = read(f"No.,Unit\n{rows}")
    assert len(report.figures) == count
    assert [each.endswith(remark) for each in report.warnings] == [True] * bool(remark)


@pytest.mark.parametrize(
    ("cell", "count"),
    [("two", 2), ("\uff12", 2), ("x3", 3), ("0", 0), ("#DIV/0!", 1), ("some", 1), ("-2", 1)],
)
def test_a_count_that_cannot_be_read_loses_no_warrior(cell, count):
    report = read(f"Qty,Unit\n1,Jarl\n{cell},Bondi")
    remark = f"“{cell}” is no count, so “Bondi” was read as one."
    assert (len(report.figures), report.warnings) == (1 + count, [remark] * (count == 1))


def test_a_units_name_and_gear_are_its_models():
    jarl = selection("Jarl", "model", selection("Spear", "upgrade"))
    bondi, shields = selection("Bondi", "model", number=2), selection("Shield", "", number=2)
    report = read(
        roster(
            selection("Jarl", "unit", jarl, customName="Una"),
            selection("Bondi", "unit", bondi, shields),
        )
    )
    assert (figures(report), report.warnings) == (["Una/jarl: spear", *THREE[1:]], [])
