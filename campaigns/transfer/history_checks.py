"""Check the history in a campaign's file, which undo will trust."""

from collections import defaultdict
from collections.abc import Iterator

from pydantic import BaseModel

from campaigns.models import Band, FrozenTable, Game, Kind, Member, PlayModel, Side
from campaigns.registry import SYSTEMS
from campaigns.transfer.campaign_file import CampaignFile, FiledAction, FiledEntry, SharedEntryData
from campaigns.transfer.envelope import damaged
from campaigns.transfer.rows import Targets, build, reading
from campaigns.writes.row_changes import IMAGE_SCHEMA, Fields
from tables.engine.dice import Dice

_BAND, _GAME, _SIDE, _MEMBER = (model._meta.label_lower for model in (Band, Game, Side, Member))
_NEEDED = {Kind.DEATH: ("name", "role"), Kind.CLOSING: ("value", "roster")}


def keys_ever(file: CampaignFile) -> Targets:
    """The keys of all that the campaign has or once had."""
    keys = defaultdict(set, {_MEMBER: {member.id for member in file.members}})
    keys[FrozenTable._meta.label_lower] = set(file.frozen_tables)
    for action in file.actions:
        for image in action.images:
            keys[image.model].add(image.pk)
    return keys


def check_actions(file: CampaignFile) -> None:
    ever = keys_ever(file)
    for place, action in enumerate(file.actions):
        which = f"Action {place + 1}"
        if action.image_schema != IMAGE_SCHEMA:
            raise damaged(f"{which} was recorded by a version that stored things differently")
        if any(key and key not in ever[label] for label, key in _pointers(action)):
            raise damaged(f"{which} points at something outside the file")
        if set(action.kinds) != {entry.kind for entry in action.entries}:
            raise damaged(f"{which} is not of the same kinds as its entries")
        if (undo := action.undone_by) is not None and not (
            place < undo < len(file.actions) and Kind.UNDO in file.actions[undo].kinds
        ):
            raise damaged(f"{which} is marked as undone, but by no later undo")
        for entry in action.entries:
            with reading(f"An entry of action {place + 1}"):
                _check_entry(entry, SYSTEMS[file.campaign.system].entry_data)


def _check_entry(entry: FiledEntry, games_shape: type[BaseModel] | None) -> None:
    data = SharedEntryData.model_validate(entry.data)
    if games_shape:
        games_shape.model_validate(entry.data)
    if missing := [key for key in _NEEDED.get(entry.kind, ()) if entry.data.get(key) is None]:
        raise ValueError(f"it has no {missing[0]}")
    if data.roll and data.roll.natural not in Dice.parse(data.roll.dice).chances:
        raise ValueError(f"{data.roll.dice} cannot roll {data.roll.natural}")


def _pointers(action: FiledAction) -> Iterator[tuple[str, str | None]]:
    yield from ((_MEMBER, action.member_id), (_SIDE, action.side_id))
    yield from ((_BAND, key) for key in action.money)
    yield from ((_BAND, action.band_id), (_GAME, action.game_id))
    for entry in action.entries:
        yield from ((_BAND, entry.band_id), (_GAME, entry.game_id))


def past_rows(file: CampaignFile) -> Iterator[PlayModel]:
    """Each row in each state that undo could put it back to. Building one checks its fields."""
    ever = keys_ever(file)
    states: dict[tuple[str, str], Fields] = {}
    checked: set[tuple[str, str, str]] = set()
    for action in file.actions:
        for image in action.images:
            is_write = image.before != image.after
            # Nearly every action relies on its band and its step, so most of these are repeats.
            reliance = (image.model, image.pk, "" if is_write else repr(image.after))
            if is_write or reliance not in checked:
                build(image.model, image.pk, image.after or {}, ever)
                checked.add(reliance)
            # Neither is ever reverted, and the row that an undo claimed may have gone since.
            is_claimed_by_undo = Kind.UNDO in action.kinds and not is_write
            if action.undone_by is not None or is_claimed_by_undo:
                build(image.model, image.pk, image.before or {}, ever)
                continue
            key = (image.model, image.pk)
            if (image.before is None) == (key in states):
                raise damaged(f"The history of one {image.model} is out of order")
            state = states.pop(key, {})
            if image.before and is_write:
                # A deleted row comes back from its image alone.
                undone = image.before if image.after is None else state | image.before
                yield build(image.model, image.pk, undone, ever)
            if image.after is not None:
                states[key] = state | image.after
