import re
from random import Random

import pytest
from django.urls import reverse

from campaigns.models import Band, Campaign, Game
from frostgrave_captain import demo
from frostgrave_captain.actions import gold, roster
from frostgrave_captain.models import Figure
from frostgrave_captain.warband import Warband
from tests.cast import text_of
from tests.factories import UserFactory

TABS = ("captain", "equip", "hire", "vault", "spells")
ODD = 'Þórr, "the <b>Red</b>"'


def test_the_sheet_of_a_full_warband_takes_at_most_15_queries(
    band, captain, django_assert_max_num_queries
):
    band.hire("apprentice")
    band.buy(captain, "shield", "bow")
    band.do(roster.add_spell, "Cinder Dart", 8)
    for _ in range(7):
        band.find(figure=band.hire("thug"))
    band.play_a_game()
    client = band.person.client
    client.get(f"/warbands/{band.id}/")
    with django_assert_max_num_queries(15):
        assert "Thug 7" in text_of(client.get(f"/warbands/{band.id}/"))


def test_names_stay_text_on_every_page(band):
    captain = band.hire_captain(name=ODD)
    band.find(ODD)
    band.do(roster.add_spell, ODD, 8)
    root = f"/warbands/{band.id}/"
    pages = [f"outfit/?tab={tab}" for tab in TABS]
    pages += ["", "correct/", f"figures/{captain}/", f"figures/{captain}/correct/"]
    client = band.person.client
    for page in pages:
        assert ODD in text_of(client.get(root + page)), page
    assert ODD in text_of(client.get(band.start_game().get_absolute_url()))


def test_the_captains_tab_gives_each_reason_and_what_an_item_would_change(band, captain):
    band.buy(captain, "hand-weapon", "shield")
    page = text_of(band.person.get(f"/warbands/{band.id}/outfit/", tab="captain"))
    assert "Not with his Shield: a dagger or a shield, not both." in page
    assert "M 6 → 5, A 11 → 13" in page


def test_a_refused_captain_keeps_what_was_chosen(band):
    url = f"/warbands/{band.id}/outfit/?tab=captain"
    answer = band.person.post(url, "hire_captain", name="Åsa", increase="hire-will", tricks="brace")
    assert answer.status_code == 422
    form = answer.context["form"]
    assert form.errors == {"tricks": ["Choose 2 different tricks."]}
    assert [trick.name for trick, box in answer.context["tricks"] if box.data["selected"]] == [
        "Brace"
    ]


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [({"stat": "will"}, "bonus"), ({"bonus": 2}, "stat"), ({"price": -1}, "price")],
)
def test_a_typed_item_is_refused_beside_the_field_at_fault(band, fields, wrong):
    url = f"/warbands/{band.id}/outfit/?tab=vault"
    answer = band.person.post(url, "buy_typed", **{"name": "Charm", "price": 5, **fields})
    assert list(answer.context["typed_form"].errors) == [wrong]
    assert band.vault == []


def test_the_result_form_refuses_bad_counts_and_takes_good_ones(band, captain):
    band.injure(captain, "Niggling Injury")
    band.record_game()
    url = band.side.get_absolute_url()
    good = {f"part-{captain}": "out", f"fee-{captain}": "paid", "deed-captain-soldiers": "2"}
    for bad in ({"deed-wizard-spells": "100"}, {"part-nobody": "out"}, {f"fee-{captain}": ""}):
        answer = band.person.post(url, "result", **good | bad)
        assert answer.status_code == 422
        assert 'name="deed-captain-soldiers" value="2"' in answer.content.decode()
    assert "Spellcaster Survival for Bran" in text_of(band.person.post(url, "result", **good))
    band.finish()
    assert (band.balance, band.figure(captain).experience) == (370, 30)


def test_every_correction_can_be_made_from_its_page(band, captain):
    root = f"/warbands/{band.id}/"
    band.do(roster.add_spell, "Mend", 9)
    of_band = {
        "gold": {"total": 77},
        "add_figure": {"profile": "knight"},
        "add_equipment": {"item": "shield", "figure": captain},
        "add_typed": {"name": "Ring", "stat": "will", "bonus": 2, "figure": captain},
        "remove_item": {"item": band.find()},
        "set_spell": {"name": "Cinder Dart", "casting": 8},
        "remove_spell": {"spell": band.warband.spells[0].pk},
    }
    of_captain = {
        "level": {"level": 4, "experience": 10},
        "add_advance": {"advance": "captain-health"},
        "add_trick": {"trick": "dodge"},
        "add_injury": {"injury": "Lost Fingers"},
        "remove_trait": {"trait": "advances:hire-fight"},
        "stat": {"stat": "move", "rating": "6.5"},
        "condition": {"condition": "wounded"},
    }
    for verb, fields in of_band.items():
        assert (
            band.person.post(f"{root}correct/", verb, reason="Paper", **fields).status_code == 200
        )
    for verb, fields in of_captain.items():
        url = f"{root}figures/{captain}/correct/"
        answer = band.person.post(url, verb, figure=captain, reason="Paper", **fields)
        assert answer.status_code == 200
    assert band.stats(captain) == "M 6.5, F +2, S +0, A 11, W +5, H 13"
    assert (band.balance, band.vault, band.card(captain).status) == (77, [], "Badly wounded")
    assert [spell.name for spell in band.warband.spells] == ["Cinder Dart"]


def test_the_school_spells_base_and_followers_can_be_corrected_from_the_page(band):
    def correct(verb, **fields):
        url = f"/warbands/{band.id}/correct/"
        return band.person.post(url, verb, reason="Paper", **fields).status_code

    assert correct("add_known_spell", spell="fog", improvements=4) == 422
    for verb, fields in (
        ("set_school", {"school": "witch"}),
        ("add_known_spell", {"spell": "fog", "improvements": 3}),
        ("add_spell_item", {"holder": "scroll", "spell": "heal"}),
        ("add_follower", {"creature": "wolf"}),
        ("set_base", {"base": "inn"}),
        ("add_resource", {"resource": "kennel"}),
        ("set_base", {"base": "tower"}),
    ):
        assert correct(verb, **fields) == 200
    tower, kennel = band.warband.premises
    assert [correct("remove_premises", premises=each.pk) for each in (tower, kennel)] == [422, 200]
    assert (band.numbers("fog"), band.vault, str(tower)) == ([5], ["Scroll of Heal"], "Tower")
    assert "W +2" in band.stats(band.warband.figures[-1].pk)


def test_the_demo_has_captains_schools_spells_grimoires_bases_and_a_game_on_the_table(site):
    organiser, *players = (UserFactory(username=f"user{n}") for n in range(3))
    demo.play(organiser, players, Random(793))
    captains = Figure.objects.filter(campaign=Campaign.objects.get(), role="captain")
    assert captains.filter(level__gt=0).exists()
    assert captains.exclude(status="active").exists()
    assert Game.objects.filter(ended=False).count() == 1
    for each in Band.objects.all():
        warband = Warband(each, each.campaign.rules)
        assert warband.school
        assert warband.base
        assert len([spell for spell in warband.spells if spell.slug]) >= 8
        assert any(item.gear.powers.teaches for item in warband.vault)


@pytest.mark.parametrize(
    ("typed", "step", "vault"),
    [({}, "market", []), ({"name": "Charm"}, "market", ["Charm"]), ({"price": 50}, "gold", [])],
)
def test_continue_at_the_gold_step_loses_no_item_that_was_typed_in(band, typed, step, vault):
    band.fight()
    band.go_to("gold")
    band.step(gold.count_gold, 0)
    band.person.post(band.side.get_absolute_url(), "find_item", onward="on", **typed)
    assert (band.side.step, band.vault) == (step, vault)


def test_the_experience_step_begins_by_naming_who_can_take_a_level(band, captain):
    band.fight(wizard_treasures=2)
    page = text_of(band.person.get(band.side.get_absolute_url()))
    assert page.index("Ysolde can take a level now.") < page.index("Captain, level 0")


def test_the_table_names_those_who_must_miss_the_game(band):
    band.fight(band.hire("thug"))
    band.roll(5)
    band.finish()
    page = text_of(band.person.get(band.start_game().get_absolute_url()))
    assert "missing this game: Thug 1." in page


def test_a_recruit_is_named_as_they_are_hired(band):
    band.person.post(f"/warbands/{band.id}/outfit/", "hire", profile="apprentice", name="Wren")
    assert band.warband.apprentice.name == "Wren"


def test_an_amount_is_written_in_gc_on_every_page(cast, band):
    band.give("fate-stone")
    band.fight(wizard_treasures=1)
    band.go_to("gold")
    band.roll(2, 7)
    pages = [text_of(band.person.get(band.side.get_absolute_url()))]
    band.go_to("market")
    urls = [band.side.get_absolute_url(), reverse("print_band", args=[band.id])]
    for slug in ("frostgrave-treasure", "spellcaster-survival", "frostgrave-permanent-injury"):
        urls.append(reverse("rule_table", args=[cast.campaign_id, slug]))
    pages += [text_of(band.person.get(url)) for url in urls]
    for text in pages:
        assert re.search(r"\d ?gc", text)
        assert re.findall(r"\d gold(?! to spend)", text, re.IGNORECASE) == []
