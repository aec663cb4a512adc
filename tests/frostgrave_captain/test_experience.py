from frostgrave_captain.actions import levels, roster
from tests.cast import text_of
from tests.frostgrave_captain.playing import refused


def test_playing_staying_up_two_soldiers_and_a_spellcaster_is_60(band, captain):
    band.fight(captain_soldiers=2, captain_spellcasters=1)
    assert band.figure(captain).experience == 60


def test_a_captain_who_went_down_earns_only_for_playing_and_kills(band, captain):
    band.fight(captain, captain_soldiers=1)
    band.finish()
    assert band.figure(captain).experience == 20


def test_an_absent_captain_earns_nothing(band, captain):
    band.fight(absent=[captain], captain_soldiers=3)
    assert band.figure(captain).experience == 0


def test_the_wizard_earns_for_spells_treasure_and_those_they_take_out(band):
    kills = {"wizard_soldiers": 1, "wizard_apprentices": 2, "wizard_wizards": 3}
    band.fight(wizard_spells=7, wizard_treasures=4, **kills)
    assert band.figure(band.wizard).experience == 70 + 200 + 40 + 160 + 450


def test_an_absent_wizard_still_earns_for_the_warbands_treasure(band):
    band.fight(absent=[band.wizard], wizard_treasures=1, wizard_wizards=1)
    assert band.figure(band.wizard).experience == 50


def test_a_level_costs_100_and_the_rest_is_kept(band, captain):
    band.set_level(captain, 0, 179)
    band.fight()
    with refused("already knows Riposte"):
        band.do(levels.take_trick, "riposte")
    band.do(levels.take_trick, "brace")
    with refused("1 more experience"):
        band.do(levels.take_trick, "dodge")
    figure = band.figure(captain)
    assert (figure.level, figure.experience, len(figure.tricks)) == (1, 99, 3)


def test_levels_buy_health_twice_and_will_once_whatever_he_was_hired_with(band):
    captain = band.hire_captain("health")
    band.set_level(captain, 0, 900)
    band.fight()
    for advance in ("captain-health", "captain-health", "captain-will"):
        band.do(levels.take_increase, captain, advance)
    for advance, reason in {
        "captain-health": "twice at most",
        "captain-will": "once at most",
        "wizard-fight": "does not buy",
        "hire-fight": "does not buy",
    }.items():
        with refused(reason):
            band.do(levels.take_increase, captain, advance)
    assert band.stats(captain) == "M 6, F +2, S +1, A 10, W +4, H 16"


def test_a_captain_stops_at_level_10(band, captain):
    band.set_level(captain, 9, 500)
    band.fight()
    band.do(levels.take_trick, "brace")
    with refused("Level 10 is a captain's highest"):
        band.do(levels.take_trick, "dodge")


def test_a_wizards_level_buys_a_stat_a_lower_casting_number_or_a_spell(band):
    band.do(roster.add_spell, "Cinder Dart", 8)
    band.fight(wizard_treasures=6)
    band.do(levels.take_increase, band.wizard, "wizard-shoot")
    band.do(levels.take_improvement, band.warband.spells[0].pk)
    band.do(levels.take_typed_spell, "Mend", 10)
    with refused("100 more"):
        band.do(levels.take_typed_spell, "Flight", 10)
    assert [(s.name, s.casting) for s in band.warband.spells] == [("Cinder Dart", 7), ("Mend", 10)]
    assert (band.figure(band.wizard).level, "S +1" in band.stats(band.wizard)) == (3, True)


def test_no_level_is_taken_once_the_gold_step_is_reached(band, captain):
    band.fight(captain_spellcasters=5)
    band.go_to("gold")
    with refused("step"):
        band.do(levels.take_trick, "brace")


def test_the_story_counts_a_level_as_training_but_not_bare_experience(band, captain):
    band.set_level(captain, 0, 100)
    band.fight(wizard_spells=1)
    band.do(levels.take_trick, "brace")
    band.finish()
    summary = band.person.get(band.side.get_absolute_url())
    assert "trained 1 of their number" in text_of(summary)
