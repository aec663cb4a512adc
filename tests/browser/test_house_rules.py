import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.gestures import follow, press
from tests.clans.playing import Playing


def roll_in_the_wizard(page, clan, dice):
    page.goto(clan.side.get_absolute_url())
    page.get_by_label("Your real").fill(dice)
    press(page, "Enter", exact=True)


def test_a_raid_row_edited_in_the_admin_is_applied_in_the_wizard(device, cast):
    User.objects.filter(username="otto").update(is_staff=True, is_superuser=True)
    admin = device(cast.outsider, viewport={"width": 1440, "height": 900})
    admin.goto(reverse("admin:tables_tablerecord_changelist"))
    follow(admin, "Raid", exact=True)
    row = admin.get_by_role("group", name="Row 11-13")
    row.get_by_label("Result").fill("A buried hoard")
    row.get_by_text("Nothing happens").first.click()
    row.get_by_text("Add an effect").click()
    row.get_by_role("button", name="Gain or lose currency").click()
    expect(row.get_by_label("Amount")).to_be_focused()
    admin.keyboard.type("77")
    admin.keyboard.press("Enter")
    expect(admin.get_by_text("Raid was saved.")).to_be_visible()

    clan = Playing(cast.owner, ready_made=True)
    clan.fight()
    before = clan.glory
    player = device(cast.owner)
    roll_in_the_wizard(player, clan, "12")
    expect(player.locator(".roll")).to_contain_text("A buried hoard")
    expect(player.locator(".roll .badge")).to_have_text("house")
    assert clan.glory == before + 77


@pytest.mark.smoke
def test_an_organiser_types_in_an_injury_table_on_a_phone_with_no_page_load(device, cast):
    page = device(cast.organiser)
    page.goto(cast.campaign.get_absolute_url())
    follow(page, "Enter them")
    follow(page, "Type in Injury")
    page.get_by_role("group", name="Row 8 or more").get_by_label("Roll").fill("8-11")
    page.evaluate("window.isTheSamePage = true")
    press(page, "Save")
    expect(page.locator(".problems")).to_contain_text("no row covers 12")
    press(page, "Add a row")
    row = page.get_by_role("group", name="Row 12")
    expect(row.get_by_label("Roll")).to_be_focused()
    row.get_by_label("Result").fill("Hardened")
    row.get_by_text("No effect").click()
    row.get_by_text("Add an effect").click()
    press(row, "Change a stat for good")
    row.get_by_label("Stat", exact=True).select_option("DR")
    row.get_by_label("Amount").fill("1")
    press(page, "See the odds")
    expect(page.get_by_text("0% to 2.8%")).to_be_visible()
    assert page.evaluate("window.isTheSamePage")
    press(page, "Save")
    expect(page.locator("main")).to_contain_text("Enter the Permanent Injury table")
    page.get_by_role("button", name="Trial roll").click()
    expect(page.locator("#trial-result .roll").first).to_contain_text("app dice")

    clan = Playing(cast.organiser)
    bondi = clan.hire("bondi")
    before = clan.stat(bondi, "dr")
    clan.fight(removed=[bondi])
    roll_in_the_wizard(page, clan, "12")
    expect(page.locator(".roll")).to_contain_text("Hardened")
    expect(page.locator(".roll .badge")).to_have_text("book")
    assert clan.stat(bondi, "dr") == before + 1


def test_an_item_shows_only_the_fields_of_its_category_with_no_script(device, cast):
    page = device(cast.organiser, java_script_enabled=False)
    page.goto(reverse("new_rule_definition", args=[cast.campaign_id, "item"]))
    strength, armour, heals = (page.get_by_label(n, exact=True) for n in ("ST", "Armour", "Heals"))
    for category, used in (("Weapon", strength), ("Shield", armour), ("Other", heals)):
        page.get_by_label("Category").select_option(category)
        for field in (strength, armour, heals):
            expect(field).to_be_visible(visible=field is used)
