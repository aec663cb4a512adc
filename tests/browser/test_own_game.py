"""A game is set up on a phone, from a rulebook, and played. Every page on the way is inspected."""

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Campaign
from skirmish.rules.game import GameRules
from tests.browser.gestures import press
from tests.browser.test_for_everyone import NARROWEST, Inspector
from tests.cast import Cast
from tests.skirmish.playing import Playing, load

TYPES = """Name Class Cost M S HP Number Special Rules
Marshal Leader $60 6" 3+ 3 1 Badge, Steady
Ranch Hand Henchman $15 5" 5+ 1 -"""
ITEMS = "Item\tType\tCost\tEffect\nHorse\tMount\t30\t+4 Move. Never indoors.\nGrit\tskill\t\t+1 HP"
TABLES = """Injuries
D6 Result
1 The gunman is dead
2 Shaky hand: Shoot worsens by 1
3-6 Full recovery

Loot
D10 Result
1-6 Gain 2D6 Dollars
7-9 Gain D3 Whiskey
10 Find a Horse
"""


def test_a_game_is_set_up_from_its_rulebook_and_tried(device):
    cast = Cast("skirmish")
    inspector = Inspector(device(cast.organiser, **NARROWEST))
    page = inspector.page

    def fill_in(heading, typed, button):
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        for label, text in typed.items():
            page.get_by_label(label).first.fill(text)
        inspector.inspect()
        main = page.locator("main")
        main.get_by_role("button", name=button).or_(main.get_by_role("link", name=button)).click()

    def wait_for(text):
        expect(page.locator("main")).to_contain_text(text)

    onward = "Save and continue"
    page.goto(reverse("set_up", args=[cast.campaign_id]))
    fill_in("Set up your game", {}, "Begin")
    words = {"The game's name": "Dust", "One of its members": "Gunman", "The money": "Dollars"}
    fill_in("Words", words, onward)
    stats = {"The stats, in": "Move, Shoot, Hit Points (HP)", "Any one profile": '6" 4+ 3'}
    fill_in("Stats", stats, "Add the stats")
    wait_for("Which is health?")
    fill_in("Stats", {}, onward)
    fill_in("Resources", {"To start with": "200", "Counter 1": "Whiskey"}, onward)
    for heading, text in (("Types of gunman", TYPES), ("Items and skills", ITEMS)):
        fill_in(heading, {"Paste or type": text}, "Preview")
        wait_for("2 rows read")
        fill_in(heading, {}, "Add all 2")
        wait_for("Add more")
        fill_in(heading, {}, "Continue")
    fill_in("Limits", {"Most gunmen": "8"}, onward)
    fill_in("Experience", {"Taking part": "1", "The totals": "2, 5"}, onward)
    fill_in("Tables", {}, "Paste a table")
    page.get_by_label("Paste or type").fill(TABLES)
    press(page, "Preview")
    page.get_by_role("button", name="Save both tables").click()
    fill_in("Tables", {}, "Continue")
    fill_in("The post-game", {}, "Use these tables")
    wait_for("Each fallen gunman rolls on Injuries")
    fill_in("The post-game", {}, "Check the game")
    wait_for("Ready to play")
    fill_in("Dust", {}, "Try a post-game")
    wait_for("fielded 4 gunmen")
    inspector.inspect()
    inspector.verdict()
    game = GameRules(Campaign.objects.get().rules)
    loot = [row.effects[0].kind for row in game.rules.tables["loot"].rows]
    assert loot == ["gain_currency", "gain_resource", "gain_item"]


def test_every_kind_of_step(device):
    cast = load(Cast("skirmish"), "void")
    band = Playing(cast.owner)
    band.hire("pilot")
    game = band.start_game()
    inspector = Inspector(device(cast.owner, **NARROWEST))
    inspector.page.goto(game.get_absolute_url())
    inspector.inspect()
    cast.owner.undo()
    band.record_game()
    inspector.page.goto(band.side.get_absolute_url())
    inspector.walk_through_post_game()
    inspector.verdict()
