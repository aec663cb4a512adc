"""Write a whole campaign to a file."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import models, transaction
from pydantic_core import to_jsonable_python

from campaigns.images import capture, play_models
from campaigns.transfer.campaign_file import FiledAction, FiledCampaign, FiledEntry, FiledMember
from campaigns.transfer.envelope import seal
from campaigns.transfer.house_rules import filed_rules
from campaigns.writing import lock_campaign


def export_campaign(campaign_id: UUID) -> bytes:
    # Under the lock, so that rows and history are of the same instant.
    with transaction.atomic():
        campaign = lock_campaign(campaign_id)
        members = list(campaign.members.all())
        actions = list(campaign.actions.all())
        entries = list(campaign.entries.all())
        rows = {
            label: list(model._default_manager.filter(campaign=campaign))
            for label, model in play_models().items()
        }
        house_rules = filed_rules(campaign.rule_set)
    entries_of = defaultdict(list)
    for entry in entries:
        entries_of[entry.action_id].append(_filed(entry, FiledEntry.model_fields))
    places: dict[int | None, int] = {action.pk: place for place, action in enumerate(actions)}
    stored = [name for name in FiledAction.model_fields if name not in ("undone_by", "entries")]
    content = {
        "campaign": _filed(campaign, FiledCampaign.model_fields),
        "members": [_filed(member, FiledMember.model_fields) for member in members],
        "house_rules": house_rules,
        "rows": {
            label: {str(row.pk): capture(row) for row in some}
            for label, some in rows.items()
            if some
        },
        "actions": [
            _filed(action, stored)
            | {"undone_by": places.get(action.undone_by_id), "entries": entries_of[action.pk]}
            for action in actions
        ],
    }
    return seal("campaign", content)


def _filed(row: models.Model, names: Iterable[str]) -> dict[str, Any]:
    return {name: to_jsonable_python(getattr(row, name)) for name in names}
