"""The box, and the grid. The grid's fields are a listing's cells, so no state is kept between."""

import re
import zlib
from base64 import urlsafe_b64decode
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from campaigns.pages.forms import MoneyField, NameField, ReasonField
from campaigns.roster_files import limits
from campaigns.roster_files.drafts import Draft
from campaigns.roster_files.listing import Line, Listing, Record
from campaigns.roster_files.questions import BAND
from campaigns.roster_files.transcribing.job import Way
from campaigns.roster_files.vocabulary import Vocabulary
from campaigns.transfer.band_file import BandFile, read_band_file
from campaigns.writes.refusals import Refusal
from tables.importing.limits import ReadError
from tables.importing.markup import tidy

Fields = dict[str, str]
_KEY = re.compile(r"[0-9a-z-]{1,36}")
_LINE_CELLS = ("name", "type", "has", "notes")


def _games(label: str) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric", "placeholder": "0"})
    most = limits.MOST_EARLIER_GAMES
    return forms.IntegerField(
        label=label, min_value=0, max_value=most, required=False, widget=widget
    )


class BandForm(forms.Form):
    """What a grid says of its band, beside the lines and the boxes."""

    name = NameField()
    money = MoneyField(required=False)
    won, drew, lost = _games("Won"), _games("Drawn"), _games("Lost")
    owner = forms.UUIDField(label="Player", required=False, widget=forms.Select)
    way = forms.ChoiceField(choices=[(way.value, way.value) for way in Way])
    total = forms.IntegerField(required=False, widget=forms.HiddenInput)


def fields_of(draft: Draft) -> Fields:
    listing = draft.listing
    fields = {
        "name": listing.name,
        "money": _blank_or(listing.money),
        "total": _blank_or(listing.total),
        "owner": _blank_or(draft.owner),
        "way": draft.way.value,
        "stash": listing.stash,
        "loose": "\n".join(listing.loose),
        "origin": listing.origin,
        "lines": " ".join(line.key for line in listing.lines),
        **{name: _blank_or(count or None) for name, count in listing.record._asdict().items()},
        **{f"part-{key}": text for key, text in listing.parts.items()},
    }
    for line in listing.lines:
        fields |= {f"{line.key}-{cell}": getattr(line, cell) for cell in _LINE_CELLS}
        fields |= {f"{line.key}-stat-{key}": text for key, text in line.stats.items()}
        fields[f"{line.key}-price"] = _blank_or(line.price)
    return fields


def _blank_or(value: object) -> str:
    return "" if value is None else str(value)


def posted_grids(data: Mapping[str, Any]) -> list[Fields]:
    """Each band's fields, without the "b0-" that they were posted under."""
    grids: dict[int, Fields] = {}
    for name in data:
        if found := re.fullmatch(r"b([0-9]{1,3})-(.+)", name):
            text = data[name].replace("\r\n", "\n").replace("\0", "")
            grids.setdefault(int(found[1]), {})[found[2]] = text.strip()
    limits.check(len(grids), limits.MOST_BANDS, "bands")
    return [grids[number] for number in sorted(grids)]


def draft_from(fields: Fields, vocabulary: Vocabulary) -> Draft:
    form = BandForm(fields)
    form.is_valid()
    given = form.cleaned_data
    said = {name: f"{form[name].label}: {some[0]}" for name, some in form.errors.items()}
    if form.has_error("name", "required"):
        said["name"] = f"The {vocabulary.system.band_word} has no name yet. Give it one above."
    errors = [(BAND, text) for text in said.values()]
    longest = max((len(text) for name, text in fields.items() if name != "file"), default=0)
    limits.check(longest, limits.LONGEST_CELL, "characters in one box")
    listing = Listing(
        name=given.get("name", ""),
        lines=list(_lines(fields, vocabulary, errors)),
        money=given.get("money"),
        stash=fields.get("stash", ""),
        parts={part.key: fields.get(f"part-{part.key}", "") for part in vocabulary.parts},
        record=Record(*(given.get(name) or 0 for name in Record._fields)),
        total=given.get("total"),
        loose=[text for text in fields.get("loose", "").splitlines() if text],
        origin=fields.get("origin", ""),
    )
    limits.check(len(listing.lines), limits.MOST_FIGURES, "figures in one band")
    answers = {name[4:]: text for name, text in fields.items() if name.startswith("ask-")}
    way = Way(given.get("way", Way.NEW))
    if way == Way.WHOLE and fields.get("filed") != roster_digest(fields):
        problem = "The grid has been changed, so it is no longer as exported. Choose “With a past”."
        errors.append((BAND, problem))
    return Draft(listing, way, given.get("owner"), answers, errors)


def _lines(fields: Fields, vocabulary: Vocabulary, errors: list[tuple[str, str]]) -> Iterator[Line]:
    keys = dict.fromkeys(filter(_KEY.fullmatch, fields.get("lines", "").split()))
    for key in keys:
        name, kind, has, notes = (fields.get(f"{key}-{cell}", "") for cell in _LINE_CELLS)
        line = Line(tidy(name), tidy(kind), has, notes, key=key)
        for stat in vocabulary.stats:
            if text := fields.get(f"{key}-stat-{stat.key}"):
                line.stats[stat.key] = text[:20]
        price = fields.get(f"{key}-price", "")
        line.price = int(price) if price.isdecimal() and len(price) < 10 else None
        line.is_removed = bool(fields.get(f"{key}-removed"))
        if len(line.name) > limits.LONGEST_NAME and not line.is_removed:
            errors.append((key, f"A name may have up to {limits.LONGEST_NAME} characters."))
        if not line.is_blank:
            yield line


def roster_digest(fields: Fields) -> str:
    """Tells whether the figures, the boxes or the money have been edited."""
    about_the_band = ("name", "owner", "way", "lines", "file", "filed", "origin", *Record._fields)
    cells = [
        f"{name}={' '.join(text.split())}"
        for name, text in sorted(fields.items())
        if text.strip() and name not in about_the_band and not name.startswith("ask-")
    ]
    return _digest("\n".join(cells))


def _digest(text: str) -> str:
    return f"{zlib.crc32(' '.join(text.split()).encode()):x}"


def digests_of(fields: Fields) -> str:
    """For `brought_up_to_date`: what each cell held when the page was drawn."""
    return " ".join(f"{name}:{_digest(text)}" for name, text in fields.items())


def brought_up_to_date(posted: Fields, now: Fields) -> Fields:
    """What was typed, over the band as it is now: someone else may have changed it meanwhile."""
    was = dict(each.partition(":")[::2] for each in posted.get("was", "").split())
    merged = dict(posted)
    for name, text in now.items():
        if name not in posted or was.get(name) == _digest(posted[name]):
            merged[name] = text
    added = [key for key in posted.get("lines", "").split() if f"{key}-name" not in was]
    merged["lines"] = " ".join([*now["lines"].split(), *added])
    return merged


class GridForm(forms.Form):
    """Cleans to `drafts` and `reason`."""

    reason = ReasonField(required=False)

    def __init__(
        self, data: Any, vocabulary: Vocabulary, ways: tuple[Way, ...], **more: Any
    ) -> None:
        super().__init__(data, **more)
        self.vocabulary, self.ways = vocabulary, ways

    def clean(self) -> dict[str, Any]:
        try:
            grids = posted_grids(self.data)
            drafts = [draft_from(fields, self.vocabulary) for fields in grids]
            check_size_in_all([draft.listing for draft in drafts])
        except ReadError as error:
            raise forms.ValidationError(str(error)) from error
        is_one_too_many = Way.CORRECTION in self.ways and len(drafts) > 1
        if not drafts or is_one_too_many or any(draft.way not in self.ways for draft in drafts):
            raise forms.ValidationError("This form is incomplete: reload the page and try again.")
        for draft, fields in zip(drafts, grids, strict=True):
            if draft.way == Way.WHOLE:
                draft.file = _carried_file(fields.get("file", ""))
            if len(drafts) > 1 and "owner" in fields and not draft.owner:
                raise forms.ValidationError(f"Say whose {draft.listing.name} is.")
        return {**self.cleaned_data, "drafts": drafts}


def check_size_in_all(listings: list[Listing]) -> None:
    limits.check(len(listings), limits.MOST_BANDS, "bands")
    figures = sum(len(listing.lines) for listing in listings)
    limits.check(figures, limits.MOST_FIGURES_IN_ALL, "figures in all")


def _carried_file(text: str) -> BandFile:
    """Read here, and not by the action, which runs under the lock."""
    try:
        return read_band_file(urlsafe_b64decode(text))
    except Refusal as refusal:
        raise forms.ValidationError(refusal.message) from refusal
    except ValueError as error:
        raise forms.ValidationError("The file did not arrive whole. Choose it again.") from error
