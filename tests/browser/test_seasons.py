"""A season in a real browser. docs/performance.md has the count of taps."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from leagues.actions import ending, rounds
from leagues.rules.scenarios import Scenario
from tests.browser.test_for_everyone import NARROWEST, Inspector
from tests.browser.thumb import Thumb
from tests.leagues.playing import Club

MOST_TAPS = 8
LONG_NAME = "The Most Honourable and Ancient Company of the Wolves of the Western Fjord"


@pytest.mark.parametrize("with_script", [True, False])
def test_from_no_season_to_published_pairings_and_then_a_swap(device, cast, with_script):
    club = Club(cast, 8)
    page = device(cast.organiser, java_script_enabled=with_script)
    page.goto(cast.campaign.get_absolute_url())
    thumb = Thumb(page)
    thumb.tap("link", "Start a season")
    thumb.tap("button", "Start the season")
    expect(page.locator(".fixture")).to_have_count(4)
    print(f"From no season to published pairings: {thumb.taps} taps.")
    assert thumb.taps <= MOST_TAPS
    assert "Your next game" in cast.owner.get(reverse("home")).text

    (a, b), (c, d), *_ = club.tables(1)
    thumb.tap("link", f"Move {b} to another table")
    thumb.tap("button", f"Swap with {c}")
    expect(page.locator(".fixture").first).to_contain_text(c)
    assert club.tables(1)[:2] == [[a, c], [b, d]]


def test_an_organiser_ticks_who_came_and_enters_results_while_the_projector_follows(device, cast):
    club = Club(cast, 5).start()
    desk = device(cast.organiser)
    desk.goto(reverse("season_desk", args=[club.season.pk]))
    screen = device(cast.teammate, viewport={"width": 1280, "height": 720})
    screen.goto(reverse("season_projector", args=[club.season.pk]))
    expect(screen.locator(".pairings")).to_contain_text("Bye")
    thumb = Thumb(desk)
    desk.get_by_text("Who turned up?").click()
    desk.locator("#turned-up").get_by_label("Boars").uncheck()
    thumb.tap("button", "Pair those who are here")
    thumb.tap("button", "Ravens Won")
    expect(screen.locator(".ladder li").first).to_have_text(re.compile(r"1\s*Ravens\s*3"))
    expect(screen.locator(".pairings")).not_to_contain_text(re.compile("Bye|Boars"))


@pytest.mark.parametrize("count", [10, 16, 32, 64])
def test_a_round_fits_one_page_and_the_projector_one_screen(device, cast, count):
    club = Club(cast, 0)
    for number in range(count):
        club.found(f"{LONG_NAME} {number}")
    rewards = [{"name": LONG_NAME, "amount": 10}] * 12
    cast.house_rule(Scenario(slug="long", name=LONG_NAME, source="house", rewards=rewards))
    club.start(name=LONG_NAME[:40]).do(rounds.name_scenario, 1, "long")
    page = device(cast.owner, viewport={"width": 1920, "height": 1080})
    page.goto(reverse("print_round", args=[club.league.current_round.pk]))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    page.goto(reverse("season_projector", args=[club.season.pk]))
    assert page.evaluate("document.documentElement.scrollHeight") <= 1080


def test_every_page_of_a_season_is_for_everyone(device, cast):
    rewards = [{"name": "Cattle", "amount": 5, "goes_to": each} for each in ("winner", "objective")]
    cast.house_rule(Scenario(slug="ford", name="The Ford", source="house", rewards=rewards))
    club = Club(cast, 4)
    club.found(LONG_NAME)
    inspector = Inspector(device(cast.organiser, **NARROWEST))

    def inspect(*urls):
        for url in urls:
            assert inspector.page.goto(url).ok
            inspector.inspect()

    inspect(reverse("new_season", args=[cast.campaign_id]))
    club.start(most_rounds=3).do(rounds.name_scenario, 1, "ford")
    club.play(1)
    club.do(rounds.pair_next)
    club.play(2)
    club.do(rounds.pair_next)
    desk = reverse("season_desk", args=[club.season.pk])
    inspector.crawl(desk, only=lambda match: match.func.__module__.startswith("leagues"))
    game = club.matches(1)[0].fixture.game
    inspect(f"{desk}?swap={club.ids['Ravens']}", game.sides.first().get_absolute_url())
    inspect(cast.campaign.get_absolute_url())
    club.play(3)
    inspect(desk)
    club.do(ending.conclude, club.league.leaders[0])
    inspect(reverse("season_honours", args=[club.season.pk]))
    inspector.verdict()
    assert {("entrant",), ("fixture",), ("season_projector",), ("print_round",)} <= inspector.kinds
