"""BattleScribe's and New Recruit's files. The JSON is the XML converted, so one reader has both."""

import io
import math
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from campaigns.bands.scribe import NOTES
from campaigns.bands.terms import ITEM, BandPart
from campaigns.roster_files import limits
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.listing import Line, Listing, joined
from campaigns.roster_files.names import key_of
from campaigns.roster_files.notation import quoted
from campaigns.roster_files.reading.figure_lines import FigureLine
from campaigns.roster_files.vocabulary import Heading
from tables.importing.limits import MEGABYTE, MOST_BYTES, ReadError
from tables.importing.markup import tidy

Node = dict[str, Any]
_LISTS = ("forces", "selections", "costs")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
_LARGEST_NUMBER = 10**9


def unzipped_roster(data: bytes) -> bytes | None:
    """The one file in a .rosz, whatever it is called. None for a workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [
                each
                for each in archive.infolist()
                if not each.is_dir() and not each.filename.startswith("__MACOSX/")
            ]
            if len(files) != 1:
                return None
            if files[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            # Its stated size may be a lie.
            with archive.open(files[0]) as stream:
                content = stream.read(MOST_BYTES + 1)
    except _ZIP_FAULTS as error:
        raise ReadError("This .rosz or workbook is damaged or locked. Save it again.") from error
    if len(content) > MOST_BYTES:
        raise ReadError(f"This unpacks to more than the limit of {MOST_BYTES // MEGABYTE} MB.")
    return content


def roster_in_xml(text: str) -> Node:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    limits.check(text.count("<"), 2 * limits.MOST_ELEMENTS, "XML tags")
    depth, root = 0, Element("")
    try:
        # It is text by now, whatever encoding it declares.
        for event, element in iterparse(io.StringIO(text), ("start", "end"), forbid_dtd=True):
            depth += 1 if event == "start" else -1
            limits.check(depth, limits.MOST_DEPTH, "levels of nesting")
            root = element
    except DefusedXmlException as error:
        raise ReadError("This XML has a DOCTYPE, which no roster has. It was not read.") from error
    except ParseError as error:
        line, _ = error.position
        raise ReadError(f"This XML is cut short or damaged: it breaks at line {line}.") from error
    if _tag(root) in ("catalogue", "gameSystem"):
        raise ReadError("This is a list builder's data for a game. Choose a saved roster instead.")
    if _tag(root) != "roster":
        raise ReadError("This XML is not a roster from BattleScribe or New Recruit.")
    if "points" in root.attrib:
        raise ReadError("This is from BattleScribe 1. Open it in a newer one, and save it again.")
    return _as_node(root)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _as_node(element: Element) -> Node:
    node: Node = dict(element.attrib)
    for child in element:
        if _tag(child) in _LISTS:
            node[_tag(child)] = [_as_node(each) for each in child]
        elif _tag(child) == "customNotes":
            node["customNotes"] = child.text or ""
    return node


@dataclass(frozen=True)
class _Selection:
    name: str
    own_name: str
    notes: str
    number: int
    is_model: bool
    # With all that is under it.
    cost: float
    children: list["_Selection"]


def _with_its_unit(model: _Selection, unit: _Selection) -> _Selection:
    """A unit of one kind of model may hold their name, their notes and some of their gear."""
    shared = [child for child in unit.children if child is not model]
    return replace(
        model,
        own_name=model.own_name or unit.own_name,
        notes=joined(unit.notes, model.notes, "\n"),
        cost=unit.cost,
        children=[*model.children, *shared],
    )


def _text(node: Node, key: str) -> str:
    """In the JSON, a name that looks like a number is one."""
    value = node.get(key)
    text = str(value) if isinstance(value, str | int | float) else ""
    return "\n".join(map(tidy, text.splitlines())).strip()


def _number(node: Node, key: str, otherwise: float) -> float:
    try:
        number = float(_text(node, key) or otherwise)
    except ValueError:
        number = math.nan
    if not abs(number) < _LARGEST_NUMBER:
        raise ReadError(f"The {key} of “{_text(node, 'name')[:80]}” is not a usable number.")
    return number


def _under(node: Node, key: str) -> list[Node]:
    children = node.get(key) or []
    if not isinstance(children, list) or not all(isinstance(each, dict) for each in children):
        raise ReadError(f"This roster is damaged: its “{key}” are not a list of entries.")
    return children


class BuilderReader:
    def __init__(self, cells: CellReader) -> None:
        self.cells = cells
        self.vocabulary = cells.vocabulary
        self.listing = Listing()
        self.seen = 0

    def read(self, roster: Node) -> Listing:
        self._check_game(_text(roster, "gameSystemName"))
        listing = self.listing
        listing.name = _text(roster, "name")
        listing.add_to_part(NOTES, _text(roster, "customNotes"), "\n")
        for selection in self._selections(roster, depth=0):
            self._take(selection)
        costs = [_number(cost, "value", 0) for cost in self._costs(roster)]
        listing.total = round(costs[0]) if costs else None
        return listing

    def _check_game(self, game: str) -> None:
        ours, theirs = key_of(self.vocabulary.system.name), key_of(game)
        if game and not (theirs and (ours in theirs or theirs in ours)):
            raise other_game(game[:80], self.vocabulary.system.name)

    def _costs(self, node: Node) -> list[Node]:
        """A game may count other things than money."""
        costs = _under(node, "costs")
        money = set(map(key_of, self.vocabulary.money_words))
        return [cost for cost in costs if key_of(_text(cost, "name")) in money] or costs[:1]

    def _selections(self, node: Node, depth: int) -> Iterator[_Selection]:
        limits.check(2 * depth, limits.MOST_DEPTH, "levels of nesting")
        self.seen += 1
        limits.check(self.seen, limits.MOST_SELECTIONS, "selections")
        for force in _under(node, "forces"):
            self.listing.add_to_part(NOTES, _text(force, "customNotes"), "\n")
            yield from self._selections(force, depth + 1)
        for each in _under(node, "selections"):
            children = list(self._selections(each, depth + 1))
            own_cost = sum(_number(cost, "value", 0) for cost in self._costs(each))
            entry = _text(each, "entryId").rpartition("::")[2]
            yield _Selection(
                name=self.vocabulary.scribe.from_builder(_text(each, "name"), entry),
                own_name=_text(each, "customName"),
                notes=_text(each, "customNotes"),
                number=max(int(_number(each, "number", 1)), 0),
                is_model=each.get("type") == "model",
                cost=own_cost + sum(child.cost for child in children),
                children=children,
            )

    def _take(self, selection: _Selection) -> None:
        vocabulary, listing = self.vocabulary, self.listing
        models = [child for child in selection.children if child.is_model]
        is_type = vocabulary.types.exact(selection.name) and not models
        heading = vocabulary.band_heading(selection.name)
        if selection.is_model or is_type:
            self._take_figures(selection)
        elif len(models) == 1 and vocabulary.types.exact(selection.name):
            self._take_figures(_with_its_unit(models[0], selection))
        elif isinstance(heading, BandPart) and heading.kind and selection.children and not models:
            for child in selection.children:
                listing.add_to_part(heading.key, ", ".join(self._phrases(child, share=(0, 1))))
        elif heading == Heading.MONEY:
            listing.money = (listing.money or 0) + selection.number
        elif key_of(selection.name) == key_of("Campaign Mode"):
            listing.has_played = True
        elif self.cells.knows_any(selection.name) or not (selection.children or heading):
            for phrase in self._phrases(selection, share=(0, 1)):
                self._take_for_band(phrase)
        else:
            # It only groups other selections.
            listing.add_to_part(NOTES, selection.notes, "\n")
            for child in selection.children:
                self._take(child)

    def _take_for_band(self, phrase: str) -> None:
        terms = [mention.term for said in self.cells.read(phrase) for mention in said.mentions]
        parts = [part for part in self.vocabulary.parts if part.kind]
        if not terms or (terms[0].kind != ITEM and not parts):
            self.listing.loose.append(phrase)
        elif terms[0].kind == ITEM:
            self.listing.stash = joined(self.listing.stash, phrase)
        else:
            part = next((part for part in parts if part.kind == terms[0].kind), parts[0])
            self.listing.add_to_part(part.key, phrase)

    def _take_figures(self, model: _Selection) -> None:
        lines = FigureLine(Line(model.own_name, model.name), model.number).lines()
        for place, line in enumerate(lines):
            # Each has its own price and share, so nothing is left to guess.
            line.copies = 1
            line.price = round(model.cost / model.number) or None
            line.note(model.notes)
            limits.check(
                len(model.children) * model.number, limits.MOST_THINGS, "items in one band"
            )
            for child in model.children:
                line.add(", ".join(self._phrases(child, share=(place, model.number))))
                line.note(child.notes and f"{child.name}: {child.notes}")
        self.listing.lines += lines
        limits.check(len(self.listing.lines), limits.MOST_FIGURES, "figures in one band")

    def _phrases(self, selection: _Selection, share: tuple[int, int]) -> Iterator[str]:
        """A number is the total for all of a model's copies, so each has a share of it."""
        place, copies = share
        count = selection.number // copies + (place < selection.number % copies)
        name, children = selection.name, []
        for child in selection.children:
            # A selection under it may say which kind it is.
            if match := self.vocabulary.things.exact(f"{self._in_the_rules(name)} {child.name}"):
                name = match.term.name
            else:
                children.append(child)
        if count and (self.cells.knows_any(name) or not children):
            own_name = f" {quoted(selection.own_name)}" if selection.own_name else ""
            yield (f"{count} × " if count > 1 else "") + name + own_name
        for child in children:
            yield from self._phrases(child, share)

    def _in_the_rules(self, name: str) -> str:
        mentions = self.cells.phrases.read(name).mentions
        return mentions[0].term.name if mentions else name


def other_game(theirs: str, ours: str) -> ReadError:
    return ReadError(f"This is a roster for {theirs}, and not for {ours}.")
