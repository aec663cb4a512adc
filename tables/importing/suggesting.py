"""Effects that a row's words suggest. It knows no game, only a vocabulary and a rulebook."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tables.engine.effects import ByHand, Effect, RollOn
from tables.engine.rulebook import Rulebook
from tables.engine.schema import MOST_EFFECTS, Row, Table
from tables.engine.vocabulary import terms_of
from tables.importing.english.clauses import Grammar
from tables.importing.english.findings import Limit
from tables.importing.english.lexicon import lexicon_of, plain_name, simple
from tables.importing.english.rows import read_row
from tables.importing.english.stories import is_known
from tables.importing.fitting import Fitter

__all__ = ["Meaning", "Suggester", "Suggestion", "plain_name"]


@dataclass(frozen=True)
class Suggestion:
    effect: Effect
    # A sure one is accepted unless it is dropped; any other is only on offer.
    is_sure: bool = True


@dataclass(frozen=True)
class Meaning:
    """What a row says. It is understood when something is sure and nothing is unread."""

    sure: tuple[Effect, ...] = ()
    offered: tuple[Effect, ...] = ()
    unread: str = ""
    # Whether the words themselves say how low a stat may go.
    states_a_limit: bool = False
    # What is offered is all that the row does, unless its story means more than it seems to.
    is_likely: bool = False

    @property
    def is_understood(self) -> bool:
        return bool(self.sure) and not self.unread

    @property
    def suggestions(self) -> list[Suggestion]:
        offers = [Suggestion(effect, is_sure=False) for effect in self.offered]
        return [*map(Suggestion, self.sure), *offers][:MOST_EFFECTS]


class Suggester:
    """For the rows of one table. A new one is `replacing` an empty table of its own name.

    `titles` gives the slugs of the tables that are being saved with it, by their pasted titles.
    """

    def __init__(
        self,
        rules: Rulebook,
        currency: str,
        replacing: Table | None = None,
        *,
        titles: Mapping[str, str] | None = None,
    ) -> None:
        own = replacing.slug if replacing else ""
        terms = terms_of(rules)
        terms = replace(terms, currency=currency or terms.currency)
        self.grammar = Grammar(lexicon_of(rules, terms, own, titles))
        self.fitter = Fitter(rules, replacing)
        # The table that is being replaced comes last, so that its rows prevail.
        tables = sorted(rules.tables.values(), key=lambda table: table.slug == own)
        self.known = {
            simple(row.label): row
            for table in tables
            for row in table.rows
            if row.effects and not _rolls_on(row, own or table.slug)
        }

    def suggest(self, label: str, note: str = "") -> list[Suggestion]:
        return self.meaning(label, note).suggestions

    def meaning(self, label: str, note: str = "") -> Meaning:
        """What the words say, helped by any row of the rules that already has them."""
        row = self.known.get(simple(label))
        if row and simple(note) in ("", simple(row.note)):
            return Meaning(row.effects)
        meaning = self.in_the_words(label, note)
        known = row.effects if row else self.fitter.injury_called(label)
        if meaning.sure or not known:
            return meaning
        # The name is known. What follows it may be only a story, or another rule altogether.
        if not (meaning.offered or self.grammar.is_a_rule(note)):
            is_harmless = is_known(self.grammar, note, ())
            return Meaning(known) if is_harmless else Meaning((), known, note, is_likely=True)
        if meaning.is_likely:
            return meaning
        offers = [effect for effect in known if not isinstance(effect, ByHand)]
        return replace(meaning, offered=tuple(dict.fromkeys((*offers, *meaning.offered))))

    def in_the_words(self, label: str, note: str = "") -> Meaning:
        reading = read_row(self.grammar, label, note)
        unread = " ".join(reading.unread)
        states_a_limit = any(isinstance(each, Limit) for each in (*reading.sure, *reading.likely))
        likely, is_all = self.fitter.effects(reading.likely, reading.title)
        if is_all and 0 < len(likely) <= MOST_EFFECTS:
            return Meaning((), tuple(likely), unread, states_a_limit, is_likely=True)
        sure, is_all = self.fitter.effects(reading.sure, reading.title)
        offered = self.fitter.offers(reading.doubtful, reading.title)
        # One place is kept for the note that the rest is by hand.
        if not is_all or len(sure) > MOST_EFFECTS - bool(unread):
            sure, unread = sure[: MOST_EFFECTS - 1], f"{label} {note}".strip()
        return Meaning(
            tuple(sure),
            tuple(effect for effect in offered if effect not in sure)[: MOST_EFFECTS - len(sure)],
            unread,
            states_a_limit,
        )


def _rolls_on(row: Row, slug: str) -> bool:
    return any(isinstance(e, RollOn) and e.table == slug and not e.quality for e in row.effects)
