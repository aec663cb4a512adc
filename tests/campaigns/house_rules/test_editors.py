from itertools import takewhile

import pytest
from django.urls import reverse

from campaigns.models import Action
from clans.rules.content import GodPower, Item, Profile
from tables.engine.effects import GainCurrency, MissGame, RollOn
from tests.cast import Cast, text_of
from tests.clans.playing import Playing
from tests.factories import RowFactory, TableFactory
from tests.tables.filling import Filling


def url(cast, name, *arguments):
    return reverse(name, args=[cast.campaign_id, *arguments])


def editing(cast, slug, query=""):
    return Filling(cast.organiser.client, url(cast, "edit_rule_table", slug) + query)


def remove(cast, kind, slug):
    return cast.organiser.post(url(cast, "rules"), "remove", kind=kind, slug=slug, confirmed="on")


def test_an_edit_makes_only_the_changed_row_house_and_reaches_only_its_campaign(cast):
    other, before = Cast("ragnarok", "Another"), cast.rules.tables["raid"]
    form = editing(cast, "raid").enter({"rows.1.label": "7 Glory", "rows.1.effects.0.amount": "7"})
    assert form.save().url == url(cast, "rule_table", "raid")
    raid = cast.rules.tables["raid"]
    assert raid.rows[1].effects == (GainCurrency(amount=7),)
    assert [row.span for row in raid.rows if row.source != "book"] == ["14-16"]
    assert raid.source == "house"
    assert other.rules.tables["raid"] == before
    assert cast.chronicle()[-1] == "Changed Raid (table)."
    assert not cast.last_action().can_be_undone


def test_a_row_marked_as_copied_stays_book_and_so_does_its_table(cast):
    editing(cast, "raid").enter({"rows.0.label": "Nothing at all", "rows.0.source": "on"}).save()
    raid = cast.rules.tables["raid"]
    assert (raid.rows[0].label, raid.rows[0].source, raid.source) == (
        "Nothing at all",
        *["book"] * 2,
    )


def test_a_row_typed_back_to_the_original_is_book_again(cast):
    before = cast.rules.tables["raid"]
    editing(cast, "raid").enter({"rows.0.label": "Rain"}).save()
    editing(cast, "raid").enter({"rows.0.label": "Nothing"}).save()
    assert cast.rules.tables["raid"] == before


def test_the_injury_tables_are_offered_to_the_organiser_until_they_are_entered(cast):
    page, offer = url(cast, "campaign"), "Enter the Injury tables from your book"
    assert offer in text_of(cast.organiser.get(page))
    assert "from your book" not in text_of(cast.owner.get(page))
    editing(cast, "injury", "?book").enter({"rows.0.roll": "2", "rows.1.roll": "3-5"}).save()
    injury = cast.rules.tables["injury"]
    assert ({injury.source, *(row.source for row in injury.rows)}, injury.note) == ({"book"}, "")
    assert "Enter the Permanent Injury table from your book" in text_of(cast.organiser.get(page))
    editing(cast, "permanent-injury", "?book").save()
    assert "from your book" not in text_of(cast.organiser.get(page))


@pytest.mark.parametrize(
    ("entries", "problem"),
    [
        ({"rows.1.roll": "14"}, "no row covers 15-16"),
        ({"rows.1.roll": "13-16"}, "more than one row covers 13"),
        ({"rows.1.roll": "14-17"}, "17 is not a D66 roll"),
        ({"rows.1.roll": "16-14"}, "Row 16-14: The range 16-14 runs backwards."),
        ({"rows.1.roll": "some"}, "Line 2, Roll: Write a roll such as"),
        ({"rows.1.label": ""}, "Row 14-16, Result: Fill this in."),
        ({"rows.1.label": "x" * 501}, "Use at most 500 characters."),
        ({"rows.1.effects.0.amount": "lots"}, "Amount: Enter a whole number, or dice such as D6."),
        ({"rows.2.effects.1.table": "gone"}, "“gone” no longer exists."),
        ({"dice": "2D"}, "Dice: “2D” is not dice."),
        ({"dice": "D100"}, "no row covers 1-10"),
    ],
)
def test_saving_names_the_fault_and_keeps_what_was_typed(cast, entries, problem):
    before, typed = cast.rules.tables["raid"], entries | {"name": 'Þórr, "the <b>Red"'}
    form = editing(cast, "raid").enter(typed)
    response = form.save()
    assert response.status_code == 422
    assert problem in text_of(response)
    assert set(typed.values()) <= set(form.fields.values())
    assert cast.rules.tables["raid"] == before


def test_a_row_that_only_a_modifier_reaches_is_fine(cast):
    form = editing(cast, "raid").press("add:rows:")
    form.enter({"rows.19.roll": "67+", "rows.19.label": "A dragon's hoard"}).save()
    assert cast.rules.tables["raid"].rows[-1].span == "67 or more"
    assert "Only a modifier reaches" in text_of(cast.owner.get(url(cast, "rule_table", "raid")))


def test_a_chain_that_cannot_end_is_refused(cast):
    form = Filling(cast.organiser.client, url(cast, "new_rule_table"))
    form.enter({"name": "Maze", "rows.0.roll": "1-6", "rows.0.label": "Lost"})
    response = form.press("add:rows.0.effects:roll_again").save()
    assert "Maze: it can never end: rows 1-6" in text_of(response)


def test_a_new_table_is_built_from_buttons_and_joins_the_post_game(cast):
    form = Filling(cast.organiser.client, url(cast, "new_rule_table"))
    form.enter({"name": "Raid", "in_post_game": "on", "rows.0.roll": "4+", "rows.0.label": "Loot"})
    form.press("add:rows.0.effects:miss_game").press("add:rows.0.effects:gain_currency")
    form.enter({"rows.0.effects.1.amount": "9"}).press("remove:rows.0.effects.0")
    form.press("add:rows:")
    assert form.fields["rows.3.roll"] == "1"
    form.enter({"rows.3.roll": "1-3", "rows.3.label": "Rain"}).save()
    assert [row.label for row in cast.rules.tables["raid-2"].rows] == ["Rain", "Loot"]
    clan = Playing(cast.owner, ready_made=True)
    clan.fight()
    clan.go_to("house-tables")
    before = clan.glory
    clan.roll(5)
    assert clan.glory == before + 9


def test_the_editor_shows_how_an_edit_shifts_the_odds_and_stores_nothing(cast):
    form = editing(cast, "injury").enter({"rows.0.roll": "4 or less", "rows.1.roll": "5"})
    words = text_of(form.press("preview").response)
    assert "Dead 8.3% to 16.7%" in words
    assert "Permanent Injury 19.4% to 11.1%" in words
    assert cast.rules.tables["injury"].rows[0].high == 3


def test_the_second_of_two_editors_is_told_and_may_then_save(cast):
    first, second = editing(cast, "injury"), editing(cast, "injury")
    first.enter({"rows.0.label": "Slain"}).save()
    response = second.enter({"rows.0.label": "Fallen"}).save()
    assert response.status_code == 409
    assert "Injury was changed after you opened this page" in text_of(response)
    assert cast.rules.tables["injury"].rows[0].label == "Slain"
    second.save()
    assert cast.rules.tables["injury"].rows[0].label == "Fallen"


def test_a_form_sent_before_it_has_all_loaded_saves_nothing(cast):
    before, form = cast.rules.tables["raid"], editing(cast, "raid")
    form.fields = dict(
        takewhile(lambda field: "rows.18.effects" not in field[0], form.fields.items())
    )
    assert "before it had finished loading" in text_of(form.save())
    assert cast.rules.tables["raid"] == before


def test_a_new_piece_sent_twice_is_added_once(cast):
    form = Filling(cast.organiser.client, url(cast, "new_rule_definition", "power"))
    form.enter({"name": "Þórr", "cost": "3"})
    powers = len(cast.rules.every(GodPower))
    assert [form.save().status_code, form.save().status_code] == [302, 409]
    assert len(cast.rules.every(GodPower)) == powers + 1


def test_a_table_of_a_thousand_rows_is_edited_a_page_at_a_time(cast):
    rows = [
        RowFactory(low=n, high=n, label=f"Å & {n}", source="book", effects=(MissGame(),))
        for n in range(1, 1001)
    ]
    cast.house_rule(TableFactory(slug="long", name="Long", dice="D1000", source="book", rows=rows))
    form = editing(cast, "long").enter({"rows.0.label": ""}).press("page:24")
    assert len(form.fields) < 1000
    form.enter({"rows.999.label": "Last"}).save()
    # The page with the fault comes back.
    form.enter({"rows.0.label": form.fields["rows.0.label"] + "First"}).save()
    saved = cast.rules.tables["long"].rows
    assert (saved[0].label, saved[-1].label) == ("First", "Last")
    assert saved[1:-1] == tuple(rows[1:-1])


def test_an_organisers_item_and_warrior_type_can_be_bought_and_hired(cast):
    item = Filling(cast.organiser.client, url(cast, "new_rule_definition", "item"))
    item.press("add:bonuses:").enter({"name": "Wolf Pelt", "price": "15"})
    item.enter({"bonuses.0.stat": "df", "bonuses.0.amount": "+1"}).save()
    profile = Filling(cast.organiser.client, url(cast, "new_rule_definition", "profile"))
    profile.enter({"name": "Rower", "price": "60", "stats.hp": "2", "stats.df": "3"}).save()
    clan = Playing(cast.owner)
    assert clan.stat(clan.hire("rower", "wolf-pelt"), "df") == 4
    assert cast.rules.find(Item, "wolf-pelt").source == "house"


def test_editing_and_removing_leave_rosters_and_the_chronicle_alone(cast):
    clan = Playing(cast.owner)
    clan.hire("bondi", "spear")
    state, told = cast.state(), cast.chronicle()
    page = url(cast, "rule_definition", "profile", "bondi")
    Filling(cast.organiser.client, page).enter({"price": "5", "stats.hp": "9"}).save()
    assert cast.rules.find(Profile, "bondi").price == 5
    remove(cast, "profile", "bondi")
    assert cast.rules.find(Profile, "bondi") is None
    assert (cast.state(), cast.chronicle()[: len(told)]) == (state, told)


def test_a_post_game_goes_on_when_its_table_is_removed(cast):
    row = RowFactory(low=1, high=6, label="On", effects=(RollOn(table="far"),))
    near = TableFactory(slug="near", name="N", rows=(row,), in_post_game=True)
    far = RowFactory(low=1, high=6, label="End")
    cast.house_rule(TableFactory(slug="far", name="Far", rows=(far,)))
    cast.house_rule(near)
    clan = Playing(cast.owner, ready_made=True)
    clan.fight()
    clan.go_to("house-tables")
    assert "N: row 1-6: there is no table “far”" in text_of(remove(cast, "table", "far"))
    remove(cast, "table", "near"), remove(cast, "table", "far")
    assert not {"near", "far"} & set(cast.rules.tables)
    clan.roll(3)
    clan.finish()
    assert clan.side.is_done


def test_a_changed_table_is_compared_with_the_original_and_can_go_back_to_it(cast):
    before, page = cast.rules.tables["injury"], url(cast, "rule_table", "injury")
    editing(cast, "injury").enter({"rows.0.roll": "2", "rows.1.roll": "3-5"}).save()
    assert "Dead 8.3% to 2.8%" in text_of(cast.owner.get(page))
    asked = cast.organiser.post(page, "restore", kind="table", slug="injury")
    assert "will be lost" in text_of(asked)
    assert cast.rules.tables["injury"] != before
    cast.organiser.post(page, "restore", kind="table", slug="injury", confirmed="on")
    assert cast.rules.tables["injury"] == before


def test_only_an_organiser_of_an_open_campaign_changes_rules(cast):
    pages = [url(cast, "edit_rule_table", "raid"), url(cast, "new_rule_definition", "item")]
    torch = url(cast, "rule_definition", "item", "torch")
    fields = Filling(cast.organiser.client, torch).fields | {"price": "1", "save": ""}
    actions = Action.objects.count()
    for person in (cast.owner, cast.organiser):
        assert [person.get(page).status_code for page in pages] == [403, 403]
        assert person.client.post(torch, fields).status_code == 409
        for verb in ("remove", "restore"):
            sent = person.post(torch, verb, kind="profile", slug="bondi", confirmed="on")
            assert sent.status_code == 403
        cast.set(archived=True)
    assert cast.outsider.get(torch).status_code == 404
    assert (Action.objects.count(), cast.rules.find(Item, "torch").price) == (actions, 5)


def test_an_editor_that_is_drawn_again_keeps_the_games_look(cast):
    url = reverse("new_rule_table", args=[cast.campaign.pk])
    page = cast.organiser.client.post(url, {"do": "save", "edit": "preview"})
    assert 'data-accent="ember"' in page.text
