"""The manual on the narrowest phone, and the link that leads to it."""

from playwright.sync_api import expect

from ragnarok_site.help import manual
from tests.browser.gestures import fallen_boxes, press
from tests.browser.test_for_everyone import NARROWEST, Inspector
from tests.clans.playing import Playing


def test_every_chapter_is_accessible_and_fits_the_screen_signed_out(device):
    inspector = Inspector(device(**NARROWEST))
    for name in manual.chapter_files():
        assert inspector.page.goto(manual.url_of(name)).ok
        inspector.inspect()
    inspector.verdict()


def test_help_follows_the_post_game_from_step_to_step(device, cast):
    clan = Playing(cast.owner, ready_made=True)
    clan.record_game()
    page = device(cast.owner)
    page.goto(clan.side.get_absolute_url())
    fallen_boxes(page).nth(1).click()
    press(page, "Continue")
    expect(page.locator("#help-link")).to_have_attribute("href", "/help/playing/#injuries")
    page.locator("#help-link").click()
    expect(page.get_by_role("heading", name="Injuries")).to_be_in_viewport()
