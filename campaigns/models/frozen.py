"""The copy of a table that rolls are made on, which no later edit of the rules reaches."""

import hashlib
import json
from functools import lru_cache
from typing import Any, Self
from uuid import UUID, uuid4

from django.db import models

from campaigns.models.lookups import row_of
from campaigns.models.people import Campaign
from tables.engine.schema import Table

# A page shows many rolls on the same few tables.
_parsed = lru_cache(maxsize=32)(Table.model_validate_json)


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class FrozenTable(models.Model):
    """One version of a table, stored once in a campaign and never changed.

    It is not a play row. Undo leaves it be, since other bands' rolls may have come to share it.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="frozen_tables")
    digest = models.CharField(max_length=64)
    # JSON, kept as text because a database's own JSON type may respell what the digest is of.
    text = models.TextField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["campaign", "digest"], name="one_table_a_digest"),
        )

    def __str__(self) -> str:
        return f"Frozen table {self.digest[:12]}"

    @classmethod
    def unsaved(cls, campaign_id: UUID, table_data: dict[str, Any]) -> Self:
        text = json.dumps(table_data, sort_keys=True, ensure_ascii=False, separators=(",", ":"))
        return cls(campaign_id=campaign_id, digest=digest_of(text), text=text)

    @classmethod
    def of(cls, campaign_id: UUID, table: Table) -> "FrozenTable":
        """The campaign's copy, stored now if it has none. Call it under the campaign's lock."""
        copy = cls.unsaved(campaign_id, table.model_dump(mode="json"))
        if stored := row_of(cls, campaign=campaign_id, digest=copy.digest):
            return stored
        copy.save(force_insert=True)
        return copy

    @property
    def table(self) -> Table:
        return _parsed(self.text)

    @property
    def is_intact(self) -> bool:
        return self.digest == digest_of(self.text)
