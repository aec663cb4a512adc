"""Deleting a campaign: on its Settings page, in the admin and by command."""

import errno
from io import StringIO
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission, User
from django.core.management import CommandError, call_command
from django.db import connection, models
from django.test.utils import isolate_apps
from django.urls import reverse

from campaigns.models import Band, Campaign, Kind, Member
from campaigns.people.actions.invitations import admit_spectators, invite
from campaigns.people.actions.membership import set_role
from campaigns.transfer import deleting
from campaigns.transfer.deleting import delete_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import acting
from tables.editing import save_checked
from tables.engine.effects import GainCurrency
from tests.cast import Cast, Person, text_of
from tests.clans.playing import Playing
from tests.people.racing import at_once
from tests.people.visiting import settings_page
from tests.samples import SAMPLES, played
from tests.tables.building import row, table

LIST = "admin:campaigns_campaign_changelist"


@pytest.fixture(autouse=True)
def backups(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path / "backups"


@pytest.fixture
def root(site):
    person = Person("root")
    User.objects.filter(pk=person.user.pk).update(is_superuser=True, is_staff=True)
    return person.client


def every_row():
    """Of every table but those of accounts and of the site's own key, which outlast a campaign."""
    return {
        model._meta.label: set(model._base_manager.values_list("pk", flat=True))
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in ("auth", "sessions", "axes", "ragnarok_site")
    }


def brought_back(path):
    return import_campaign(path.read_bytes(), Person("olga").user)


def on_its_page(person, cast, name):
    return person.client.post(reverse("delete_campaign", args=[cast.campaign_id]), {"name": name})


def in_the_admin(client, *casts, **fields):
    chosen = [cast.campaign_id for cast in casts]
    form = {"action": "delete_selected", "_selected_action": chosen, **fields}
    return client.post(reverse(LIST), form, follow=True)


@pytest.mark.parametrize("system", SAMPLES)
def test_no_row_is_left_and_no_other_is_lost_and_the_file_imports(cast, system):
    Playing(cast.owner, ready_made=True).record_game()
    before = every_row()
    doomed = played(system)
    doomed.organiser.do(invite)
    doomed.organiser.do(admit_spectators)
    chronicle, size = doomed.chronicle(), len(doomed.state())

    saved = delete_campaign(doomed.campaign)

    assert every_row() == before
    connection.check_constraints()
    doomed.campaign_id = brought_back(saved).pk
    assert (doomed.chronicle(), len(doomed.state())) == (chronicle, size)


@pytest.mark.django_db(transaction=True)
def test_tables_that_are_added_later_go_too(cast, monkeypatch):
    with isolate_apps("campaigns"):

        class Keepsake(models.Model):  # noqa: DJ008
            band = models.ForeignKey(Band, models.PROTECT, related_name="+")

            class Meta:
                app_label = "campaigns"

        class Sequel(models.Model):  # noqa: DJ008
            follows = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="+")

            class Meta:
                app_label = "campaigns"

    # An isolated model is unknown to those it points at, so they are told of it here.
    for target, key in ((Band, Keepsake.band.field), (Campaign, Sequel.follows.field)):
        monkeypatch.setitem(
            vars(target._meta), "_relation_tree", [*target._meta._relation_tree, key]
        )
        monkeypatch.setattr(target._meta, "_get_fields_cache", {})
    with connection.schema_editor() as editor:
        editor.create_model(Keepsake)
        editor.create_model(Sequel)
    try:
        kept = Keepsake.objects.create(band=Playing(Cast("ragnarok", "Another").owner).band)
        Keepsake.objects.create(band=Playing(cast.owner).band)
        Sequel.objects.create(follows=cast.campaign)
        delete_campaign(cast.campaign)
        assert list(Keepsake.objects.all()) == [kept]
        assert Sequel.objects.get().follows_id is None
    finally:
        with connection.schema_editor() as editor:
            editor.delete_model(Keepsake)
            editor.delete_model(Sequel)


def after_the_first_export(monkeypatch, happening):
    export, happenings = deleting.export_campaign, [happening]

    def export_and_then(campaign_id):
        data = export(campaign_id)
        while happenings:
            happenings.pop()()
        return data

    monkeypatch.setattr(deleting, "export_campaign", export_and_then)


def test_an_action_made_after_the_export_is_in_the_saved_file(cast, monkeypatch, backups):
    after_the_first_export(monkeypatch, lambda: Playing(cast.owner, "Latecomers"))
    saved = delete_campaign(cast.campaign)
    assert list(backups.iterdir()) == [saved]
    assert Band.objects.get(campaign=brought_back(saved)).name == "Latecomers"


def test_so_is_a_rule_that_the_admin_changed_meanwhile(cast, monkeypatch):
    omens = table("omens", "D6", row(1, 6, GainCurrency(amount=5)))
    after_the_first_export(monkeypatch, lambda: save_checked(cast.campaign.rule_set, [omens]))
    assert "omens" in brought_back(delete_campaign(cast.campaign)).rules.tables


def test_an_organiser_who_was_stood_down_meanwhile_deletes_nothing(cast, monkeypatch, backups):
    cast.organiser.do(set_role, cast.owner.member.pk, True)
    olga = cast.organiser.member
    after_the_first_export(monkeypatch, lambda: cast.owner.do(set_role, olga.pk, False))
    with pytest.raises(Refusal, match="Only an organiser"):
        delete_campaign(cast.campaign, by=olga)
    assert (Campaign.objects.count(), list(backups.iterdir())) == (1, [])


@pytest.mark.django_db(transaction=True)
def test_in_a_race_every_action_is_either_saved_or_refused(cast, backups):
    campaign = cast.campaign

    def write_notes():
        for number in range(500):
            try:
                cast.owner.do(lambda act: act.log(Kind.NOTE, "Still here."))
            except Refusal:
                return number
        return 500

    def delete():
        try:
            return delete_campaign(campaign)
        except Refusal:
            return None

    written, *saved = at_once(write_notes, delete, delete)
    assert list(backups.iterdir()) == [path for path in saved if path]
    (path,) = backups.iterdir()
    assert brought_back(path).entries.count() == written


def test_nothing_is_deleted_by_any_road_if_the_export_cannot_be_saved(cast, root, backups):
    backups.write_text("A file, where the folder should be.")
    before, words = every_row(), "was not deleted, because its export could not be saved"
    assert words in text_of(on_its_page(cast.organiser, cast, "The Long Winter"))
    assert words in text_of(in_the_admin(root, cast, post="yes"))
    with pytest.raises(CommandError, match=words):
        call_command("delete_campaign", str(cast.campaign_id))
    assert every_row() == before


def test_a_disk_that_fills_leaves_the_campaign_and_no_half_of_a_file(cast, backups, monkeypatch):
    def fill_up(path, data):
        path.write_text("{")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(Refusal, match="No space left on device"):
        delete_campaign(cast.campaign)
    assert (Campaign.objects.count(), list(backups.iterdir())) == (1, [])


def test_the_organiser_must_type_its_name(site, backups):
    cast = Cast("ragnarok", "../Åsa's Saga")
    cast.set(archived=True)
    assert "Delete for good" in text_of(cast.organiser.get(settings_page(cast)))
    assert "Delete" not in text_of(cast.owner.get(settings_page(cast)))
    assert on_its_page(cast.owner, cast, "../Åsa's Saga").status_code == 403
    for wrong in ("", "Saga"):
        assert on_its_page(cast.organiser, cast, wrong).status_code == 422
    assert (Campaign.objects.count(), backups.exists()) == (1, False)

    assert on_its_page(cast.organiser, cast, " ../åsa’s  saga ").url == reverse("home")

    assert not Member.objects.exists()
    (saved,) = backups.iterdir()
    assert saved.name.startswith("before-deleting-asas-saga-")


def test_the_admin_asks_and_then_deletes_one_or_several(cast, root, backups):
    second, third, kept = (Cast("aegir", name) for name in ("Second", "Third", "Kept"))
    one = reverse("admin:campaigns_campaign_delete", args=[cast.campaign_id])
    assert "The Long Winter (ragnarok" in text_of(root.get(one))
    assert "Third (aegir" in text_of(in_the_admin(root, second, third))
    assert Campaign.objects.count() == 4

    root.post(one, {"post": "yes"})
    assert "Deleted Third. Its export is in" in text_of(
        in_the_admin(root, second, third, post="yes")
    )

    assert list(Campaign.objects.all()) == [kept.campaign]
    names = {brought_back(path).name for path in backups.iterdir()}
    assert names == {"The Long Winter", "Second", "Third"}


def test_staff_who_may_only_look_delete_nothing(cast):
    User.objects.filter(pk=cast.outsider.user.pk).update(is_staff=True)
    cast.outsider.user.user_permissions.add(Permission.objects.get(codename="view_campaign"))
    client = cast.outsider.client
    one = reverse("admin:campaigns_campaign_delete", args=[cast.campaign_id])
    assert client.post(one, {"post": "yes"}).status_code == 403
    in_the_admin(client, cast, post="yes")
    assert Campaign.objects.exists()


def test_the_command_says_where_the_export_is(cast, backups):
    with pytest.raises(CommandError, match=r"No campaign has the id “7”.*The Long Winter"):
        call_command("delete_campaign", "7")
    out = StringIO()
    call_command("delete_campaign", str(cast.campaign_id), stdout=out)
    (saved,) = backups.iterdir()
    assert out.getvalue() == f"Deleted The Long Winter. Its export is in {saved}.\n"
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("where", ["campaign", "settings", "band", "post-game"])
def test_a_form_that_arrives_as_the_campaign_goes_is_answered_plainly(cast, monkeypatch, where):
    clan = Playing(cast.owner, ready_made=True)
    clan.record_game()
    urls = {
        "campaign": cast.campaign.get_absolute_url(),
        "settings": settings_page(cast),
        "band": reverse("clan", args=[clan.id]),
        "post-game": clan.side.get_absolute_url(),
    }

    def acting_too_late(*arguments, **keywords):
        delete_campaign(cast.campaign)
        return acting(*arguments, **keywords)

    monkeypatch.setattr("campaigns.pages.page.acting", acting_too_late)
    response = cast.owner.post(urls[where], "undo", action=cast.owner.last_action.pk)
    assert response.status_code == 403 or "HX-Redirect" in response.headers
    assert not Campaign.objects.exists()
