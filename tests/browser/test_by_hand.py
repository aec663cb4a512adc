"""A choice, a rolled amount and a result to apply by hand, on a narrow phone."""

from playwright.sync_api import expect

from tables.engine.branches import Branch, Choose
from tables.engine.effects import ByHand, GainCurrency
from tests.browser.gestures import press
from tests.browser.test_for_everyone import NARROWEST, Inspector
from tests.cast import Cast
from tests.clans.playing import SWORD, Playing
from tests.tables.building import dies_on_a_one, row, table

CAPTURED = "Captured: pay D6x10 Glory, or try to break out. Either way, halve his Speed."


def test_a_player_chooses_rolls_an_amount_and_does_the_rest_by_hand(device):
    cast = Cast("ragnarok")
    options = [
        Branch(label="Pay the ransom", effects=[GainCurrency(amount="-D6x10")]),
        Branch(label="Break out", effects=[dies_on_a_one()]),
    ]
    effects = Choose(options=options), ByHand(text="Halve his Speed")
    cast.house_rule(table("injury", "D6", row(1, 6, *effects, label=CAPTURED), name="Injury"))
    ravens = Playing(cast.owner)
    ulf = ravens.hire("bondi", SWORD, name="Ulf")
    ravens.set_glory(100)
    ravens.fight(removed=[ulf])
    page = device(cast.owner, **NARROWEST)
    inspector = Inspector(page)
    page.goto(ravens.side.get_absolute_url())

    press(page, "Roll all")
    inspector.inspect()
    press(page, "Pay the ransom")
    press(page, "Your die: 4")
    expect(page.locator(".fate")).to_contain_text("Lost 40 Glory.")
    ravens.finish()
    page.reload()
    inspector.inspect()

    page.get_by_role("link", name="Change a stat").click()
    correction = page.locator("#fold-rating")
    correction.locator("select").select_option("sp")
    correction.locator("[name=rating]").fill("3")
    correction.get_by_role("button", name="Correct").click()
    expect(page.get_by_text("Reason: Halve his Speed.").first).to_be_visible()
    inspector.inspect()
    page.get_by_role("button", name="Tick it off and go back").click()
    expect(page.get_by_text("The books are done.")).to_be_visible()
    assert (ravens.glory, ravens.stat(ulf, "sp")) == (60, 3)
    assert inspector.faults == []
