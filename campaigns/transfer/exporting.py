"""Write a whole campaign to a file."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import models
from pydantic_core import to_jsonable_python

from campaigns.models import Campaign
from campaigns.progress import Progress, counting, unreported
from campaigns.transfer.campaign_file import FiledAction, FiledCampaign, FiledEntry, FiledMember
from campaigns.transfer.envelope import seal
from campaigns.transfer.frozen_tables import filed_tables
from campaigns.transfer.house_rules import filed_rules
from campaigns.transfer.photos import filed_photos
from campaigns.transfer.shared_values import SharedValues
from campaigns.writes.row_changes import capture, play_models
from campaigns.writes.snapshots import campaign_snapshot

_ROWS_A_BATCH = 200


def export_campaign(campaign_id: UUID, progress: Progress = unreported) -> bytes:
    shared = SharedValues()
    with campaign_snapshot(campaign_id) as campaign:
        content = {
            "campaign": _filed(campaign, FiledCampaign.model_fields),
            "members": [_filed(each, FiledMember.model_fields) for each in campaign.members.all()],
            "house_rules": filed_rules(campaign.rule_set),
            "actions": _actions(campaign, shared, progress),
            "rows": _rows(campaign, shared, progress),
            "frozen_tables": filed_tables(campaign),
            "photos": filed_photos(campaign.photos.all()),
            "shared": shared.values,
        }
    progress("Writing the file")
    return seal("campaign", content)


def _rows(campaign: Campaign, shared: SharedValues, progress: Progress) -> dict[str, Any]:
    filed = {}
    kinds = play_models().items()
    for label, model in counting(kinds, len(kinds), "Packing the records", progress):
        rows = model._default_manager.filter(campaign=campaign).iterator(_ROWS_A_BATCH)
        if some := {str(row.pk): shared.pack(capture(row)) for row in rows}:
            filed[label] = some
    return filed


def _actions(campaign: Campaign, shared: SharedValues, progress: Progress) -> list[dict[str, Any]]:
    progress("Reading the chronicle")
    entries = defaultdict(list)
    for entry in campaign.entries.iterator(_ROWS_A_BATCH):
        entries[entry.action_id].append(_filed(entry, FiledEntry.model_fields))
    keys = campaign.actions.values_list("pk", flat=True)
    places: dict[int | None, int] = {key: place for place, key in enumerate(keys)}
    plain = [n for n in FiledAction.model_fields if n not in ("images", "undone_by", "entries")]
    actions = campaign.actions.iterator(_ROWS_A_BATCH)
    return [
        {
            **_filed(action, plain),
            "images": [
                image | {side: shared.pack(image[side]) for side in ("before", "after")}
                for image in action.images
            ],
            "undone_by": places.get(action.undone_by_id),
            "entries": entries[action.pk],
        }
        for action in counting(actions, len(places), "Packing the history", progress)
    ]


def _filed(row: models.Model, names: Iterable[str]) -> dict[str, Any]:
    return {name: to_jsonable_python(getattr(row, name)) for name in names}
