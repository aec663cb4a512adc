"""The import of one table at a time."""

from collections.abc import Mapping

from django.http import QueryDict

from campaigns.pages.access import Access
from campaigns.table_files.actions import Arrival, save_tables
from campaigns.table_files.forms import TableForm
from campaigns.table_files.preview import Asked, RulesPreview
from campaigns.table_files.sources import Source
from campaigns.writes.unit_of_work import Act
from tables.editing import new_slug
from tables.engine.schema import Table
from tables.importing.drafts import Draft
from tables.pieces import TABLE


class Preview(RulesPreview):
    """A campaign's. What it says of one table is about the first on the page."""

    def __init__(
        self, access: Access, source: Source, posted: QueryDict, query: Mapping[str, object]
    ) -> None:
        campaign = access.campaign
        currency = access.system.currency
        super().__init__(campaign.rule_set, campaign.rules, currency, source, posted, query)
        self.access = access

    @property
    def draft(self) -> Draft:
        return self.parts[0].draft

    @property
    def replacing(self) -> Table | None:
        return self.parts[0].replacing

    @property
    def questions(self) -> list[Asked]:
        return self.parts[0].questions

    @property
    def reading(self) -> str:
        return self.parts[0].reading

    @property
    def form(self) -> TableForm:
        return self.parts[0].form


def save_table(act: Act, form: TableForm) -> Table:
    old = form.replacing
    slug = old.slug if old else new_slug(act.campaign.rule_set, TABLE, form.cleaned_data["name"])
    table = form.table(slug)
    save_tables(act, [Arrival(table, old)])
    return table
