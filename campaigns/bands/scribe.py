"""A game's side of roster import and export: its names, and what having each of them means.

The shared code reads lists, files and grids into `Mention`s, compares them with those that the
band has, and calls `add` and `remove` for the difference. So one scribe serves an import, the
Corrections grid, "Copy as text" and CSV. Types, items, the stash, money, notes and conditions
need no code; a game overrides only for what else it has, and names its class in its `BandSystem`.

The preview makes the same calls with an `Act` that stores nothing. For that to work, change rows
only through `act`, read them only through `band`, and raise `Refusal` before changing any.
`act.past_limit` is shown as a warning. The shared code writes the chronicle.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pydantic import ValidationError

from campaigns.bands.actions.stores import adjust
from campaigns.bands.roster_band import AnyBand, Gear, Profile
from campaigns.bands.terms import (
    ADJUSTED,
    CHANGE,
    ITEM,
    TYPE,
    BandPart,
    Mention,
    StatColumn,
    Term,
    one_off,
    steps_of,
)
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Number

if TYPE_CHECKING:
    from campaigns.bands.system import BandSystem

B = TypeVar("B", bound=AnyBand)
NOTES = "notes"
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


class Scribe(Generic[B]):
    # The number in the rules that a new band's money comes from.
    starting_money: ClassVar[str] = "starting-money"
    # For each of the game's own kinds of term that a figure has, the heading it is listed under.
    # With a blank heading it stands beside the figure's type, as a level does.
    figure_kinds: Mapping[str, str] = {}
    # The kinds that `read_roster` lists beside the figures.
    reported_kinds: ClassVar[Sequence[str]] = ()
    # Other words for the stash and for the money, beside the game's own.
    stash_aliases: ClassVar[Sequence[str]] = ()
    money_aliases: ClassVar[Sequence[str]] = ()
    # Headings that a list may put over some of its figures.
    group_headings: ClassVar[Sequence[str]] = ()

    def __init__(self, system: "BandSystem", rules: Rulebook) -> None:
        self.system = system
        self.rules = rules

    # The game's names

    def stats(self) -> Sequence[StatColumn]:
        """In the order of a figure's card."""
        return ()

    def parts(self) -> Sequence[BandPart]:
        """Keep one with the key `NOTES`: what matches nothing can be kept there."""
        return (BandPart(NOTES, "Notes", ("Note", "Lore"), longest=4000),)

    def terms(self) -> Iterator[Term]:
        """Everything that a list may name. Where two share a name, the earlier wins."""
        band_class = self.system.band_class
        for kind, model in ((TYPE, band_class.profile_kind), (ITEM, band_class.item_kind)):
            for each in self.rules.every(model):
                yield Term(kind, each.slug, each.name, nicknames=self.nicknames(each))
        for stat in self.stats():
            yield Term(CHANGE, stat.key, stat.label, (stat.title, *stat.aliases))

    def profile(self, term: Term) -> Profile:
        """For a term of the kind `TYPE`."""
        return self.rules.find(self.system.band_class.profile_kind, term.key)

    def nicknames(self, definition: Definition) -> tuple[str, ...]:
        """What players call a type or an item, other than its name."""
        return ()

    def goes_without_saying(self, profile: Profile) -> Iterable[str]:
        """What every figure of this type has. A list that names it adds nothing."""
        return [getattr(each, "name", each) for each in getattr(profile, "abilities", ())]

    def regrouped(self, profile: Profile, mentions: list[Mention]) -> list[Mention]:
        """A figure's mentions, where its type changes what some of them mean."""
        return mentions

    def from_builder(self, name: str, entry_id: str) -> str:
        """A list builder's name for a selection, as the rules have it."""
        return name

    @cached_property
    def all_terms(self) -> list[Term]:
        return list(self.terms())

    @cached_property
    def _by_key(self) -> dict[tuple[str, str], Term]:
        return {(term.kind, term.key): term for term in reversed(self.all_terms)}

    def term(self, kind: str, key: str, name: str = "") -> Term:
        """For something that a band has. `name` serves if the rules no longer have it."""
        return self._by_key.get((kind, key)) or Term(kind, key, name or key)

    # A band that is being brought in

    def purse(self) -> int:
        has_number = self.rules.has(Number.kind, self.starting_money)
        return self.rules.number(self.starting_money) if has_number else 0

    def begin(self, act: Act, band: B) -> None:
        """Create whatever rows every band of the game has, besides its `Band`."""

    def welcome(self, act: Act, band: B, figure: Any) -> None:
        """Called when a figure has joined, before they are given anything."""

    def hiring_order(self, profile: Profile) -> int:
        """Lower joins first, for a type that needs another to be there."""
        return 0

    def hiring_objection(self, band: B, profile: Profile) -> str:
        """Why a new band cannot start with this type."""
        return band.hiring_objection(profile)

    def is_for_a_new_band(self, band: B, figure: Any | None, mention: Mention) -> bool:
        """Whether a band may start with this. It is not asked of types and items."""
        return False

    def warnings(self, band: B) -> Iterable[str]:
        """What the finished band lacks. They do not keep it from being saved."""
        return ()

    # Items

    def item_mention(self, band: B, item: Any) -> Mention:
        """The item, in words from which `gear` makes the same again."""
        if slug := band.slug_of(item):
            return Mention(self.term(ITEM, slug, item.name))
        named = (term for term in self.all_terms if term.kind == ITEM and term.name == item.name)
        return next(map(Mention, named), one_off(ITEM, item.name))

    def definition(self, mention: Mention) -> Any:
        """What the market would sell for this. None if the rules have no such item."""
        return self.rules.find(self.system.band_class.item_kind, mention.term.key)

    def gear(self, band: B, mention: Mention, carrier: Any | None) -> Gear:
        definition = self.definition(mention)
        if definition is None:
            fields = {"slug": "one-off", "name": mention.term.name, "source": "house"}
            try:
                definition = band.item_kind.model_validate(fields)
            except ValidationError as error:
                raise Refusal(f"Add {mention.term.name} to the rules as an item first.") from error
        return band.gear_of(definition, carrier)

    def market_objection(self, band: B, mention: Mention, carrier: Any | None) -> str:
        """Why a new band cannot buy this. A one-off has no price, and comes free."""
        definition = self.definition(mention)
        return band.market_objection(definition, carrier) if definition else ""

    def receiving_objection(self, act: Act, band: B, gear: Gear) -> str:
        """Why the band cannot have this, given what the action's entries say others now have."""
        return ""

    def item_fields(self, mention: Mention) -> Mapping[str, Any]:
        """The game's own fields of an item's row that the mention decides, such as its name."""
        return {}

    # Everything else that a figure has or, where `figure` is None, that the band has

    def mentions(self, band: B, figure: Any | None) -> Iterator[Mention]:
        if figure is None:
            return
        for key, change in figure.adjustments.items():
            if (CHANGE, key) in self._by_key:
                yield from steps_of(self.term(CHANGE, key), change, ADJUSTED)

    def add(self, act: Act, band: B, figure: Any | None, mention: Mention) -> None:
        """Give it. For a term that is had once, set its number or its words."""
        if figure is None or mention.term.kind != CHANGE:
            raise NotImplementedError(mention.term.kind)
        adjust(act, figure, mention.term.key, mention.number or 0)

    def remove(self, act: Act, band: B, figure: Any | None, mention: Mention) -> None:
        """Take away one of what `mentions` gave."""
        if figure is None or mention.term.kind != CHANGE:
            raise NotImplementedError(mention.term.kind)
        adjust(act, figure, mention.term.key, -(mention.number or 0))

    def ratings(self, band: B, figure: Any) -> dict[str, float | None]:
        """Each stat as the figure's card has it, by key. None for one that they lack."""
        shown = {line.label: line.value for line in self.system.card(band, figure).stats}
        return {stat.key: number_in(shown.get(stat.label, "")) for stat in self.stats()}

    def reminder(self, band: B, mention: Mention) -> str:
        """What is said after something of the band's in "Copy as text". It is not read back."""
        return ""

    # The parts that are free text

    def text(self, band: B, part: BandPart) -> str:
        return band.band.lore

    def set_text(self, act: Act, band: B, part: BandPart, text: str) -> None:
        act.update(band.band, lore=text)

    def facts(self, band: B) -> list[tuple[str, str]]:
        """The band's earlier record and its free text, with their headings, for paper and files."""
        row = band.band
        record = (row.earlier_wins, row.earlier_draws, row.earlier_losses)
        words = "{} won, {} drawn, {} lost".format(*record) if any(record) else ""
        texts = [(part.label, self.text(band, part)) for part in self.parts() if not part.kind]
        return [(label, text) for label, text in [("Earlier record", words), *texts] if text]


def number_in(text: str) -> float | None:
    """The number in a stat as it is written: 4, +2, 4+ or 6"."""
    found = _NUMBER.search(text.replace("\N{MINUS SIGN}", "-").replace(",", "."))
    return float(found[0]) if found else None


AnyScribe = Scribe[Any]
