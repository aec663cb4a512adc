"""Make and revoke calendar addresses. Like invitations, these cannot be undone."""

from uuid import UUID

from campaigns.models import Kind
from campaigns.writes.refusals import outdated
from campaigns.writes.unit_of_work import Act
from leagues.calendars.models import CalendarLink


def make_calendar(act: Act, player: UUID | None = None) -> CalendarLink:
    """For one player's games, or with none for the whole campaign's."""
    whose = None
    if player:
        if player != act.member.pk:
            act.require_organiser("make another player's calendar")
        whose = act.campaign.members.filter(pk=player, has_left=False).first()
        if whose is None:
            raise outdated("That player is not in this campaign.")
    assert act.member.user_id is not None
    link, is_new = CalendarLink.objects.get_or_create(
        campaign=act.campaign, holder=act.member, user_id=act.member.user_id, player=whose
    )
    if not is_new:
        raise outdated("You already have that calendar.")
    act.log(Kind.PEOPLE, "Made a calendar address.", quiet=True)
    return link


def revoke_calendar(act: Act, link: UUID) -> None:
    found = CalendarLink.objects.filter(campaign=act.campaign, pk=link).first()
    if found is None:
        raise outdated("That calendar address has already been revoked.")
    if found.holder_id != act.member.pk:
        act.require_organiser("revoke another player's calendar")
    found.delete()
    act.log(Kind.PEOPLE, "Revoked a calendar address.", quiet=True)
