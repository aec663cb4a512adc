"""A key, or the big button, never does something that the player did not aim at."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Action, Entry
from tests.aegir.playing import Table
from tests.browser.gestures import press
from tests.browser.line import settled
from tests.cast import Cast
from tests.clans.playing import Playing
from tests.encounters.playing import Night
from tests.frostgrave_captain.playing import Playing as Warband

EITHER_WAY = pytest.mark.parametrize("script", [True, False])


@pytest.fixture
def ravens(device, cast):
    return Playing(cast.owner, ready_made=True)


def at(device, person, url, script=True):
    page = device(person, java_script_enabled=script)
    page.goto(url)
    return page


def injured(device, ravens, count=1):
    ravens.fight(removed=[warrior.pk for warrior in ravens.clan.warriors[-count:]])
    return at(device, ravens.person, ravens.side.get_absolute_url())


def enter_does_nothing(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    # Long enough for it not to pass as half of a double press.
    page.wait_for_timeout(450)
    page.keyboard.press("Enter")
    page.wait_for_timeout(150)
    assert posts == []


def rolls(table):
    entries = Entry.objects.filter(data__roll__table=table)
    return [(entry.data["roll"]["method"], entry.data["roll"]["natural"]) for entry in entries]


def test_enter_after_spending_a_kit_rolls_nothing(device, ravens):
    ravens.give("healers-kit")
    page = injured(device, ravens)
    press(page, "to the roll")
    enter_does_nothing(page)
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Roll all")).to_be_focused()


def test_a_second_enter_leaves_a_death_on_the_page(device, ravens):
    page = injured(device, ravens)
    page.get_by_label("Your real 2D6 roll").fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
    enter_does_nothing(page)


def test_a_second_enter_does_not_roll_for_the_next_warrior(device, ravens):
    page = injured(device, ravens, 3)
    page.get_by_role("button", name="Roll 2D6").press("Enter")
    settled(page)
    assert len(rolls("injury")) == 1
    enter_does_nothing(page)


def test_a_second_enter_does_not_answer_a_question(device):
    band = Warband(Cast("frostgrave", captains="on").owner)
    band.hire_captain()
    band.record_game()
    band.report()
    band.finish()
    page = at(device, band.person, f"/warbands/{band.id}/outfit/?tab=captain")
    page.get_by_role("button", name="Dismiss ").first.press("Enter")
    expect(page.get_by_role("button", name="Dismiss him")).to_be_visible()
    enter_does_nothing(page)


def test_a_held_enter_buys_once(device, cast, ravens):
    ravens.set_glory(500)
    page = at(device, cast.owner, f"/clans/{ravens.id}/outfit/?tab=buy")
    page.get_by_role("button", name="Buy Spear").focus()
    before = Action.objects.count()
    for _ in range(3):
        page.keyboard.down("Enter")
        settled(page)
        page.wait_for_timeout(450)
    assert Action.objects.count() == before + 1


@EITHER_WAY
def test_enter_in_the_glory_field_does_not_report_the_result(device, cast, ravens, script):
    ravens.record_game()
    page = at(device, cast.owner, ravens.side.get_absolute_url(), script)
    page.get_by_label("Glory").fill("20")
    enter_does_nothing(page)


def test_enter_in_a_count_does_not_report_a_frostgrave_result(device):
    band = Warband(Cast("frostgrave").owner)
    band.record_game()
    page = at(device, band.person, band.side.get_absolute_url(), script=False)
    page.get_by_role("spinbutton").first.fill("2")
    enter_does_nothing(page)


def test_enter_moves_on_to_the_next_empty_field(device):
    cast = Cast("aegir")
    page = at(device, cast.owner, Table(cast, mapped=False).url)
    page.get_by_text("An effect moves several Drakkars").click()
    fields = page.locator("#fold-several input[type=text]")
    fields.first.fill("West")
    enter_does_nothing(page)
    expect(fields.nth(1)).to_be_focused()


@EITHER_WAY
@pytest.mark.parametrize("button", ["Roll all", "Roll D66", None])
def test_a_typed_roll_counts_whichever_button_is_pressed(device, cast, ravens, button, script):
    ravens.fight()
    page = at(device, cast.owner, ravens.side.get_absolute_url(), script)
    page.get_by_label("Your real D66 roll").fill("14")
    if button:
        page.get_by_role("button", name=button).click()
    else:
        page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("Gained 5 Glory")
    first, *rest = rolls("raid")
    assert first == ("real", 14)
    assert {method for method, _ in rest} == ({"app"} if button == "Roll all" else set())


@pytest.mark.parametrize("button", ["Roll D66", "Pick"])
def test_a_chosen_result_counts_whichever_button_is_pressed(device, cast, ravens, button):
    ravens.fight()
    page = at(device, cast.owner, ravens.side.get_absolute_url())
    page.get_by_text("Pick the result by hand").click()
    page.get_by_label("Result").select_option(index=1)
    press(page, button, exact=True)
    assert rolls("raid") == [("picked", 11)]


@pytest.mark.smoke
def test_a_mistyped_roll_is_refused_before_the_app_rolls_instead(device, cast, ravens):
    ravens.fight()
    page = at(device, cast.owner, ravens.side.get_absolute_url())
    page.get_by_label("Your real D66 roll").fill("17")
    press(page, "Roll D66")
    expect(page.get_by_role("alert")).to_contain_text("17")
    assert rolls("raid") == []
    press(page, "Roll D66")
    assert {method for method, _ in rolls("raid")} == {"app"}


def test_a_typed_roll_counts_on_the_round_trackers_big_button(device, cast):
    page = at(device, cast.owner, Night(cast).drafted().url)
    page.get_by_label("Your real D6 roll").fill("1")
    press(page, "Roll the HQ Phase")
    assert rolls("encounter-arrival") == [("real", 1)]
    enter_does_nothing(page)
