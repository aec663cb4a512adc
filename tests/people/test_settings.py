import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.settings import actions, listing
from campaigns.writes.refusals import Refusal
from clans.actions import injuries
from tables.engine.schema import Number
from tests.cast import Cast, text_of
from tests.clans.playing import Playing
from tests.factories import NumberFactory
from tests.frostgrave_captain.playing import Playing as PlayingWarband
from tests.people.visiting import forms_on, people_page, settings_page, spectator


def save(cast, verb, form=None, **fields):
    """Send one of the page's forms as it was drawn, with these fields changed."""
    form = form or forms_on(cast.organiser.get(settings_page(cast)))[verb]
    typed = {name.replace("__", "-"): value for name, value in fields.items()}
    return cast.organiser.client.post(settings_page(cast), form | typed)


def test_every_option_ruling_and_number_of_the_game_is_a_setting(cast):
    forms = forms_on(cast.organiser.get(settings_page(cast)))
    offered = {name[4:] for form in forms.values() for name in form if name.startswith("set-")}
    assert offered >= {"r1", "r2", "r4", "r6", "r13", "r17", "r18", "starting-glory", "most-models"}
    assert offered >= {number.slug for number in cast.rules.every(Number)}
    assert "r3" not in offered


def test_a_setting_takes_effect_and_is_chronicled(cast):
    save(cast, "numbers", set__starting__glory=1000)
    save(cast, "rulings", set__r1="community")
    assert cast.chronicle() == [
        "Starting Glory: 1000 (was 800).",
        "The price of a Bondi: 40 Glory (was 50 Glory).",
    ]
    clan = Playing(cast.owner)
    clan.hire("bondi")
    assert clan.glory == 960


def test_everyone_sees_the_house_rules_in_force(cast):
    save(cast, "numbers", set__starting__glory=1000)
    save(cast, "configure", app_dice_only="on")
    raid = cast.rules.tables["raid"]
    cast.house_rule(raid.model_copy(update={"name": "Our Raids"}))
    cast.house_rule(raid.model_copy(update={"slug": "weather", "name": "<b>Weather"}))
    for client in (cast.owner.client, spectator(cast)):
        page = client.get(settings_page(cast))
        assert (
            "House rules in force The app rolls every die Starting Glory: 1000 house Usually: 800 "
            "Our Raids Table, changed <b>Weather Table, added"
        ) in text_of(page)
        assert forms_on(page) == {}


def test_a_setting_put_back_is_no_longer_a_house_rule(cast):
    save(cast, "rulings", set__r1="community")
    save(cast, "rulings", set__r1="book")
    assert cast.campaign.options == {}


def test_a_stale_form_does_not_revert_another_organisers_change(cast):
    stale = forms_on(cast.organiser.get(settings_page(cast)))
    save(cast, "numbers", set__most__models=15)
    save(cast, "configure", only_organisers_correct="on")
    save(cast, "numbers", stale["numbers"], set__starting__glory=900)
    save(cast, "configure", stale["configure"], name="Fimbulwinter")
    campaign = cast.campaign
    assert campaign.options == {"most-models": 15, "starting-glory": 900}
    assert (campaign.name, campaign.only_organisers_correct) == ("Fimbulwinter", True)
    save(cast, "configure", only_organisers_correct=[])
    assert not cast.campaign.only_organisers_correct


@pytest.mark.parametrize("typed", ["0", "-1", "100001", "many", ""])
def test_a_number_out_of_bounds_is_refused_and_the_rest_stays_typed(cast, typed):
    response = save(cast, "numbers", set__value__per__raid__roll=typed, set__starting__glory=900)
    assert response.status_code == 422
    assert forms_on(response)["numbers"]["set-starting-glory"] == ["900"]
    assert cast.campaign.options == {}


def test_a_rules_note_stays_text(cast):
    cast.house_rule(NumberFactory(slug="luck", name="Luck", note="<i>x</i>", value=1))
    assert "<i>x</i>" in text_of(cast.organiser.get(settings_page(cast)))


def test_only_an_organiser_changes_the_settings(cast):
    for verb, form in forms_on(cast.organiser.get(settings_page(cast))).items():
        assert (verb, cast.owner.client.post(settings_page(cast), form).status_code) == (verb, 403)
    cast.organiser.do(actions.archive)
    assert cast.owner.post(settings_page(cast), "reopen").status_code == 403


def test_an_archived_campaign_is_read_only_until_it_is_reopened(cast):
    clan = Playing(cast.owner, ready_made=True)
    clan.record_game()
    assert "1 unfinished post-game" in text_of(save(cast, "archive"))
    save(cast, "archive", confirmed="on")

    with pytest.raises(Refusal, match="archived"):
        clan.report()
    assert cast.organiser.post(settings_page(cast), "configure", name="New").status_code == 403
    assert cast.owner.get(reverse("clan", args=[clan.id])).status_code == 200
    assert "Waiting for you" not in text_of(cast.owner.get("/"))
    assert cast.teammate.post(people_page(cast), "leave", confirmed="on")["HX-Redirect"] == "/"

    save(cast, "reopen")
    clan.report()
    assert clan.side.step == "raid"


def change_every_ruling(cast):
    changes = {
        each.rule.slug: next(o.slug for o in each.rule.options if o.slug != each.value)
        for each in listing.rulings_of(cast.rules)
    }
    cast.organiser.do(actions.choose, changes)


@pytest.mark.parametrize("step", ["survival", "gold", "market"])
def test_switching_captains_off_in_a_post_game_does_not_strand_it(site, step):
    cast = Cast("frostgrave", captains="on")
    warband = PlayingWarband(cast.owner)
    warband.fight(warband.hire_captain())
    warband.go_to(step)
    change_every_ruling(cast)
    assert cast.rules.choice("captains") == "off"
    assert cast.owner.get(warband.side.get_absolute_url()).status_code == 200
    warband.finish(found=100)
    assert warband.side.is_done


def test_every_ruling_can_change_at_every_step_of_a_post_game(cast):
    clan = Playing(cast.owner, ready_made=True)
    clan.fight(removed=[clan.clan.warriors[-1].pk])
    for step in ("raid", "improvement", "market", "done"):
        change_every_ruling(cast)
        assert cast.owner.get(clan.side.get_absolute_url()).status_code == 200
        clan.go_to(step)
    assert clan.side.is_done


def test_a_roll_held_for_a_remedy_can_be_accepted_after_that_option_is_withdrawn(cast):
    cast.organiser.do(actions.choose, {"r18": "after"})
    clan = Playing(cast.owner, ready_made=True)
    clan.give("eitr-vial")
    clan.fight(removed=[clan.clan.warriors[-1].pk])
    clan.roll(5)
    assert clan.rolls[0].is_held

    cast.organiser.do(actions.choose, {"r18": "before"})

    assert "accept" in forms_on(cast.owner.get(clan.side.get_absolute_url()))
    clan.step(injuries.accept_injury, clan.rolls[0].pk)
    clan.finish()
    assert clan.side.is_done


@pytest.mark.parametrize(("system", "options"), [("frostgrave", {"captains": "on"}), ("aegir", {})])
def test_a_new_campaign_keeps_its_own_games_first_answers_and_is_made_once(cast, system, options):
    url = reverse("new_campaign")
    page = cast.outsider.get(url)
    assert "Captains No captains A wizard may hire a captain" in text_of(page)
    sent = forms_on(page)[""] | {"name": "Mine", "system": system, "frostgrave-captains": "on"}

    for _ in range(2):
        response = cast.outsider.client.post(url, sent)

    campaign = Campaign.objects.get(members__user=cast.outsider.user)
    assert (response.url, campaign.options) == (campaign.get_absolute_url(), options)
