"""What moved to `campaigns.bands` still works by its released path, keywords and field names.

`test_surface` shows that the names are there. These are the only tests that call them.
"""

from importlib import import_module

import pytest
from django.test import RequestFactory
from django.urls import reverse

from campaigns.models import Kind
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Page
from campaigns.writes.refusals import Refusal
from clans.rules.content import Item, Profile
from frostgrave_captain.rules.content import Profile as SoldierProfile
from tables.engine.effects import GainCurrency
from tests.cast import Cast, text_of
from tests.clans.playing import SWORD, Playing
from tests.frostgrave_captain.playing import WHY, confirmed
from tests.frostgrave_captain.playing import Playing as PlayingWarband


def clans(path):
    return _released(f"clans.{path}")


def frostgrave(path):
    return _released(f"frostgrave_captain.{path}")


def _released(path):
    module, _, name = path.rpartition(".")
    return getattr(import_module(module), name)


@pytest.fixture
def ravens(cast):
    return Playing(cast.owner)


@pytest.fixture
def company(site):
    return PlayingWarband(Cast("frostgrave", captains="on").owner)


def within_an_action(playing, steps):
    """For the parts that actions are made of, which leave the chronicle to their caller."""

    def action(act):
        steps(act)
        act.log(Kind.NOTE, WHY)

    playing.person.do(action)


def request_by(person):
    request = RequestFactory().get("/")
    request.user, request.htmx = person.user, False
    return request


def page_for(playing, verbs):
    request = request_by(playing.person)
    return Page(request, campaign_access(request, playing.band.campaign_id), verbs)


def test_a_clans_actions(ravens):
    def do(path, **keywords):
        action = clans(f"actions.{path}")
        return ravens.person.do(action, clan_id=ravens.id, ticket=confirmed(), **keywords)

    ulf = do("roster.hire", profile="bondi", name="Ulf").pk
    do("roster.describe_warrior", warrior=ulf, name="Orm", size="Tall", notes="Limps")
    warrior = ravens.warrior(ulf)
    assert (warrior.name, warrior.size, warrior.notes) == ("Orm", "Tall", "Limps")

    do("market.buy", item="spear", carrier=ulf)
    (spear,) = ravens.clan.carried_by(warrior)
    do("market.move", item=spear.pk, carrier=None)
    assert ravens.hall == ["Spear"]
    do("market.sell", item=spear.pk)
    do("corrections.remove_item", item=ravens.give(SWORD), reason=WHY)
    assert ravens.hall == []

    recovering = clans("actions.corrections.RECOVERING")
    do("corrections.set_condition", warrior=ulf, condition=recovering, reason=WHY)
    assert ravens.warrior(ulf).games_to_miss == 1
    do("corrections.add_warrior", profile="bondi", name="Toke", reason=WHY)
    do("roster.dismiss", warrior=ulf)
    assert [each.name for each in ravens.clan.warriors] == ["Toke"]
    twin = do("roster.hire_another", warrior=ravens.clan.warriors[0].pk)
    assert ravens.clan.warriors[1] == twin
    do("corrections.correct_glory", total=7, reason=WHY)
    assert ravens.glory == 7
    offer = clans("steps.spending.Offer").of(price=10, objection="", glory=7)
    assert offer.barred == "3 Glory short."


def test_the_parts_of_a_clans_actions(cast, ravens):
    jarl = ravens.hire("jarl", "spear")
    bondi, shield = cast.rules.find(Profile, "bondi"), cast.rules.find(Item, "shield")

    def part(path, **keywords):
        return clans(f"actions.{path}")(**keywords)

    def steps(act):
        assert part("opening.open_clan", act=act, clan_id=ravens.id).id == ravens.id
        clan = part("opening.open_for_trade", act=act, clan_id=ravens.id)
        both, leader = {"act": act, "clan": clan}, clan.warrior(jarl)
        part("roster.enlist", **both, profile=bondi, name="Ulf")
        toke = part("stores.add_warrior", **both, profile=bondi, name="Toke", paid=None)
        part("market.purchase", **both, item=shield, carrier=None)
        (bought,) = clan.hall
        assert part("market.sale_price", clan=clan, item=bought) == shield.price
        assert part("stores.place", clan=clan, carrier=toke)["carrier_id"] == toke.pk
        part("stores.add_item", **both, gear=bought.gear, carrier=toke, paid=0)
        with pytest.raises(Refusal):
            part("stores.check_load", **both, carrier=toke, gear=bought.gear)
        part("stores.remove_item", **both, item=bought)
        with pytest.raises(Refusal, match="only one Jarl"):
            part("stores.require_no_jarl", clan=clan)
        part("stores.log_fall", act=act, warrior=toke, text="Toke fell.")
        part("stores.take_off_roster", **both, warrior=toke, status="dead", gear_is_lost=True)
        part("stores.take_off_roster", **both, warrior=leader, status="dead", gear_is_lost=False)
        act.update(clan.warriors[0], leads=True)
        part("stores.step_down", **both)

    within_an_action(ravens, steps)
    assert [(each.name, each.leads) for each in ravens.clan.warriors] == [("Ulf", False)]
    assert ravens.hall == ["Spear"]
    assert "Toke fell." in cast.chronicle()


def test_the_parts_of_a_clans_post_game(ravens):
    hurt, resting = ravens.hire("bondi"), ravens.hire("bondi")
    ravens.do(clans("actions.corrections.set_condition"), resting, "recovering", WHY)
    ravens.fight([hurt])
    before = ravens.glory

    def steps(act):
        open_at_step = clans("actions.opening.open_at_step")
        clan, side = open_at_step(act, side_id=ravens.side_id, step="injuries")
        assert clans("actions.opening.clan_of")(act, side=side).id == clan.id == side.band_id
        clans("actions.outcomes.apply")(act, roll=ravens.rolls[0], effect=GainCurrency(amount=5))
        clans("actions.result.end_recoveries")(act, side=side)
        set_part = clans("actions.result.set_part")
        set_part(act, clan=clan, side=side, warrior=clan.warrior(hurt), part="fielded")

    within_an_action(ravens, steps)
    assert ravens.glory == before + 5
    assert ravens.warrior(resting).games_to_miss == 0
    assert ravens.clan.appearances[hurt].part == "fielded"


def test_a_clans_views_and_forms(cast, ravens):
    ulf, spear = ravens.hire("bondi", name="Ulf"), ravens.give("spear")
    request, clan = request_by(cast.owner), ravens.clan
    assert "Found" in text_of(clans("views.clan.found")(request, campaign_id=cast.campaign_id))
    for view in ("clan.sheet", "clan.outfit", "corrections.clan"):
        assert "Frost Ravens" in text_of(clans(f"views.{view}")(request, clan_id=ravens.id))
    for view in ("parts.warrior", "corrections.warrior"):
        assert "Ulf" in text_of(clans(f"views.{view}")(request, clan_id=ravens.id, warrior_id=ulf))
    page = page_for(ravens, clans("outfitting.VERBS"))
    assert clans("outfitting.draw")(page=page, clan=clan, first_tab="buy")["tab"] == "buy"

    assert clans("forms.warrior_choices")(clan=clan, nobody="None") == [("", "None"), (ulf, "Ulf")]
    assert [pk for pk, _ in clans("forms.item_choices")(clan=clan, items=clan.items)] == [spear]
    for name, data in {
        "HireForm": {"profile": "bondi", "name": "Orm"},
        "DescribeWarriorForm": {"warrior": ulf, "name": "Orm", "size": "Tall", "notes": "Limps"},
        "BuyForm": {"item": "spear", "carrier": ulf},
        "MoveForm": {"item": spear, "carrier": ulf},
        "AddWarriorForm": {"profile": "bondi", "name": "Orm", "reason": WHY},
        "RemoveItemForm": {"item": spear, "reason": WHY},
        "ConditionForm": {"warrior": ulf, "condition": "recovering", "reason": WHY},
    }.items():
        form = clans(f"forms.{name}")(data)
        assert form.is_valid(), form.errors
        assert form.cleaned_data == data


def test_a_clans_verbs_take_their_released_fields(ravens):
    ulf, toke = ravens.hire("bondi"), ravens.hire("bondi")

    def post(view, verb, *ids, **fields):
        url = reverse(view, args=[ravens.id, *ids])
        assert ravens.person.post(url, verb, confirmed="on", **fields).status_code == 200

    post("outfit", "buy", item="spear", carrier=ulf)
    (spear,) = ravens.clan.items
    assert spear.carrier_id == ulf
    post("outfit", "move", item=spear.pk, carrier=toke)
    assert ravens.clan.items[0].carrier_id == toke
    post("warrior", "describe", toke, warrior=toke, name="Toke", size="Tall", notes="")
    post("correct_warrior", "condition", toke, warrior=toke, condition="recovering", reason=WHY)
    assert (ravens.warrior(toke).size, ravens.warrior(toke).games_to_miss) == ("Tall", 1)
    post("outfit", "dismiss", warrior=ulf)
    post("correct_clan", "add_warrior", profile="bondi", name="Orm", reason=WHY)
    assert [each.name for each in ravens.clan.warriors] == ["Toke", "Orm"]
    post("correct_clan", "glory", total=7, reason=WHY)
    assert ravens.glory == 7


def test_a_warbands_actions_and_verbs(company):
    def do(path, **keywords):
        return company.person.do(frostgrave(f"actions.{path}"), band_id=company.id, **keywords)

    captain = company.hire_captain()
    assert do("market.buy", figure=captain, item="shield", swap=False).carrier_id == captain
    # The figure came before the item, and now comes after it.
    company.do(frostgrave("actions.market.buy"), captain, "hand-weapon")
    do("corrections.add_equipment", item="bow", reason=WHY, figure=captain)
    assert len(company.carried(captain)) == 3
    do("corrections.correct_gold", total=7, reason=WHY)
    assert company.balance == 7

    url = reverse("correct_warband", args=[company.id])
    company.person.post(url, "gold", total=9, reason=WHY)
    company.person.post(url, "add_equipment", item="staff", figure="", reason=WHY)
    assert (company.balance, company.vault) == (9, ["Staff"])


def test_the_parts_of_a_warbands_actions(company):
    captain, thug = company.hire_captain(), company.hire("thug")
    company.buy(captain, "shield")

    def part(path, **keywords):
        return frostgrave(f"actions.{path}")(**keywords)

    def trade(act):
        assert part("opening.open_warband", act=act, band_id=company.id).id == company.id
        warband = part("opening.open_market", act=act, band_id=company.id)
        both, bran = {"act": act, "warband": warband}, warband.figure(captain)
        shield = next(item for item in warband.items if item.name == "Shield")
        assert part("market.in_the_way", warband=warband, carrier=bran, gear=shield.gear) == [
            shield
        ]
        with pytest.raises(Refusal):
            part("stores.check_load", **both, carrier=bran, gear=shield.gear)
        with pytest.raises(Refusal, match="only one captain"):
            part("stores.require_vacancy", warband=warband, role="captain")
        part("stores.require_captains", warband=warband)
        part("stores.add_item", **both, gear=shield.gear, carrier=None, paid=0)
        part("survival.store_find", **both, gear=shield.gear)
        part("stores.remove_items", **both, items=[shield])
        thief = act.rules.find(SoldierProfile, "thief")
        part("stores.add_figure", **both, profile=thief, name="Wren", paid=0)
        part("stores.take_off_roster", **both, figure=warband.figure(thug), status="dead")

    within_an_action(company, trade)
    assert (company.vault, "Shield" in company.carried(captain)) == (["Shield", "Shield"], False)
    assert [each.name for each in company.warband.figures] == ["Ysolde", "Bran", "Wren"]
    company.fight(captain)
    before = company.balance

    def post_game(act):
        warband = part("opening.open_step", act=act, side_id=company.side_id, step="survival")
        assert part("opening.warband_in", act=act, side=warband.side).id == company.id
        part("survival.apply", act=act, roll=company.rolls[0], effect=GainCurrency(amount=-5))
        part("stores.note_outing", act=act, warband=warband, figure=warband.wizard, part="absent")

    within_an_action(company, post_game)
    assert company.balance == before - 5
    assert company.warband.appearances[company.wizard].part == "absent"


def test_a_warbands_views_and_forms(company):
    captain = company.hire_captain()
    company.find("Charm")
    request, warband, campaign = request_by(company.person), company.warband, company.band.campaign
    assert "Found" in text_of(frostgrave("views.warband.found")(request, campaign_id=campaign.pk))
    for view in ("warband.sheet", "warband.outfit", "corrections.warband"):
        assert "Lantern" in text_of(frostgrave(f"views.{view}")(request, band_id=company.id))
    for view in ("warband.figure", "corrections.figure"):
        response = frostgrave(f"views.{view}")(request, band_id=company.id, figure_id=captain)
        assert "Bran" in text_of(response)
    page = page_for(company, frostgrave("outfitting.VERBS"))
    assert frostgrave("outfitting.draw")(page=page, warband=warband)["tab"] == "hire"
    kit = frostgrave("outfitting.kit")(warband=warband, figure=warband.figure(captain))
    assert "shield" in [ware.key for ware in kit.for_sale]
    assert [ware.gear.name for ware in kit.in_vault] == ["Charm"]
    assert frostgrave("sheets.values")(campaign=campaign) == {company.id: company.sheet.value}

    wounded = frostgrave("actions.corrections.WOUNDED")
    for name, data in {
        "AddEquipmentForm": {"item": "bow", "figure": captain, "reason": WHY},
        "AddInjuryForm": {"figure": captain, "injury": "lost-toes", "reason": WHY},
        "ConditionForm": {"figure": captain, "condition": wounded, "reason": WHY},
    }.items():
        form = frostgrave(f"forms.{name}")(data)
        assert form.is_valid(), form.errors
        assert form.cleaned_data == data
