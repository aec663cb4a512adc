"""Who is in a campaign, and the links that let others in."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.models import Member, SpectatorLink
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, Verb, show
from campaigns.people import forms
from campaigns.people.actions import invitations, membership
from campaigns.people.namesakes import namesakes, without_handed_over
from campaigns.people.sharing import SharedLink


def people(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def reload(_: object) -> str:
        """To show a new code at the top, or after a change to the visitor's own rights."""
        return request.path

    # Who may see an archived campaign can still change, though nothing in it can.
    verbs = {
        "invite": Verb(invitations.invite, forms.InviteForm, reload, even_if_archived=True),
        "offer_place": Verb(invitations.invite, forms.MemberForm, even_if_archived=True),
        "revoke": Verb(invitations.revoke, forms.InvitationForm, even_if_archived=True),
        "admit_spectators": Verb(invitations.admit_spectators, even_if_archived=True),
        "dismiss_spectators": Verb(invitations.dismiss_spectators, even_if_archived=True),
        "set_role": Verb(membership.set_role, forms.RoleForm, reload, even_if_archived=True),
        "hand_over": Verb(membership.hand_over, forms.MemberForm, reload, even_if_archived=True),
        "remove": Verb(membership.remove, forms.MemberForm, even_if_archived=True),
        "leave": Verb(membership.leave, then=lambda _: reverse("home"), even_if_archived=True),
        "add_player": Verb(membership.add_player, forms.PlayerForm),
        "rename": Verb(membership.rename, forms.RenameForm),
        "give_band": Verb(membership.give_band, forms.GiveBandForm),
    }
    return show(request, access, "campaigns/people/page.html", _draw, verbs, live=True)


def _draw(page: Page) -> Context:
    access = page.access
    members = without_handed_over(list(access.campaign.members.prefetch_related("bands")))
    members.sort(key=lambda member: member.name.casefold())
    visible = invitations.open_invitations(access.campaign) if access.is_organiser else ()
    shared = [(each, SharedLink.to(page.request, each.get_absolute_url())) for each in visible]
    claims = {each.member_id: (each, link) for each, link in shared if each.member_id}
    rows = [(member, *claims.get(member.pk, (None, None))) for member in members]
    return {
        "present": [row for row in rows if not row[0].has_left],
        "departed": [row for row in rows if row[0].has_left and row[0].bands.all()],
        "invitations": [(each, link) for each, link in shared if not each.member_id],
        "expects_arrivals": bool(shared),
        **(_for_organisers(page, members) if access.is_organiser else {}),
    }


def _for_organisers(page: Page, members: list[Member]) -> Context:
    watching = SpectatorLink.objects.filter(campaign=page.access.campaign).first()
    bands = [(band.pk, f"{band} ({member})") for member in members for band in member.bands.all()]
    heirs = [(member.pk, member.name) for member in members if not member.has_left]
    return {
        "spectator_link": watching and SharedLink.to(page.request, watching.get_absolute_url()),
        "invite_form": page.form("invite"),
        "player_form": page.form("add_player"),
        "has_bands": bool(bands),
        "namesakes": namesakes(members),
        "give_form": page.form(
            "give_band",
            choices={"band": [("", "Choose…"), *bands], "member": [("", "Choose…"), *heirs]},
        ),
    }
