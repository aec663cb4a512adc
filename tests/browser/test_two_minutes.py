"""A night's bookkeeping, counted in taps at phone size. docs/performance.md has the figures."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Band, Game
from campaigns.writes import unit_of_work
from clans.models import ClanItem, ClanPower, Warrior
from tests.browser.thumb import Thumb
from tests.cast import LoadedDice
from tests.clans.playing import SWORD, Playing

BONDI = ["Ulf", "Orm", "Toke", "Bera", "Gorm", "Hild", "Ivar", "Kari", "Liv"]
# Ulf dies, and Orm recovers.
INJURY_DICE = [(1, 1), (5, 4)]
# Five times 10 Glory and equipment: an Ulfbert, a Yew Bow, a Shield and two Clubs. Twice 5 Glory.
RAID_DICE = [(3, 5), (6, 6), (3, 5), (6, 5), (3, 5), (2, 1), (3, 5), (1, 1), (3, 5), (1, 1)]
RAID_DICE += [(1, 4), (1, 4)]


@pytest.fixture
def clan(cast):
    """Ten warriors, worth 760 of its 800 Glory, with a post-game to do."""
    clan = Playing(cast.owner)
    clan.hire("jarl", SWORD, "light-leathers", name="Sigrun")
    for name in BONDI:
        clan.hire("bondi", SWORD, "light-leathers", name=name)
    clan.record_game(Playing(cast.teammate, "Iron Wolves"))
    return clan


@pytest.fixture
def thumb(device, cast, clan):
    page = device(cast.owner)
    page.goto(clan.band.get_absolute_url())
    return Thumb(page)


@pytest.fixture
def loaded_app_dice(monkeypatch):
    dice = LoadedDice(*(face for roll in INJURY_DICE + RAID_DICE for face in roll))
    monkeypatch.setattr(unit_of_work, "SystemRandom", lambda: dice)


def mark_the_fallen(thumb):
    thumb.tap("link", "Start post-game", within=thumb.page.locator("main"))
    thumb.tap("checkbox", "Ulf Bondi")
    thumb.tap("checkbox", "Orm Bondi")
    thumb.tap("button", "Continue")


def let_the_app_roll(thumb):
    for _ in ("Injuries", "Raid"):
        thumb.tap("button", "Roll all")
        thumb.tap("button", "Continue")


def raise_two_stats(thumb):
    thumb.tap("link", "Toke Bondi")
    thumb.tap("button", "Melee Attack")
    thumb.tap("link", "Bera", exact=True)
    thumb.tap("button", "Defence")


def take_the_suggestions(thumb):
    thumb.tap("button", "Replace Ulf for 50")
    thumb.tap("button", "Hand them all out")
    thumb.tap("button", "Sell what is ticked: 2 Glory")
    raise_two_stats(thumb)
    thumb.tap("button", "Finish")


def assert_the_books_are_done(thumb, clan):
    expect(thumb.page.get_by_role("heading", level=1)).to_have_text("Summary")
    loaded = clan.clan
    heir = max(loaded.warriors, key=lambda warrior: warrior.position)
    gear = [item.gear.slug for item in loaded.carried_by(heir)]
    assert (len(loaded.warriors), gear, clan.hall) == (10, [SWORD, "light-leathers"], [])
    # 40 left over, 60 raided and 2 from the sale; 50 for the Bondi, and 20 for each stat.
    assert clan.glory == 40 + 60 + 2 - 50 - 20 - 20
    assert sum(len(warrior.raises) for warrior in loaded.warriors) == 2


def test_a_night_taking_the_suggestions(thumb, clan, loaded_app_dice):
    mark_the_fallen(thumb)
    let_the_app_roll(thumb)
    take_the_suggestions(thumb)
    assert_the_books_are_done(thumb, clan)
    assert thumb.taps == 16


@pytest.mark.slow
def test_a_night_choosing_everything_by_hand(thumb, clan, loaded_app_dice):
    mark_the_fallen(thumb)
    let_the_app_roll(thumb)
    for item, bearer in (("Ulfbert", "Gorm"), ("Yew Bow", "Hild"), ("Shield", "Ivar")):
        thumb.tap("link", item)
        thumb.tap("button", f"Give {item} to {bearer}")
    thumb.tap("button", "Sell what is ticked: 2 Glory")
    thumb.tap("link", "Hire", exact=True)
    thumb.type("The next recruit's name", "Njal")
    thumb.tap("button", "Hire Bondi")
    thumb.tap("link", "Warriors", exact=True)
    thumb.tap("link", "Njal Bondi")
    thumb.tap("button", "Give Axe/Sword/Hammer to Njal")
    thumb.tap("button", "Give Light Leathers to Njal")
    thumb.tap("link", "All")
    raise_two_stats(thumb)
    thumb.tap("button", "Finish")
    assert_the_books_are_done(thumb, clan)
    assert thumb.taps == 28


@pytest.mark.slow
@pytest.mark.parametrize("has_javascript", [True, False])
def test_real_dice_take_one_tap_a_die(device, cast, clan, has_javascript):
    page = device(cast.owner, java_script_enabled=has_javascript)
    page.goto(clan.band.get_absolute_url())
    thumb = Thumb(page)
    mark_the_fallen(thumb)
    for rolls, (first, second) in (
        (INJURY_DICE, ("First die", "Second die")),
        (RAID_DICE, ("Tens", "Ones")),
    ):
        for one, other in rolls:
            thumb.tap("radio", f"{first}: {one}")
            thumb.tap("button", f"{second}: {other}")
        thumb.tap("button", "Continue")
    take_the_suggestions(thumb)
    assert_the_books_are_done(thumb, clan)
    # The two taps on "Roll all" are saved.
    assert thumb.taps == 16 - 2 + 2 * len(INJURY_DICE + RAID_DICE)


def test_building_a_clan_of_eight_by_hand(device, cast):
    page = device(cast.owner)
    page.goto(cast.campaign.get_absolute_url())
    thumb = Thumb(page)
    thumb.tap("link", "Found", within=page.locator("main"))
    thumb.type("Clan name", "Frost Ravens")
    thumb.tap("button", "Build my own")
    for profile, gear, more in (
        ("Jarl", ["Ulfbert", "Heavy Armor", "Shield"], 0),
        ("Huskarl", ["Great Weapon", "Scale/Chain Armor"], 1),
        ("Speider", ["Yew Bow", "Light Leathers"], 0),
        ("Bondi", ["Spear", "Light Leathers"], 3),
    ):
        thumb.tap("button", f"Hire {profile}")
        thumb.tap("link", "Buy", exact=True)
        for item in gear:
            thumb.tap("button", f"Buy {item} for")
        if more:
            thumb.tap("button", f"Hire {more} more like")
        thumb.tap("link", "Powers" if profile == "Bondi" else "Hire", exact=True)
    for power in ("Fly True", "Battle Dance", "Touch of Life"):
        thumb.tap("button", power)
    thumb.tap("link", "Done")
    assert (Warrior.objects.count(), ClanItem.objects.count(), ClanPower.objects.count()) == (
        8,
        17,
        3,
    )
    assert Band.objects.get().campaign.entries.total() == 0
    assert thumb.taps == 30


def test_recording_a_finished_game_from_any_page(device, cast):
    ravens = Playing(cast.owner)
    Playing(cast.teammate, "Iron Wolves")
    Playing(cast.organiser, "Elk")
    page = device(cast.owner)
    page.goto(f"/campaigns/{cast.campaign_id}/luck/")
    thumb = Thumb(page)
    thumb.tap("link", "Play")
    expect(page.get_by_role("button", name="Iron Wolves Won")).to_be_hidden()
    thumb.tap("checkbox", "Iron Wolves")
    thumb.tap("button", "Iron Wolves Won")
    expect(page.get_by_role("heading", level=1)).to_have_text("Result")
    side = Game.objects.get().sides.get(band=ravens.id)
    assert (side.outcome, page.url.endswith(side.get_absolute_url()), thumb.taps) == (
        "lost",
        True,
        3,
    )
