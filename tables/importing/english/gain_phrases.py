"""The usual wordings of gaining or losing something."""

import re

from tables.importing.english.amounts import AMOUNT, amount_of
from tables.importing.english.findings import Deed, Finding
from tables.importing.english.lexicon import Lexicon, any_of, plurals, simple
from tables.importing.english.phrases import GAINS, LOSES, POSSESSIVE, Phrase, Way, way_of


def gains(lexicon: Lexicon) -> list[Phrase]:
    """Money and whatever else is counted, and things by their names."""
    return [*_counts(lexicon), *_finds(lexicon)]


def _counts(lexicon: Lexicon) -> list[Phrase]:
    counted = plurals(lexicon.counted)

    def count(match: re.Match[str], way: Way) -> list[Finding] | None:
        parts = match.groupdict()
        way = "lose" if parts.get("lost") else way_of(parts.get("verb"), way)
        if parts["sign"] == "+" and parts.get("verb") and way == "lose":
            return None
        amount = amount_of(
            parts["n"], is_loss=parts["sign"] == "-" if parts["sign"] else way == "lose"
        )
        data = lexicon.counted[counted[simple(parts["name"])]]
        return [Deed({**data, "amount": amount}, is_implied=not (way or parts["sign"]))]

    def changed(match: re.Match[str], way: Way) -> list[Finding] | None:
        return count(match, "gain")

    name = rf"(?P<name>{any_of(counted)})"
    signed = rf"(?P<sign>[+-])? ?(?P<n>{AMOUNT})"
    return [
        Phrase(
            rf"(?:(?P<verb>{GAINS}|{LOSES}) (?:an? (?:\w+ ){{1,2}}of |an (?:extra|additional) "
            rf"|a further |\w+ (?:healer|surgeon|doctor|captors?) )?)?{signed} ?"
            r"(?:extra |additional |more |bonus "
            rf"|(?:points?|pieces?) of )?{name}(?: points?)?"
            r"(?P<lost> (?:is |are )?(?:lost|stolen))?",
            count,
            suits_a_band=True,
        ),
        Phrase(
            rf"(?:(?P<lost>reduce|lower)|increase) (?:{POSSESSIVE} )?{name} by {signed}",
            changed,
            suits_a_band=True,
        ),
        Phrase(
            rf"(?:{POSSESSIVE} )?{name} (?:is )?(?:(?P<lost>reduced|lowered|falls|drops)|increased"
            rf"|increases|rises) by {signed}",
            changed,
        ),
        Phrase(rf"{name}(?:: ?| (?=[+-])){signed}", count, suits_a_band=True, takes_a_story=False),
    ]


def _finds(lexicon: Lexicon) -> list[Phrase]:
    things = plurals(lexicon.things)

    def find(match: re.Match[str], way: Way) -> list[Finding] | None:
        way = way_of(match["verb"], way)
        data = dict(lexicon.things[things[simple(match["name"])]])
        if (number := amount_of(match["n"] or match["m"])) != 1:
            data["count"] = number
        return None if way == "lose" else [Deed(data, is_implied=not way)]

    return [
        Phrase(
            rf"(?:(?P<verb>{GAINS}) )?(?:(?P<n>{AMOUNT})(?: ?x)? |the )?(?:(?:skill|ability) )?"
            rf"(?P<name>{any_of(things)})(?: ?x ?(?P<m>[0-9]{{1,2}})| skill| ability)?",
            find,
            suits_a_band=True,
        ),
    ]
