"""The rules as everyone in the campaign sees them: tables with their odds, and the reference."""

from functools import partial
from random import SystemRandom
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.house_rules import chains, stand_ins
from campaigns.house_rules.actions import can_edit_rules, piece_verbs
from campaigns.house_rules.listing import against_original, house_rules, listing
from campaigns.pages.access import Access, campaign_access
from campaigns.pages.forms import ThrowForm
from campaigns.pages.page import Context, Page, Verb, show
from campaigns.wizard.display import Prompt
from tables.comparing import bars
from tables.engine.resolve import PendingRoll
from tables.engine.vocabulary import VOCABULARIES
from tables.pieces import TABLE, addable_kinds

LONGEST_SEARCH = 80


def rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def draw(page: Page) -> Context:
        everything = listing(access.campaign)
        tables = [each for each in everything if each.key[0] == TABLE and each.change != "removed"]
        return {
            "tables": sorted(tables, key=lambda each: each.piece.name.casefold()),
            "changes": house_rules(everything, access.system.set_up_kinds),
            "addable": [(k, m.title) for k, m in addable_kinds(access.campaign.system).items()],
            "can_edit": can_edit_rules(access),
            "panel": stand_ins.offer(access),
        }

    return show(
        request, access, "campaigns/house_rules/rules.html", draw, piece_verbs(request, access)
    )


def reference(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)
    kinds = VOCABULARIES[access.campaign.system].definitions
    query = request.GET.get("q", "").strip()[:LONGEST_SEARCH]
    kind = request.GET.get("kind", "")

    def draw(page: Page) -> Context:
        found = [e for e in listing(access.campaign) if e.change != "removed" and e.mentions(query)]
        groups = [
            (model, [each for each in found if each.key[0] == model.kind])
            for model in ([kinds[kind]] if kind in kinds else kinds.values())
        ]
        return {
            "query": query,
            "kind": kind,
            "kinds": [(each, model.plural) for each, model in kinds.items()],
            "groups": [(model.plural, entries) for model, entries in groups if entries],
        }

    return show(request, access, "campaigns/house_rules/reference.html", draw)


def table(request: HttpRequest, campaign_id: UUID, slug: str) -> HttpResponse:
    access = campaign_access(request, campaign_id)
    campaign, rules = access.campaign, access.campaign.rules
    table = rules.tables.get(slug)
    if table is None:
        raise Http404
    verbs = {
        "roll": Verb(partial(chains.roll_table, slug=slug), ThrowForm),
        **piece_verbs(request, access),
    }

    def draw(page: Page) -> Context:
        offer = stand_ins.offer(access)
        is_trial = request.method == "GET" and "trial" in request.GET
        return {
            "table": table,
            "bars": bars(rules, table),
            "trial": chains.trial(rules, table, SystemRandom()) if is_trial else None,
            "can_edit": can_edit_rules(access),
            "panel": offer if stand_ins.is_stand_in(campaign.system, slug) else None,
            **_own_roll(access, PendingRoll(table=table)),
            **against_original(campaign, table),
        }

    return show(request, access, "campaigns/house_rules/table.html", draw, verbs)


def _own_roll(access: Access, first: PendingRoll) -> Context:
    if access.member is None or not access.can_play:
        return {}
    chain = chains.latest_chain(access.campaign.pk, access.member.pk, first.table.slug)
    prompt = (
        Prompt.of(chain.waiting[0], chain.found, access.campaign.rules)
        if chain and chain.waiting
        else Prompt.of(first)
    )
    return {
        "chain": chain,
        "prompt": prompt,
    }
