"""Match a listing's words to the game's terms. What does not match is asked about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from campaigns.bands.roster_band import Profile
from campaigns.bands.scribe import NOTES
from campaigns.bands.terms import CHANGE, CONDITION, ITEM, BandPart, Mention, Term
from campaigns.roster_files import limits
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.listing import Line, Listing, joined
from campaigns.roster_files.names import key_of, words_of
from campaigns.roster_files.notation import phrase_for
from campaigns.roster_files.phrases import Phrase
from campaigns.roster_files.questions import (
    AS_NOTE,
    BAND,
    KEEP_OR_LEAVE,
    LEAVE_OUT,
    STASH,
    Options,
    Questions,
)

_ONE_OFF = "one-off"
_NAME_AND_NUMBER = re.compile(r"(.+?)[ :(]*(?:cast on |cost )?([0-9]{1,2})\+?\)?")


@dataclass
class Wish:
    """What one phrase asks for."""

    text: str
    mentions: list[Mention]
    # Where it is written, which is where any question about it goes.
    place: str


@dataclass
class Holder:
    """What a figure, or the band itself, is to have."""

    wishes: list[Wish] = field(default_factory=list)
    notes: str = ""

    @property
    def mentions(self) -> list[Mention]:
        return [mention for wish in self.wishes for mention in wish.mentions]

    def note(self, text: str) -> None:
        self.notes = joined(self.notes, text, "\n")


@dataclass
class WantedFigure(Holder):
    line: Line = field(default_factory=Line)
    # None for a stored figure whose type stays as it is.
    profile: Profile = None
    stats: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.line.name or self.line.type


@dataclass
class Wanted(Holder):
    """The stash is among the band's own wishes."""

    figures: list[WantedFigure] = field(default_factory=list)
    # What must be some figure's, until the player says whose.
    unclaimed: Holder = field(default_factory=Holder)


class Resolver:
    def __init__(self, cells: CellReader, questions: Questions) -> None:
        self.cells, self.questions = cells, questions
        self.vocabulary = cells.vocabulary
        self.wanted = Wanted()

    def resolve(self, listing: Listing, stored: dict[str, Line]) -> Wanted:
        """`stored` has the lines of the figures that the band already has, by key."""
        wanted = self.wanted
        wanted.notes = listing.parts.get(NOTES, "")
        for line in listing.lines:
            if not line.is_removed and (figure := self._figure(line, stored.get(line.key))):
                wanted.figures.append(figure)
        for figure in wanted.figures:
            self._read_figure(figure)
        self._read_band(STASH, listing.stash)
        for part in self.vocabulary.parts:
            if part.kind:
                self._read_band(part.key, listing.parts.get(part.key, ""), part)
        for text in listing.loose:
            self._ask_about_loose(text)
        things = sum(len(each.mentions) for each in (wanted, *wanted.figures))
        limits.check(things, limits.MOST_THINGS, "items and other things in one band")
        return wanted

    # Types

    def _figure(self, line: Line, was: Line | None) -> WantedFigure | None:
        figure = WantedFigure(notes=line.notes, line=line, stats=dict(line.stats))
        if was and was.type == line.type:
            return figure
        term = self._type_of(line, is_stored=was is not None)
        if term is None:
            return figure if was else None
        figure.profile = self.vocabulary.scribe.profile(term)
        return figure

    def _type_of(self, line: Line, is_stored: bool) -> Term | None:
        types, word = self.vocabulary.types, self.vocabulary.system.figure_word
        match = types.exact(line.type) or types.guess(line.type)
        if match:
            if match.is_guess:
                self.questions.guess(line.key, line.type, match.term.name)
            return match.term
        written = ", ".join(filter(None, (line.name, line.type, line.has, line.notes)))
        text = (
            f"“{line.type}” is no type of {word} here." if line.type else "This line has no type."
        )
        self.questions.note_unknown(line.type or written, text)
        by_name = [(f"={term.name}", term.name) for term in types.terms]
        options = () if is_stored else KEEP_OR_LEAVE
        answer = self.questions.ask(line.key, text, options, groups=[("It is", by_name)])
        if answer == AS_NOTE:
            self.wanted.note(written)
        return next((term for term in types.terms if answer == f"={term.name}"), None)

    # What they have

    def _read_figure(self, figure: WantedFigure) -> None:
        place, scribe = figure.line.key, self.vocabulary.scribe
        usual = scribe.goes_without_saying(figure.profile) if figure.profile else ()
        unsaid = set(map(key_of, usual))
        for phrase in self.cells.read(figure.line.has):
            figure.stats |= phrase.stats
            names = {key_of(phrase.words), *(key_of(each.term.name) for each in phrase.mentions)}
            is_plain = all(each == Mention(each.term) for each in phrase.mentions)
            if unsaid & names and is_plain:
                continue
            wish = self._wish(phrase, place, figure, self._figure_kinds)
            is_the_bands = wish and wish.mentions[0].term.kind in self.vocabulary.band_kinds
            if wish:
                (self.wanted if is_the_bands else figure).wishes.append(wish)

    def _read_band(self, place: str, cell: str, part: BandPart | None = None) -> None:
        kinds = [part.kind] if part else [ITEM]
        said = ""
        for phrase in self.cells.read(cell):
            if phrase.text == said:
                continue
            if said := self._give_to_whom_it_names(phrase, place):
                continue
            if part:
                phrase = self.cells.as_listed_under(part.kind, phrase)
            if phrase.stats:
                phrase = Phrase(phrase.text, is_unknown=True, words=phrase.text)
            wish = self._wish(phrase, place, self.wanted, kinds, part)
            if wish is None:
                continue
            if wish.mentions[0].term.kind in (ITEM, *self.vocabulary.band_kinds):
                self.wanted.wishes.append(wish)
            else:
                self._ask_whose(wish)

    def _give_to_whom_it_names(self, phrase: Phrase, place: str) -> str:
        """ "A skill (learnt on Ulf)", in a box of the band's. Returns the words in brackets."""
        for mention in phrase.mentions[:1]:
            words = phrase.aside or "".join(mention.details[:1])
            kind, _, name = words.partition(" on ")
            match = self.vocabulary.things.exact(f"{mention.term.name} {kind}") if name else None
            if match:
                wish = Wish(phrase.text, [Mention(match.term)], place)
                said = set(words_of(name))
                named = [f for f in self.wanted.figures if said <= set(words_of(f.line.name))]
                if len(named) == 1:
                    named[0].wishes.append(wish)
                else:
                    self._ask_whose(wish)
                return words
        return ""

    @cached_property
    def _figure_kinds(self) -> list[str]:
        return [ITEM, *self.vocabulary.scribe.figure_kinds]

    def _wish(
        self,
        phrase: Phrase,
        place: str,
        holder: Holder,
        kinds: Sequence[str],
        part: BandPart | None = None,
    ) -> Wish | None:
        mentions = list(phrase.mentions)
        if not phrase.is_sure:
            mentions = self._ask_what(phrase, place, holder, kinds, part)
        elif mentions and mentions[0].is_one_off and part and part.takes_one_offs:
            mentions = [replace(each, term=replace(each.term, kind=part.kind)) for each in mentions]
        elif mentions and _is_respelt(phrase):
            self.questions.hint(place, f"“{phrase.words}” is read as {mentions[0].term.name}.")
        return Wish(phrase.bare, mentions, place) if mentions else None

    def _ask_what(
        self,
        phrase: Phrase,
        place: str,
        holder: Holder,
        kinds: Sequence[str],
        part: BandPart | None,
    ) -> list[Mention]:
        things = self.vocabulary.things
        guessed = [each.term for each in phrase.mentions[:1]]
        nearest = dict.fromkeys([*guessed, *things.nearest(phrase.words, kinds)])
        options = [*_picks(list(nearest)), *KEEP_OR_LEAVE]
        if part is None or part.takes_one_offs:
            options.insert(
                -1, (_ONE_OFF, "Keep it as written" if part else "Keep it as a one-off item")
            )
        if guessed:
            text, suggested = f"“{phrase.words}” looks like {guessed[0].name}.", options[0][0]
        else:
            text = f"“{phrase.words}” matches nothing in the rules."
            self.questions.note_unknown(phrase.words, text)
            suggested = _ONE_OFF if part and part.takes_one_offs else AS_NOTE
        answer = self.questions.ask(place, text, options, suggested, list(self._groups(kinds)))
        if guessed and answer == suggested:
            return list(phrase.mentions)
        if answer == AS_NOTE:
            holder.note(phrase.bare)
        if answer == _ONE_OFF:
            return [_as_written(phrase.words, part)] * phrase.count
        chosen = [term for term in things.terms if answer == _picks([term])[0][0]]
        return [Mention(term) for term in chosen[:1]] * phrase.count

    def _groups(self, kinds: Sequence[str]) -> Iterator[tuple[str, Options]]:
        vocabulary = self.vocabulary
        labels = {ITEM: "Items", **vocabulary.scribe.figure_kinds}
        labels |= {part.kind: part.label for part in vocabulary.parts}
        for kind in kinds:
            terms = [term for term in vocabulary.things.terms if term.kind == kind]
            if labels.get(kind) and terms and kind not in (CHANGE, CONDITION):
                yield labels[kind], _picks(sorted(terms, key=lambda term: term.name))

    def _ask_whose(self, wish: Wish) -> None:
        figures = {f"to-{figure.line.key}": figure for figure in self.wanted.figures}
        options = [
            (key, figure.line.name or f"{figure} (line {number})")
            for number, (key, figure) in enumerate(figures.items(), 1)
        ]
        text = f"Who has {phrase_for(wish.mentions[0])}?"
        answer = self.questions.ask(wish.place, text, [*options, *KEEP_OR_LEAVE])
        if answer in figures:
            figures[answer].wishes.append(wish)
        elif answer == AS_NOTE:
            self.wanted.note(wish.text)
        elif not answer:
            self.wanted.unclaimed.wishes.append(wish)

    def _ask_about_loose(self, text: str) -> None:
        system = self.vocabulary.system
        options = [*KEEP_OR_LEAVE, (STASH, f"Put it in the {system.stash_word}")]
        asked = f"“{text}” belongs to no {system.figure_word}."
        self.questions.note_unknown(text, asked)
        answer = self.questions.ask(BAND, asked, options, AS_NOTE)
        if answer == STASH:
            self._read_band(STASH, text)
        elif answer != LEAVE_OUT:
            self.wanted.note(text)


def _picks(terms: Sequence[Term]) -> Options:
    return [(f"{term.kind}={term.key}", term.name) for term in terms]


def _is_respelt(phrase: Phrase) -> bool:
    """Whether it took more than case, or a plural's "s", to match it."""
    term = phrase.mentions[0].term
    is_named = bool(phrase.words) and not term.is_had_once and term.kind != CONDITION
    return is_named and phrase.words.casefold().rstrip("s") != term.name.casefold().rstrip("s")


def _as_written(words: str, part: BandPart | None) -> Mention:
    numbered = _NAME_AND_NUMBER.fullmatch(words) if part else None
    name, number = (numbered[1], int(numbered[2])) if numbered else (words, None)
    return Mention(Term(part.kind if part else ITEM, "", name[: limits.LONGEST_NAME]), number)
