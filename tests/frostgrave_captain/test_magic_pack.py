"""The pack's magic, treasure and creatures, against the reported figures."""

from collections import Counter

import pytest

from frostgrave_captain.rules import starting_spells
from frostgrave_captain.rules.bases import Base, Resource
from frostgrave_captain.rules.content import STATS, Equipment
from frostgrave_captain.rules.creatures import Creature, encounter_table
from frostgrave_captain.rules.magic import School, SpellRule, magic_item
from frostgrave_captain.system import Frostgrave
from tables.engine.chains import play_out
from tables.engine.checks import rulebook_problems
from tables.engine.effects import GainCurrency
from tables.engine.resolve import Answer, PendingRoll
from tables.engine.rulebook import Rulebook
from tables.packs import shipped_pack
from tests.frostgrave_captain import reported

RULES = shipped_pack("frostgrave")
CATEGORIES = {
    "Sight": "line of sight",
    "Out": "out of game",
    "Out or Touch": "out of game or touch",
}


def follow(table, *dice, quality=""):
    """The gold and the prizes of a chain. Any roll beyond the dice given is a 1."""
    left, gold, prizes = list(dice), 0, []

    def answer(pending):
        return Answer(method="real", natural=left.pop(0) if left else 1)

    for _, step in play_out(
        RULES, {}, PendingRoll(table=RULES.tables[table], quality=quality), answer
    ):
        gold += sum(each.amount for each in step.effects if isinstance(each, GainCurrency))
        prizes += filter(None, (Frostgrave().prize_of(RULES, each) for each in step.effects))
    return gold, prizes


def test_the_ten_schools_have_their_friends_and_their_foe():
    assert [(s.name, s.aligned, s.opposed) for s in RULES.every(School)] == [
        (name, tuple(aligned.lower().split(", ")), (opposed.lower(),))
        for name, aligned, opposed in reported.SCHOOLS
    ]


def test_the_eighty_spells_have_their_school_number_and_category_and_a_reminder():
    spells = RULES.every(SpellRule)
    assert [(s.school, s.name, s.casting, s.category) for s in spells] == [
        (school.lower(), name, int(casting), CATEGORIES.get(category, category.lower()))
        for school, name, casting, category, _ in reported.SPELLS
    ]
    assert len(spells) == 80
    assert all(spell.note for spell in spells)
    assert all((s.when != "in play") == s.category.startswith("out") for s in spells)


def test_the_random_spell_table_gives_every_spell_at_its_place():
    for _, name, _, _, place in reported.SPELLS:
        dice = ("ABCD".index(place[0]) + 1, int(place[1:]))
        [prize] = follow("frostgrave-random-spell", *dice, quality="grimoire")[1]
        assert (prize.item, prize.price, prize.resale) == (f"Grimoire of {name}", 500, 250)


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        ("frostgrave-potions", reported.POTIONS),
        ("frostgrave-magic-arms", reported.MAGIC_ARMS),
        ("frostgrave-magic-items", reported.MAGIC_ITEMS),
    ],
)
def test_every_roll_of_a_sub_table_gives_its_item_which_sells_for_half(table, rows):
    for span, name, price in rows:
        low, _, high = span.partition("-")
        for roll in range(int(low), int(high or low) + 1):
            [prize] = follow(table, roll)[1]
            written = prize.item.replace(" (+", ", +")
            assert written.startswith(name), prize
            assert (prize.price, prize.resale) == (int(price), int(price) // 2)


def test_a_magic_weapon_or_armour_has_the_bonus_in_its_name():
    arms = [each for each in RULES.every(Equipment) if each.shelf == "magic arms"]
    for item, (_, name, _) in zip(arms, reported.MAGIC_ARMS, strict=True):
        amount, what = name.split(", ")[1].split()
        expected = (None, 0) if what == "damage" else (what.lower(), int(amount))
        assert (item.stat, item.bonus) == expected


def test_each_row_of_the_stand_in_gives_its_gold_and_its_finds():
    first_of = {
        "potion": "Potion of Healing",
        "scroll": "Scroll of Reveal Death",
        "grimoire": "Grimoire of Reveal Death",
        "weapon": "Hand Weapon (+1 Fight)",
        "item": "Staff of Power (1)",
    }
    for roll, gc, more in reported.TREASURE:
        is_rolled = gc.startswith("d20")
        gold, prizes = follow("frostgrave-treasure", int(roll), *([7] if is_rolled else []))
        count = int(more[0]) if more[0].isdigit() else 1
        assert gold == (7 * int(gc.split()[-1]) if is_rolled else int(gc))
        finds = [name for word, name in first_of.items() if word in more] * count
        assert [prize.item for prize in prizes] == finds


def test_a_scroll_costs_400_and_sells_for_100():
    scroll = magic_item(RULES, "scroll:heal")
    assert (scroll.name, scroll.price, scroll.sale_price) == ("Scroll of Heal", 400, 100)


def test_the_stand_in_and_the_potions_ranges_are_house_and_the_rest_is_reported():
    def sources(slug):
        table = RULES.tables[f"frostgrave-{slug}"]
        return {table.source, *(row.source for row in table.rows)}

    assert sources("treasure") == sources("potions") == {"house"}
    assert (
        sources("magic-arms") == sources("magic-items") == sources("random-spell") == {"reported"}
    )
    kinds = (School, SpellRule, Base, Resource, Creature)
    magic = [each for each in RULES.every(Equipment) if each.is_magic]
    assert {e.source for e in (*magic, *(d for k in kinds for d in RULES.every(k)))} == {"reported"}


def test_the_resources_have_their_prices():
    assert [(each.name, str(each.price)) for each in RULES.every(Resource)] == reported.RESOURCES


def test_the_creatures_have_their_stats_and_no_table_brings_them():
    found = {c.name: (c.family, *map(c.stats.of, STATS)) for c in RULES.every(Creature)}
    assert found.pop("Blood Crow")[1:] == (9, 0, 0, 14, 3, 1)
    assert found == {
        name: (kind, int(move), int(fight), 0, int(armour), int(will), int(health))
        for kind, name, move, fight, armour, will, health in reported.CREATURES
    }
    assert encounter_table(RULES) is None


@pytest.mark.parametrize(("name", "aligned", "opposed"), reported.SCHOOLS)
def test_the_suggested_starting_spells_keep_to_the_rule(name, aligned, opposed):
    chosen = starting_spells.suggestion(RULES, RULES.find(School, name.lower()))
    schools = Counter(spell.school.title() for spell in chosen)
    assert schools.pop(name) == 3
    assert [schools.pop(each) for each in aligned.split(", ")] == [1, 1, 1]
    assert list(schools.values()) == [1, 1]
    assert opposed not in schools


def test_a_campaign_that_removed_soldiers_or_equipment_is_still_sound_with_the_magic():
    def is_old(definition):
        is_ordinary = isinstance(definition, Equipment) and not definition.is_magic
        return is_ordinary or definition.kind in ("profile", "deed", "advance")

    kept = {key: each for key, each in RULES.definitions.items() if not is_old(each)}
    assert list(rulebook_problems(Rulebook("frostgrave", RULES.tables, kept))) == []
