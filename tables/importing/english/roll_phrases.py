"""The usual wordings of a further roll."""

import re

from tables.importing.english.amounts import AMOUNT, amount_of
from tables.importing.english.findings import Deed, Finding, deed
from tables.importing.english.lexicon import Lexicon, any_of, plurals, simple
from tables.importing.english.phrases import GAINS, Phrase, Way, way_of


def rolls(lexicon: Lexicon) -> list[Phrase]:
    """Rolls on another table, or on this one again."""
    return [*_orders_to_roll(lexicon), *_bare_names(lexicon)]


def _orders_to_roll(lexicon: Lexicon) -> list[Phrase]:
    tables = plurals(lexicon.tables)
    name = rf"(?P<name>{any_of(tables)})"

    def told(match: re.Match[str], way: Way) -> list[Finding] | None:
        parts = match.groupdict()
        times = amount_of(parts.get("n") or parts.get("m") or parts.get("k"))
        slug = lexicon.tables[tables[simple(parts["name"])]] if parts.get("name") else ""
        if slug in ("", lexicon.own_table) and times == 1:
            return [deed("roll_again")]
        slug = slug or lexicon.own_table
        return [deed("roll_on", table=slug, times=times)] if slug else None

    more = r"(?: (?:more|further|additional|extra))?"
    times = rf"(?:once|twice|thrice|{AMOUNT}(?={more} times))"
    where = rf"(?:on|from|using) (?:this (?:table|chart)|(?:the )?{name}(?: (?:table|chart))?)"
    after = rf"(?: (?P<m>{times}){more}(?: times)?)?(?: below| above| instead| \(below\))?"
    purpose = r"(?: to (?:see|find out|determine) (?:what|which|how)(?: [a-z]+){1,6})?"
    both = r"(?:,? (?:and )?(?:apply(?:ing)?|keep(?:ing)?) (?:both|all|each|the)(?: results?)?)?"
    return [
        Phrase(
            rf"(?:re-?)?rolls?(?: again)?(?: (?P<n>{times}){more}(?: times)?| "
            r"(?:an? )?[0-9]?d[0-9]+)?"
            rf"(?: again)? {where}{after}{purpose}{both}",
            told,
            suits_a_band=True,
        ),
        Phrase(
            rf"(?:(?:makes?|takes?|gets?) )?(?P<n>{AMOUNT}){more} "
            rf"(?:rolls?|results?) {where}{purpose}{both}",
            told,
            suits_a_band=True,
        ),
        Phrase(rf"(?:see|consult|go to|refer to) (?:the )?{name} (?:table|chart){after}", told),
        Phrase(
            r"roll again|re-?roll(?: this(?: result)?)?|roll once more"
            rf"|roll (?P<k>twice|thrice|{AMOUNT}(?= more times)) (?:more times|more|again){both}",
            told,
            takes_a_story=False,
        ),
    ]


def _bare_names(lexicon: Lexicon) -> list[Phrase]:
    """A table's name may stand for a roll on it: "suffers a Lasting Injury"."""
    tables = plurals(lexicon.tables)
    name = rf"(?P<name>{any_of(tables)})"

    def named(match: re.Match[str], way: Way) -> list[Finding] | None:
        slug = lexicon.tables[tables[simple(match["name"])]]
        if slug == lexicon.own_table or way_of(match["verb"], way) == "lose":
            return None
        data = {"kind": "roll_on", "table": slug, "times": amount_of(match["n"] or match["m"])}
        return [Deed(data, is_implied=True)]

    return [
        Phrase(
            rf"(?:(?P<verb>{GAINS}|suffers?|takes?|sustains?) )?(?:(?P<n>{AMOUNT}) )?(?:random )?"
            rf"{name}(?: table| \((?P<m>[1-9])\))?",
            named,
            suits_a_band=True,
            takes_a_story=False,
        ),
    ]
