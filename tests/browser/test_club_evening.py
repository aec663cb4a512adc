from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns.models import Side
from tests.browser.gestures import end_the_game, follow, press
from tests.cast import PASSWORD, Person


def from_menu(page, name):
    page.locator(".menu > summary").click()
    follow(page.get_by_role("navigation", name="Main"), name, exact=True)


def join_and_found(page, link, name, clan):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Join the campaign").click()
    follow(page, "Found a clan")
    page.get_by_label("Clan name").fill(clan)
    press(page, "ready-made")


def record(page, rival, scenario, result):
    from_menu(page, "Record a game")
    page.get_by_role("checkbox", name=rival).check()
    page.get_by_text("Scenario, date and notes").click()
    page.get_by_label("Scenario").fill(scenario)
    press(page, result)


def post_games(*pages):
    """The players take each step turn about, so both post-games are open throughout."""
    for step in ("Result", "Raid", "Improvement and Market"):
        for page in pages:
            expect(page.get_by_role("heading", level=1)).to_have_text(step)
            if step == "Raid":
                press(page, "Roll all")
            press(page, "Finish" if "Market" in step else "Continue")
    for page in pages:
        expect(page.get_by_role("heading", level=1)).to_have_text("Summary")


def test_an_organiser_and_two_invited_players_play_two_games(device):
    organiser = device(Person("olga"))
    organiser.goto("/")
    follow(organiser, "Start a campaign")
    organiser.get_by_label("Name", exact=True).fill("The Long Winter")
    organiser.get_by_label("Ragnarok", exact=True).check()
    organiser.get_by_role("button", name="Start the campaign").click()
    from_menu(organiser, "People")
    press(organiser, "Make an invitation")
    expect(organiser.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    link = organiser.get_by_label("Invitation link").input_value()

    asa, thor = device(), device()
    join_and_found(asa, link, "Åsa O'Brien", "Frost Ravens")
    join_and_found(thor, link, 'Þórr, "the Red"', "Iron Serpents")
    expect(organiser.locator("main")).to_contain_text('Þórr, "the Red"')
    assert Axe().run(organiser).violations_count == 0
    follow(organiser.get_by_role("navigation", name="Campaign"), "Campaign")

    # The first game is recorded afterwards, and the loser finds it waiting at home.
    record(asa, "Iron Serpents", "Ford of Bones", "Frost Ravens won")
    from_menu(thor, "My campaigns")
    follow(thor, "Start post-game")
    post_games(asa, thor)

    # The second is open on both phones, and ending it on one moves both on.
    record(thor, "Frost Ravens", "Barrow Raid", "About to play")
    from_menu(asa, "My campaigns")
    follow(asa, "To the game")
    expect(asa.get_by_role("heading", level=1)).to_have_text("Game 2: Barrow Raid")
    end_the_game(thor, "Draw")
    post_games(thor, asa)

    # The organiser's page has kept up by itself.
    expect(organiser.get_by_role("row", name="Frost Ravens")).to_contain_text("1–1–0")
    expect(organiser.get_by_role("row", name="Iron Serpents")).to_contain_text("0–1–1")
    assert [side.step for side in Side.objects.all()] == [Side.DONE] * 4
