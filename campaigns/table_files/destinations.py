"""Where an import goes: into one campaign's house rules, or into the site's for them all."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol
from uuid import UUID

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from campaigns.house_rules.actions import editor_access, way_back
from campaigns.pages.forms import TicketForm
from campaigns.pages.page import Page, first_error
from campaigns.registry import SYSTEMS
from campaigns.table_files import actions
from campaigns.table_files.actions import Arrival
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act, Ticket, acting
from tables import editing, store
from tables.engine.pack import Contents
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Table
from tables.models import RuleSet
from tables.pieces import Key, Piece, key_of


class Destination(Protocol):
    request: HttpRequest
    rule_set: RuleSet
    rules: Rulebook
    currency: str
    rules_url: str

    def reload(self) -> None: ...

    def save_tables(self, arrivals: Sequence[Arrival]) -> None: ...

    def save_pack(self, pack: Contents) -> None: ...

    def url_of(self, table: Table) -> str: ...

    def context(self, refusal: Refusal | None) -> dict[str, Any]: ...


class IntoCampaign:
    def __init__(self, request: HttpRequest, campaign_id: UUID) -> None:
        self.request, self.campaign_id = request, campaign_id
        self.rules_url = reverse("rules", args=[campaign_id])
        self.reload()

    def reload(self) -> None:
        self.access = editor_access(self.request, self.campaign_id)
        self.rule_set, self.rules = self.access.campaign.rule_set, self.access.campaign.rules
        self.currency = self.access.system.currency

    def save_tables(self, arrivals: Sequence[Arrival]) -> None:
        self._act(lambda act: actions.save_tables(act, arrivals))

    def save_pack(self, pack: Contents) -> None:
        self._act(lambda act: actions.save_pack(act, pack))

    def _act(self, action: Callable[[Act], None]) -> None:
        ticket = TicketForm(self.request.POST)
        if not ticket.is_valid():
            raise Refusal(first_error(ticket))
        assert self.access.member is not None
        with acting(self.access.member, Ticket(**ticket.cleaned_data)) as act:
            action(act)
        assert act.action is not None
        messages.success(self.request, act.action.summary)

    def url_of(self, table: Table) -> str:
        return way_back(self.request) or reverse("rule_table", args=[self.campaign_id, table.slug])

    def context(self, refusal: Refusal | None) -> dict[str, Any]:
        page = Page(self.request, self.access, refusal=refusal)
        return {**page.context, "back": way_back(self.request) or self.rules_url}


class IntoSite:
    """The admin has checked the visitor's rights, and keeps the history."""

    def __init__(self, request: HttpRequest, model_admin: admin.ModelAdmin[Any], game: str) -> None:
        self.request, self.model_admin, self.system = request, model_admin, SYSTEMS[game]
        self.currency = self.system.currency
        self.rules_url = f"{reverse('admin:tables_tablerecord_changelist')}?game={game}"
        self.reload()

    def reload(self) -> None:
        self.rule_set = store.site_rule_set(self.system.slug)
        self.rules = store.rulebook(self.rule_set)

    def save_tables(self, arrivals: Sequence[Arrival]) -> None:
        with transaction.atomic():
            editing.lock(self.rule_set)
            for arrival in arrivals:
                arrival.check(store.rulebook(self.rule_set))
            self._store([arrival.table for arrival in arrivals])
            for arrival in arrivals:
                record = store.record_of(self.rule_set, key_of(arrival.table))
                self.model_admin.log_change(self.request, record, str(arrival))
        messages.success(self.request, " ".join(map(str, arrivals)))

    def save_pack(self, pack: Contents) -> None:
        self._store(pack.pieces.values(), pack.removed)
        messages.success(self.request, f"Imported for every campaign: {actions.held_in(pack)}.")

    def _store(self, pieces: Iterable[Piece], removed: Iterable[Key] = ()) -> None:
        try:
            editing.save_checked(self.rule_set, pieces, removed)
        except editing.RuleError as error:
            raise Refusal("Nothing was changed.", details=error.problems) from error

    def url_of(self, table: Table) -> str:
        return self.rules_url

    def context(self, refusal: Refusal | None) -> dict[str, Any]:
        return {"page": {"refusal": refusal}, "game": self.system, "is_for_the_site": True}
