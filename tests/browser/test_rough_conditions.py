"""A poor line, an ended login, no JavaScript, no pointer, and a thumb that taps twice."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Entry
from tests.browser.gestures import fallen_boxes, press
from tests.cast import PASSWORD
from tests.clans.playing import Playing


@pytest.fixture
def ravens(device, cast):
    return Playing(cast.owner, ready_made=True)


def raid_rolls():
    return Entry.objects.filter(data__roll__table="raid").count()


def at_the_raid(device, cast, ravens, **options):
    ravens.fight()
    page = device(cast.owner, **options)
    page.goto(ravens.side.get_absolute_url())
    page.get_by_label("Your real D66 roll").fill("14")
    return page


@pytest.mark.parametrize("reached_the_server", [False, True])
@pytest.mark.smoke
def test_a_cut_line_is_reported_and_a_retry_neither_loses_nor_doubles_the_roll(
    device, cast, ravens, reached_the_server
):
    def cut(route):
        if reached_the_server:
            route.fetch()
        route.abort()

    page, glory = at_the_raid(device, cast, ravens), ravens.glory
    page.route("**/post-games/**", cut, times=1)
    page.get_by_role("button", name="Enter").click()
    expect(page.get_by_role("alert")).to_contain_text("The connection was lost")
    assert raid_rolls() == int(reached_the_server)
    press(page, "Retry")
    expect(page.locator("main")).to_contain_text("Gained 5 Glory")
    expect(page.locator("#connection")).to_be_hidden()
    assert (raid_rolls(), ravens.glory) == (1, glory + 5)


def test_an_ended_login_is_reported_and_the_roll_survives_signing_in_again(device, cast, ravens):
    page = at_the_raid(device, cast, ravens)
    Session.objects.all().delete()
    page.get_by_role("button", name="Enter").click()
    expect(page.get_by_role("alert")).to_contain_text("Your login has ended")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in").click()
    opened.value.get_by_label("Username").fill("owen")
    opened.value.get_by_label("Password").fill(PASSWORD)
    opened.value.get_by_role("button", name="Sign in").click()
    expect(opened.value.get_by_role("heading", level=1)).to_have_text("My campaigns")
    press(page, "Retry")
    expect(page.locator("main")).to_contain_text("Gained 5 Glory")


@pytest.mark.smoke
def test_a_double_tap_on_roll_all_does_not_press_the_button_that_replaces_it(device, cast, ravens):
    page = at_the_raid(device, cast, ravens)
    page.get_by_role("button", name="Roll all").dblclick(delay=60)
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
    assert (ravens.side.step, raid_rolls()) == ("raid", 8)


def test_a_result_is_announced_and_dice_keep_still_for_reduced_motion(device, cast, ravens):
    page = at_the_raid(device, cast, ravens, reduced_motion="reduce")
    press(page, "Enter")
    expect(page.locator("[aria-live=polite]")).to_contain_text("Raid (D66 14, real dice): 5 Glory")
    expect(page.get_by_label("Your real D66 roll")).to_be_focused()
    die = page.locator(".roll .die").first
    expect(die).to_have_css("animation-name", "none")
    page.emulate_media(reduced_motion="no-preference")
    expect(die).to_have_css("animation-name", "tumble")


@pytest.mark.smoke
def test_a_post_game_can_be_done_with_javascript_off(device, cast, ravens):
    ravens.record_game()
    page = device(cast.owner, java_script_enabled=False)
    page.goto(ravens.side.get_absolute_url())
    fallen_boxes(page).last.check()
    page.get_by_role("button", name="Continue").click()
    page.get_by_label("Your real 2D6 roll").fill("13")
    page.get_by_role("button", name="Enter").click()
    expect(page.get_by_role("alert")).to_contain_text("13 is not a 2D6 roll")
    for name in ("Roll all", "Continue", "Roll all", "Continue", "Finish"):
        with page.expect_navigation():
            page.get_by_role("button", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Summary")


def test_a_post_game_can_be_done_by_keyboard_alone(device, cast, ravens):
    def tab_to(control):
        for _ in range(80):
            if control.evaluate("control => control === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail("The Tab key never reached it.")

    ravens.record_game()
    page = device(cast.owner)
    page.goto(ravens.side.get_absolute_url())
    tab_to(fallen_boxes(page).nth(1))
    page.keyboard.press("Space")
    for name in ("Continue", "Roll all", "Continue", "Roll all", "Continue", "Finish"):
        tab_to(page.get_by_role("button", name=name))
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.keyboard.press("Enter")
        expect(page.locator("main[aria-busy], main.htmx-settling")).to_have_count(0)
    expect(page.get_by_role("heading", level=1)).to_have_text("Summary")
    assert Entry.objects.filter(data__roll__table="injury").count() == 1


@pytest.mark.smoke
def test_a_purchase_keeps_the_scroll_the_filters_and_the_focus(device, cast, ravens):
    ravens.set_glory(500)
    page = device(cast.owner)
    page.goto(reverse("outfit", args=[ravens.id]))
    page.get_by_role("link", name="Buy", exact=True).click()
    page.get_by_role("link", name="Magic").click()
    buy = page.get_by_role("button", name="Buy Eitr Vial")
    buy.scroll_into_view_if_needed()
    top = buy.bounding_box()["y"]
    press(page, "Buy Eitr Vial")
    expect(page.locator(".figures")).to_contain_text("400")
    expect(buy).to_be_focused()
    assert buy.bounding_box()["y"] == pytest.approx(top, abs=2)
