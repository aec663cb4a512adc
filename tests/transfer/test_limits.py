import hashlib
import json

import pytest

from campaigns.transfer.band_file import BandFile
from campaigns.transfer.campaign_file import CampaignFile
from campaigns.transfer.envelope import seal, shaped, unseal
from campaigns.writes.refusals import Refusal
from tables.engine.effects import Die
from tests.factories import RowFactory


@pytest.mark.parametrize(
    ("shape", "part", "content"),
    [
        (CampaignFile, "actions", [{}] * 1000),
        (CampaignFile, "rows", {"campaigns.band": {f"key {n}": {} for n in range(1000)}}),
        (BandFile, "rows", {f"model {n}": 0 for n in range(1000)}),
    ],
)
def test_only_the_first_faulty_item_of_a_part_is_reported(shape, part, content):
    with pytest.raises(Refusal, match="damaged") as caught:
        shaped(shape, {part: content})
    places = [fault["loc"] for fault in caught.value.__cause__.errors()]
    depth = 3 if part == "rows" else 2
    items = {place[:depth] for place in places if place[0] == part}
    assert len(items) == 1


def test_a_file_of_nothing_but_empty_values_is_refused():
    with pytest.raises(Refusal, match="far more values than an export of its size"):
        unseal("campaign", seal("campaign", {"actions": [{}] * 250_000}))


def test_a_file_of_the_tersest_tables_is_not_taken_for_one():
    row = RowFactory(low=1, high=1, label="x", source="book", effects=(Die(),) * 10)
    content = {"shared": [{"rows": [row.model_dump(mode="json")] * 1000}] * 16}
    assert unseal("campaign", seal("campaign", content)) == content


def test_only_what_grows_with_play_may_be_of_any_length():
    many = [0] * 20_001
    rows = {"model": dict.fromkeys(map(str, range(20_001)), 0)}
    content = {"actions": many, "shared": many, "rows": rows}
    assert unseal("campaign", seal("campaign", content)) == content
    for content in ({"members": many}, {"shared": [many]}, {"rows": {"model": {"key": many}}}):
        with pytest.raises(Refusal, match="limit of 20,000 items"):
            unseal("campaign", seal("campaign", content))


@pytest.mark.parametrize("length", [0, 1, 500, 501, 1200])
def test_the_checksum_of_a_long_list_is_that_of_format_1(length):
    content = {"shared": [{"b": 1.0, "a": "Þórr"}] * length, "campaign": {"name": "Åsa"}}
    whole = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    assert json.loads(seal("campaign", content))["checksum"] == whole
