"""What the site's admin does for a campaign that has lost its organisers."""

from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from campaigns.models import Campaign, Kind, Member, display_name
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import acting, lock_campaign


def active_organisers() -> QuerySet[Member]:
    """For a subquery on campaigns: those who organise each, and can sign in."""
    return Member.objects.filter(campaign=OuterRef("pk"), is_organiser=True, user__is_active=True)


def organised_only_by(user: User) -> QuerySet[Campaign]:
    others = active_organisers().exclude(user=user)
    return Campaign.objects.filter(~Exists(others), members__user=user, members__is_organiser=True)


@transaction.atomic
def appoint_organiser(campaign_id: UUID, user: User, admin: User) -> Member:
    """An account that is not yet in the campaign joins it."""
    campaign = lock_campaign(campaign_id)
    member = campaign.members.filter(user=user).first()
    member = member or Member(campaign=campaign, user=user, name=display_name(user))
    if member.is_organiser:
        raise Refusal(f"{member} already organises {campaign}.")
    member.is_organiser = True
    member.save()
    # An action needs a member, and the admin may not be one.
    with acting(member, even_if_archived=True) as act:
        act.log(Kind.PEOPLE, f"The site's admin, {admin}, made {member} an organiser.")
    return member
