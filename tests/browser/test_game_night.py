import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns.models import Side
from clans.at_table.actions import take_the_field
from encounters.actions import rounds
from encounters.rules.content import Creature, CreatureStats
from tests.browser.gestures import end_the_game, fallen_boxes, follow, press
from tests.clans.playing import Playing
from tests.encounters.playing import POOL, Night


@pytest.fixture
def night(device, cast):
    names = {cast.owner: "Ravens", cast.teammate: 'Þórr\'s "Red" <b>'}
    return Night(cast, clans=[Playing(who, name, ready_made=True) for who, name in names.items()])


def enter(page, face):
    page.get_by_label("Your real D6 roll").fill(str(face))
    press(page, "Enter")


def sees(page, heading):
    expect(page.get_by_role("heading", name=heading)).to_be_visible()


def test_two_players_on_their_own_phones_go_from_the_roll_off_to_their_post_games(
    device, cast, night
):
    phones = ravens, reds = device(cast.owner), device(cast.teammate)
    for page in phones:
        page.goto(night.url)
    reds.get_by_text("Everyone who is fit is fielded").click()
    reds.get_by_role("checkbox").last.uncheck()
    ravens.get_by_text("draft a pool").click()
    press(ravens, "Begin the draft")
    sees(reds, "Roll off for the first pick")
    # The other player's action has redrawn the page, and left this form as it was.
    expect(reds.get_by_role("checkbox").last).not_to_be_checked()
    press(reds, "Take the field")

    enter(ravens, 2)
    expect(reds.get_by_role("img", name="D6: 2")).to_be_visible()
    enter(reds, 5)
    sees(reds, "<b> to pick")
    reds.get_by_text("Animals").click()
    press(reds, "Pick Dire Bear")
    # This phone's cursor is still in the field for real dice.
    sees(ravens, "Ravens to pick")
    ravens.get_by_text("Demons").click()
    expect(ravens.get_by_role("button", name="Pick Kraken")).to_be_disabled()
    press(ravens, "Pick Hel Hound")
    ravens.get_by_text("Fill the rest at random").click()
    press(ravens, "Fill the rest")

    for number in range(1, 9):
        roller = ravens if number <= 4 else reds
        sees(roller, f"Round {number} · HQ Phase")
        expect(roller.get_by_role("button", name="Roll the HQ Phase")).to_be_in_viewport(ratio=1)
        if number == 4:
            for face in (4, 1, 3):
                enter(roller, face)
            sees(reds, "The Dire Bear arrives")
            expect(reds.get_by_role("img", name=re.compile("Ravens.*left"))).to_be_visible()
            reds.get_by_text("Destroyed or removed").click()
            reds.get_by_label("Destroyed by").select_option(index=1)
            press(reds, "Destroyed")
        elif number < 4:
            enter(roller, 1)
        else:
            press(roller, "Roll the HQ Phase")
        expect(roller.get_by_role("button", name="End round")).to_be_in_viewport(ratio=1)
        if number < 8:
            press(roller, f"End round {number}")
    sees(ravens, "Round 8 · End Phase")

    reds.locator(".in-play summary").first.click()
    press(reds, "Remove from play:")
    end_the_game(ravens, "Ravens won")
    for page in phones:
        expect(page.get_by_role("heading", level=1)).to_have_text("Result")
    expect(fallen_boxes(reds).first).to_be_checked()
    expect(reds.get_by_role("checkbox", name="did not play").last).to_be_checked()
    for page in phones:
        press(page, "Continue")
    assert [side.step for side in Side.objects.all()] == ["raid", "injuries"]
    assert night.rolls_on("encounter-arrival") == 8


def test_a_full_pool_fits_one_sheet_and_its_pages_suit_a_small_dark_screen(device, cast, night):
    words = "Tooth and claw. " * 6
    full = {"stats": CreatureStats(hp=9), "note": words, "attacks": words, "abilities": words}
    for slug in POOL:
        cast.house_rule(cast.rules.find(Creature, slug).model_copy(update=full))
    clan = night.clans[0]
    warriors = [warrior.pk for warrior in clan.clan.warriors]
    night.drafted().bring(1).roll(6, 2, 6)
    night.do(take_the_field, night.sides[0], warriors)
    page = device(cast.organiser, viewport={"width": 320, "height": 640}, color_scheme="dark")

    def is_sound():
        faults = [each["id"] for each in Axe().run(page).response["violations"]]
        assert (faults, page.evaluate("document.documentElement.scrollWidth")) == ([], 320)

    page.goto(night.url)
    page.get_by_text("Encounters: Round").click()
    page.locator("#pool summary").click()
    page.locator(".in-play summary").first.click()
    is_sound()
    page.evaluate("scrollTo(0, 50)")
    night.do(rounds.end_round)
    expect(page.locator("#round-title")).to_have_text("Round 4 · HQ Phase")
    assert page.evaluate("scrollY") == 50

    follow(page, "Bestiary")
    page.get_by_label("Search").fill("hag")
    expect(page.locator("article")).to_have_count(4)
    is_sound()
    follow(page, "Enter stats")
    page.get_by_label("HP", exact=True).fill("7")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("article")).to_have_count(4)
    expect(page.locator("article:target")).to_contain_text("7")
    page.goto(night.encounter.pool.get_absolute_url())
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
