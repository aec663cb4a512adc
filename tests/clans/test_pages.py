from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.bands.actions import corrections, roster
from clans.actions import founding, market
from tests.cast import text_of
from tests.clans.playing import SWORD, Playing
from tests.crawling import read

AWKWARD = ["Åsa O'Brien", 'Þórr, "the Red"', "<b>Loki</b> & {{ sons }}"]


def queries_for(person, url):
    client = person.client
    client.get(url)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)


def test_the_sheet_takes_at_most_15_queries_the_same_for_7_warriors_as_for_20(cast, ravens):
    counts = []
    for more in (7, 13):
        for _ in range(more):
            ravens.give(SWORD, ravens.do(corrections.add_figure, "bondi", "", "Test").pk)
        counts.append(queries_for(cast.owner, reverse("clan", args=[ravens.id])))
    assert counts[0] == counts[1] <= 15


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text_on_every_page_of_a_clan(cast, name):
    clan = Playing(cast.owner, name)
    warrior = clan.hire("bondi", name=name)
    item = clan.give("spear", warrior)
    clan.do(market.name_item, item, name)
    clan.do(founding.pick_power, "fly-true")
    clan.do(founding.note_power, clan.clan.powers[0].pk, name)
    urls = [reverse(view, args=[clan.id]) for view in ("clan", "clan_details", "correct_clan")]
    urls += [reverse(view, args=[clan.id, warrior]) for view in ("warrior", "correct_warrior")]
    urls += [reverse("clan_item", args=[clan.id, item]), reverse("ledger", args=[clan.id])]
    tabs = ("hire", "buy", "equip", "powers")
    urls += [f"{reverse('outfit', args=[clan.id])}?tab={tab}" for tab in tabs]
    for url in urls:
        response = cast.owner.client.get(url)
        assert name in text_of(response), url
        assert b"<b>Loki" not in response.content


def test_the_ledger_shows_how_the_glory_total_is_made_up(cast, ravens):
    ravens.hire("bondi", "spear", name="Orm")
    page = text_of(cast.owner.get(reverse("ledger", args=[ravens.id])))
    assert all(figure in page for figure in ("−15 735", "−50 750", "+800 800"))


class TestBadInputNamesItsCauseAndChangesNothing:
    @pytest.fixture
    def refused(self, cast):
        def check(person, url, verb, **fields):
            before = cast.state(), cast.chronicle()
            response = person.post(url, verb, **fields)
            assert (cast.state(), cast.chronicle()) == before
            return response.status_code, text_of(response)

        return check

    @pytest.fixture
    def outfit(self, ravens):
        return reverse("outfit", args=[ravens.id])

    def test_17_on_a_d66(self, cast, ravens, refused):
        ravens.fight()
        url = ravens.side.get_absolute_url()
        status, page = refused(cast.owner, url, "roll", method="real", dice="17")
        assert (status, "17 is not a D66 roll" in page) == (422, True)

    def test_too_little_glory(self, cast, ravens, outfit, refused):
        ravens.set_glory(10)
        status, page = refused(cast.owner, outfit, "buy", item="ulfbert")
        assert (status, "costs 65 Glory, and Frost Ravens has 10" in page) == (422, True)

    def test_a_second_jarl(self, cast, ravens, outfit, refused):
        ravens.hire("jarl")
        status, page = refused(cast.owner, outfit, "hire", profile="jarl")
        assert (status, "only one Jarl" in page) == (422, True)

    def test_a_stale_form(self, cast, ravens, outfit, refused):
        version = ravens.band.version
        ravens.hire("bondi", name="Orm")
        status, page = refused(cast.owner, outfit, "hire", profile="bondi", version=version)
        assert (status, "changed after this page" in page, "Orm" in page) == (409, True, True)

    def test_a_repeated_form(self, cast, outfit, refused):
        form = {"profile": "bondi", "key": uuid4().hex}
        assert cast.owner.post(outfit, "hire", **form).status_code == 200
        status, page = refused(cast.owner, outfit, "hire", **form)
        assert (status, "already sent" in page) == (409, True)

    def test_another_players_clan(self, cast, outfit, refused):
        status, page = refused(cast.teammate, outfit, "hire", profile="bondi")
        assert (status, "another player's clan" in page) == (403, True)
        assert refused(cast.outsider, outfit, "hire", profile="bondi")[0] == 404

    @pytest.mark.parametrize(
        ("verb", "fields", "cause"),
        [
            ("hire", {"profile": "bondi", "name": "x" * 81}, "at most 80 characters"),
            ("hire", {"profile": "bondi", "name": "a\0b"}, "Null characters"),
            ("hire", {"profile": "bondi", "key": ""}, "reload the page"),
            ("sell", {"item": "nonsense"}, "valid UUID"),
            ("undo", {"action": "9" * 30}, "less than"),
            ("fly", {}, "cannot do that"),
        ],
    )
    def test_a_malformed_form(self, cast, outfit, refused, verb, fields, cause):
        status, page = refused(cast.owner, outfit, verb, **fields)
        assert status in (409, 422)
        assert cause in page

    def test_a_result_keeps_what_was_ticked(self, cast, ravens):
        bondi = ravens.hire("bondi")
        ravens.record_game()
        fields = {f"part-{bondi}": "removed", "glory": "-5"}
        response = cast.owner.post(ravens.side.get_absolute_url(), "result", **fields)
        assert response.status_code == 422
        assert b'value="removed" checked' in response.content
        assert b'value="-5"' in response.content


def test_without_htmx_an_action_redirects_to_the_same_filters(cast, ravens):
    url = f"{reverse('outfit', args=[ravens.id])}?tab=buy&shelf=magic"
    response = cast.owner.client.post(url, {"do": "buy", "item": "eitr-vial", "key": uuid4().hex})
    assert (response.status_code, response.url, ravens.hall) == (302, url, ["Eitr Vial"])


def test_selling_an_item_from_its_own_page_leads_back_to_the_sheet(cast, ravens):
    spear = ravens.give("spear")
    response = cast.owner.post(reverse("clan_item", args=[ravens.id, spear]), "sell", item=spear)
    assert response["HX-Redirect"] == reverse("clan", args=[ravens.id])


def test_an_items_page_hands_it_over_in_one_tap(cast, ravens):
    toke, spear = ravens.hire("bondi", name="Toke"), ravens.give("spear")
    url = reverse("clan_item", args=[ravens.id, spear])
    for figure, hall in ((str(toke), []), (None, ["Spear"])):
        form = read(cast.owner.client, url).form("move", figure=figure)
        cast.owner.client.post(form.url, dict(form.fields))
        assert ravens.hall == hall


def test_reloading_the_wizard_on_another_device_shows_the_same_roll(cast, ravens):
    ravens.fight()
    ravens.roll(46)
    story = cast.chronicle()
    for _ in range(2):
        page = text_of(cast.owner.get(ravens.side.get_absolute_url()))
        assert "15 Glory and a Magic Item" in page
        assert "Follow-up" in page
    assert cast.chronicle() == story


def test_the_improvement_step_gives_prices_and_the_reason_for_what_is_barred(cast, ravens):
    fit, hurt = ravens.hire("bondi"), ravens.hire("bondi", name="Orm")
    ravens.set_glory(25)
    ravens.fight(removed=[hurt])
    ravens.go_to("improvement")
    page = text_of(cast.owner.get(ravens.side.get_absolute_url(), **{"for": fit}))
    assert "MA (Melee Attack) 2 → 3 20 Glory" in page
    assert "SP (Speed) 5 → 6 25 Glory short." in page
    page = text_of(cast.owner.get(ravens.side.get_absolute_url(), **{"for": hurt}))
    assert "Orm was removed from play in this game" in page


def test_the_summary_lists_what_changed_and_not_what_was_undone(cast, ravens):
    bondi = ravens.hire("bondi", name="Orm")
    ravens.fight(removed=[bondi], glory=30)
    ravens.roll(2)
    cast.owner.undo()
    ravens.roll(6)
    ravens.go_to("market")
    ravens.do(roster.hire, "skald", "Egil")
    ravens.finish()
    page = text_of(cast.owner.get(ravens.side.get_absolute_url()))
    assert all(line in page for line in ("Earned 30", "Orm misses the next game", "Hired Egil"))
    assert "Orm died" not in page
