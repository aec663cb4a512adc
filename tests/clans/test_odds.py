from fractions import Fraction

from clans.rules import odds
from clans.rules.content import Item
from tables.engine.effects import Die, GainCurrency, GainItem, RollOn
from tables.engine.resolve import PendingRoll
from tests.cast import text_of
from tests.clans.playing import Playing
from tests.factories import RowFactory, TableFactory


def roll_on(cast, slug, modifier=0):
    return PendingRoll(table=cast.rules.tables[slug], modifier=modifier)


def coin(slug, heads, tails=()):
    rows = (
        RowFactory(low=1, high=1, label="Heads", effects=heads),
        RowFactory(low=2, high=2, label="Tails", effects=tails),
    )
    return TableFactory(slug=slug, name=slug, dice="D2", rows=rows)


def wizard(clan):
    return text_of(clan.person.get(clan.side.get_absolute_url()))


def test_a_raid_roll_averages_295_36ths_of_glory_and_335_36ths_with_two_added(cast):
    assert odds.mean_glory(cast.rules, {}, roll_on(cast, "raid")) == Fraction(295, 36)
    assert odds.mean_glory(cast.rules, {}, roll_on(cast, "raid", 2)) == Fraction(335, 36)


def test_three_raid_rolls_give_a_legendary_item_91_times_in_216(cast):
    assert odds.legend(cast.rules, {}, [(roll_on(cast, "raid"), None)] * 3) == Fraction(91, 216)


def test_there_is_a_chance_of_a_legendary_item_until_the_last_is_held(cast):
    legends = [GainItem(item=i.slug).claim() for i in cast.rules.every(Item) if i.is_legendary]
    one_roll = [(roll_on(cast, "raid"), None)]
    assert odds.legend(cast.rules, dict.fromkeys(legends[1:], "Held."), one_roll) == Fraction(1, 6)
    assert odds.legend(cast.rules, dict.fromkeys(legends, "Held."), one_roll) == 0


def test_death_on_a_follow_up_table_counts(cast):
    cast.house_rule(coin("permanent-injury", (Die(),)))
    death = odds.death(cast.rules, {}, (roll_on(cast, "injury"), None))
    assert death == Fraction(3, 36) + Fraction(7, 36) / 2


def test_a_table_that_leads_back_to_itself_is_followed_for_sixty_rolls(cast):
    cast.house_rule(coin("raid", (GainCurrency(amount=1), RollOn(table="raid"))))
    assert odds.mean_glory(cast.rules, {}, roll_on(cast, "raid")) == 1 - Fraction(1, 2**60)


def injured(cast):
    clan = Playing(cast.owner)
    warrior = clan.hire("bondi")
    clan.give("healers-kit")
    clan.fight(removed=[warrior])
    return clan


def test_the_wizard_gives_the_chance_of_death_with_and_without_the_healers_kit(cast):
    assert "death: 8.3% (1/12) . With Healer's Kit: 2.8% (1/36)" in wizard(injured(cast))


def test_a_held_injury_roll_shows_what_the_kit_would_make_of_it(cast):
    cast.choose(r18="after")
    clan = injured(cast)
    assert "With Healer's Kit: 2.8% (1/36)" in wizard(clan)
    clan.roll(3)
    words = wizard(clan)
    assert "death: 100% . With Healer's Kit: 0% , as the result is then “Permanent Injury”" in words


def raiding(cast):
    clan = Playing(cast.owner)
    warriors = [clan.hire("bondi") for _ in range(4)]
    clan.give("legends-and-rumors", warriors[0])
    clan.fight()
    assert len(clan.rolls) == 3
    return clan


def test_the_wizard_gives_the_raids_odds_and_what_legends_and_rumors_adds(cast):
    clan = raiding(cast)
    words = wizard(clan)
    assert "Legendary Item in this Raid: 42.1% (91/216)" in words
    assert "averages 9.3 Glory instead of 8.2" in words
    assert "is 22.2% instead of 16.7%" in words
    clan.roll(11)
    assert "in the rest of this Raid: 30.6% (11/36)" in wizard(clan)


def test_the_wizards_odds_follow_house_tables_and_what_rivals_hold(cast):
    cast.house_rule(coin("raid", (GainItem(item="gramr"),)))
    clan = raiding(cast)
    assert "in this Raid: 87.5% (7/8)" in wizard(clan)
    Playing(cast.teammate, "Rivals").give("gramr")
    assert "in this Raid: 0% . See who holds them." in wizard(clan)


def test_a_wizard_roll_with_its_odds_takes_at_most_thirty_queries(
    cast, django_assert_max_num_queries
):
    clan = raiding(cast)
    client, page = cast.owner.client, clan.side.get_absolute_url()
    # A Legendary Item, a God Power and a Usable Item, each with its follow-up.
    for number, dice in enumerate((66, 7, 55, 11, 21, 6)):
        fields = {"do": "roll", "key": str(number) * 32, "method": "real", "dice": dice}
        with django_assert_max_num_queries(30):
            assert client.post(page, fields, headers={"HX-Request": "true"}).status_code == 200
