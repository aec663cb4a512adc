"""Every kind of page: no WCAG 2.2 AA violation in either theme, and no sideways scroll."""

from urllib.parse import parse_qs, urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.contrib.auth.models import User
from django.urls import resolve, reverse

from campaigns.people.actions.invitations import invite
from campaigns.people.views.accounts import first_admin_path
from campaigns.registry import SYSTEMS
from frostgrave_captain.actions.creatures import add_creature
from tables.models import TableRecord
from tests.browser.gestures import fallen_boxes, press
from tests.cast import Cast
from tests.clans.playing import Playing
from tests.frostgrave_captain.playing import Playing as PlayingWarband
from tests.people.world import build
from tests.table_files.book import INJURIES

NARROWEST = {"viewport": {"width": 320, "height": 640}}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Only these rules can tell one theme from the other.
COLOURS = ["color-contrast", "link-in-text-block"]
NOT_PAGES = ("band_csv", "admin:", "export_", "pack_schema", "feed_file")
# Wherever a page is scrolled to, some control may be passing under a pinned bar. So one that seems
# too small is scrolled into view, as focus would scroll it, and is a fault if it still seems so.
RUN_AXE = """async (runOnly) => {
    const options = {resultTypes: ["violations"], selectors: false, elementRef: true};
    const staysTooSmall = async (control) => {
        control.scrollIntoView({block: "nearest", behavior: "instant"});
        const again = await axe.run(control, {...options, runOnly: ["target-size"]});
        return again.violations.length > 0;
    };
    const faults = [];
    for (const rule of (await axe.run({...options, runOnly})).violations) {
        for (const node of rule.nodes) {
            if (rule.id !== "target-size" || await staysTooSmall(node.element)) {
                faults.push(`${rule.id}: ${node.html.slice(0, 150)} ${node.failureSummary}`);
                break;
            }
        }
    }
    return faults;
}"""
SCROLLS_SIDEWAYS = """() => {
    document.querySelectorAll("main details").forEach((fold) => fold.open = true);
    return document.documentElement.scrollWidth > window.innerWidth;
}"""


class Inspector:
    def __init__(self, page):
        self.page, self.faults, self.kinds = page, [], set()
        page.add_init_script(AXE_SCRIPT)
        page.emulate_media(reduced_motion="reduce")

    def inspect(self):
        page = self.page
        found = ["it scrolls sideways"] if page.evaluate(SCROLLS_SIDEWAYS) else []
        found += page.evaluate(RUN_AXE, WCAG)
        page.emulate_media(color_scheme="dark")
        found += [f"dark {fault}" for fault in page.evaluate(RUN_AXE, COLOURS)]
        page.emulate_media(color_scheme="light")
        self.faults += [f"{page.url}: {fault}" for fault in found]

    def crawl(self, *starts, only=lambda match: True):
        """Follow links to one page of each kind."""
        waiting = list(starts)
        while waiting:
            address = urlsplit(waiting.pop(0))
            match, query = resolve(address.path), parse_qs(address.query)
            kind = (match.view_name, *query.get("tab", ()), *query.get("layout", ()))
            if kind in self.kinds or match.view_name.startswith(NOT_PAGES) or not only(match):
                continue
            self.kinds.add(kind)
            assert self.page.goto(address.geturl()).ok, address
            waiting += self.page.evaluate("[...document.links].map((link) => link.href)")
            self.inspect()

    def walk_through_post_game(self):
        page = self.page
        while page.get_by_role("heading", level=1).inner_text() != "Summary":
            self.inspect()
            if (gold := page.get_by_label("Gold found")).count():
                gold.fill("90")
            main = page.locator("[data-main]").last
            press(page, main.inner_text() if main.count() else "Continue", exact=True)
        self.inspect()

    def verdict(self):
        assert not self.faults, "\n".join(self.faults)


def test_every_kind_of_page_of_a_ragnarok_campaign(device):
    cast, known = build("ragnarok")
    inspector = Inspector(device(cast.organiser, **NARROWEST))
    inspector.crawl(reverse("game", args=known["game_id"]))
    inspector.verdict()
    wanted = "saga chronicle memorial luck legends game_list band_history band_text life_story"
    wanted += " print_band band_as_it_stood rules edit_rule_table"
    assert set(wanted.split()) <= {view for view, *_ in inspector.kinds}
    assert ("outfit", "buy") in inspector.kinds


@pytest.mark.parametrize("system", ["frostgrave", "aegir", "skirmish"])
def test_every_kind_of_page_that_another_game_adds(device, system):
    def is_its_own(match):
        is_routed_by_it = match.func.__module__.startswith((system, "campaigns.bands"))
        return match.view_name in ("game", "campaign") or is_routed_by_it

    cast, known = build(system)
    inspector = Inspector(device(cast.organiser, **NARROWEST))
    inspector.crawl(reverse("game", args=known["game_id"]), only=is_its_own)
    inspector.verdict()
    assert (SYSTEMS[system].band_view,) in inspector.kinds


def test_every_step_of_a_ragnarok_post_game_and_a_refusal(device, cast):
    clan = Playing(cast.owner, ready_made=True)
    clan.give("draupnir", clan.clan.warriors[0].pk)
    clan.give("healers-kit")
    clan.record_game()
    inspector = Inspector(device(cast.owner, **NARROWEST))
    page = inspector.page
    page.goto(clan.side.get_absolute_url())
    fallen_boxes(page).nth(1).click()
    inspector.inspect()
    press(page, "Continue")
    page.get_by_label("Your real 2D6 roll").fill("13")
    press(page, "Enter")
    inspector.walk_through_post_game()
    inspector.verdict()


def test_a_frostgrave_game_and_every_step_of_its_post_game(device):
    cast = Cast("frostgrave", captains="on")
    warband = PlayingWarband(cast.owner)
    inspector = Inspector(device(cast.owner, **NARROWEST))
    page = inspector.page
    warband.hire_captain(), warband.hire("apprentice"), warband.find("Fate Stone")
    warband.study("witch", "brew-potion", "animal-companion", "create-grimoire")
    warband.settle("treasury")
    for item in ("potion-of-healing", "orb-of-power-8", "grimoire:leap"):
        warband.give(item, warband.wizard)
    page.goto(reverse("warband_spells", args=[warband.id]))
    inspector.inspect()
    game = warband.start_game()
    warband.cast("brew-potion", 20, "potion-of-strength")
    warband.at_table(add_creature, "wolf")
    page.goto(game.get_absolute_url())
    inspector.inspect()
    warband.end_game()
    page.goto(warband.side.get_absolute_url())
    fallen_boxes(page).last.click()
    page.get_by_label("Treasures recovered").fill("3")
    inspector.walk_through_post_game()
    inspector.verdict()


def test_the_pages_outside_a_campaign(device, cast):
    inspector = Inspector(device(**NARROWEST))
    invitation = reverse("join", args=[cast.organiser.do(invite).token])
    for address in (first_admin_path(), invitation, "/sign-in/", "/sign-up/", "/nowhere/"):
        inspector.page.goto(address)
        inspector.inspect()
    inspector.verdict()


def test_the_admins_pages_for_rules(device, cast):
    User.objects.filter(pk=cast.outsider.user.pk).update(is_staff=True, is_superuser=True)
    inspector = Inspector(device(cast.outsider, **NARROWEST))
    injury = TableRecord.objects.get(slug="injury")
    for view, *arguments in (
        ("tablerecord_changelist",),
        ("tablerecord_change", injury.pk),
        ("definitionrecord_add",),
        ("tablerecord_paste",),
    ):
        assert inspector.page.goto(reverse(f"admin:tables_{view}", args=arguments)).ok
        inspector.inspect()
    inspector.verdict()


def test_a_pasted_tables_preview_with_flagged_rows_and_one_open(device, cast):
    inspector = Inspector(device(cast.organiser, **NARROWEST))
    page = inspector.page
    page.goto(reverse("import_table", args=[cast.campaign_id]))
    page.get_by_label("Paste or type it").fill(INJURIES)
    press(page, "Preview")
    inspector.inspect()
    press(page.locator("#row2"), "Change")
    inspector.inspect()
    page.goto(reverse("edit_rule_table", args=[cast.campaign_id, "injury"]))
    page.get_by_label("Result").first.fill("Gain 5 Glory")
    press(page, "Save", exact=True)
    inspector.inspect()
    inspector.verdict()
