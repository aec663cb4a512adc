"""The same grid, on a band that is stored."""

import pytest

from campaigns.bands.actions import market
from campaigns.models import Action
from clans.rules.content import Item
from tables import store
from tests.cast import Cast
from tests.roster_files.driving import bring, corrections, loaded, text_for


@pytest.fixture
def clan(cast):
    bring(
        cast,
        "Wolves\nUlf (Jarl): Gramr, spear, +1 MA\nOrm (Bondi): sling, Lamed\nLiv (Skald): dead\n"
        "Glory: 100\nHall: Torch\nPowers: Fly True",
    )
    return loaded(cast)


def test_many_changes_take_one_reason_one_action_and_one_undo(cast, clan):
    before, actions = cast.state(), Action.objects.count()
    form = corrections(cast).set(money="80", stash="Ration", part_powers="Fly True (2), Wanderlust")
    form.edit("Ulf", has="Gramr, Rank 1, +1 MA, +1 DF, heavy armour", name="Ulfar")
    form.edit("Orm", has="sling, recovering", stat_ma="3", type="Huskarl").edit("Liv", has="")
    form.edit("", type="Gothi", has="spear", name="Toke").press("check")
    assert "Toke joined as Gothi and took Spear from Ulf" in form.words
    assert form.is_refused("A correction needs a reason.")
    form.save(reason="Checked the paper")
    assert Action.objects.count() == actions + 1
    words = text_for(cast)
    assert "with 80 Glory unspent" in words
    assert "Ulfar (Jarl, Rank 2, value 175)\n  AP 3, HP 3, SP 5, MA 4, RA 2, DF 4, RS 4" in words
    assert "Orm (Huskarl, value 75, Recovering)\n  AP 2, HP 2, SP 5" in words
    assert "Fly True (2 Godspark)" in words
    assert "The fallen" not in words
    cast.owner.undo(cast.last_action())
    assert cast.state() == before


def test_an_untouched_grid_changes_nothing_even_if_the_rules_have(cast, clan):
    store.hide(cast.campaign.rule_set, (Item.kind, "torch"))
    cast.house_rule(cast.rules.find(Item, "sling").model_copy(update={"name": "Staff Sling"}))
    assert corrections(cast).is_refused("That would change nothing.", reason="None")


def test_an_item_that_moves_or_is_named_stays_the_same_item(cast, clan):
    items = {item.pk for item in clan.items}
    form = corrections(cast).edit("Ulf", has="spear, Rank 1, +1 MA")
    form.edit("Orm", has='sling, Lamed, Gramr "Biter"').save(reason="Swapped")
    assert {item.pk for item in loaded(cast).items} == items
    assert "Gramr “Biter”" in text_for(cast).split("\n\n")[2]


@pytest.mark.parametrize(
    ("cells", "status"), [({"has": "sling, dead"}, "dead"), ({"removed": "on"}, "dismissed")]
)
def test_whoever_dies_or_is_taken_off_leaves_their_gear_in_the_hall(cast, clan, cells, status):
    corrections(cast).edit("Orm", **cells).save(reason="Forgot")
    clan = loaded(cast)
    assert [item.name for item in clan.hall] == ["Sling", "Torch"]
    assert clan.everyone[1].status == status


def test_gear_that_is_given_to_the_fallen_becomes_a_note(cast, clan):
    corrections(cast).edit("Orm", has="sling, shield, dead").save(reason="Forgot")
    assert loaded(cast).everyone[1].notes == "Carried Shield."


def test_the_jarl_can_change_in_one_correction_but_never_be_two(cast, clan):
    form = corrections(cast).edit("Orm", type="Jarl")
    assert form.is_refused("only one Jarl", reason="Promoted")
    form.edit("Ulf", has="dead").save(reason="Promoted")
    assert loaded(cast).jarl.name == "Orm"


def test_what_someone_else_changed_meanwhile_is_kept(cast, clan):
    form = corrections(cast).edit("Orm", has="sling")
    cast.organiser.do(market.buy, clan.id, "shield", clan.jarl.pk)
    assert form.is_refused("changed after this page was loaded", reason="Healed")
    form.save(reason="Healed")
    words = text_for(cast)
    assert "Shield" in words
    assert "95 Glory" in words
    assert "Lamed" not in words


def test_the_grids_queries_do_not_grow_with_the_band(cast, django_assert_max_num_queries):
    bring(cast, "Wolves\n20x Huskarl: spear, shield, Lamed, +1 MA\nPowers: Fly True")
    client, url = cast.owner.client, corrections(cast).url
    with django_assert_max_num_queries(20):
        assert client.get(url).status_code == 200


def test_only_those_who_may_correct_do(cast, clan):
    form = corrections(cast).set(money="999")
    theirs = corrections(cast, cast.teammate)
    assert "Only owen or an organiser can change this clan." in theirs.words
    theirs.fields = form.fields
    assert theirs.press("correct", reason="Mine").response.status_code == 403
    cast.set(only_organisers_correct=True)
    assert form.press("correct", reason="Mine").response.status_code == 403
    corrections(cast, cast.organiser).set(money="5").save(reason="Recount")
    assert loaded(cast).balance == 5


def test_a_spell_with_an_items_name_outlasts_a_correction(site):
    cast = Cast("frostgrave")
    bring(cast, "Ash\nAda (Thaumaturge)\nSpells: Shield, Heal\nGold: 20\nVault: Shield")
    before = text_for(cast)
    corrections(cast).set(money="30").save(reason="Found in a pocket")
    assert "Shield: the wizard casts it on 10" in before
    assert text_for(cast) == before.replace("20gc unspent", "30gc unspent") != before
