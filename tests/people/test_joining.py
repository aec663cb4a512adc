from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Invitation, Member, WrongToken
from campaigns.people.actions import invitations, membership
from campaigns.writes.refusals import Refusal
from clans.actions.founding import found_clan
from tests.cast import PASSWORD, Cast, text_of
from tests.people.visiting import join, people_page, spectator


@pytest.fixture
def invitation(cast):
    return cast.organiser.do(invitations.invite)


@pytest.fixture
def guest(cast):
    """A player with no account, whose clan the organiser founded."""
    member = cast.organiser.do(membership.add_player, "Gunnar")
    cast.organiser.do(found_clan, "Iron Serpents", owner=member.pk)
    return member


@pytest.mark.parametrize("name", ["sigrun", "Åsa O'Brien", 'Þórr, "the Red"', "<b>"])
def test_a_name_and_a_password_are_all_it_takes_to_join(cast, invitation, name):
    client, response = join(invitation, name)

    assert response.url == cast.campaign.get_absolute_url()
    member = cast.campaign.members.get(user=get_user(client))
    assert (member.name, member.is_organiser) == (name, False)
    assert name in text_of(client.get(people_page(cast)))
    later = Client()
    later.post(reverse("sign_in"), {"username": name.swapcase(), "password": PASSWORD})
    assert get_user(later) == member.user


def test_one_invitation_lets_the_whole_group_in_and_each_of_them_once(cast, invitation):
    for name in ("Asa", "Bjorn", "Bjorn"):
        assert join(invitation, name)[1].status_code == 302
    assert cast.campaign.members.count() == 5


def test_someone_signed_in_joins_with_one_tap_and_not_by_looking(cast, invitation):
    client, url = cast.outsider.client, invitation.get_absolute_url()
    assert "signed in as otto" in text_of(client.get(url))
    assert client.get(cast.campaign.get_absolute_url()).status_code == 404
    client.post(url)
    assert client.get(cast.campaign.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        ("OWEN", "not-his-password", "That name is taken"),
        ("Asa", "short", "too short"),
        ("Asa", "password123", "too common"),
        ("A" * 81, PASSWORD, "at most 80"),
        ("  ", PASSWORD, "required"),
    ],
)
def test_a_refused_join_says_why_and_makes_nothing(cast, invitation, name, password, reason):
    client, response = join(invitation, name, password)
    assert reason in text_of(response)
    assert not get_user(client).is_authenticated
    assert (User.objects.count(), cast.campaign.members.count()) == (4, 3)


@pytest.mark.parametrize(("days", "works"), [(1, False), (7, True)])
def test_an_invitation_expires(cast, monkeypatch, days, works):
    cast.organiser.post(people_page(cast), "invite", days=days)
    later = timezone.now() + timedelta(days=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    _, response = join(Invitation.objects.get(), "Asa")
    assert response.status_code == (302 if works else 410)
    assert User.objects.filter(username="Asa").exists() == works


def test_an_invitation_revoked_while_someone_types_makes_no_account(cast, invitation):
    cast.organiser.post(people_page(cast), "revoke", invitation=invitation.pk)
    with pytest.raises(Refusal, match="revoked"):
        invitations.accept(invitation, User(username="Asa"))
    assert not User.objects.filter(username="Asa").exists()
    assert "Long Winter" not in text_of(Client().get(invitation.get_absolute_url()))


def test_an_old_invitation_still_takes_a_member_to_the_campaign(cast, invitation):
    cast.organiser.do(invitations.revoke, invitation.pk)
    assert cast.owner.get(invitation.get_absolute_url()).url == cast.campaign.get_absolute_url()


def test_only_organisers_see_the_links(cast, invitation, settings):
    settings.PUBLIC_URL = "http://club.example"
    watcher = spectator(cast)
    shown = text_of(cast.organiser.get(people_page(cast)))
    assert f"http://club.example/join/{invitation.token}/" in shown
    assert "http://club.example/watch/" in shown
    for client in (cast.owner.client, watcher):
        page = client.get(people_page(cast)).content.decode()
        assert "/join/" not in page
        assert "/watch/" not in page


def test_an_organiser_is_warned_of_a_link_that_only_this_computer_can_open(cast, invitation):
    for host, is_warned in (("localhost", True), ("testserver", False)):
        page = cast.organiser.client.get(people_page(cast), headers={"Host": host})
        assert ("works only on this computer" in text_of(page)) == is_warned


def test_a_claim_link_gives_one_person_the_place_and_its_clan(cast, guest):
    Member.objects.filter(pk=guest.pk).update(is_organiser=True)
    claim = cast.organiser.do(invitations.invite, member=guest.pk)
    assert "Gunnar, with Iron Serpents" in text_of(Client().get(claim.get_absolute_url()))

    client, _ = join(claim, "gunnar77")

    guest.refresh_from_db()
    assert (guest.user, guest.name, guest.is_organiser) == (get_user(client), "Gunnar", False)
    assert join(claim, "Loki")[1].status_code == 410
    with pytest.raises(Refusal, match="not free"):
        cast.organiser.do(invitations.invite, member=guest.pk)


def test_a_new_claim_link_ends_the_one_before(cast, guest):
    first = cast.organiser.do(invitations.invite, member=guest.pk)
    cast.organiser.do(invitations.invite, member=guest.pk)
    assert join(first, "Gunnar")[1].status_code == 410


def test_a_player_who_joined_first_and_claims_later_gets_the_clan_and_one_place(cast, guest):
    claim = cast.organiser.do(invitations.invite, member=guest.pk)
    cast.owner.client.post(claim.get_absolute_url())
    assert [band.name for band in cast.owner.member.bands.all()] == ["Iron Serpents"]
    assert "Gunnar" not in text_of(cast.teammate.get(people_page(cast)))


def test_someone_who_left_can_be_invited_back_to_their_clan(cast):
    band = cast.owner.do(found_clan, "Frost Ravens")
    cast.owner.post(people_page(cast), "leave", confirmed="on")
    claim = cast.organiser.do(invitations.invite, member=cast.owner.member.pk)
    cast.owner.client.post(claim.get_absolute_url())
    band.refresh_from_db()
    assert (band.owner.user, band.owner.has_left) == (cast.owner.user, False)


def test_revoking_the_spectator_link_ends_every_visit_even_if_a_new_one_is_made(cast):
    watcher, url = spectator(cast), cast.campaign.get_absolute_url()
    assert watcher.get(url).status_code == 200
    cast.organiser.post(people_page(cast), "dismiss_spectators")
    cast.organiser.post(people_page(cast), "admit_spectators")
    assert watcher.get(url).url.startswith(reverse("sign_in"))


def test_a_spectator_link_shows_one_campaign_and_does_not_demote_a_player(cast):
    other = Cast("ragnarok", "Another")
    watcher = spectator(cast)
    assert watcher.get(other.campaign.get_absolute_url()).status_code == 302
    watcher.force_login(cast.owner.user, "django.contrib.auth.backends.ModelBackend")
    assert watcher.get(people_page(cast)).context["access"].can_play


@pytest.mark.parametrize("wrong", ["/join/{}/", "/watch/{}/", "/reset/1/{}/", "/setup/{}/"])
def test_ten_wrong_links_shut_that_address_out_for_a_quarter_of_an_hour(invitation, wrong):
    right = invitation.get_absolute_url()
    assert {Client().get(wrong.format(f"guess{n}")).status_code for n in range(10)} == {404}
    assert Client().get(right).status_code == 429
    assert Client(REMOTE_ADDR="192.168.1.9").get(right).status_code == 200
    WrongToken.objects.update(at=timezone.now() - timedelta(minutes=15))
    assert Client().get(right).status_code == 200


def test_a_club_that_all_scan_one_dead_code_is_not_shut_out(invitation):
    for _ in range(12):
        Client().get("/watch/revoked/")
    assert Client().get(invitation.get_absolute_url()).status_code == 200


def test_an_invitation_of_another_campaign_cannot_be_revoked_or_aimed_from_here(cast, guest):
    invitation = cast.organiser.do(invitations.invite)
    stranger = Cast("ragnarok", "Another").organiser
    with pytest.raises(Refusal):
        stranger.do(invitations.revoke, invitation.pk)
    with pytest.raises(Refusal):
        stranger.do(invitations.invite, member=guest.pk)
