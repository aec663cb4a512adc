import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.aegir.playing import Table
from tests.browser.gestures import follow, press
from tests.cast import Cast


def sea(page, name):
    return page.locator(".sea").filter(has=page.get_by_role("heading", name=name))


def test_set_up_a_voyage_a_battle_and_an_event_with_no_map(device):
    cast = Cast("aegir")
    page = device(cast.owner)
    page.goto(f"/campaigns/{cast.campaign_id}/aegir/set-up/")
    page.get_by_label("Player 1").fill("Åsa")
    page.get_by_label("Player 2").fill("Bo")
    page.get_by_label("Freya").check()
    page.get_by_label("Wisdom").check()
    press(page, "On to the checklist")
    page.get_by_label("the Wisdom slot, in place of Freya's").check()
    page.get_by_label("Åsa's Drakkar").fill("North")
    page.get_by_label("Bo's Drakkar").fill("East")
    page.get_by_label("Naglfar", exact=True).fill("South")
    press(page, "Place the pieces")

    follow(page.get_by_role("navigation", name="Players"), "Bo")
    press(page, "Sail Bo to North")
    press(page, "Gather")
    press(page, "Monument: Level 2")
    press(page, "God Power for Bo")
    expect(sea(page, "North").get_by_role("img", name="Drakkar and 3 Snekkars")).to_be_visible()

    page.locator("#fold-battle summary").click()
    page.get_by_role("checkbox", name="North").check()
    press(page, "Begin the battle")
    press(page, "Bo: Spend from North")
    press(page, "Bo: Spend from North")
    expect(page.get_by_role("region", name="Battle")).to_contain_text("Bo +4")
    press(page, "End the battle")
    expect(page.get_by_role("link", name="Bo (blue)")).to_contain_text("3 spare Snekkars")

    event = page.locator("#fold-event")
    event.locator("summary").click()
    event.get_by_label("The Region on the Event card").fill("Marsh")
    event.get_by_label("A Sea that touches it").fill("East")
    event.get_by_label("Regions that touch").fill("Moor, Marsh")
    press(page, "Resolve the Event")
    expect(sea(page, "East")).to_contain_text("Naglfar")
    expect(page.locator("#notices")).to_contain_text("Every Army in Moor and Marsh loses 1.")
    press(page.locator("#notices"), "Undo")
    expect(sea(page, "South")).to_contain_text("Naglfar")


@pytest.mark.smoke
def test_five_players_fit_the_smallest_phone_and_another_phone_follows_along(device):
    cast = Cast("aegir")
    table = Table(cast, 5)
    page = device(cast.teammate, viewport={"width": 320, "height": 640})
    page.goto(table.url)
    table.battle("Moor")
    expect(page.get_by_role("heading", name="Battle for Moor")).to_be_in_viewport()
    page.evaluate("document.querySelectorAll('main details').forEach((fold) => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
