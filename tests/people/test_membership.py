from functools import partial

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import ProtectedError
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.bands.actions import roster
from campaigns.models import Invitation, SpectatorLink
from campaigns.people.actions import invitations, membership
from campaigns.writes.refusals import Refusal
from tests.cast import Person, text_of
from tests.clans.playing import Playing
from tests.factories import MemberFactory
from tests.people.racing import at_once
from tests.people.visiting import join, people_page


def organisers(cast):
    return sorted(cast.campaign.members.filter(is_organiser=True).values_list("name", flat=True))


def test_a_player_cannot_do_what_an_organiser_does(cast):
    band = Playing(cast.teammate).id
    guest = cast.organiser.do(membership.add_player, "Gunnar")
    invitation = cast.organiser.do(invitations.invite)
    cast.organiser.do(invitations.admit_spectators)
    me, other = cast.owner.member.pk, cast.teammate.member.pk
    tries = {
        "invite": {"days": 7},
        "offer_place": {"member": guest.pk},
        "revoke": {"invitation": invitation.pk},
        "admit_spectators": {},
        "dismiss_spectators": {},
        "set_role": {"member": me, "is_organiser": "on"},
        "hand_over": {"member": other},
        "remove": {"member": other},
        "add_player": {"name": "Loki"},
        "rename": {"member": other, "name": "Loki"},
        "give_band": {"band": band, "member": me},
    }
    assert set(cast.owner.get(people_page(cast)).context["page"].verbs) == {*tries, "leave", "undo"}
    for verb, fields in tries.items():
        response = cast.owner.post(people_page(cast), verb, confirmed="on", **fields)
        assert (verb, response.status_code) == (verb, 403)
    assert (Invitation.objects.get().is_open, SpectatorLink.objects.count()) == (True, 1)


def test_an_organisers_own_post_game_comes_before_those_that_they_keep_for_others(cast):
    guest = cast.organiser.do(membership.add_player, "Gunnar")
    kept, own = Playing(cast.organiser, "Wolves"), Playing(cast.organiser, "Ravens")
    cast.organiser.do(membership.give_band, kept.id, guest.pk)
    kept.record_game()
    own.record_game()
    play = cast.organiser.client.get(reverse("play_now", args=[cast.campaign_id]))
    assert play.url == own.side.get_absolute_url()


def test_an_organiser_plays_a_whole_game_for_a_player_with_no_account(cast):
    cast.organiser.post(people_page(cast), "add_player", name="Gunnar")
    guest = cast.campaign.members.get(name="Gunnar")
    clan = Playing(cast.organiser, ready_made=True)
    cast.organiser.post(people_page(cast), "give_band", band=clan.id, member=guest.pk)
    clan.fight()
    assert "Frost Ravens, for Gunnar" in text_of(cast.organiser.get("/"))
    clan.finish()
    assert (clan.band.owner, clan.side.is_done) == (guest, True)


def test_two_players_cannot_be_given_one_name(cast):
    page = people_page(cast)
    assert "already has a player" in text_of(cast.organiser.post(page, "add_player", name="OWEN"))
    refused = cast.owner.post(page, "rename", member=cast.owner.member.pk, name="Tove")
    assert 'value="Tove" maxlength="80"' in refused.content.decode()
    cast.owner.post(page, "rename", member=cast.owner.member.pk, name="Owen the Bold")
    assert cast.chronicle() == ["owen is now called Owen the Bold."]


def test_someone_who_left_sees_nothing_and_their_clan_and_history_remain(cast):
    clan = Playing(cast.owner, ready_made=True)
    state, page = cast.state(), people_page(cast)
    assert "You will no longer see" in text_of(cast.owner.post(page, "leave"))

    assert cast.owner.post(page, "leave", confirmed="on")["HX-Redirect"] == "/"

    assert cast.owner.get(page).status_code == 404
    assert "Long Winter" not in text_of(cast.owner.get("/"))
    with pytest.raises(Refusal, match="no longer in this campaign"):
        clan.do(roster.hire, "bondi", "")
    assert cast.state() == state
    assert "No longer playing owen Frost Ravens" in text_of(cast.teammate.get(page))


def test_a_removed_player_cannot_come_back_by_the_link_they_joined_with(cast):
    invitation = cast.organiser.do(invitations.invite)
    cast.organiser.post(people_page(cast), "remove", member=cast.owner.member.pk, confirmed="on")
    assert cast.owner.get(people_page(cast)).status_code == 404
    assert join(invitation, "owen")[1].status_code == 410


def test_comings_and_goings_cannot_be_undone(cast):
    cast.organiser.do(membership.add_player, "Gunnar")
    with pytest.raises(Refusal):
        cast.organiser.undo()


@pytest.mark.parametrize("verb", ["leave", "set_role", "remove", "hand_over"])
def test_the_last_organiser_stays(cast, verb):
    # Neither of these could take over: one has no account, and the other's is switched off.
    MemberFactory(campaign=cast.campaign, user=None, name="Imported", is_organiser=True)
    cast.organiser.do(membership.set_role, cast.owner.member.pk, True)
    User.objects.filter(pk=cast.owner.user.pk).update(is_active=False)
    me = cast.organiser.member.pk
    response = cast.organiser.post(people_page(cast), verb, member=me, confirmed="on")
    assert response.status_code in (403, 422)
    assert "olga" in organisers(cast)


def test_deleting_an_account_cannot_take_a_campaigns_organiser(cast):
    with pytest.raises(ProtectedError):
        cast.organiser.user.delete()


def test_handing_over_makes_the_heir_the_organiser_once_it_is_confirmed(cast):
    hand_over = partial(cast.organiser.post, people_page(cast), "hand_over")
    hand_over(member=cast.teammate.member.pk)
    assert organisers(cast) == ["olga"]
    guest = cast.organiser.do(membership.add_player, "Gunnar")
    assert "needs an account" in text_of(hand_over(member=guest.pk, confirmed="on"))
    hand_over(member=cast.teammate.member.pk, confirmed="on")
    assert organisers(cast) == ["tove"]
    assert cast.organiser.post(people_page(cast), "leave", confirmed="on")["HX-Redirect"] == "/"


def test_of_two_organisers_who_leave_at_the_same_moment_one_stays(transactional_db, cast):
    cast.organiser.do(membership.set_role, cast.owner.member.pk, True)
    page = people_page(cast)
    leavings = [
        partial(p.post, page, "leave", confirmed="on") for p in (cast.organiser, cast.owner)
    ]
    assert sorted(response.status_code for response in at_once(*leavings)) == [200, 422]
    assert len(organisers(cast)) == 1


def test_of_two_people_who_claim_a_place_at_the_same_moment_one_gets_it(transactional_db, cast):
    guest = cast.organiser.do(membership.add_player, "Gunnar")
    claim = cast.organiser.do(invitations.invite, member=guest.pk)
    results = at_once(partial(join, claim, "Gunnar"), partial(join, claim, "Loki"))
    assert sorted(response.status_code for _, response in results) == [302, 410]
    assert User.objects.filter(username__in=["Gunnar", "Loki"]).count() == 1


def test_one_who_joins_is_matched_with_the_clan_kept_under_their_name(cast):
    clan = Playing(cast.teammate, "Ravens")
    guest = cast.organiser.do(membership.add_player, "Gunnar")
    cast.organiser.do(membership.give_band, clan.id, guest.pk)
    assert "Is it theirs?" not in text_of(cast.organiser.get(people_page(cast)))

    gunnar = Person("gunnar").join(cast.campaign)
    assert "ask an organiser to give it" in text_of(gunnar.get(cast.campaign.get_absolute_url()))
    page = cast.organiser.get(people_page(cast))
    assert "has joined, and Ravens is kept under that name" in text_of(page)
    assert "Is it theirs?" not in text_of(gunnar.get(people_page(cast)))
    front, task = cast.campaign.get_absolute_url(), "Ravens waits for its player gunnar has joined"
    assert task in text_of(cast.organiser.get(front))

    cast.organiser.post(people_page(cast), "give_band", band=clan.id, member=gunnar.member.pk)
    assert "Is it theirs?" not in text_of(cast.organiser.get(people_page(cast)))
    assert task not in text_of(cast.organiser.get(front))
    assert "Ravens was kept for gunnar, and is now theirs." in cast.chronicle()
    assert "Gunnar" not in text_of(cast.organiser.get(people_page(cast)))
    cast.organiser.undo(cast.last_action())
    assert "Gunnar" in text_of(cast.organiser.get(people_page(cast)))


def test_players_who_take_over_kept_places_add_no_query_to_the_home_page(cast):
    def queries_once_joined(name):
        cast.organiser.do(membership.add_player, name)
        Person(name).join(cast.campaign)
        cast.organiser.get(reverse("home"))
        with CaptureQueriesContext(connection) as made:
            cast.organiser.get(reverse("home"))
        return len(made)

    assert queries_once_joined("Gunnar") == queries_once_joined("Loki")
