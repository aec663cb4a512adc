import pytest

from campaigns.bands.actions import roster
from campaigns.wizard import flow
from frostgrave_captain.actions.magic_corrections import add_spell
from frostgrave_captain.models import TableCreature
from frostgrave_captain.out_of_game import actions
from frostgrave_captain.rules.magic import SpellRule
from tests.cast import text_of
from tests.frostgrave_captain.playing import WHY, refused

BEFORE = {"brew-potion", "familiar", "fools-gold", "illusionary-soldier", "raise-zombie"}
BEFORE |= {"reveal-secret"}
AFTER = {"absorb-knowledge", "embed-enchantment", "restore-life", "write-scroll"}
EITHER = {"animal-companion", "animate-construct", "create-grimoire", "miraculous-cure"}


def on_the_table():
    return [(each.name, each.health) for each in TableCreature.objects.all()]


def test_each_spell_is_offered_at_its_moment(band):
    thug = band.hire("thug")
    band.study("witch", "enchant-armour", "summon-demon", *BEFORE, *AFTER, *EITHER)
    band.injure(band.wizard, "Lost Toes")
    band.start_game()
    assert band.offered().keys() == BEFORE | EITHER
    band.end_game()
    band.report([thug])
    band.roll(1)
    band.go_to("spells")
    assert band.offered().keys() == AFTER | EITHER


def test_a_warband_with_nothing_to_cast_passes_the_step_by(band):
    band.study("witch", "brew-potion", "restore-life", "miraculous-cure")
    band.fight()
    assert band.side.step == "experience"


def test_each_caster_tries_once_against_their_own_number(band):
    apprentice = band.hire("apprentice")
    band.study("witch", "brew-potion")
    band.settle("inn", "giant-cauldron")
    band.start_game()
    assert band.offered() == {"brew-potion": [11, 13]}
    with refused("Choose what"):
        band.cast("brew-potion", 20, "elixir-of-life")
    with refused("21"):
        band.cast("brew-potion", 21, "potion-of-healing")
    band.cast("brew-potion", 12, "potion-of-healing", by=apprentice)
    band.cast("brew-potion", choice="demon-in-a-bottle", faces=[11])
    with refused("tried already"):
        band.cast("brew-potion", 20, "potion-of-healing")
    assert band.vault == ["Demon in a Bottle"]


def test_a_brewed_potion_can_be_taken_into_the_game_and_nothing_else_can(band):
    band.study("witch", "brew-potion")
    old = band.give("potion-of-strength")
    band.start_game()
    band.cast("brew-potion", 12, "potion-of-healing")
    with refused("Only what was made"):
        band.at_table(actions.hand_over, band.wizard, old)
    band.at_table(actions.hand_over, band.wizard, band.in_game.attempts[0].item_made)
    assert band.carried(band.wizard) == ["Potion of Healing"]


def test_a_game_that_is_only_recorded_takes_what_was_cast_before_it_at_the_result_step(band):
    band.study("witch", "brew-potion", "familiar")
    sheet = text_of(band.person.get(f"/warbands/{band.id}/"))
    assert "Before a game you can cast Brew Potion and Familiar." in sheet
    band.record_game()
    url = band.side.get_absolute_url()
    page = text_of(band.person.get(url))
    assert "Cast before the game? Brew Potion" in page
    assert "There is nothing to enter for Familiar." in page
    with refused("cannot be cast just now"):
        band.step(actions.cast_overdue, f"familiar:{band.wizard}")
    brew = {"way": f"brew-potion:{band.wizard}", "choice": "potion-of-healing", "dice": "12"}
    band.person.post(url, "cast_overdue", **brew)
    with refused("tried already"):
        band.step(actions.cast_overdue, **brew)
    [potion] = band.warband.vault
    band.person.post(url, "take_made", figure=band.wizard, item=potion.pk)
    assert band.carried(band.wizard) == ["Potion of Healing"]
    band.person.post(url, "result", **{f"spent-{potion.pk}": "1"})
    assert band.warband.items == []
    band.step(flow.undo_from, "result")
    assert (band.warband.items, band.in_game.attempts) == ([], [])


def test_a_companion_that_came_before_a_recorded_game_can_fall_in_it(band):
    band.study("witch", "animal-companion")
    band.record_game()
    band.step(actions.cast_overdue, f"animal-companion:{band.wizard}", "wolf", "8")
    assert band.in_game.late_hires == []
    wolf = band.warband.figures[-1].pk
    band.report([wolf])
    band.roll(1)
    assert not band.figure(wolf).is_active


def test_real_dice_are_refused_where_the_campaign_allows_only_the_apps(cast, band):
    band.study("witch", "familiar")
    cast.set(app_dice_only=True)
    band.start_game()
    with refused("app's dice only"):
        band.cast("familiar", 20)


def test_a_familiar_adds_2_health_for_that_game_only(band):
    band.study("witch", "familiar")
    game = band.start_game()
    band.cast("familiar", 8)
    assert "16/16 Health" in text_of(band.person.get(game.get_absolute_url()))
    band.end_game()
    band.report()
    band.finish()
    assert "14/14 Health" in text_of(band.person.get(band.start_game().get_absolute_url()))


def test_what_matters_only_on_the_table_is_a_reminder_there_and_one_for_the_warband(band):
    band.hire("apprentice")
    band.study("soothsayer", "reveal-secret")
    url = band.start_game().get_absolute_url()
    band.person.post(url, "cast", band=band.id, way=f"reveal-secret:{band.wizard}", dice="12")
    assert 'Reveal Secret. Put an extra treasure within 6"' in text_of(band.person.get(url))
    assert band.offered() == {}


def test_a_zombie_and_an_illusion_stand_on_the_table_and_take_no_place(band):
    band.study("necromancer", "raise-zombie", "illusionary-soldier")
    band.start_game()
    band.cast("raise-zombie", 8)
    band.cast("illusionary-soldier", 16, "knight")
    assert on_the_table() == [("Zombie", 6), ("Illusionary Soldier (Knight)", 12)]
    assert band.warband.places_taken == 0


@pytest.mark.parametrize(
    ("summon", "bind", "demons"),
    [
        (17, 10, [("Imp", 6)]),
        (18, 10, [("Minor Demon", 12)]),
        (20, 9, []),
        (11, "", []),
    ],
)
def test_the_summoning_circle_needs_both_spells_and_the_margin_decides(band, summon, bind, demons):
    band.study("summoner", "summon-demon", "bind-demon")
    band.settle("inn", "summoning-circle")
    band.start_game()
    band.cast("summon-demon", summon, second=bind)
    assert on_the_table() == demons


@pytest.mark.parametrize(("roll", "demon"), [(7, "Imp"), (19, "Minor Demon"), (20, "Major Demon")])
def test_a_major_demon_takes_a_margin_of_13_and_a_bare_success_is_an_imp(band, roll, demon):
    band.study("summoner", "bind-demon")
    band.do(add_spell, "summon-demon", WHY, improvements=5)
    band.settle("inn", "summoning-circle")
    band.start_game()
    band.cast("summon-demon", roll, second=20)
    assert [name for name, _ in on_the_table()] == [demon]


def test_a_companion_joins_with_2_more_will_and_one_serves_each_caster(band):
    band.study("witch", "animal-companion")
    band.start_game()
    band.cast("animal-companion", 8, "bear")
    bear = band.warband.figures[-1].pk
    assert (band.stats(bear), band.warband.places_taken) == ("M 6, F +4, S +0, A 10, W +2, H 14", 1)
    band.end_game()
    band.report()
    assert band.in_game.outings[bear].played
    band.finish()
    with refused("carries no items"):
        band.give("fate-stone", bear)
    band.start_game()
    assert band.offered() == {}
    band.end_game()
    band.report([bear])
    band.roll(1)
    band.go_to("spells")
    assert band.offered() == {"animal-companion": [8]}


@pytest.mark.parametrize(("size", "needed"), [("small", 8), ("medium", 11), ("large", 14)])
def test_a_bigger_construct_is_harder_to_animate(cast, band, size, needed):
    band.study("enchanter", "animate-construct")
    band.fight()
    assert "needs 8, 11 or 14" in text_of(band.person.get(band.side.get_absolute_url()))
    band.cast("animate-construct", needed - 1, f"{size}-construct")
    assert len(band.warband.figures) == 1
    band.person.undo()
    band.cast("animate-construct", needed, f"{size}-construct")
    assert band.warband.figures[-1].name == f"{size.title()} Construct 1"


def test_a_full_warband_is_told_before_the_roll(band):
    band.study("enchanter", "animate-construct")
    for _ in range(8):
        band.do(roster.hire, "thug")
    band.fight()
    with refused("8 places"):
        band.cast("animate-construct", 1, "small-construct")


def test_absorb_knowledge_is_50_experience_for_a_wizard_who_stayed_up(band):
    band.hire("apprentice")
    band.study("sigilist", "absorb-knowledge")
    band.fight(wizard_spells=1)
    assert band.offered() == {"absorb-knowledge": [8]}
    band.cast("absorb-knowledge", 8)
    band.finish()
    assert band.figure(band.wizard).experience == 60
    band.fight(band.wizard)
    band.roll(20)
    assert band.offered() == {}


def test_a_scroll_takes_one_roll_and_a_grimoire_two(band):
    band.study("sigilist", "write-scroll", "create-grimoire", "heal")
    band.fight()
    band.cast("write-scroll", 12, "heal")
    with refused("Now roll for Heal, which needs 10"):
        band.cast("create-grimoire", 12, "heal")
    band.cast("create-grimoire", 12, "heal", second=9)
    assert band.vault == ["Scroll of Heal"]
    band.person.undo()
    band.cast("create-grimoire", choice="heal", faces=[12, 10])
    assert band.vault == ["Grimoire of Heal", "Scroll of Heal"]


def test_an_enchantment_is_embedded_from_one_still_running_or_one_cast_for_it(band):
    apprentice = band.hire("apprentice")
    band.study("enchanter", "embed-enchantment", "enchant-weapon")
    band.fight()
    with refused("Choose what"):
        band.cast("embed-enchantment", 20, "mail-armour-1-armour:running")
    band.cast("embed-enchantment", 12, "bow-1-shoot:running")
    band.cast("embed-enchantment", 14, "dagger-1-fight:new", second=9, by=apprentice)
    assert band.vault == ["Bow (+1 Shoot)"]


def test_a_cure_removes_every_stage_of_one_injury(band):
    band.study("thaumaturge", "miraculous-cure")
    band.injure(band.wizard, "Smashed Leg", "Crushed Arm", "Smashed Leg")
    band.fight()
    band.cast("miraculous-cure", 12, f"{band.wizard}:Smashed Leg")
    assert band.stats(band.wizard).startswith("M 6, F +1")


def test_the_wizard_restores_one_who_died_in_this_game_and_he_is_paid(band, captain):
    band.hire("apprentice")
    band.fight(band.hire("thug"))
    band.roll(1)
    band.finish()
    band.study("thaumaturge", "restore-life")
    band.injure(captain, "Lost Eye")
    band.fight(captain)
    band.roll(3, 20)
    band.go_to("spells")
    assert band.offered() == {"restore-life": [20]}
    band.cast("restore-life", 20)
    assert [injury.name for injury in band.card(captain).injuries] == ["Lost Eye"]
    assert (band.card(captain).status, band.earn(100)) == ("", 90)
    saga = text_of(band.person.get(f"/campaigns/{band.band.campaign_id}/saga/"))
    assert "counts as dead. Bran lives again" in saga


def test_an_elixir_of_life_needs_no_roll_and_no_wizard(band):
    band.hire("thug")
    elixir = band.give("elixir-of-life")
    band.fight(band.wizard)
    band.roll(1)
    band.go_to("spells")
    band.cast("restore-life", by=elixir)
    assert (band.warband.wizard.pk, band.vault) == (band.wizard, [])


def test_one_who_is_laid_up_or_holds_the_banner_casts_nothing(band):
    apprentice = band.hire("apprentice")
    band.study("sigilist", "write-scroll")
    band.give("banner-of-courage", apprentice)
    band.fight(band.wizard)
    band.roll(5)
    assert band.offered() == {}


def test_a_supplements_spell_works_by_its_fields(cast, band):
    fields = {"school": "witch", "casting": 9, "category": "out of game", "when": "after a game"}
    cast.house_rule(
        SpellRule(
            slug="dream", name="Dream", source="house", gives="experience", amount=15, **fields
        )
    )
    band.study("witch", "dream")
    band.fight()
    band.cast("dream", 9)
    assert band.figure(band.wizard).experience == 15
