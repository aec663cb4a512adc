import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.gestures import follow, press
from tests.clans.playing import Playing

SMALLEST = {"width": 320, "height": 640}
BROKEN_WORDS = """() => {
  const broken = [], texts = document.createTreeWalker(document.querySelector("main"), 4);
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


@pytest.fixture
def clan(device, cast):
    return Playing(cast.owner, "Jormungandrs Children", ready_made=True)


def test_no_name_breaks_in_the_middle_of_a_word_on_the_narrowest_phone(device, cast, clan):
    page = device(cast.owner, viewport=SMALLEST)
    page.goto(reverse("new_game", args=[cast.campaign_id]))
    press(page, "Jormungandrs Children Won")
    expect(page.get_by_role("heading", level=1)).to_have_text("Result")
    assert page.evaluate(BROKEN_WORDS) == []
    # Continue is always in sight, so what it would skip has to be too.
    expect(page.get_by_label("Glory earned")).to_be_in_viewport(ratio=1)
    for address in (reverse("home"), reverse("campaign", args=[cast.campaign_id])):
        page.goto(address)
        assert page.evaluate(BROKEN_WORDS) == []


def test_good_news_sits_above_the_main_button_and_that_above_the_navigation(device, cast, clan):
    page = device(cast.owner, viewport=SMALLEST)
    clan.record_game()
    page.goto(clan.side.get_absolute_url())
    press(page, "Continue")
    notice = page.locator(".notice.good").bounding_box()
    button = page.locator(".bar .primary").bounding_box()
    assert notice["y"] + notice["height"] <= button["y"]
    assert button["y"] + button["height"] <= page.locator(".dock").bounding_box()["y"]


def test_a_desktop_shows_the_way_to_my_clan_without_the_menu(device, cast, clan):
    page = device(cast.owner, viewport={"width": 1440, "height": 900})
    page.goto(reverse("saga", args=[cast.campaign_id]))
    follow(page.get_by_role("navigation", name="Campaign"), "My clan")
    expect(page.get_by_role("heading", level=1)).to_have_text("Jormungandrs Children")


def test_the_dice_stay_on_the_first_screen_however_many_could_use_a_kit(device, cast, clan):
    clan.give("healers-kit")
    clan.fight(removed=[warrior.pk for warrior in clan.clan.warriors])
    page = device(cast.owner, viewport=SMALLEST)
    page.goto(clan.side.get_absolute_url())
    expect(page.get_by_label("Your real")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Healer's Kit").first).to_be_in_viewport(ratio=1)
