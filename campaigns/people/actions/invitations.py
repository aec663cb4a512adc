"""Invitations and the spectator link: making them, revoking them, and joining by one."""

from datetime import timedelta
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Invitation, Kind, Member, SpectatorLink, display_name
from campaigns.people.accounts import keep_account
from campaigns.words import listed
from campaigns.writes.refusals import outdated
from campaigns.writes.unit_of_work import Act, acting, lock_campaign

DEFAULT_DAYS = 7
EXPIRED = "This invitation has expired, or was used or revoked. Ask an organiser for a new one."


def open_invitations(campaign: Campaign) -> QuerySet[Invitation]:
    return campaign.invitations.filter(expires_at__gt=timezone.now())


def withdraw(invitations: QuerySet[Invitation]) -> int:
    return invitations.update(expires_at=timezone.now())


def invite(act: Act, days: int = DEFAULT_DAYS, member: UUID | None = None) -> Invitation:
    """An invitation for anyone or, given a player with no account, to take their place."""
    act.require_organiser("invite people")
    place = None
    if member:
        place = act.campaign.members.filter(pk=member, user=None).first()
        if place is None:
            raise outdated("That player's place is not free to claim.")
        withdraw(open_invitations(act.campaign).filter(member=place))
    text = f"Made a link for {place} to claim." if place else "Made an invitation."
    act.log(Kind.PEOPLE, text, quiet=True)
    expires_at = timezone.now() + timedelta(days=days)
    return Invitation.objects.create(campaign=act.campaign, member=place, expires_at=expires_at)


def revoke(act: Act, invitation: UUID) -> None:
    act.require_organiser("revoke an invitation")
    if not withdraw(open_invitations(act.campaign).filter(pk=invitation)):
        raise outdated("That invitation has already ended.")
    act.log(Kind.PEOPLE, "Revoked an invitation.", quiet=True)


def admit_spectators(act: Act) -> None:
    act.require_organiser("let spectators in")
    _, is_new = SpectatorLink.objects.get_or_create(campaign=act.campaign)
    if is_new:
        act.log(Kind.PEOPLE, "The campaign was opened to spectators.")


def dismiss_spectators(act: Act) -> None:
    act.require_organiser("revoke the spectator link")
    deleted, _ = SpectatorLink.objects.filter(campaign=act.campaign).delete()
    if deleted:
        act.log(Kind.PEOPLE, "The spectator link was revoked.")


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Join by the invitation. A new account is saved only if that succeeds."""
    campaign = lock_campaign(invitation.campaign_id)
    invitation.refresh_from_db()
    if not invitation.is_open:
        raise outdated(EXPIRED)
    keep_account(user)
    own = campaign.members.filter(user=user).first()
    if invitation.member:
        withdraw(open_invitations(campaign).filter(member=invitation.member))
        if own:
            _merge(own, invitation.member)
        else:
            _take_place(invitation.member, user)
    elif own is None:
        _take_place(Member(campaign=campaign, name=display_name(user)), user)


def _take_place(member: Member, user: User) -> None:
    # An imported place may be marked as an organiser's, and a link never grants that.
    member.user, member.is_organiser, member.has_left = user, False, False
    member.save()
    with acting(member, even_if_archived=True) as act:
        act.log(Kind.PEOPLE, f"{member} joined the campaign.")


def _merge(own: Member, claimed: Member) -> None:
    """For someone who joined by the open invitation before they claimed their place."""
    with acting(own, even_if_archived=True) as act:
        bands = list(claimed.bands.all())
        for band in bands:
            act.claim(band)
            act.update(band, owner=own)
        claimed.is_organiser, claimed.has_left = False, True
        claimed.save()
        with_bands = f", with {listed(band.name for band in bands)}" if bands else ""
        act.log(Kind.PEOPLE, f"{own} took the place kept for {claimed}{with_bands}.")
