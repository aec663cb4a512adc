"""The tables that a campaign's rolls were made on, to its file and back."""

import json
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from campaigns.models import Campaign, FrozenTable, PlayModel, Roll
from campaigns.transfer.campaign_file import CampaignFile
from campaigns.transfer.envelope import damaged
from campaigns.transfer.rows import reading
from campaigns.transfer.shared_values import check_unpacked_size
from tables.engine.checks import range_problems


def filed_tables(campaign: Campaign) -> dict[str, Any]:
    return {str(each.pk): json.loads(each.text) for each in campaign.frozen_tables.order_by("pk")}


def read_tables(file: CampaignFile) -> dict[UUID, FrozenTable]:
    """Unsaved rows, by key. Their digests are worked out here, and so need no trusting."""
    tables = {}
    for key, table_data in file.frozen_tables.items():
        frozen = FrozenTable.unsaved(UUID(file.campaign.id), table_data)
        frozen.pk = UUID(key)
        with reading("One frozen table"):
            table = frozen.table
        if problem := next(range_problems(table), None):
            raise damaged(f"In its frozen copy of {table.name}, {problem[:200]}")
        tables[frozen.pk] = frozen
    return tables


def attach_table(row: PlayModel, tables: Mapping[UUID, FrozenTable]) -> None:
    """Let a roll be read before its table is stored."""
    if isinstance(row, Roll) and row.frozen_table_id:
        row.frozen_table = tables[row.frozen_table_id]


def check_rolled_size(
    rows: Iterable[PlayModel], tables: Mapping[UUID, FrozenTable], most_megabytes: int
) -> None:
    """A page loads each roll with its table, so a small file must not be able to fill memory."""
    total = 0
    for row in rows:
        if isinstance(row, Roll) and row.frozen_table_id:
            total += len(tables[row.frozen_table_id].text)
    check_unpacked_size(total, most_megabytes)
