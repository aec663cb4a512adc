"""A clan that a player already has, brought in at phone size. docs/performance.md has the taps."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.test_for_everyone import NARROWEST, Inspector
from tests.browser.thumb import Thumb
from tests.roster_files.driving import SAMPLES, bring, loaded, sample, text_for

TYPED = sample("typed.txt").decode()
WAY_IN = "Bring in a clan that you already have"


def at_the_box(device, cast, **options):
    page = device(cast.owner, **options)
    page.goto(cast.campaign.get_absolute_url())
    thumb = Thumb(page)
    thumb.tap("link", WAY_IN)
    return thumb, page


@pytest.mark.parametrize("java_script_enabled", [True, False])
def test_a_mid_campaign_clan_of_ten_is_pasted_in_3_taps(device, cast, java_script_enabled):
    thumb, page = at_the_box(device, cast, java_script_enabled=java_script_enabled)
    page.get_by_label("Paste or type the list").fill(TYPED)
    thumb.tap("button", "Preview")
    thumb.tap("button", "Save the clan")
    expect(page.get_by_role("heading", level=1)).to_have_text("The Grey Wolves")
    clan = loaded(cast)
    assert (len(clan.warriors), clan.balance, clan.fighter(clan.jarl).rank) == (10, 120, 2)
    assert thumb.taps == 3


def test_a_battlescribe_file_with_one_question_takes_5_taps(device, cast):
    thumb, page = at_the_box(device, cast)
    page.get_by_label("Or choose a file").set_input_files(SAMPLES / "ragnarok-skarvik.ros")
    thumb.tap("button", "Preview")
    page.get_by_label("Who has Winter's Bite").select_option(label="Liv")
    # One to open the list, and one to choose.
    thumb.taps += 2
    thumb.tap("button", "Save the clan")
    assert "Imprinted: Winter's Bite" in text_for(cast)
    assert thumb.taps == 5


def test_a_clan_is_typed_from_paper_with_the_keyboard_alone(device, cast):
    thumb, page = at_the_box(device, cast, viewport={"width": 1280, "height": 800})
    thumb.tap("link", "Type it in from paper")
    page.get_by_label("Name of the clan").fill("Sea Hags")
    page.get_by_label("Name, line 1", exact=True).focus()
    # More than the lines that the page starts with. A letter picks the type.
    lines = [("Sigrun", "J", "spear, Lamed"), *((f"Hag {n}", "H", "sling") for n in range(9))]
    for cells in lines:
        for text in cells:
            page.keyboard.type(text)
            page.keyboard.press("Enter")
    thumb.tap("button", "Save the clan")
    clan = loaded(cast)
    assert [each.profile.name for each in clan.warriors] == ["Jarl", *["Huskarl"] * 9]
    assert (len(clan.items), len(clan.jarl.injuries)) == (10, 1)


def test_the_grids_are_for_everyone(device, cast):
    bring(cast, "Ravens\nUlf (Jarl): Gramr\nGlory: 5")
    inspector = Inspector(device(cast.organiser, **NARROWEST))
    page = inspector.page
    for view, text in (
        ("bring_band", TYPED + "Olaf (Thrall): spear\nKari (Jarl): Gramr, MA 9"),
        ("paste_creatures", "Vargr: AP 2, HP 2\nMire Cat: HP 1"),
    ):
        page.goto(reverse(view, args=[cast.campaign_id]))
        page.get_by_label("Paste or type the list").fill(text)
        Thumb(page).tap("button", "Preview")
        inspector.inspect()
    page.goto(reverse("correct_band", args=[loaded(cast).id]))
    inspector.inspect()
    inspector.verdict()
