"""Make a new campaign from a file. Nothing is kept unless all of it checks and audits clean."""

import json
from contextlib import suppress
from itertools import chain
from typing import Any
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import DataError, IntegrityError, transaction
from pydantic import ValidationError

from campaigns.models import (
    Action,
    Band,
    Campaign,
    Entry,
    FrozenTable,
    Member,
    Photo,
    PlayModel,
    Side,
    display_name,
)
from campaigns.progress import Progress, unreported
from campaigns.registry import SYSTEMS, system_of
from campaigns.transfer.campaign_file import CampaignFile, FiledAction
from campaigns.transfer.envelope import damaged, shaped, unseal
from campaigns.transfer.frozen_tables import attach_table, check_rolled_size, read_tables
from campaigns.transfer.history_checks import check_actions, past_rows
from campaigns.transfer.house_rules import adopt_rules, check_rules_ahead
from campaigns.transfer.inserting import PreparedInsert
from campaigns.transfer.keys import text_with_new_keys
from campaigns.transfer.photos import NOMINAL_PHOTO_BYTES, read_photos, require_photo
from campaigns.transfer.rows import build, model_named, read_band, read_row, reading
from campaigns.transfer.shared_values import check_unpacked_size, unpack
from campaigns.writes.audit import history_faults, invariant_faults
from campaigns.writes.refusals import Refusal
from tables.models import RuleSet
from tables.store import site_rule_set

# About five long seasons of eight bands.
MOST_UNPACKED_MEGABYTES = 256
_ROWS_A_BATCH = 200


def import_campaign(
    data: bytes,
    owner: User,
    key: UUID | None = None,
    *,
    most_megabytes: int = MOST_UNPACKED_MEGABYTES,
    progress: Progress = unreported,
) -> Campaign:
    """`key` is the new campaign's own. A form carries one, so that a double tap imports once."""
    progress("Reading the file")
    content = unseal("campaign", data)
    del data
    key = key or uuid4()
    file = _with_own_keys(content, key)
    unpack(file.every_set_of_fields(), file.shared, most_megabytes)
    progress("Checking its records")
    # All that can be checked beforehand is, since a transaction makes SQLite's other writers wait.
    rows = _present_rows(file)
    tables = read_tables(file)
    check_rolled_size(chain(*rows.values()), tables, most_megabytes)
    check_unpacked_size(len(file.photos) * NOMINAL_PHOTO_BYTES, most_megabytes)
    steps = _check(file, rows, tables)
    check_rules_ahead(site_rule_set(file.campaign.system), file.house_rules)
    records = _Records(file, rows, tables, progress)
    progress("Storing the campaign")
    try:
        with transaction.atomic():
            campaign = _store(file, records, owner)
            _prove(campaign, steps)
    except (IntegrityError, DataError) as error:
        if done := Campaign.objects.filter(pk=key, members__user=owner).first():
            return done
        raise damaged(f"Its records contradict each other: {str(error).splitlines()[0]}") from error
    return campaign


def _with_own_keys(content: dict[str, Any], key: UUID) -> CampaignFile:
    """It empties `content`, so that a large file is not in memory twice over."""
    head = shaped(CampaignFile, content | {"rows": {}, "actions": []})
    renewed = json.loads(text_with_new_keys(_taken_as_text(content), {head.campaign.id: str(key)}))
    actions = renewed.get("actions")
    if isinstance(actions, list):
        # Each takes the place of what it is made from. The first that is faulty is named below.
        with suppress(ValidationError):
            for place, action in enumerate(actions):
                actions[place] = FiledAction.model_validate(action)
    return shaped(CampaignFile, renewed | {"photos": head.photos})


def _taken_as_text(content: dict[str, Any]) -> str:
    # Photos hold no keys, and may be most of the file.
    text = json.dumps(content | {"photos": {}})
    content.clear()
    return text


def _present_rows(file: CampaignFile) -> dict[str, list[PlayModel]]:
    targets = {label: set(rows) for label, rows in file.rows.items()}
    targets[Member._meta.label_lower] = {member.id for member in file.members}
    targets[FrozenTable._meta.label_lower] = set(file.frozen_tables)
    return {
        label: [build(label, key, fields, targets) for key, fields in rows.items()]
        for label, rows in file.rows.items()
    }


def _check(
    file: CampaignFile, rows: dict[str, list[PlayModel]], tables: dict[UUID, FrozenTable]
) -> set[str]:
    """Returns the post-game steps that the file names, which only its own campaign can judge."""
    game = file.campaign.system
    if game not in SYSTEMS:
        raise Refusal(f"The file is for “{game}”, a game that this site lacks.", field="file")
    check_actions(file)
    steps = set()
    for row in chain(*rows.values(), past_rows(file)):
        row.campaign_id = UUID(file.campaign.id)
        attach_table(row, tables)
        require_photo(row, file.photos)
        read_row(row)
        if isinstance(row, Side):
            steps.add(row.step)
    return steps - {"", Side.DONE}


class _Records:
    """A campaign's rows and history, checked against each other and ready to insert."""

    def __init__(
        self,
        file: CampaignFile,
        rows: dict[str, list[PlayModel]],
        tables: dict[UUID, FrozenTable],
        progress: Progress,
    ) -> None:
        every_row = list(chain(*rows.values()))
        actions, entries = _history(file)
        with reading("The campaign"):
            _refuse_faults(history_faults(actions, entries, every_row, progress))
        progress("Preparing its rows")
        self._photos = read_photos(file.photos)
        self._tables = PreparedInsert(FrozenTable, tables.values())
        self._rows = [PreparedInsert(model_named(label), some) for label, some in rows.items()]
        self._actions = PreparedInsert(Action, actions, without=("id", "undone_by_id"))
        self._entries = PreparedInsert(Entry, entries, without=("id",))
        self._undos = {each.pk: each.undone_by_id for each in actions if each.undone_by_id}

    def insert(self, campaign: Campaign) -> None:
        Photo.keep(campaign.pk, self._photos)
        for insert in (self._tables, *self._rows, self._actions):
            insert.run()
        stored = dict(enumerate(campaign.actions.values_list("pk", flat=True), start=1))
        undone = [
            Action(pk=stored[number], undone_by_id=stored[undo])
            for number, undo in self._undos.items()
        ]
        Action.objects.bulk_update(undone, ["undone_by"], _ROWS_A_BATCH)
        self._entries.renumber("action_id", stored)
        self._entries.run()


def _history(file: CampaignFile) -> tuple[list[Action], list[Entry]]:
    """The actions are numbered from 1, until the database gives them numbers of its own.

    Each is taken out of the file as it is read, to keep the peak of memory down.
    """
    campaign_id = UUID(file.campaign.id)
    actions, entries = [], []
    file.actions.reverse()
    for number in range(1, len(file.actions) + 1):
        filed = file.actions.pop()
        action = Action(
            pk=number,
            campaign_id=campaign_id,
            key=uuid4().hex,
            # Not dumped, which would copy every shared value.
            images=[dict(image) for image in filed.images],
            undone_by_id=None if filed.undone_by is None else filed.undone_by + 1,
            **filed.model_dump(exclude={"images", "undone_by", "entries"}),
        )
        actions.append(action)
        for entry in filed.entries:
            fields = entry.model_dump()
            entries.append(Entry(campaign_id=campaign_id, action_id=number, at=filed.at, **fields))
    return actions, entries


def _refuse_faults(faults: list[str]) -> None:
    if faults:
        raise damaged(f"It fails the audit: {faults[0]}")


def _store(file: CampaignFile, records: _Records, owner: User) -> Campaign:
    game = file.campaign.system
    rule_set = RuleSet.objects.create(game=game, parent=site_rule_set(game))
    fields = file.campaign.model_dump() | {"id": UUID(file.campaign.id)}
    campaign = Campaign.objects.create(rule_set=rule_set, **fields)
    adopt_rules(rule_set, file.house_rules)
    _store_members(campaign, file, owner)
    records.insert(campaign)
    return campaign


def _store_members(campaign: Campaign, file: CampaignFile, owner: User) -> None:
    """Only the importer is given a place: a name in a file says nothing about accounts here."""
    members = [Member(campaign=campaign, **member.model_dump()) for member in file.members]
    names = {owner.username.casefold(), display_name(owner).casefold()}
    own = next((m for m in members if m.name.casefold() in names and not m.has_left), None)
    if own is None:
        members.append(own := Member(campaign=campaign, name=display_name(owner)))
    own.user, own.is_organiser = owner, True
    Member.objects.bulk_create(members, _ROWS_A_BATCH)


def _prove(campaign: Campaign, steps: set[str]) -> None:
    """Check the invariants, which need the stored campaign, and read it as its pages will."""
    with reading("The campaign"):
        system = system_of(campaign)
        if unknown := steps - {step.slug for step in system.steps}:
            raise damaged(f"{system.name} has no post-game step “{min(unknown)}”")
        _refuse_faults(invariant_faults(campaign))
        system.values(campaign)
    for band in Band.objects.filter(campaign=campaign):
        band.campaign = campaign
        read_band(band)
