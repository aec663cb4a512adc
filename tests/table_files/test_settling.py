"""The preview as an editor, with no script: every step is a plain post."""

import pytest
from django.contrib.auth.models import Permission, User
from django.urls import reverse

from tables.editing import own_pieces
from tables.engine.effects import ByHand, Die, GainCurrency, MissGame, Nothing, RollOn
from tables.engine.pack import write_pack
from tables.engine.schema import Verdict
from tests.cast import Cast
from tests.factories import TableFactory
from tests.table_files.book import INJURIES
from tests.table_files.test_pages import Visit, upload
from tests.tables.filling import Filling

FATES = """Fates
D6 Result
1 Left for dead
2 Misses the next game. He now hates all Danes.
3 Thick fog
4-6 No effect"""


def effects_of(cast, slug="fates"):
    return [row.effects for row in cast.rules.tables[slug].rows]


def focus_of(visit):
    before = visit.response.content.decode().partition(" autofocus")[0]
    return before.rpartition('<li id="')[2].partition('"')[0]


def test_rows_that_are_not_understood_are_counted_and_each_leads_to_the_next(cast):
    visit = Visit(cast, text=FATES)
    assert "3 rows not understood" in visit.text
    assert "Left over: “He now hates all Danes.”" in visit.text
    assert focus_of(visit.send(step="hand:row1")) == "row2"
    assert focus_of(visit.send(step="nothing:row2")) == "row0"
    assert "1 row not understood" in visit.text
    assert "Every row is settled" in visit.send(step="hand:row0").text
    visit.save()
    assert effects_of(cast) == [
        (ByHand(),),
        (MissGame(), ByHand(text="He now hates all Danes.")),
        (Nothing(),),
        (Nothing(),),
    ]


def test_a_row_that_nobody_settled_is_never_saved_as_complete(cast):
    Visit(cast, text=FATES).save()
    verdicts = [row.verdict for row in cast.rules.tables["fates"].rows]
    assert verdicts == [Verdict.UNSETTLED, Verdict.BY_HAND, Verdict.UNSETTLED, Verdict.NOTHING]


def test_all_the_rest_can_be_settled_at_once(cast):
    Visit(cast, text=FATES).send(step="nothing:rest").save()
    assert effects_of(cast) == [(Nothing(),), (MissGame(),), (Nothing(),), (Nothing(),)]


def test_effects_beside_an_unknown_story_are_taken_together_in_one_tap(cast):
    row = "Gain 5 Glory and miss the next game. Trolls want a share."
    visit = Visit(cast, text=f"Fates\nD3 Result\n1 {row}\n2 {row}\n3 {row}")
    assert "Is this all that it does? Gains 5 Glory. Misses the next game." in visit.text
    assert "All do nothing" not in visit.text
    visit.send(step="nothing:row0").send(step="hand:row1").save()
    assert effects_of(cast) == [(GainCurrency(amount=5), MissGame()), (ByHand(),), ()]


def test_an_effect_is_added_and_changed_in_its_row(cast):
    visit = Visit(cast, text=FATES).send(step="open:row2").send(edit="add:effects:gain_currency")
    assert visit.save(**{"effects.0.amount": "lots"}).response.status_code == 422
    assert "Enter a whole number" in visit.text
    visit.send(step="done:row2", **{"effects.0.amount": "-d6x10"})
    assert "Loses D6×10 Glory" in visit.text
    visit.send(step="open:row1").send(step="cancel:row1", **{"effects.0.games": "9"})
    visit.send(step="open:row3").send(edit="add:effects:die").save()
    assert effects_of(cast)[1:] == [
        (MissGame(), ByHand(text="He now hates all Danes.")),
        (GainCurrency(amount="-D6x10"),),
        (Die(),),
    ]


def test_opening_another_row_keeps_what_was_typed_in_the_first(cast):
    visit = Visit(cast, text=FATES).send(step="open:row1")
    visit.send(step="open:row0", **{"effects.0.games": "none"})
    assert (visit.fields["open"], visit.fields["effects.0.games"]) == ("row1", "none")
    visit.send(step="open:row0", **{"effects.0.games": "3"})
    assert (visit.fields["open"], "Misses the next 3 games" in visit.text) == ("row0", True)


def test_a_settled_row_stays_settled_when_the_text_is_read_again(cast):
    visit = Visit(cast, text=FATES).send(step="nothing:row2")
    visit.send(text=FATES.replace("1 Left for dead\n2", "1-2")).save()
    assert effects_of(cast)[1] == (Nothing(),)


def test_a_tick_that_holds_no_effect_is_refused(cast):
    visit = Visit(cast, text=FATES).save(effects0=['0{"kind": "explode"}'])
    assert (visit.response.status_code, "Check these again" in visit.text) == (422, True)


LINKED = "Mishaps\n1-3 Roll twice on the Scars table\n4-6 Nothing\n\nScars\n1-6 Lose 5 Glory"


def test_two_new_tables_link_up_and_are_saved_in_one_action(cast):
    before = len(cast.chronicle())
    visit = Visit(cast, text=LINKED)
    assert "Rolls twice on Scars" in visit.text
    visit.save(**{"t2-name": "Old Scars"})
    assert effects_of(cast, "mishaps")[0] == (RollOn(table="scars", times=2),)
    assert (cast.rules.tables["scars"].name, len(cast.chronicle())) == ("Old Scars", before + 1)


def test_a_link_follows_the_table_that_its_target_is_set_to_replace(cast):
    Visit(cast, text=LINKED).send(target2="permanent-injury").save()
    assert effects_of(cast, "mishaps")[0] == (RollOn(table="permanent-injury", times=2),)


def test_a_fault_in_one_table_stores_neither(cast):
    visit = Visit(cast, text=LINKED).save(**{"t2-roll0": "1-5"})
    assert "no row covers 6" in visit.text
    assert "replace the same one" in visit.send(target1="raid", target2="raid").save().text
    assert own_pieces(cast.campaign.rule_set) == ([], [])


def test_a_table_that_is_left_out_is_neither_saved_nor_linked(cast):
    Visit(cast, text=LINKED).send(target2="+skip").save()
    assert (effects_of(cast, "mishaps")[0], "scars" in cast.rules.tables) == ((), False)


def test_many_tables_are_saved_five_at_a_time(cast):
    text = "\n\n".join(f"Omens of {name}\n1-3 Fog\n4-6 Sun" for name in "BCDEFGH")
    visit = Visit(cast, text=text).save()
    assert len(own_pieces(cast.campaign.rule_set)[0]) == 5
    assert visit.save().response.status_code == 302
    assert len(own_pieces(cast.campaign.rule_set)[0]) == 7


@pytest.fixture
def site_admin(cast):
    User.objects.filter(pk=cast.outsider.user.pk).update(is_staff=True, is_superuser=True)
    return cast.outsider.client


def in_the_admin(client, view, **fields):
    url = reverse(f"admin:tables_tablerecord_{view}") + "?game=ragnarok"
    return Visit(None, client=client, url=url, **fields)


def test_the_site_admin_pastes_for_every_campaign_that_has_no_version_of_its_own(cast, site_admin):
    other = Cast("ragnarok", "Another")
    ours = other.rules.tables["injury"].model_copy(update={"note": "Ours"})
    other.house_rule(ours)
    visit = in_the_admin(site_admin, "paste", text=INJURIES).send(step="hand:rest")
    assert visit.save().response.status_code == 302
    assert (cast.rules.tables["injury"].dice, other.rules.tables["injury"]) == ("D66", ours)
    assert other.rules.tables["permanent-injury"].rows[0].headline == "Hamstrung"
    assert own_pieces(cast.campaign.rule_set) == ([], [])


def test_the_site_admins_save_sent_twice_adds_one_table(cast, site_admin):
    visit = in_the_admin(site_admin, "paste", text=FATES).save()
    assert visit.send(**visit.sent).response.status_code == 409
    assert "fates-2" not in cast.rules.tables


def test_the_site_admin_imports_a_pack(cast, site_admin):
    pack = write_pack("ragnarok", [TableFactory(slug="loot", name="Loot")], []).encode()
    in_the_admin(site_admin, "pack", file=upload(pack, "pack.json")).save()
    assert "loot" in cast.rules.tables


def test_staff_need_the_rights_for_what_they_import(cast):
    user, client = cast.outsider.user, cast.outsider.client
    User.objects.filter(pk=user.pk).update(is_staff=True)
    urls = [reverse(f"admin:tables_tablerecord_{view}") for view in ("paste", "pack")]
    assert [client.get(url).status_code for url in urls] == [403, 403]
    rights = Permission.objects.filter(codename__in=["add_tablerecord", "change_tablerecord"])
    user.user_permissions.add(*rights)
    assert [client.get(url).status_code for url in urls] == [200, 403]


def raid_editor(cast):
    url = reverse("edit_rule_table", args=[cast.campaign_id, "raid"])
    return Filling(cast.organiser.client, url)


def test_a_reworded_row_stops_one_save_and_offers_its_new_effect(cast):
    form = raid_editor(cast).enter({"rows.1.label": "50 Glory"})
    assert "New effect: <b>Gains 50 Glory</b>" in form.save().content.decode()
    assert cast.rules.tables["raid"].rows[1].label == "5 Glory"
    form.press("agree:rows.1").save()
    assert effects_of(cast, "raid")[1] == (GainCurrency(amount=50),)


@pytest.mark.parametrize(("button", "amount"), [("agree", 50), ("keep", 5)])
def test_the_second_save_takes_the_new_effect_or_keeps_the_old(cast, button, amount):
    form = raid_editor(cast).enter({"rows.1.label": "50 Glory"})
    form.save()
    assert form.client.post(form.url, form.fields | {"save": button}).status_code == 302
    assert effects_of(cast, "raid")[1] == (GainCurrency(amount=amount),)


@pytest.mark.parametrize(
    ("row", "words", "offer"),
    [
        (1, "A purse: the clan gains five Glory", None),
        (1, "A buried hoard", None),
        (1, "Pay 5 Glory", "Loses 5 Glory"),
        (1, "Nothing at all happens here. No effect.", "Nothing happens"),
        (1, "50 Glory if you won", "By hand"),
        (2, "10 Glory", "Gains 10 Glory"),
        (0, "The warrior dies", "Dies"),
    ],
)
def test_any_rewording_is_compared_with_the_effects(cast, row, words, offer):
    response = raid_editor(cast).enter({f"rows.{row}.label": words}).save()
    if offer:
        assert f"New effect: <b>{offer}</b>" in response.content.decode()
    else:
        assert response.status_code == 302


def test_an_effect_that_was_changed_under_the_same_words_is_saved_and_pointed_out(cast):
    assert raid_editor(cast).enter({"rows.1.effects.0.amount": "7"}).save().status_code == 302
    assert "agree:rows.1" in raid_editor(cast).edits


def test_the_later_rows_of_a_very_wordy_table_are_flagged_and_not_read(cast):
    story = "He walks a long way home over the moor " * 11
    lines = ["D100,Result", *(f"{roll},{story}. The clan gains 5 Glory." for roll in range(1, 101))]
    visit = Visit(cast, text="\n".join(lines))
    assert "too many words" in visit.text
    assert ("effects0" in visit.fields, "effects99" in visit.fields) == (True, False)


@pytest.mark.parametrize(
    ("words", "is_said"),
    [
        ("Dead. Remove them from the roster along with all of their equipment.", True),
        ("Dead. The warrior is slain, and their equipment is lost.", False),
        ("Dead. The warrior is slain.", False),
        ("Robbed. The warrior loses all of their equipment.", False),
    ],
)
def test_a_row_does_not_seem_to_decide_what_becomes_of_the_deads_gear(cast, words, is_said):
    visit = Visit(cast, text=f"Fates\nD6 Result\n1 {words}\n2-6 No effect")
    assert ("The gear of the dead goes by" in visit.text) == is_said
