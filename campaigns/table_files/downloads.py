"""Files to take away: a table, a campaign's house rules, and the schema of a pack."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.pages.access import campaign_access
from campaigns.pages.downloads import download
from tables.editing import own_pieces
from tables.engine.pack import write_pack
from tables.exporting.formats import FORMATS
from tables.exporting.pack_schema import pack_schema


@require_safe
def export_table(request: HttpRequest, campaign_id: UUID, slug: str) -> HttpResponse:
    rules = campaign_access(request, campaign_id).campaign.rules
    table, form = rules.tables.get(slug), FORMATS.get(request.GET.get("as", "json"))
    if table is None or form is None:
        raise Http404
    # The word "table" keeps a name such as "Con" from being a device's on Windows.
    name = f"{table.slug}-table{form.ending}"
    return download(form.write(table, rules.game), name, form.content_type)


@require_safe
def export_pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_access(request, campaign_id).campaign
    pack = write_pack(campaign.rule_set.game, *own_pieces(campaign.rule_set))
    return download(pack, slugify(f"{campaign.name} house rules") + ".json", "application/json")


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    """Open to all, so that an editor can fetch it. It holds nothing of any campaign."""
    return JsonResponse(pack_schema(), json_dumps_params={"indent": 2})
