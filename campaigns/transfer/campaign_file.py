"""The shape of a campaign's file. It lists what goes in, so a new secret cannot leak into one."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AwareDatetime, ConfigDict, Field, StrictInt, StringConstraints

from campaigns.models import Kind
from campaigns.pages.forms import MOST_MONEY
from campaigns.rolls.throws import RollRecord
from campaigns.roster import Roster
from campaigns.transfer.actions import Arrival
from campaigns.transfer.envelope import Part
from campaigns.transfer.house_rules import FiledRule
from campaigns.transfer.keys import Key
from campaigns.transfer.photos import FiledPhotos
from campaigns.transfer.rows import Rows
from campaigns.writes.row_changes import Fields
from tables.engine.values import Name, Slug, SlugOrBlank, Word

PersonsName = Annotated[str, StringConstraints(max_length=150)]
Amount = Annotated[StrictInt, Field(gt=-(2**31), lt=2**31)]
Options = dict[Slug, Slug | Annotated[StrictInt, Field(ge=0, le=MOST_MONEY)]]
Moment = Annotated[
    AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(9999, 1, 1, tzinfo=UTC))
]


class FiledCampaign(Part):
    id: Key
    name: Name
    system: Slug
    options: Options
    app_dice_only: bool
    only_organisers_undo_rolls: bool
    only_organisers_correct: bool
    archived: bool
    created_at: Moment


class FiledMember(Part):
    id: Key
    name: PersonsName
    has_left: bool


class CarriedItem(Part):
    id: Key
    slug: SlugOrBlank


class SharedEntryData(Part):
    """What the shared pages read from an entry. A game adds its own, in its `entry_data`."""

    model_config = ConfigDict(extra="allow")

    roll: RollRecord | None = None
    roster: Roster | None = None
    value: Amount = 0
    options: Options = {}
    arrival: Arrival | None = None
    answers: Key | None = None
    name: str = ""
    role: str = ""
    gear: list[CarriedItem] = []
    item_id: Key | None = None
    replaces: Key | None = None
    fielded: list[Key] = []
    removed: list[Key] = []


class FiledEntry(Part):
    kind: Kind
    text: str
    amount: Amount
    quiet: bool
    author: PersonsName
    band_id: Key | None
    band_name: Word
    game_id: Key | None
    figure: Key | None
    data: dict[str, Any]


class FiledImage(Part):
    model: str
    pk: Key
    before: Fields | None
    after: Fields | None


class FiledAction(Part):
    member_id: Key
    at: Moment
    summary: str
    band_id: Key | None
    game_id: Key | None
    side_id: Key | None
    step: Annotated[SlugOrBlank, StringConstraints(max_length=50)]
    kinds: list[Kind]
    money: dict[Key, Amount]
    images: list[FiledImage]
    image_schema: int
    # The place of its undo in the list of actions, counting from 0.
    undone_by: int | None
    entries: list[FiledEntry]


class CampaignFile(Part):
    campaign: FiledCampaign
    members: list[FiledMember]
    house_rules: list[FiledRule]
    rows: Rows
    actions: list[FiledAction]
    shared: list[Any]
    # Format 1 has none: each of its rolls holds its own table.
    frozen_tables: dict[Key, dict[str, Any]] = {}
    photos: FiledPhotos = {}

    def every_set_of_fields(self) -> Iterator[Fields]:
        for rows in self.rows.values():
            yield from rows.values()
        for action in self.actions:
            for image in action.images:
                yield from filter(None, (image.before, image.after))
