"""A Frostgrave wizard's founding, game and post-game at phone size, with the taps counted."""

from playwright.sync_api import expect

from campaigns.writes import unit_of_work
from frostgrave_captain.actions import spells
from frostgrave_captain.rules.magic import School
from frostgrave_captain.rules.starting_spells import suggestion
from tests.browser.thumb import Thumb
from tests.cast import Cast, LoadedDice
from tests.frostgrave_captain.playing import Playing

# A thug dies, and an archer recovers.
SURVIVAL_DICE = [2, 15]
# 40gc and a Bow (+1 Shoot); 40gc and two potions; 120gc and the grimoire of a known spell, Curse.
TREASURE_DICE = [10, 7, 5, 1, 5, 20, 1, 2]


def test_a_wizard_is_founded_with_eight_legal_spells_and_uses_one_at_the_table(device):
    cast = Cast("frostgrave")
    page = device(cast.owner)
    page.goto(f"/campaigns/{cast.campaign_id}/warbands/new/")
    thumb, main = Thumb(page), page.locator("main")
    thumb.type("Warband name", "The Coven")
    thumb.type("Wizard's name", "Hild")
    thumb.tap("radio", "Witch")
    thumb.tap("button", "Found the warband")
    thumb.touch(main.locator("summary", has_text="Your own"))
    thumb.tap("checkbox", "Brew Potion")
    thumb.tap("button", "Save these spells")
    thumb.tap("button", "Take these spells")
    expect(main).to_contain_text("Witch: 8 spells")
    thumb.tap("link", "Next: hire the warband")
    thumb.tap("link", "Done")
    thumb.tap("link", "Record a game", within=main)
    thumb.tap("button", "About to play")

    thumb.touch(main.locator("summary", has_text="Cast before the game"))
    thumb.type("Your real d20 for Brew Potion", "12")
    thumb.tap("button", "Hild casts Brew Potion")
    thumb.tap("button", "Give Potion of Healing to Hild")
    thumb.touch(main.locator(".in-play > details > summary", has_text="Hild"))
    thumb.tap("button", "Hild: lose 5 Health")
    expect(main).to_contain_text("9/14 Health")
    thumb.tap("button", "Use Potion of Healing")
    expect(main).to_contain_text("14/14 Health")


def test_a_post_game_with_three_treasures_and_two_casualties(device, monkeypatch):
    cast = Cast("frostgrave", captains="on")
    band = Playing(cast.owner)
    band.do(spells.choose_school, "witch")
    starting = suggestion(cast.rules, cast.rules.find(School, "witch"))
    band.do(spells.choose_starting_spells, [spell.slug for spell in starting])
    band.hire_captain()
    for profile in ("apprentice", "thug", "thug", "thief", "archer", "archer"):
        band.hire(profile)
    band.record_game()
    dice = LoadedDice(*SURVIVAL_DICE, *TREASURE_DICE)
    monkeypatch.setattr(unit_of_work, "SystemRandom", lambda: dice)
    page = device(cast.owner)
    page.goto(band.band.get_absolute_url())
    thumb = Thumb(page)

    thumb.tap("link", "Start post-game", within=page.locator("main"))
    thumb.tap("checkbox", "Thug 1")
    thumb.tap("checkbox", "Archer 1")
    thumb.type("Treasures recovered", "3")
    thumb.type("Spells cast", "4")
    thumb.tap("button", "Continue")
    thumb.tap("button", "Roll all")
    thumb.tap("button", "Continue")
    thumb.tap("button", "+1 Health")
    thumb.tap("button", "Continue")
    thumb.tap("button", "Roll all")
    expect(page.locator(".haul")).to_contain_text("Bow (+1 Shoot) 300gc")
    thumb.tap("button", "Count the gold")
    thumb.tap("button", "Continue")
    thumb.tap("button", "Replace Thug 1 for 20")
    thumb.tap("button", "Hand them all out")
    thumb.tap("button", "Sell what is ticked: 250gc")
    thumb.tap("button", "Finish")

    expect(page.get_by_role("heading", level=1)).to_have_text("Summary")
    warband = band.warband
    assert (len(warband.figures), len(warband.items), band.vault) == (8, 3, [])
    assert (warband.wizard.level, warband.wizard.experience) == (1, 90)
    # 40 left over; 200 found and 250 for the grimoire, less a tenth of each; 20 for the thug.
    assert band.balance == 40 + 180 + 225 - 20
    assert thumb.taps == 17
