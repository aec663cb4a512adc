import pytest
from playwright.sync_api import expect

from campaigns.models import Entry, Side
from campaigns.people.views.accounts import first_admin_path
from tests.browser.gestures import fallen_boxes, follow, press


@pytest.mark.smoke
def test_from_an_empty_site_to_a_finished_post_game_in_twelve_taps_and_no_page_load(device):
    page = device()
    page.goto(first_admin_path())
    page.get_by_label("Your name").fill("sigrun")
    page.locator("[name=password1]").fill("longship-lantern")
    page.locator("[name=password2]").fill("longship-lantern")
    page.get_by_role("button", name="Create the admin").click()
    follow(page, "Start a campaign")
    page.get_by_label("Name").fill("The Long Winter")
    page.get_by_label("Ragnarok", exact=True).check()
    page.get_by_role("button", name="Start the campaign").click()
    follow(page, "Found a clan")
    page.get_by_label("Clan name").fill('Þórr\'s "Red" Ravens')
    press(page, "ready-made")
    expect(page.get_by_role("heading", name='Þórr\'s "Red" Ravens')).to_be_visible()
    expect(page.locator("article").first).to_be_in_viewport()
    follow(page.locator("main"), "Record a game")
    press(page, "Ravens Won")

    page.evaluate("window.taps = 0; document.addEventListener('pointerdown', () => window.taps++)")
    fallen_boxes(page).nth(5).click()
    fallen_boxes(page).nth(6).click()
    page.get_by_label("Glory earned").click()
    page.keyboard.type("30")
    press(page, "Continue")
    for step in ("Injuries", "Raid"):
        expect(page.get_by_role("heading", level=1)).to_have_text(step)
        press(page, "Roll all")
        press(page, "Continue")
    expect(page.get_by_role("heading", level=1)).to_have_text("Improvement and Market")
    press(page, "Finish")

    expect(page.get_by_role("heading", level=1)).to_have_text("Summary")
    expect(page.locator("main")).to_contain_text("Earned 30 Glory in the game.")
    # A full page load would have lost the counter.
    assert 0 < page.evaluate("window.taps") <= 12
    assert Side.objects.get().is_done
    # Six survivors worth 635 in all.
    assert Entry.objects.filter(data__roll__table="raid").count() == 7
