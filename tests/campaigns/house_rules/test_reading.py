from django.urls import reverse

from campaigns.models import Action, Entry, Kind
from tables.engine.effects import RollAgain
from tests.cast import text_of
from tests.factories import RowFactory, TableFactory


def table_page(cast, slug):
    return reverse("rule_table", args=[cast.campaign_id, slug])


def search(cast, **query):
    return text_of(cast.owner.get(reverse("rule_reference", args=[cast.campaign_id]), **query))


def rolled():
    records = [entry.data["roll"] for entry in Entry.objects.filter(kind=Kind.ROLL).standing()]
    return [(record["table"], record["method"]) for record in records]


def test_a_tables_page_gives_the_exact_chance_of_every_row(cast):
    words = text_of(cast.owner.get(table_page(cast, "injury")))
    for line in ("Dead 1/12 8.3%", "Permanent Injury 7/36 19.4%", "Full recovery 5/12 41.7%"):
        assert line in words


def test_a_trial_roll_stores_nothing(cast):
    actions = Action.objects.count()
    response = cast.owner.get(table_page(cast, "raid"), trial=1)
    assert response.context["trial"].links[0].record.table == "raid"
    assert "app dice" in text_of(response)
    assert Action.objects.count() == actions


def test_a_members_real_dice_follow_a_chain_across_page_loads(cast):
    page = table_page(cast, "raid")
    cast.owner.post(page, "roll", method="real", dice="21")
    assert "Now roll Usable Items" in text_of(cast.owner.get(page))
    assert "Now roll" not in text_of(cast.teammate.get(page))
    assert "21 is not a 2D6 roll" in text_of(
        cast.owner.post(page, "roll", method="real", dice="21")
    )
    words = text_of(cast.owner.post(page, "roll", method="real", dice="6"))
    assert "Now roll" not in words
    assert rolled() == [("raid", "real"), ("usable-items", "real")]
    assert "Usable Items (2D6 6, real dice): Torch." in cast.chronicle()


def test_the_apps_dice_finish_a_chain_and_undo_reopens_it(cast):
    page = table_page(cast, "injury")
    cast.owner.post(page, "roll", method="real", dice="4")
    cast.owner.post(page, "roll", method="app")
    assert rolled() == [("injury", "real"), ("permanent-injury", "app")]
    cast.owner.undo(cast.last_action())
    assert "Now roll Permanent Injury" in text_of(cast.owner.get(page))


def test_a_real_die_that_says_to_roll_again_is_asked_for_again(cast):
    rows = (
        RowFactory(low=1, high=5, label="Again", effects=(RollAgain(),)),
        RowFactory(low=6, high=6, label="Calm"),
    )
    cast.house_rule(TableFactory(slug="wind", name="Wind", rows=rows))
    words = text_of(cast.owner.post(table_page(cast, "wind"), "roll", method="real", dice="2"))
    assert "Now roll Wind" in words
    assert "Calm 100%" in words


def test_the_reference_finds_items_powers_and_rulings_whatever_the_case_or_apostrophe(cast):
    found = search(cast, q="HEALERS kit")
    assert "Spent for +1 to one Injury roll. book" in found
    assert "When a Healer's Kit or Eitr Vial is spent" in found
    assert "Torch" not in found
    assert "Torch" not in search(cast, kind="power")
    assert "Godspark" in search(cast, kind="power")
    assert "Nothing matches “<zzz>”" in search(cast, q="<zzz>")


def test_the_reference_shows_the_option_that_the_campaign_chose(cast):
    cast.choose(r4="lost")
    assert "The gear of the fallen It is lost" in search(cast, q="fallen")
