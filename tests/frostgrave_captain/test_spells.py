"""Schools, starting spells, casting numbers, levels, and matching what was typed in."""

import pytest

from campaigns.bands.actions import corrections as band_corrections
from campaigns.bands.actions import market
from frostgrave_captain.actions import levels, roster, spells
from frostgrave_captain.rules.magic import SpellRule
from frostgrave_captain.spellbook import spell_lines
from tests.cast import text_of
from tests.frostgrave_captain.playing import WHY, confirmed, refused

# A Witch's: three of her own, Enchanter, Necromancer, Summoner, and two neutral schools.
LEGAL = ["fog", "mud", "curse", "strength", "bone-dart", "leap", "heal", "push"]


@pytest.fixture
def witch(band):
    band.do(spells.choose_school, "witch")
    return band


def test_founding_with_a_school_leads_to_a_suggestion_that_one_tap_takes(cast):
    url = f"/campaigns/{cast.campaign_id}/warbands/new/"
    assert 'name="school" value="witch"' in cast.owner.get(url).content.decode()
    founded = cast.owner.post(url, "found", name="Coven", wizard="Hild", school="witch")
    page = cast.owner.get(founded.headers["HX-Redirect"])
    suggested = [spell.slug for spell, _ in page.context["suggested"]]
    taken = cast.owner.post(page.request["PATH_INFO"], "starting_spells", spells=suggested)
    assert "Witch: 8 spells" in text_of(taken)
    assert taken.context["suggested"] == []


@pytest.mark.parametrize(
    ("extra", "instead_of", "reason"),
    [
        ("familiar", "push", "3 Witch spells at most, and chose 4"),
        ("grenade", "push", "1 Enchanter spell at most"),
        ("dispel", "push", "1 Thaumaturge spell at most"),
        ("wall", "fog", "2 neutral spells, and chose 3"),
        ("awareness", "push", "Soothsayer is the opposed school"),
    ],
)
def test_starting_spells_that_break_the_rule_are_told_why(witch, extra, instead_of, reason):
    with refused(reason):
        witch.do(spells.choose_starting_spells, [extra, *(s for s in LEGAL if s != instead_of)])
    assert witch.warband.spells == []


def test_spells_and_the_school_are_free_to_change_only_until_the_first_game(witch):
    witch.do(spells.choose_starting_spells, LEGAL)
    with refused("struck out"):
        witch.do(spells.choose_school, "sigilist")
    witch.do(spells.choose_school, "sigilist", ticket=confirmed())
    witch.do(spells.choose_starting_spells, ["push"])
    witch.play_a_game()
    assert [spell.name for spell in witch.warband.spells] == ["Push"]
    with refused("After the first game"):
        witch.do(spells.choose_starting_spells, ["heal"])
    with refused("After the first game"):
        witch.do(spells.choose_school, "witch")


def test_a_school_adds_0_2_4_or_6_and_the_apprentice_2_more(band):
    band.hire("apprentice")
    band.study("witch", "fog", "leap", "heal", "awareness")
    numbers = [band.numbers(spell) for spell in ("fog", "leap", "heal", "awareness")]
    assert numbers == [[8, 10], [10, 12], [12, 14], [14, 16]]


def test_improvements_count_for_both_and_items_and_injuries_for_whoever_has_them(band):
    apprentice = band.hire("apprentice")
    band.study("witch", "summon-demon")
    band.set_level(band.wizard, 0, 100)
    band.do(levels.take_improvement, band.warband.spells[0].pk)
    band.give("candle-of-summoning", band.wizard)
    band.give("staff-of-casting:summon-demon", band.wizard)
    band.injure(apprentice, "Smashed Jaw")
    assert band.numbers("summon-demon") == [12 - 1 + 2 - 1 - 2, 12 - 1 + 2 + 2 + 1]
    [line] = spell_lines(band.warband)
    assert line.numbers[1][1].working.replace("\N{MINUS SIGN}", "-") == (
        "12 for the spell, -1 improved, +2 aligned school, +2 apprentice, +1 Smashed Jaw"
    )


def test_the_sheet_the_play_screen_and_paper_show_both_numbers_and_the_reminder(band):
    band.hire("apprentice")
    band.study("witch", "heal")
    for url in (f"/warbands/{band.id}/", band.start_game().get_absolute_url()):
        page = text_of(band.person.get(url))
        assert "wizard 12 apprentice 14 Restores 5 Health." in page
        assert "8 for the spell, +4 neutral school, +2 apprentice" in page
    paper = text_of(band.person.get(f"/bands/{band.id}/print/", rules="on"))
    assert "Heal cast on 12, apprentice on 14" in paper
    assert "Restores 5 Health." in paper


def test_a_promoted_apprentice_keeps_the_school(band):
    band.hire("apprentice")
    band.study("witch", "heal")
    band.do(band_corrections.set_condition, band.wizard, "dead", WHY)
    assert band.numbers("heal") == [14]
    band.do(roster.promote_apprentice, 0)
    assert (band.warband.wizard.school, band.numbers("heal")) == ("witch", [12])


@pytest.mark.parametrize(
    ("stat", "raises"), [("fight", 3), ("shoot", 5), ("will", 4), ("health", 6)]
)
def test_levels_stop_at_fight_5_shoot_5_will_8_and_health_20(band, stat, raises):
    band.set_level(band.wizard, 0, 1000)
    band.give("ring-of-will", band.wizard)
    band.injure(band.wizard, "Crushed Arm")
    for _ in range(raises):
        band.do(levels.take_increase, band.wizard, f"wizard-{stat}")
    with refused("can go no higher"):
        band.do(levels.take_increase, band.wizard, f"wizard-{stat}")


def test_a_casting_number_stops_at_5_before_the_schools_penalty(band):
    band.study("witch", "heal")
    band.set_level(band.wizard, 0, 1000)
    heal = band.warband.spells[0].pk
    for _ in range(3):
        band.do(levels.take_improvement, heal)
    with refused("no lower than 5"):
        band.do(levels.take_improvement, heal)
    assert band.numbers("heal") == [5 + 4]


def test_a_level_between_games_learns_a_grimoires_spell_and_keeps_the_book(witch):
    witch.fight(wizard_treasures=4)
    witch.finish()
    grimoire, scroll = witch.give("grimoire:leap"), witch.give("scroll:heal")
    finding = witch.person.last_action
    with refused("No spell can be learnt"):
        witch.do(levels.study, scroll)
    witch.person.undo(finding)
    page = witch.person.post(f"/warbands/{witch.id}/outfit/", "study", item=grimoire)
    assert "reached level 1: learned Leap, cast on 10" in text_of(page)
    with refused("already knows Leap"):
        witch.do(levels.study, grimoire)
    assert witch.vault == ["Grimoire of Leap"]


def test_no_level_is_taken_in_the_middle_of_a_game(band):
    band.set_level(band.wizard, 0, 100)
    band.start_game()
    with refused("between games"):
        band.do(levels.take_increase, band.wizard, "wizard-will")


def test_editing_a_spell_changes_its_reminder_but_not_the_number_of_one_who_knows_it(cast, band):
    band.study("witch", "fog")
    cast.house_rule(
        cast.rules.find(SpellRule, "fog").model_copy(update={"casting": 15, "note": "Mist"})
    )
    assert (band.numbers("fog"), spell_lines(band.warband)[0].rule.note) == ([8], "Mist")


def offer_to_match(band):
    page = band.person.get(f"/warbands/{band.id}/spells/").context
    fields = {f"spell-{spell.pk}": guess for spell, guess in page["typed_spells"]}
    fields |= {f"item-{item.pk}": guess for item, guess, _ in page["typed_items"]}
    return page, fields | ({"with_penalties": "on"} if page["with_penalties"] else {})


@pytest.mark.parametrize("typed", [(7, 10, 8), (7, 10, 12)], ids=["bare", "with penalties"])
def test_typed_spells_are_offered_a_school_and_a_match_that_keeps_improvements(band, typed):
    for name, casting in zip(
        ("fog", "Poisen Dart", "HEAL", "Cinder Rain"), (*typed, 9), strict=True
    ):
        band.do(roster.add_spell, name, casting)
    band.play_a_game()
    assert "match your spells and items" in text_of(band.person.get(f"/warbands/{band.id}/"))
    band.do(spells.choose_school, offer_to_match(band)[0]["likely_school"].slug)
    band.person.post(f"/warbands/{band.id}/spells/", "match", **offer_to_match(band)[1])
    lines = {line.spell.name: line.numbers[0][1].number for line in spell_lines(band.warband)}
    assert lines == {"Fog": 7, "Poison Dart": 10, "Heal": 12, "Cinder Rain": 9}


def test_typed_items_are_offered_a_match_and_keep_their_bearer_and_their_note(band):
    band.find("boots of speed", band.wizard, note="From the Bell Tower")
    band.find("Leap grimoire")
    odd = band.find("Frozen Inkwell", price=80)
    band.play_a_game()
    before = band.warband.item(odd).gear_data
    band.person.post(f"/warbands/{band.id}/spells/", "match", **offer_to_match(band)[1])
    [boots] = band.card(band.wizard).items
    assert (boots.name, boots.gear.note) == ("Boots of Speed", "From the Bell Tower")
    assert band.stats(band.wizard).startswith("M 7")
    assert band.vault == ["Frozen Inkwell", "Grimoire of Leap"]
    assert band.warband.item(odd).gear_data == before


def test_a_match_that_a_captain_could_not_carry_is_refused(band, captain):
    band.do(market.buy, "shield", captain)
    knife = band.find("Sharp thing", captain)
    with refused("a dagger or a shield"):
        band.do(spells.match_typed, {}, {knife: "dagger-1-fight"})


def test_a_spell_that_only_the_wizard_can_cast_gives_the_apprentice_no_number(band):
    band.hire("apprentice")
    band.study("thaumaturge", "restore-life")
    sheet = text_of(band.person.get(f"/warbands/{band.id}/"))
    assert "wizard 20 apprentice – cannot cast it" in sheet
    [line] = spell_lines(band.warband)
    assert line.frozen().detail == "cast on 20"
