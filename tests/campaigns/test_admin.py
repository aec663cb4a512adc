"""Finding things in the admin, and giving a campaign an organiser again."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission, User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Campaign, Entry, Member
from campaigns.people.actions.membership import set_role
from campaigns.writes.row_changes import play_models
from tests.cast import Cast, Person, text_of
from tests.samples import SAMPLES, played


@pytest.fixture
def root(site):
    person = Person("root")
    User.objects.filter(pk=person.user.pk).update(is_superuser=True, is_staff=True)
    return person.client


def listing(model):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")


def found(client, name, **query):
    response = client.get(reverse(f"admin:campaigns_{name}_changelist"), query)
    return [str(row) for row in response.context["cl"].result_list]


def deactivate(client, person):
    url = reverse("admin:auth_user_change", args=[person.user.pk])
    return client.post(url, {"date_joined_0": "2020-01-01", "date_joined_1": "12:00"}, follow=True)


def appoint(client, cast, person):
    url = reverse("admin:campaigns_campaign_appoint", args=[cast.campaign_id])
    return client.post(url, {"account": person.user.pk}, follow=True)


def test_campaigns_bands_and_entries_are_searched_and_filtered(root, cast, ravens, wolves):
    seas = Cast("aegir", "Sunday Seas")
    seas.outsider.join(seas.campaign)
    cast.set(archived=True)
    assert found(root, "campaign", q="winter") == ["The Long Winter"]
    assert found(root, "campaign", q="otto") == ["Sunday Seas"]
    assert found(root, "campaign", system="aegir") == ["Sunday Seas"]
    assert found(root, "campaign", archived__exact=1) == ["The Long Winter"]
    assert found(root, "band", q="raven") == [ravens.band.name]
    assert found(root, "band", q="tove") == [wolves.band.name]
    assert found(root, "band", campaign__system="aegir") == []
    foundings = found(root, "entry", kind__exact="founding")
    assert found(root, "entry", kind__exact="founding", q="tove") == foundings[:1] != foundings
    assert found(root, "entry", campaign__id__exact=seas.campaign_id) == []


def test_no_list_takes_more_queries_for_more_rows(root, monkeypatch):
    def queries(model, rows):
        monkeypatch.setattr(admin.site.get_model_admin(model), "list_per_page", rows)
        with CaptureQueriesContext(connection) as made:
            assert root.get(listing(model)).status_code == 200
        return len(made)

    for system in SAMPLES:
        played(system)
    for model in (Campaign, Member, Entry, *play_models().values()):
        assert queries(model, 1) == queries(model, 50), model


def test_an_entry_opens_after_its_band_was_undone(root, cast, ravens):
    cast.owner.undo(cast.campaign.actions.first(), later_ones_too=True)
    page = root.get(reverse("admin:campaigns_entry_change", args=[Entry.objects.first().pk]))
    assert page.status_code == 200


def test_making_the_only_organiser_inactive_warns_before_and_after(root, cast):
    cast.set(name="<b>Winter")
    shared = Cast("aegir", "Shared")
    shared.organiser.do(set_role, shared.owner.member.pk, True)
    before = root.get(reverse("admin:auth_user_change", args=[cast.organiser.user.pk]))
    assert "Nobody else organises <b>Winter." in text_of(before)
    other = root.get(reverse("admin:auth_user_change", args=[cast.teammate.user.pk]))
    assert "Nobody else" not in text_of(other)
    assert "no organiser" not in text_of(deactivate(root, cast.teammate))

    after = deactivate(root, cast.organiser)

    assert "<b>Winter now has no organiser who can sign in. Appoint another" in text_of(after)
    assert "Shared" not in text_of(after)
    assert found(root, "campaign", organiser="none") == ["<b>Winter"]


@pytest.mark.parametrize("who", ["owner", "outsider"])
def test_the_admin_appoints_a_player_or_any_other_account(root, cast, who):
    heir = getattr(cast, who)
    cast.set(archived=True)
    deactivate(root, cast.organiser)
    assert f"Made {heir.user} an organiser of" in text_of(appoint(root, cast, heir))
    assert "already organises" in text_of(appoint(root, cast, heir))
    assert cast.chronicle() == [f"The site's admin, root, made {heir.user} an organiser."]
    heir.post(reverse("campaign_settings", args=[cast.campaign_id]), "reopen")
    assert not cast.campaign.archived


def test_neither_an_inactive_account_is_appointed_nor_one_by_staff_who_only_look(root, cast):
    deactivate(root, cast.owner)
    assert "Select a valid choice" in text_of(appoint(root, cast, cast.owner))
    User.objects.filter(pk=cast.outsider.user.pk).update(is_staff=True)
    cast.outsider.user.user_permissions.add(Permission.objects.get(codename="view_campaign"))
    assert appoint(cast.outsider.client, cast, cast.outsider).status_code == 403
    assert cast.campaign.members.filter(is_organiser=True).count() == 1
