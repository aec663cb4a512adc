import re
from collections import defaultdict

from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.bands.actions import corrections as band_corrections
from campaigns.bands.actions import roster
from campaigns.models import Entry
from clans.actions import corrections
from tests.browser.gestures import follow
from tests.clans.playing import SWORD, Playing

# In points: the width and height of each paper.
PAPERS = {"A4": (595, 842), "Letter": (612, 792)}
LONG_NOTES = ["Owes mead to everyone. " * 86, "W" * 2000, "a\n" * 1000, "Fears geese. " * 45]

# A PDF says on which page, and where, each link lies. So links at both ends of a card show
# where it was printed, with no PDF library.
MARK_CARDS = """() => document.querySelectorAll(".paper-figure").forEach((card, number) => {
  const mark = () => Object.assign(
    document.createElement("a"), {href: `https://card.invalid/${number}`, textContent: "."});
  card.querySelector("h3").prepend(mark());
  card.querySelector(".reminders > :last-child").append(mark());
})"""


def printed_marks(pdf):
    """The number of pages, and for each card its marks: their page, and their edges on it."""
    objects = dict(re.findall(rb"(\d+) 0 obj\n(.*?)endobj", pdf, re.DOTALL))
    pages = [body for body in objects.values() if re.match(rb"<</Type /Page\b", body)]
    marks = defaultdict(list)
    for page, body in enumerate(pages):
        links = re.search(rb"/Annots \[(.*?)\]", body, re.DOTALL)
        for reference in re.findall(rb"(\d+) 0 R", links[1] if links else b""):
            card = re.search(rb"card\.invalid/(\d+)", objects[reference])[1]
            edges = re.search(rb"/Rect \[(.*?)\]", objects[reference])[1].split()
            marks[int(card)].append((page, [float(edge) for edge in edges]))
    return len(pages), marks


def print_whole(page, paper):
    """Print, check that all 20 cards are whole and on the paper, and count the pages."""
    pages, marks = printed_marks(page.pdf(format=paper))
    width, height = PAPERS[paper]
    assert sorted(marks) == list(range(20))
    for card, ((first_page, first), (last_page, last)) in marks.items():
        assert first_page == last_page, f"Card {card} is split on {paper}."
        for left, bottom, right, top in (first, last):
            assert 20 < left < right < width - 20
            assert 20 < bottom < top < height - 20
    return pages


def test_twenty_warriors_print_black_on_white_with_no_card_split_or_cut(device, cast):
    clan = Playing(cast.owner, ready_made=True)
    for _ in range(20 - len(clan.clan.warriors)):
        recruit = clan.do(band_corrections.add_figure, "huskarl", "", "For the test")
        for item in (SWORD, "shield"):
            clan.do(corrections.add_item, item, "For the test", "", recruit.pk)
    page = device(cast.owner, color_scheme="dark")

    def open_layout(layout):
        page.goto(f"{reverse('print_band', args=[clan.id])}?layout={layout}")
        page.evaluate(MARK_CARDS)

    open_layout("sheet")
    assert [print_whole(page, paper) for paper in PAPERS] == [2, 2]
    expect(page.locator(".paper")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".paper .hint").first).to_have_css("color", "rgb(0, 0, 0)")

    for number, warrior in enumerate(clan.clan.warriors):
        clan.do(roster.describe, warrior.pk, warrior.name, notes=LONG_NOTES[number % 4])
    for layout in ("sheet", "cards"):
        open_layout(layout)
        for paper in PAPERS:
            assert print_whole(page, paper) > 2


def test_the_history_pages_refresh_copy_and_suit_a_small_phone(device, cast):
    clan = Playing(cast.owner, "W" * 80, ready_made=True)
    jarl = clan.clan.warriors[0].pk
    page = device(
        cast.teammate,
        viewport={"width": 320, "height": 640},
        permissions=["clipboard-read"],
    )
    page.clock.install()
    page.goto(cast.campaign.get_absolute_url())
    clan.fight([jarl], glory=30)
    clan.roll(2)
    clan.go_to("raid")
    clan.roll(61, 10)
    clan.finish()
    page.clock.run_for(5000)
    expect(page.locator(".standings")).to_contain_text("1–0–0")
    expect(page.locator(".charts a")).to_have_count(1)

    follow(page.locator("main"), "Saga", exact=True)
    page.get_by_role("button", name="Copy as Markdown").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("## Game 1")
    assert "{name}, {role}, died.".format(**Entry.objects.get(kind="death").data) in copied

    of_campaign = ("campaign", "chronicle", "saga", "memorial", "luck", "legends", "game_list")
    for url in (
        *(reverse(name, args=[cast.campaign_id]) for name in of_campaign),
        *(reverse(name, args=[clan.id]) for name in ("band_history", "print_band", "band_text")),
        reverse("life_story", args=[clan.id, jarl]),
        reverse("band_as_it_stood", args=[clan.side_id]),
    ):
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, url
        assert [each["id"] for each in Axe().run(page).response["violations"]] == [], url
