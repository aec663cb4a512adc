"""The words of one campaign's game, as a plain value. The grammar knows no others."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from tables.engine.effects import Effect, kind_of
from tables.engine.rulebook import Rulebook
from tables.engine.terms import Stat, Terms
from tables.engine.values import Ref
from tables.engine.vocabulary import VOCABULARIES

# An effect as a pack writes it, short of its amount: {"kind": "gain_item", "item": "torch"}.
EffectData = Mapping[str, Any]


@dataclass(frozen=True)
class Lexicon:
    """Each mapping is by a name in the form that `simple` gives."""

    stats: Mapping[str, Stat] = field(default_factory=dict)
    # What is gained and lost by an amount: money, a resource, experience.
    counted: Mapping[str, EffectData] = field(default_factory=dict)
    # What is gained by its name: an item, a skill.
    things: Mapping[str, EffectData] = field(default_factory=dict)
    # Slugs, by `plain_name`.
    tables: Mapping[str, str] = field(default_factory=dict)
    # The slug of the table that the row is in, if it has one yet.
    own_table: str = ""
    terms: Terms = field(default_factory=Terms)


def lexicon_of(
    rules: Rulebook, terms: Terms, own_table: str = "", titles: Mapping[str, str] | None = None
) -> Lexicon:
    """`titles` gives the slug of each table that is on its way in, by its pasted title."""
    stats = {}
    for stat in terms.stats:
        for name in (stat.short, stat.name, *stat.other_names):
            stats[simple(name)] = stat
    counted: dict[str, EffectData] = {}
    things: dict[str, EffectData] = {}
    for model in VOCABULARIES[rules.game].effects.values():
        by_name = counted if "amount" in model.model_fields else things
        for name, data in _named_by(model, rules):
            # A name that two effects answer to says neither.
            by_name[name] = {} if name in by_name else data
    counted = {name: data for name, data in counted.items() if data}
    things = {name: data for name, data in things.items() if data}
    for name in (terms.currency, *terms.idiom.money):
        counted[simple(name)] = {"kind": "gain_currency"}
    counted.update({simple(name): data for name, data in terms.idiom.counted.items()})
    things.update({simple(name): data for name, data in terms.idiom.things.items()})
    tables = {plain_name(table.name): slug for slug, table in rules.tables.items()}
    tables.update({plain_name(title): slug for title, slug in (titles or {}).items()})
    for names in (stats, counted, things, tables):
        names.pop("", None)
    return Lexicon(stats, counted, things, tables, own_table, terms)


def _named_by(model: type[Effect], rules: Rulebook) -> Iterator[tuple[str, EffectData]]:
    """An effect that needs only one definition is known by each such definition's name."""
    fields = model.model_fields
    needed = [name for name in fields if fields[name].is_required() and name != "amount"]
    if len(needed) != 1:
        return
    kinds = {mark.kind for mark in fields[needed[0]].metadata if isinstance(mark, Ref)}
    for (kind, slug), definition in rules.definitions.items():
        if kind in kinds and "stat" not in fields:
            yield simple(definition.name), {"kind": kind_of(model), needed[0]: slug}


def tidy(text: str) -> str:
    """One kind of dash, quote and space. Capitals stay, since they mark where sentences start."""
    text = re.sub(r"\s*—\s*(?=[^\W\d])", " - ", text)
    text = text.translate(str.maketrans("–—−\u2011’×″”", '----\'x""'))
    return " ".join(text.split())


def simple(text: str) -> str:
    return tidy(text).casefold().strip(".! ")


def plain_name(table_name: str) -> str:
    """A table's name as a row or a title may give it: "Magic Items Table" is "magic item"."""
    words = re.sub(r"^the |\(.*| (?:table|chart)\b.*", "", simple(table_name)).strip()
    return re.sub(r"ies$", "y", words).removesuffix("s")


def any_of(names: Iterable[str]) -> str:
    """A pattern for the longest name that fits. Grouped by their starts, few need to be tried."""
    endings: defaultdict[str, list[str]] = defaultdict(list)
    for name in sorted(filter(None, names), key=len, reverse=True):
        endings[name[0]].append(re.escape(name[1:]))
    groups = [f"{re.escape(start)}(?:{'|'.join(ends)})" for start, ends in endings.items()]
    return f"(?:{'|'.join(groups) or '(?!)'})"


def plurals(names: Iterable[str]) -> dict[str, str]:
    """Each name, by its singular and its plural."""
    forms: dict[str, str] = {}
    for name in names:
        for form in (re.sub("y$", "ies", name), f"{name}s", f"{name}es", name.removesuffix("s")):
            forms.setdefault(form, name)
        forms[name] = name
    return forms
