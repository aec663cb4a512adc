import pytest
from django.contrib.auth.models import Permission, User
from django.urls import reverse

from clans.rules.content import GodPower, Profile
from tables.engine.effects import GainCurrency
from tables.models import DefinitionRecord, TableRecord
from tests.cast import text_of
from tests.tables.filling import Filling

TABLES = "admin:tables_tablerecord_changelist"


@pytest.fixture
def admin(cast):
    User.objects.filter(username="otto").update(is_staff=True, is_superuser=True)
    return cast.outsider.client


def page_of(model, slug, view="change"):
    record = model.objects.get(slug=slug, rule_set__game="ragnarok", rule_set__parent=None)
    return reverse(f"admin:tables_{model._meta.model_name}_{view}", args=[record.pk])


def test_a_site_edit_reaches_campaigns_and_can_go_back_to_the_shipped_version(cast, admin):
    before, page = cast.rules.tables["raid"], page_of(TableRecord, "raid")
    Filling(admin, page).enter({"rows.1.effects.0.amount": "7"}).save()
    row = cast.rules.tables["raid"].rows[1]
    assert (row.effects, row.source) == ((GainCurrency(amount=7),), "house")
    admin.post(page, {"restore": ""})
    assert cast.rules.tables["raid"] == before
    assert not TableRecord.objects.filter(edited=True).exists()


def test_the_admin_refuses_a_gap_and_keeps_what_was_typed(admin):
    form = Filling(admin, page_of(TableRecord, "raid")).enter({"rows.0.roll": "11"})
    assert "no row covers 12-13" in text_of(form.save())
    assert form.fields["rows.0.roll"] == "11"


def test_the_admin_lists_only_the_sites_rules_and_searches_their_rows(cast, admin):
    cast.house_rule(cast.rules.tables["raid"].model_copy(update={"name": "Our Raid"}))

    def found(**query):
        return [str(each) for each in admin.get(reverse(TABLES), query).context["cl"].result_list]

    assert "Our Raid" not in found()
    assert found(q="Mjolnir") == ["Legendary Items"]
    assert found(game="ragnarok", source__exact="house") == ["Injury", "Permanent Injury"]
    ours = TableRecord.objects.get(name="Our Raid")
    assert admin.get(reverse("admin:tables_tablerecord_change", args=[ours.pk])).status_code == 404


def test_the_admin_adds_a_definition_after_choosing_its_game_and_kind(cast, admin):
    page = reverse("admin:tables_definitionrecord_add")
    assert "God Power" in text_of(admin.get(page))
    form = Filling(admin, f"{page}?game=ragnarok&kind=power")
    form.enter({"name": "Bifrost", "cost": "4", "source": "on"}).save()
    assert cast.rules.find(GodPower, "bifrost") == GodPower(
        slug="bifrost", name="Bifrost", source="book", cost=4
    )


def test_the_admin_deletes_only_what_nothing_needs_and_can_bring_it_back(cast, admin):
    refused = admin.post(page_of(DefinitionRecord, "torch", "delete"), {"post": "yes"})
    assert "row 6: there is no item “torch”" in text_of(refused)
    admin.post(page_of(DefinitionRecord, "bondi", "delete"), {"post": "yes"})
    assert cast.rules.find(Profile, "bondi") is None
    assert "This was removed" in text_of(admin.get(page_of(DefinitionRecord, "bondi")))
    admin.post(page_of(DefinitionRecord, "bondi"), {"restore": ""})
    assert cast.rules.find(Profile, "bondi").name == "Bondi"


def test_the_admin_can_change_a_rulings_default_but_not_its_options(cast, admin):
    form = Filling(admin, page_of(DefinitionRecord, "r4"))
    assert form.edits == ["raise:options.1", "preview"]
    form.press("raise:options.1").save()
    assert cast.rules.choice("r4") == "lost"
    form = Filling(admin, page_of(DefinitionRecord, "r4")).enter({"options.0.slug": "burnt"})
    assert "not added, renamed or removed" in text_of(form.save())


def test_staff_who_may_only_view_cannot_save(cast):
    user = cast.outsider.user
    User.objects.filter(pk=user.pk).update(is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_tablerecord"))
    client, page = cast.outsider.client, page_of(TableRecord, "raid")
    fields = Filling(client, page).fields | {"name": "Mine", "save": ""}
    assert client.post(page, fields).status_code == 403
    assert client.get(reverse("admin:tables_tablerecord_add")).status_code == 403


def test_the_menu_opens_with_the_rules_and_lists_each_games_entries_by_name(admin):
    sections = admin.get(reverse("admin:index")).context["app_list"]
    menu = {each["name"]: {row["name"]: row for row in each["models"]} for each in sections}
    assert list(menu)[:2] == ["Rules", "Rules: Ragnarok"]
    assert {"Accounts", "Signing in"} <= set(menu)
    assert "Counters at the table" in menu["Ragnarok: War Clans"]
    powers = menu["Rules: Ragnarok"]["God Powers"]
    page = admin.get(powers["admin_url"])
    assert page.context["title"] == "Ragnarok: God Powers"
    assert {each.kind for each in page.context["cl"].result_list} == {"power"}
    assert "New god power for Ragnarok" in text_of(admin.get(powers["add_url"]))
