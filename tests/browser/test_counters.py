"""Every tap on a counter counts, shows at once, and is sent in order."""

from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from aegir.actions import gifts
from campaigns.models import Action, Entry
from clans.at_table.actions import change_godspark, take_the_field
from clans.models import Tally
from tests.aegir.playing import Table
from tests.browser.gestures import press
from tests.browser.line import Line, settled
from tests.cast import Cast
from tests.clans.playing import Playing
from tests.encounters.playing import Night
from tests.frostgrave_captain.playing import Playing as Warband


@dataclass
class Counter:
    """A button, and what the page says after three taps on it."""

    url: str
    button: str
    after_three: str
    fold: str = ""


def clan_at_table(cast):
    clan = Playing(cast.owner, "Ravens", ready_made=True)
    night = Night(cast, clans=[clan, Playing(cast.teammate, "Wolves")])
    night.do(take_the_field, night.sides[0], [warrior.pk for warrior in clan.clan.warriors])
    return night


def godspark(cast):
    return Counter(clan_at_table(cast).url, "1 Godspark more", "3 Godspark")


def warrior_hp(cast):
    night = clan_at_table(cast)
    jarl = next(warrior for warrior in night.clans[0].clan.warriors if warrior.is_jarl)
    return Counter(night.url, f"{jarl.name}: 1 HP less", "0/3 HP")


def creature_damage(cast):
    return Counter(Night(cast).drafted().bring(1).url, "1 damage more", "3 damage")


def captain_in_play(cast):
    cast.choose(captains="on")
    band = Warband(cast.owner)
    band.hire_captain()
    band.start_game()
    return f"/games/{band.game_id}/"


def captain_health(cast):
    return Counter(captain_in_play(cast), "Bran: 1 Health less", "9/12 Health")


def deeds(cast):
    return Counter(
        captain_in_play(cast),
        "Spellcasters taken out: 1 more",
        "Spellcasters taken out: 3",
        "Captain · tricks",
    )


def monsters(cast):
    return Counter(Table(cast).url, "One Monster more for Bo", "Bo: 3 slain", "Who may Hunt")


def snekkars(cast):
    table = Table(cast)
    for _ in range(2):
        table.do(gifts.gain_snekkar, "Bo")
    table.battle("Moor")
    return Counter(table.url, "Bo: Spend from East", "Bo +6")


@pytest.fixture
def night(device, cast):
    return clan_at_table(cast)


def at(device, person, url):
    page = device(person)
    page.goto(url)
    return page


def tap(page, name, times=1):
    """As fast as a thumb: the browser takes them for one multiple click."""
    page.get_by_role("button", name=name).first.click(click_count=times)


def sparks():
    return Tally.objects.get().godspark


@pytest.mark.parametrize(
    ("system", "set_up"),
    [
        ("ragnarok", godspark),
        ("ragnarok", warrior_hp),
        ("ragnarok", creature_damage),
        ("frostgrave", captain_health),
        ("frostgrave", deeds),
        ("aegir", monsters),
        ("aegir", snekkars),
    ],
)
def test_quick_taps_on_a_slow_line_show_at_once_and_all_count(device, system, set_up):
    cast = Cast(system)
    counter = set_up(cast)
    page, before = at(device, cast.owner, counter.url), Action.objects.count()
    if counter.fold:
        page.get_by_text(counter.fold).click()
    line = Line(page)
    tap(page, counter.button, 3)
    expect(page.locator("main")).to_contain_text(counter.after_three)
    assert Action.objects.count() == before
    line.clear()
    assert Action.objects.count() == before + 3
    page.reload()
    expect(page.locator("main")).to_contain_text(counter.after_three)


def test_taps_count_while_answers_are_replacing_the_button(device, cast, night):
    page = at(device, cast.owner, night.url)
    more = page.get_by_role("button", name="1 Godspark more")
    more.hover()
    for count in range(1, 13):
        page.mouse.down(click_count=min(count, 3))
        page.wait_for_timeout(20 * count)
        page.mouse.up(click_count=min(count, 3))
    settled(page)
    assert sparks() == 12


@pytest.mark.smoke
def test_taps_go_in_order_and_a_one_off_waits_behind_them_and_acts_once(device, cast, night):
    page = at(device, cast.owner, night.url)
    line = Line(page)
    tap(page, "1 Godspark more", 2)
    tap(page, "1 Godspark less")
    page.locator(".in-play summary").first.click()
    tap(page, "Remove from play:", 2)
    line.clear()
    said = cast.chronicle()[-4:]
    assert said[:3] == [f"Ravens has {count} Godspark." for count in (1, 2, 1)]
    assert said[3].endswith("was removed from play.")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("landed", [False, True])
def test_a_retry_neither_loses_nor_doubles_a_tap(device, cast, night, landed):
    page = at(device, cast.owner, night.url)
    line = Line(page)
    tap(page, "1 Godspark more", 5)
    line.lose_the_answer() if landed else line.next().abort()
    expect(page.get_by_role("alert")).to_contain_text("The connection was lost")
    expect(page.locator(".sparks")).to_contain_text("5 Godspark")
    assert sparks() == int(landed)
    page.get_by_role("button", name="Retry").click()
    line.clear()
    assert sparks() == 5
    expect(page.locator(".sparks")).to_contain_text("5 Godspark")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_unsent_taps_go_by_themselves_even_after_leaving_the_page(device, cast, night):
    page = at(device, cast.owner, night.url)
    page.context.set_offline(True)
    tap(page, "1 Godspark more", 2)
    expect(page.get_by_role("alert")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#notices")).to_contain_text("Ravens has 2 Godspark")

    page.route(f"**{night.url}", lambda route: route.abort())
    tap(page, "1 Godspark more", 2)
    expect(page.get_by_role("alert")).to_be_visible()
    page.unroute(f"**{night.url}")
    page.goto(cast.campaign.get_absolute_url())
    settled(page)
    assert sparks() == 4
    expect(page.get_by_role("heading", level=1)).to_have_text("The Long Winter")


def test_two_phones_tap_at_once_and_neither_is_refused(device, cast, night):
    phones = [at(device, person, night.url) for person in (cast.owner, cast.organiser)]
    lines = [Line(page) for page in phones]
    for page in phones:
        tap(page, "1 Godspark more", 3)
    phones[1].locator(".in-play summary").first.click()
    tap(phones[1], "Remove from play:")
    for line in lines:
        line.clear()
    assert sparks() == 6
    assert Entry.objects.filter(text__endswith="was removed from play.").count() == 1
    for page in phones:
        expect(page.locator(".sparks")).to_contain_text("6 Godspark")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_refused_tap_is_still_explained_after_the_taps_behind_it(device, cast, night):
    page = at(device, cast.owner, night.url)
    press(page, "1 Godspark more")
    line = Line(page)
    tap(page, "1 Godspark less")
    tap(page, "1 Godspark more")
    night.do(change_godspark, night.sides[0], -1)
    line.clear()
    expect(page.get_by_role("alert")).to_contain_text("That takes 1 Godspark, and Ravens has 0.")
    assert sparks() == 1
