import pytest
from django.urls import reverse
from playwright.sync_api import expect

from clans.models import Warrior
from tables.engine.effects import Die, GainCurrency
from tests.browser.gestures import follow, press
from tests.browser.thumb import Thumb
from tests.cast import Cast
from tests.clans.playing import Playing
from tests.table_files.book import INJURIES

PASTED = """INJURY TABLE
D6 Roll Result
1 Killed
2–3 Badly hurt: the warrior must miss the
next two games
5–6 Full recovery"""


def roll_an_injury(page, cast, typed):
    clan = Playing(cast.organiser)
    warrior = clan.hire("jarl")
    clan.fight(removed=[warrior])
    page.goto(reverse("post_game", args=[clan.side.pk]))
    page.get_by_label("Your real").fill(typed)
    press(page, "Enter")
    return Warrior.objects.get(pk=warrior)


def test_a_pasted_injury_table_is_applied_in_the_wizard_of_that_campaign_alone(device):
    ours, theirs = Cast("ragnarok"), Cast("ragnarok", "Another")
    page = device(ours.organiser)
    page.goto(reverse("rule_table", args=[ours.campaign_id, "injury"]))
    follow(page, "Replace by pasting")
    page.get_by_label("Paste or type it").fill(PASTED)
    press(page, "Preview")
    expect(page.locator("main")).to_contain_text("no row covers 4")
    page.get_by_label("Roll for “Full recovery”").fill("4-6")
    page.get_by_label("Copied from the book").check()
    press(page, "Replace Injury")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Injury")

    warrior = roll_an_injury(page, ours, "3")
    expect(page.locator("main")).to_contain_text("Badly hurt")
    assert (warrior.status, warrior.games_to_miss) == (Warrior.Status.ACTIVE, 2)

    # On the stand-in table a 3 is still death.
    assert roll_an_injury(page, theirs, "3").status == Warrior.Status.DEAD


@pytest.mark.parametrize("has_javascript", [pytest.param(True, marks=pytest.mark.smoke), False])
def test_both_injury_tables_are_pasted_settled_and_saved_in_ten_taps(device, cast, has_javascript):
    page = device(cast.organiser, java_script_enabled=has_javascript)
    page.goto(reverse("rules", args=[cast.campaign_id]))
    thumb, focused = Thumb(page), page.locator("li:focus")
    thumb.tap("link", "Paste Injury")
    thumb.type("Paste or type it", INJURIES)
    thumb.tap("button", "Preview")
    expect(page.get_by_role("heading", name="5 rows not understood")).to_be_in_viewport()
    page.get_by_role("link", name="Go to the first").click()
    thumb.taps += 1
    for words, button in (
        ("Blood feud", "By hand"),
        ("Night terrors", "The rest by hand"),
        ("Left for dead", "Nothing happens"),
        ("Old wound", "By hand"),
        ("Hideous scars", "Nothing happens"),
    ):
        expect(focused).to_contain_text(words)
        expect(focused.get_by_role("button", name=button)).to_be_in_viewport()
        thumb.tap("button", button, within=focused)
    thumb.tap("button", "Save both tables")

    expect(page.get_by_role("heading", level=1)).to_contain_text("Injury")
    tables = [cast.rules.tables[slug] for slug in ("injury", "permanent-injury")]
    assert [(table.dice, len(table.rows), table.source) for table in tables] == [
        ("D66", 20, "book"),
        ("D6", 6, "book"),
    ]
    assert all(row.effects for table in tables for row in table.rows)
    assert thumb.taps == 10


def test_an_effect_is_added_in_the_preview_with_no_page_load(device, cast):
    page = device(cast.organiser)
    page.goto(reverse("import_table", args=[cast.campaign_id]))
    page.get_by_label("Paste or type it").fill("Fates\n1-2 Left for dead\n3-6 Shamed")
    press(page, "Preview")
    page.evaluate("window.isTheSamePage = true")
    page.get_by_label("Dies").check()
    expect(page.get_by_role("heading", name="1 row not understood")).to_be_visible()
    press(page, "Add an effect")
    press(page, "Gain or lose currency")
    expect(page.get_by_label("Amount")).to_be_focused()
    page.keyboard.type("-D6")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Loses D6 Glory")).to_be_checked()
    assert page.evaluate("window.isTheSamePage")
    press(page, "Add the table")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Fates")
    rows = cast.rules.tables["fates"].rows
    assert [row.effects for row in rows] == [(Die(),), (GainCurrency(amount="-D6"),)]
