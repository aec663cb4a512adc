"""Whatever was typed survives, and an error never covers the navigation."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from encounters.actions import rounds
from tests.browser.gestures import follow, press
from tests.browser.line import Line
from tests.clans.playing import Playing
from tests.encounters.playing import Night

NOTE = '\nÞórr\'s "own" </textarea> & more'


@pytest.fixture
def ravens(device, cast):
    return Playing(cast.owner, ready_made=True)


def at_the_notes(device, cast, ravens, **options):
    page = device(cast.owner, **options)
    page.goto(reverse("clan_details", args=[ravens.id]))
    page.get_by_text("Note on").first.click()
    note = page.get_by_role("textbox", name="Note on").first
    note.fill(NOTE)
    return page, note


@pytest.mark.smoke
def test_saving_one_form_keeps_what_is_typed_in_the_others(device, cast, ravens):
    page, note = at_the_notes(device, cast, ravens)
    page.get_by_label("Notes").fill("  Sworn to Odin  ")
    press(page, "Save", exact=True)
    expect(note).to_have_value(NOTE)
    expect(page.get_by_label("Notes")).to_have_value("Sworn to Odin")
    press(page, "Save the note")
    assert ravens.clan.powers[0].note == NOTE.strip()


@pytest.mark.parametrize("script", [True, False])
def test_a_stale_page_keeps_a_note(device, cast, ravens, script):
    page, note = at_the_notes(device, cast, ravens, java_script_enabled=script)
    ravens.set_glory(5)
    page.get_by_role("button", name="Save the note").first.click()
    expect(page.get_by_role("alert")).to_contain_text("changed after this page was loaded")
    expect(note).to_have_value(NOTE)


@pytest.mark.parametrize("script", [True, False])
def test_a_stale_page_keeps_a_roll_and_a_pick(device, cast, ravens, script):
    ravens.fight()
    page = device(cast.owner, java_script_enabled=script)
    page.goto(ravens.side.get_absolute_url())
    page.get_by_text("Pick the result by hand").click()
    page.get_by_label("Result").select_option(index=1)
    page.get_by_label("Your real D66 roll").fill("14")
    ravens.set_glory(5)
    page.get_by_role("button", name="Enter").click()
    expect(page.get_by_role("alert")).to_contain_text("changed after this page was loaded")
    expect(page.get_by_label("Your real D66 roll")).to_have_value("14")
    expect(page.get_by_label("Result")).to_have_value("11")


def test_a_refused_roll_outlives_a_refresh_but_not_the_roll_it_was_for(device, cast):
    night = Night(cast).drafted()
    page = device(cast.owner)
    page.goto(night.url)
    dice = page.get_by_label("Your real D6 roll")
    dice.fill("9")
    press(page, "Enter")
    dice.blur()
    night.do(rounds.name_roller, night.sides[1])
    expect(page.locator("main")).to_contain_text("Wolves to roll")
    expect(dice).to_have_value("9")
    night.roll(1)
    expect(dice).to_have_count(0)
    night.do(rounds.end_round)
    expect(dice).to_have_value("")


def test_what_is_typed_while_an_answer_is_on_its_way_stays_with_its_caret(device, cast, ravens):
    page, note = at_the_notes(device, cast, ravens)
    line = Line(page)
    page.get_by_role("button", name="Save the note").first.click()
    note.fill("Twice a me")
    note.press("ArrowLeft")
    note.press("ArrowLeft")
    line.clear()
    page.keyboard.type("ga")
    expect(note).to_have_value("Twice a game")


def test_a_roll_that_landed_unanswered_is_not_offered_for_the_next(device, cast, ravens):
    ravens.fight()
    page = device(cast.owner)
    page.goto(ravens.side.get_absolute_url())
    line = Line(page)
    page.get_by_label("Your real D66 roll").fill("14")
    page.keyboard.press("Enter")
    line.lose_the_answer()
    page.get_by_role("button", name="Retry").click()
    line.clear()
    expect(page.locator("main")).to_contain_text("Gained 5 Glory")
    expect(page.get_by_label("Your real D66 roll")).to_have_value("")


def test_a_name_outlives_a_look_at_another_tab(device, cast, ravens):
    page = device(cast.owner)
    page.goto(reverse("outfit", args=[ravens.id]) + "?tab=hire")
    page.get_by_label("Name").fill("Orm")
    follow(page, "Buy", exact=True)
    expect(page.get_by_label("Name", exact=True)).to_have_count(0)
    follow(page, "Hire", exact=True)
    expect(page.get_by_label("Name")).to_have_value("Orm")


@pytest.mark.parametrize("width", [320, 1280])
def test_a_busy_database_is_reported_in_its_own_words_clear_of_the_menu(
    device, cast, ravens, width
):
    page, note = at_the_notes(device, cast, ravens, viewport={"width": width, "height": 700})
    line = Line(page)
    page.get_by_role("button", name="Save the note").first.click()
    line.next().fulfill(status=503, content_type="text/plain", body="The database is <b>busy.")
    expect(page.get_by_role("alert")).to_contain_text("The database is <b>busy.")
    expect(note).to_have_value(NOTE)
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Settings", exact=True).click(trial=True)
    page.get_by_text("More", exact=True).click()
    page.get_by_role("button", name="Retry").click()
    line.clear()
    assert ravens.clan.powers[0].note == NOTE.strip()
