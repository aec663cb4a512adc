"""Readers take no lock and see one instant. Writers do their slow work before they take theirs."""

from io import StringIO

import pytest
from django.contrib.auth import base_user
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaigns.bands.actions import market
from campaigns.house_rules.actions import change_rules
from campaigns.models import Band
from campaigns.people.accounts import reset_path
from campaigns.people.views.accounts import first_admin_path
from campaigns.transfer import band_file, exporting, importing
from campaigns.writes import audit as auditing
from tables import editing, store
from tables.engine.effects import RollOn
from tables.engine.pack import write_pack
from tables.pieces import TABLE
from tests.cast import PASSWORD
from tests.clans.playing import Playing
from tests.crawling import read
from tests.factories import RowFactory, TableFactory
from tests.site.locking import locked, meanwhile
from tests.table_files.test_pages import Visit

pytestmark = pytest.mark.django_db(transaction=True)


def table(slug, *effects):
    rows = [
        RowFactory(low=1, high=5, label="Calm"),
        RowFactory(low=6, high=6, label="Storm", effects=effects),
    ]
    return TableFactory(slug=slug, name=slug.title(), rows=tuple(rows))


@pytest.fixture
def clan(cast):
    clan = Playing(cast.owner)
    clan.hire("jarl", "spear")
    return clan


def test_the_commands_that_only_read_do_not_wait_for_a_writer(cast, clan, tmp_path):
    call_command("audit", stdout=StringIO())
    commands = [
        ["audit"],
        ["backup", tmp_path / "backup"],
        ["export_campaign", cast.campaign_id, tmp_path / "campaign.json"],
        ["table", next(iter(cast.rules.tables))],
    ]
    with locked(cast.campaign_id):
        for command in commands:
            call_command(*map(str, command), stdout=StringIO())
        assert band_file.export_band(Band.objects.get())


@pytest.mark.parametrize(
    "reader",
    [
        lambda band: auditing.audit(band.campaign),
        lambda band: exporting.export_campaign(band.campaign_id),
        band_file.export_band,
    ],
    ids=["audit", "campaign file", "band file"],
)
def test_play_goes_on_in_the_midst_of_a_read_which_sees_none_of_it(clan, reader):
    def buy_after_each_query(execute, sql, *rest):
        result = execute(sql, *rest)
        if sql.startswith("SELECT") and len(bought) < 3:
            bought.append(meanwhile(lambda: clan.do(market.buy, "ration", None)))
        return result

    band, bought = Band.objects.select_related("campaign").get(), []
    before = reader(band)
    with connection.execute_wrapper(buy_after_each_query):
        assert reader(band) == before
    assert clan.hall == ["Ration"] * 3


@pytest.fixture
def watch(monkeypatch):
    """Notes, for each call of a function, whether it ran in a transaction."""

    def watching(owner, name):
        function, calls = getattr(owner, name), []

        def noting(*arguments, **keywords):
            calls.append(connection.in_atomic_block)
            return function(*arguments, **keywords)

        monkeypatch.setattr(owner, name, noting)
        return calls

    return watching


def upload_and_save(cast, page, name, data):
    preview = Visit(cast, page, file=SimpleUploadedFile(name, data))
    # As when another worker drew the preview.
    cache.clear()
    return lambda: preview.save().response


def test_an_imported_table_is_checked_before_the_lock(cast, watch):
    save = upload_and_save(cast, "import_table", "weather.csv", b"D6,Result\n1-5,Calm\n6,Storm\n")
    checks = watch(editing, "rulebook_problems")
    assert save().status_code == 302
    assert set(checks) == {False}


def test_an_imported_pack_is_checked_before_the_lock(cast, watch):
    pack = write_pack("ragnarok", [table("weather")], []).encode()
    save = upload_and_save(cast, "import_pack", "pack.json", pack)
    checks = watch(editing, "rulebook_problems")
    assert save().status_code == 302
    assert set(checks) == {False}


def test_editing_and_removing_a_house_rule_are_checked_before_the_lock(cast, watch):
    cast.house_rule(table("weather"))
    client, url = (
        cast.organiser.client,
        reverse("edit_rule_table", args=[cast.campaign_id, "weather"]),
    )
    form = read(client, url).form("save")
    checks = watch(editing, "rulebook_problems")
    fields = dict(form.with_fields(name="Skies", save="").fields)
    assert client.post(url, fields).status_code == 302
    cast.organiser.post(url, "remove", kind=TABLE, slug="weather", confirmed="on")
    assert "weather" not in cast.rules.tables
    assert set(checks) == {False}


def test_the_admins_deletion_is_checked_against_every_campaign_before_the_lock(
    cast, admin_user, watch
):
    site = store.site_rule_set("ragnarok")
    editing.save_checked(site, [table("weather")])
    cast.house_rule(table("voyage", RollOn(table="weather")))
    client = Client()
    client.force_login(admin_user, "django.contrib.auth.backends.ModelBackend")
    record = store.record_of(site, (TABLE, "weather"))
    checks = watch(editing, "rulebook_problems")
    client.post(reverse("admin:tables_tablerecord_delete", args=[record.pk]), {"post": "yes"})
    assert "weather" not in store.rulebook(store.site_rule_set("ragnarok")).tables
    assert "weather" in cast.rules.tables
    assert set(checks) == {False}


def test_a_check_made_ahead_is_not_trusted_once_the_rules_have_moved(cast):
    cast.house_rule(table("weather"))
    voyage, rule_set = table("voyage", RollOn(table="weather")), cast.campaign.rule_set
    editing.check_ahead(rule_set, {(TABLE, "voyage"): voyage})
    cast.organiser.do(change_rules, "Removed it.", [], [(TABLE, "weather")])
    with pytest.raises(editing.RuleError, match="there is no table “weather”"):
        editing.save_checked(rule_set, [voyage])


def test_a_campaigns_rules_and_history_are_checked_before_the_lock(cast, clan, watch):
    cast.house_rule(table("weather"))
    file = exporting.export_campaign(cast.campaign_id)
    slow = [(editing, "rulebook_problems"), (auditing, "_rows"), (importing, "PreparedInsert")]
    calls = [watch(*each) for each in slow]
    assert "weather" in importing.import_campaign(file, cast.owner.user).rules.tables
    assert [set(each) for each in calls] == [{False}] * 3


def test_a_bands_file_is_read_before_the_lock(cast, clan, watch):
    file = SimpleUploadedFile("clan.json", band_file.export_band(Band.objects.get()))
    reads = watch(band_file, "unseal")
    url = reverse("import_band", args=[cast.campaign_id])
    cast.organiser.post(url, "bring", file=file, name="Twins")
    assert Band.objects.filter(name="Twins").exists()
    assert reads == [False]


def test_passwords_are_hashed_before_the_lock(cast, watch):
    hashes = watch(base_user, "make_password")
    first = {"username": "odin", "password1": PASSWORD, "password2": PASSWORD}
    reset = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    assert Client().post(first_admin_path(), first).status_code == 302
    assert Client().post(reset_path(cast.owner.user), reset).status_code == 302
    assert hashes == [False, False]
