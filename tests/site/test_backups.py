import hashlib
import sqlite3
import threading
from contextlib import closing
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaigns.bands.actions import market
from campaigns.models import Campaign
from ragnarok_site.databases import DataError
from ragnarok_site.preparing import prepare_site
from tests.bands.pictures import give_photo
from tests.clans.playing import Playing
from tests.frostgrave_captain.playing import Playing as Warband
from tests.samples import played
from tests.site.serving import ragnarok, wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def run(*arguments):
    call_command(*map(str, arguments), stdout=(output := StringIO()))
    return output.getvalue()


def everything():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def query(path, sql):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql).fetchall()


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"


def test_restore_brings_back_every_row_but_only_when_told_to_and_play_goes_on(site, tmp_path):
    cast, file = played("frostgrave"), tmp_path / "Åsa's backup"
    painted = Warband(cast.organiser, "Painters")
    give_photo(painted, painted.hire("thug"))
    before = everything()
    run("backup", file)
    Warband(cast.organiser, "Latecomers")
    after = everything()
    with pytest.raises(CommandError, match=r"already a site.*Add --overwrite"):
        run("restore", file)
    assert everything() == after
    run("restore", file, "--overwrite")
    assert everything() == before
    [kept] = (tmp_path / "data" / "backups").iterdir()
    assert ("Latecomers",) in query(kept, "SELECT name FROM campaigns_band")
    assert Warband(cast.organiser, "Newcomers").balance == 500


def test_a_backup_taken_during_play_restores_on_a_new_site_and_audits_clean(
    cast, tmp_path, empty_database
):
    clan, stop = Playing(cast.owner), threading.Event()

    def trade():
        for _ in range(2000):
            if not stop.wait(0.02):
                clan.do(market.buy, "ration", None)
                cast.owner.undo()
        connection.close()

    player = threading.Thread(target=trade)
    player.start()
    try:
        wait_until(lambda: len(cast.chronicle()) > 1)
        run("backup", tmp_path / "backup")
    finally:
        stop.set()
        player.join()
    restored = ragnarok("restore", tmp_path / "backup", DATABASE_URL=empty_database)
    assert restored.returncode == 0, restored.stderr
    audited = ragnarok("audit", DATABASE_URL=empty_database)
    assert f"({cast.campaign_id}): sound" in audited.stdout


def test_a_bad_backup_is_refused_with_the_cause_and_changes_nothing(cast, tmp_path):
    Playing(cast.owner)
    run("backup", tmp_path / "good")
    good, before, file = (tmp_path / "good").read_bytes(), everything(), tmp_path / "bad"
    newer = "INSERT INTO django_migrations VALUES (999, 'campaigns', '9999_later', '2040-01-01')"
    half = len(good) // 2
    cases = [
        (b"", "", "is not a backup"),
        (b'{"kind": "campaign"}', "", "use import_campaign"),
        (good[:half], "", "is damaged"),
        (good[:half] + bytes(half), "", "is damaged"),
        (b"", "CREATE TABLE recipes (name)", "not a backup of this app"),
        (good, newer, "newer version of the app"),
        (good, "DROP TABLE campaigns_entry", "is damaged: no such table"),
        (good, "DELETE FROM campaigns_member", "is damaged: .* invalid foreign key"),
    ]
    for content, sql, cause in cases:
        file.write_bytes(content)
        if sql:
            query(file, sql)
        digest = hashlib.sha256(file.read_bytes()).digest()
        with pytest.raises(CommandError, match=cause):
            run("restore", file, "--overwrite")
        assert hashlib.sha256(file.read_bytes()).digest() == digest
    with pytest.raises(CommandError, match="No such file"):
        run("restore", tmp_path / "missing", "--overwrite")
    assert everything() == before


def test_backup_replaces_a_file_only_when_told_to(site, tmp_path):
    (file := tmp_path / "notes").write_text("mine")
    with pytest.raises(CommandError, match="already exists"):
        run("backup", file)
    with pytest.raises(CommandError, match="There is no folder"):
        run("backup", tmp_path / "nowhere" / "file")
    assert file.read_text() == "mine"
    run("backup", file, "--overwrite")
    assert query(file, "PRAGMA integrity_check") == [("ok",)]


def test_backup_creates_no_site(empty_database, tmp_path):
    result = ragnarok("backup", tmp_path / "file", DATABASE_URL=empty_database)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "There is no site" in result.stderr
    assert list(tmp_path.iterdir()) == []


sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="About SQLite's file.")


@sqlite_only
def test_a_site_too_damaged_to_open_can_be_restored_and_is_set_aside(cast, tmp_path):
    run("backup", tmp_path / "good")
    (tmp_path / "ragnarok.sqlite3").write_bytes(b"rubble" * 1000)
    result = ragnarok("restore", tmp_path / "good", "--overwrite", RAGNAROK_DATA_DIR=tmp_path)
    assert result.returncode == 0, result.stderr
    names = query(tmp_path / "ragnarok.sqlite3", "SELECT name FROM campaigns_campaign")
    assert names == [(cast.campaign.name,)]
    assert [each.read_bytes() for each in (tmp_path / "backups").iterdir()] == [b"rubble" * 1000]


@sqlite_only
def test_an_upgrade_is_backed_up_first_and_an_ordinary_start_is_not(cast, tmp_path):
    call_command("migrate", "ragnarok_site", "zero", verbosity=0)
    prepare_site()
    prepare_site()
    [kept] = (tmp_path / "data" / "backups").glob("before-upgrade-*")
    assert query(kept, "SELECT name FROM campaigns_campaign") == [(Campaign.objects.get().name,)]
    assert query(kept, "SELECT * FROM django_migrations WHERE app = 'ragnarok_site'") == []


def test_a_database_from_a_newer_version_is_left_alone():
    recorder = MigrationRecorder(connection)
    recorder.record_applied("campaigns", "9999_later")
    try:
        with pytest.raises(DataError, match="from a newer version of the app"):
            prepare_site()
    finally:
        recorder.record_unapplied("campaigns", "9999_later")
