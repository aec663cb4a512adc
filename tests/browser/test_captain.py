from playwright.sync_api import expect

from campaigns.models import Entry
from frostgrave_captain.models import Figure
from tests.browser.gestures import end_the_game, follow, press
from tests.cast import Cast
from tests.frostgrave_captain.playing import Playing


def open_tab(page, name):
    """Wait for the swap, or what is typed next would go into the tab that is leaving."""
    link = page.locator("main").get_by_role("link", name=name, exact=True)
    link.click()
    expect(link).to_have_attribute("aria-current", "true")
    expect(page.locator("main[aria-busy], main.htmx-settling")).to_have_count(0)


def test_a_captain_is_hired_plays_levels_shares_a_sale_and_is_dismissed(device):
    cast = Cast("frostgrave", captains="on")
    page = device(cast.owner)
    main = page.locator("main")
    page.goto(f"/campaigns/{cast.campaign_id}/warbands/new/")
    page.get_by_label("Warband name").fill("The Lantern Company")
    page.get_by_label("Wizard's name").fill("Ysolde")
    press(page, "Found the warband")

    open_tab(page, "Captain")
    page.get_by_label("His name").fill("Åsa O'Brien")
    page.get_by_role("radio", name="+1 Fight").check()
    for trick in ("Riposte", "Leadership"):
        page.get_by_role("checkbox", name=trick).check()
    press(page, "Hire him for 100gc")
    for item in ("Mail Armour", "Hand Weapon", "Dagger"):
        press(page, f"Buy {item}")
    expect(main.locator("summary.statline")).to_have_text("M5F+4S+1A12W+3H12")
    expect(main).to_contain_text("a dagger or a shield, not both")

    follow(main, "Done")
    follow(main, "Record a game")
    press(page, "About to play")
    main.locator(".in-play > details > summary", has_text="Åsa").click()
    press(page, "lose 5 Health")
    press(page, "Use Riposte")
    for _ in range(4):
        press(page, "Spellcasters taken out: 1 more")
    expect(main).to_contain_text("7/12 Health")
    expect(page.get_by_role("button", name="Used Riposte", pressed=True)).to_be_visible()
    end_the_game(page, "won")

    expect(page.get_by_label("Spellcasters taken out")).to_have_value("4")
    press(page, "Continue")
    press(page, "+1 Health")
    expect(main).to_contain_text("Captain, level 1")
    press(page, "Continue")
    page.get_by_label("Gold found").fill("250")
    press(page, "Count the gold")
    expect(main.get_by_role("listitem").filter(has_text="11%")).to_contain_text("−27")
    page.get_by_text("Add an item that was found").click()
    page.get_by_label("Item name").fill("Frozen Inkwell")
    press(page, "Put it in the vault")
    press(page, "Continue")

    open_tab(page, "Shop")
    open_tab(page, "Sell")
    page.get_by_label("Sale price of Frozen Inkwell").fill("100")
    press(page, "Sell Frozen Inkwell")
    expect(page.locator("#notices")).to_contain_text("Åsa O'Brien took 11gc of 100gc")
    open_tab(page, "Captain")
    press(page, "Dismiss Åsa")
    expect(page.locator("#notices")).to_contain_text("Mail Armour")
    press(page, "Dismiss him")
    press(page, "Finish")
    follow(main, "Back to the warband")

    expect(main.locator("section", has_text="Past captains")).to_contain_text("Åsa O'Brien")
    assert Figure.objects.get(role="captain").status == "dismissed"
    assert Entry.objects.total() == 500 - 100 - 10 + (250 - 27) + (100 - 11)


def test_the_page_stays_where_it_is_when_the_button_that_was_pressed_goes(device):
    cast = Cast("frostgrave")
    band = Playing(cast.owner)
    for _ in range(8):
        band.hire("thug")
    band.study("witch", "brew-potion", "familiar", "raise-zombie", "reveal-secret")
    page = device(cast.owner)
    page.goto(band.start_game().get_absolute_url())
    page.get_by_text("Cast before the game").click()
    button = page.get_by_role("button", name="casts Familiar")
    button.scroll_into_view_if_needed()
    was = page.evaluate("scrollY")
    press(page, "casts Familiar")
    expect(button).to_have_count(0)
    assert page.evaluate("scrollY") == was > 0
