from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.access import campaign_access
from campaigns.pages import show


def rules(request: HttpRequest, campaign_id: UUID, kind: str = "", slug: str = "") -> HttpResponse:
    access = campaign_access(request, campaign_id)
    tables = access.campaign.rules.tables.values()
    return show(request, access, "campaigns/house_rules/rules.html", lambda _: {"tables": tables})
