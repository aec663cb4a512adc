from django.urls import reverse
from playwright.sync_api import expect

from clans.models import Warrior
from tests.browser.gestures import follow, press
from tests.cast import Cast
from tests.clans.playing import Playing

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
