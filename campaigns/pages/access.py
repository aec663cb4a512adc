"""Fetch something together with the visitor's access to its campaign. Outsiders get a 404."""

from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from django.http import Http404, HttpRequest

from campaigns.game_system import GameSystem
from campaigns.models import Band, Campaign, Member, PlayModel, SpectatorLink
from campaigns.models.lookups import row_of
from campaigns.registry import system_of

P = TypeVar("P", bound=PlayModel)
# In a request's META: the name and value of a signed cookie to set with its answer.
NEW_COOKIE = "ragnarok.new_cookie"


class SignInNeeded(Exception):
    """Middleware turns this into a trip to the sign-in page."""


@dataclass(frozen=True)
class Access:
    """What a page may offer. Actions check again for themselves, under the lock."""

    campaign: Campaign
    # None for a spectator, who may only look.
    member: Member | None

    @property
    def system(self) -> GameSystem:
        return system_of(self.campaign)

    @property
    def is_organiser(self) -> bool:
        return self.member is not None and self.member.is_organiser

    @property
    def can_play(self) -> bool:
        return self.member is not None and not self.campaign.archived

    @property
    def can_correct(self) -> bool:
        return self.can_play and (self.is_organiser or not self.campaign.only_organisers_correct)

    def owns(self, band: Band) -> bool:
        return self.member is not None and band.owner_id == self.member.pk

    def can_change(self, band: Band) -> bool:
        return self.can_play and (self.is_organiser or self.owns(band))


def campaign_access(request: HttpRequest, campaign_id: UUID, system: str = "") -> Access:
    """`system` keeps one game's pages away from another game's campaigns."""
    if member := _member(request, campaign_id, "campaign__rule_set__parent"):
        return _access(request, member.campaign, member, system)
    campaign = row_of(Campaign, "rule_set__parent", pk=campaign_id)
    return _access(request, campaign, None, system)


def fetch(
    request: HttpRequest, model: type[P], pk: UUID, *related: str, system: str = ""
) -> tuple[P, Access]:
    row = row_of(model, "campaign__rule_set__parent", *related, pk=pk)
    member = _member(request, row.campaign_id) if row else None
    access = _access(request, row.campaign if row else None, member, system)
    assert row is not None
    return row, access


def start_watching(request: HttpRequest, link: SpectatorLink) -> None:
    """The browser keeps the token, not the right, so revoking the link ends every visit.

    It goes in a cookie, which middleware sets. A session would be a write, and looking on must
    work while the database is busy.
    """
    request.META[NEW_COOKIE] = (_watch_cookie(link.campaign_id), link.token)


def _watch_cookie(campaign_id: UUID) -> str:
    return f"watching-{campaign_id.hex}"


def _is_watching(request: HttpRequest, campaign: Campaign) -> bool:
    token = request.get_signed_cookie(_watch_cookie(campaign.pk), default=None)
    # The first release kept it in the session.
    token = token or request.session.get(f"watching {campaign.pk}")
    return bool(token) and SpectatorLink.objects.filter(campaign=campaign, token=token).exists()


def _member(request: HttpRequest, campaign_id: UUID, *related: str) -> Member | None:
    if not request.user.is_authenticated:
        return None
    return row_of(Member, *related, campaign=campaign_id, user=request.user.pk)


def _access(
    request: HttpRequest, campaign: Campaign | None, member: Member | None, system: str
) -> Access:
    if campaign is not None and (member or _is_watching(request, campaign)):
        if system not in ("", campaign.system):
            raise Http404
        return Access(campaign, member)
    # The same answer whether or not the campaign exists.
    raise Http404 if request.user.is_authenticated else SignInNeeded
