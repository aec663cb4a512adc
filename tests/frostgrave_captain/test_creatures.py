from campaigns.rolls.throws import Throw
from frostgrave_captain.actions import creatures
from frostgrave_captain.models import TableCreature
from frostgrave_captain.rules.effects import BringCreature
from tests.cast import text_of
from tests.frostgrave_captain.playing import refused
from tests.tables.building import row, table


def test_the_bestiary_is_searched_by_name_kind_or_trait_and_has_the_soldiers(cast):
    def found(query):
        page = cast.teammate.get(f"/campaigns/{cast.campaign_id}/creatures/", q=query)
        return [each["entry"].name for _, some in page.context["families"] for each in some]

    assert found("WOLF") == ["Wolf", "Werewolf"]
    assert found("undead magic") == ["Wraith", "Vampire"]
    assert found("javelin") == ["Javelineer"]
    assert found("dragon") == []


def test_a_creature_is_put_on_the_play_screen_with_its_health_by_the_games_players(cast, band):
    url = band.start_game().get_absolute_url()
    first, second = (band.at_table(creatures.add_creature, "frost-giant") for _ in range(2))
    page = band.person.post(url, "creature_health", creature=second.pk, change=-5)
    assert "Set Frost Giant 2: 20/25 Health" in text_of(page)
    with refused("Only this game's players"):
        cast.teammate.do(creatures.remove_creature, band.game_id, first.pk)
    band.at_table(creatures.remove_creature, first.pk)
    band.end_game()
    with refused("has ended"):
        band.at_table(creatures.change_health, second.pk, -1)
    assert TableCreature.objects.get() == second


def test_the_groups_own_encounter_table_is_rolled_from_the_play_screen(cast, band):
    url = band.start_game().get_absolute_url()
    with refused("An organiser can enter one"):
        band.at_table(creatures.roll_encounter)
    wolves, bear = BringCreature(creature="wolf", count="D3"), BringCreature(creature="bear")
    cast.house_rule(table("wilds", "D20", row(1, 10, wolves), row(11, 20, bear)))
    assert "Roll on Wilds" in text_of(band.person.get(url))
    band.person.do(creatures.roll_encounter, band.game_id, Throw("real", "4"), faces=[2])
    assert [each.name for each in TableCreature.objects.all()] == ["Wolf", "Wolf 2"]
