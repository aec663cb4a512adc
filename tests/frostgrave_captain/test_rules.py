"""The pack and the pure rules, against figures typed from the book and its reports."""

from itertools import combinations_with_replacement

import pytest

from frostgrave_captain.rules.build import Build
from frostgrave_captain.rules.content import STATS, Equipment, Profile, Trick
from frostgrave_captain.rules.gear import Gear, TypedItem, load_objection
from frostgrave_captain.rules.post_game import Share
from tables.packs import shipped_pack

RULES = shipped_pack("frostgrave")
CAPTAIN = RULES.find(Profile, "captain")
EQUIPMENT = [each for each in RULES.every(Equipment) if not each.is_magic]
GEAR = {each.name: Gear.ordinary(each) for each in EQUIPMENT}


def test_the_nineteen_soldiers_have_their_prices_and_stats():
    soldiers = [each for each in RULES.every(Profile) if each.role == "soldier"]
    assert {each.name: (each.price, *map(each.stats.of, STATS)) for each in soldiers} == {
        "War Hound": (10, 8, 1, 0, 10, 2, 8),
        "Thug": (20, 6, 2, 0, 10, -1, 10),
        "Thief": (20, 7, 1, 0, 10, 0, 10),
        "Archer": (50, 6, 2, 2, 11, 0, 10),
        "Crossbowman": (50, 6, 2, 2, 11, 0, 10),
        "Infantryman": (50, 6, 3, 0, 11, 0, 10),
        "Tracker": (80, 7, 2, 2, 11, 1, 12),
        "Man-at-Arms": (80, 6, 3, 0, 12, 1, 12),
        "Treasure Hunter": (80, 7, 4, 0, 11, 2, 12),
        "Knight": (100, 5, 4, 0, 13, 1, 12),
        "Templar": (100, 5, 4, 0, 12, 1, 12),
        "Ranger": (100, 7, 2, 2, 11, 2, 12),
        "Barbarian": (100, 6, 4, 0, 10, 3, 14),
        "Apothecary": (100, 6, 0, 0, 10, 0, 12),
        "Marksman": (100, 5, 2, 3, 12, 1, 12),
        "Bard": (100, 6, 2, 0, 11, 4, 12),
        "Crow Master": (100, 6, 0, 0, 11, 2, 10),
        "Javelineer": (25, 6, 0, 0, 10, 0, 10),
        "Pack Mule": (20, 6, 0, 0, 10, 0, 10),
    }
    assert {each.source for each in soldiers} == {"reported"}


def test_equipment_has_one_price_for_a_captain_and_another_for_a_spellcaster():
    prices = {e.name: (e.price_for("captain"), e.price_for("wizard")) for e in EQUIPMENT}
    assert prices == {
        "Hand Weapon": (0, 0),
        "Leather Armour": (0, None),
        "Dagger": (5, 5),
        "Bow": (5, 5),
        "Crossbow": (5, 5),
        "Two-Handed Weapon": (5, 5),
        "Staff": (5, 0),
        "Mail Armour": (5, None),
        "Shield": (5, None),
    }


def test_the_eleven_tricks_have_their_bonus_and_their_moment():
    assert {t.name: (" ".join(t.effect.split()[:2]), t.declared) for t in RULES.every(Trick)} == {
        "Furious Attack": ("+3 Fight", "before rolling"),
        "Riposte": ("+1 Fight", "after rolling"),
        "Coup de Grâce": ("+2 damage", "after damage"),
        "Steady Hand": ("+3 Shoot", "before rolling"),
        "Dead Eye": ("+1 Shoot", "after rolling"),
        "Brace": ("+3 Armour", "before rolling"),
        "Dodge": ("+1 Armour", "after rolling"),
        "Nerves of Steel": ("+4 Will", "before rolling"),
        "Iron Heart": ("+2 Will", "after rolling"),
        "Sprint": ("+2 Move", "on activation"),
        "Leadership": ("Group Activation", "on activation"),
    }


@pytest.mark.parametrize(
    ("slug", "last_rolls"),
    [
        (
            "spellcaster-survival",
            {
                2: "Dead",
                4: "Permanent Injury",
                6: "Badly Wounded",
                8: "Close Call",
                20: "Full Recovery",
            },
        ),
        ("soldier-survival", {4: "Dead", 8: "Badly Wounded", 20: "Full Recovery"}),
        (
            "frostgrave-permanent-injury",
            {
                2: "Lost Toes",
                5: "Smashed Leg",
                10: "Crushed Arm",
                12: "Lost Fingers",
                14: "Never Quite as Strong",
                16: "Psychological Scars",
                18: "Niggling Injury",
                19: "Smashed Jaw",
                20: "Lost Eye",
            },
        ),
    ],
)
def test_every_roll_of_a_d20_finds_its_row(slug, last_rolls):
    table = RULES.tables[slug]
    assert list(table.die.chances) == list(range(1, 21))
    for roll in range(1, 21):
        assert table.look_up(roll)[1].label == last_rolls[min(n for n in last_rolls if n >= roll)]


def is_legal(names):
    """The book's rules again, by name and not by category."""
    count = names.count
    big = count("Staff") + count("Two-Handed Weapon")
    return not (
        len(names) > 5
        or (big and (count("Shield") or big + count("Hand Weapon") + count("Dagger") > 1))
        or (count("Dagger") and count("Shield"))
        or count("Leather Armour") + count("Mail Armour") > 1
        or count("Shield") > 1
    )


def test_every_set_of_up_to_six_items_is_allowed_or_barred_by_the_rules_and_gives_its_stats():
    sets = [names for size in range(7) for names in combinations_with_replacement(GEAR, size)]
    assert len(sets) == 5005
    for names in sets:
        load = tuple(GEAR[name] for name in names)
        for order in (load, load[::-1]):
            assert (not load_objection(CAPTAIN, order)) == is_legal(names), names
        if is_legal(names):
            mail = "Mail Armour" in names
            fight = 2 + ("Dagger" in names and "Hand Weapon" in names)
            armour = 10 + ("Leather Armour" in names) + 2 * mail + ("Shield" in names)
            stats = [Build(CAPTAIN, gear=load).effective(stat) for stat in STATS]
            assert stats == [6 - mail, fight, 1, armour, 3, 12], names


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (("Staff", "Shield"), "allows no shield"),
        (("Two-Handed Weapon", "Dagger"), "no other weapon but a bow or crossbow"),
        (("Shield", "Dagger"), "a dagger or a shield, not both"),
        (("Leather Armour", "Mail Armour"), "one armour at most"),
        (("Shield", "Shield"), "one shield at most"),
        (("Bow",) * 6, "5 item slots"),
    ],
)
def test_a_barred_combination_gives_its_reason(names, reason):
    assert reason in load_objection(CAPTAIN, [GEAR[name] for name in names])


def test_a_magic_weapon_keeps_to_the_rules_of_its_kind_and_adds_its_bonus():
    sword = TypedItem(name="Pale Sword", stat="fight", bonus=2).as_gear(GEAR["Hand Weapon"].base)
    assert "Not with his Staff" in load_objection(CAPTAIN, [GEAR["Staff"], sword])
    assert Build(CAPTAIN, gear=(sword, GEAR["Dagger"])).effective("fight") == 2 + 2 + 1


def test_a_soldier_gains_only_the_typed_bonus_of_magic_armour():
    mail = TypedItem(name="Bright Mail", stat="armour", bonus=1).as_gear(GEAR["Mail Armour"].base)
    knight = Build(RULES.find(Profile, "knight"), gear=(mail,))
    assert (knight.effective("armour"), knight.effective("move")) == (14, 5)


@pytest.mark.parametrize(
    ("level", "income", "share"), [(3, 250, 32), (0, 9, 0), (0, 10, 1), (10, 999, 199), (3, 0, 0)]
)
def test_the_share_is_ten_percent_plus_his_level_rounded_down(level, income, share):
    assert Share.of(RULES, level, income).gold == share
