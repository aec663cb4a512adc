"""The usual wordings of each effect. A phrase is what follows a clause's subject."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from tables.importing.english.amounts import AMOUNT, amount_of
from tables.importing.english.cues import GAME
from tables.importing.english.findings import Deed, Finding, Spared, deed
from tables.importing.english.lexicon import Lexicon, any_of, plurals, simple

# Whether a list goes on gaining or losing: "loses 5 coins and 2 shards". Blank before any verb.
Way = Literal["gain", "lose", ""]

POSSESSIVE = r"(?:his or her|his/her|his|her|their|its|your|the(?: \w+'s)?|this \w+'s|\w+'s)"
GAINS = (
    r"gain(?:s|ed)?|finds?|found|gets?|receives?|earns?|learns?|wins?|acquires?|collects?|adds?"
    r"|loots?|discovers?|(?:is|are) (?:awarded|granted|given)|"
    r"(?:comes? (?:back|home)|returns?) with"
)
LOSES = (
    r"los(?:e|es|t)|pays?|forfeits?|spends?|deduct|subtract|gives? up|hands? over"
    r"|(?:is|are) (?:robbed|stripped) of|(?:is|are) fined|costs? (?:you|the \w+|your \w+)"
)
_BE = r"(?:(?:is|are|was|has been|have been|be|lies|falls|drops) )"
_LIST_OF_FIGURES = (
    rf"(?:{POSSESSIVE} )?(?:\w+ ){{0,2}}?(?:roster|list|sheet|campaign|BAND)(?: roster)?(?: sheet)?"
)
_GEAR = r"weapons|armou?r|shields?|equipment|gear|items|possessions|belongings|kit|everything"
_GEAR_LIST = (
    rf"(?P<gear>(?:all (?:of )?)?(?:any )?(?:{POSSESSIVE} )?(?:carried )?(?:{_GEAR})"
    rf"(?:(?:,? and |, | & )(?:all )?(?:{POSSESSIVE} )?(?:other )?(?:{_GEAR})){{0,5}})"
    r"(?: (?:that )?(?:(?:he|she|they|it|the \w+) (?:is |are |was |were )?)?"
    r"(?:carr(?:y|ies|ied|ying)|has|have|had|owns?|wears?))?"
    r"(?:,(?: [\w-]+,?){1,5} and all)?"
)
_GEAR_KINDS = {"weapon": "weapon", "armo": "armour", "shield": "shield"}
_GAMES = (
    rf"(?:{POSSESSIVE} )?(?:(?:next|following|coming|upcoming) (?:(?P<n>{AMOUNT}) )?"
    rf"|(?P<m>{AMOUNT}) (?:more |whole |full )?){GAME}"
)
_CANNOT = (
    r"(?:may not|cannot|can not|can't|will not|won't|does not|(?:is |be )?(?:unable|unfit) to)"
)


@dataclass(frozen=True)
class Phrase:
    pattern: str
    # None where the words turn out not to say it.
    read: Callable[[re.Match[str], Way], list[Finding] | None]
    # Whether a band may be its subject, and whether a story may follow it: "dies of his wounds".
    suits_a_band: bool = False
    takes_a_story: bool = True


def always(*findings: Finding) -> Callable[[re.Match[str], Way], list[Finding]]:
    return lambda match, way: list(findings)


def way_of(verb: str | None, so_far: Way) -> Way:
    if not verb:
        return so_far
    return "lose" if re.fullmatch(LOSES, verb, re.I) else "gain"


def fates(lexicon: Lexicon) -> list[Phrase]:
    """Death, absence, the loss of gear, and coming to no harm."""
    own_deaths = any_of(lexicon.terms.idiom.deaths)
    removal = Deed({"kind": "die"}, is_implied=True)
    return [
        Phrase(
            rf"{_BE}?(?:instantly |immediately )?(?:killed|slain|beheaded)|(?:has )?"
            r"(?:died|perished)"
            r"|dies|die(?! roll)|perish(?:es)?|(?:expires|drowns)(?: during the night)?|bleeds? "
            r"(?:to death|out)|succumbs?(?= to \w+ (?:wounds|injur))"
            r"|(?:does|do|did|will) not survive(?: the night| \w+ wounds)?|doesn't survive"
            rf"|breathes? \w+ last|{own_deaths}",
            always(deed("die")),
        ),
        Phrase(
            rf"{_BE}?(?:stone |quite )?dead(?: and (?:gone|buried))?|(?:instant |sudden )?death"
            r"|kia",
            always(deed("die")),
            takes_a_story=False,
        ),
        Phrase(
            r"(?:(?:remove|delete|strike|cross|erase) "
            r"(?:him or her|him|her|them|it|(?:the|this) FIGURE)"
            rf"|{_BE}?(?:permanently )?(?:removed|deleted|struck)) (?:permanently )?(?:from|off) "
            rf"{_LIST_OF_FIGURES}(?:,? (?:along |together )?with {_GEAR_LIST})?"
            rf"|remove from {_LIST_OF_FIGURES}",
            always(removal),
            takes_a_story=False,
        ),
        Phrase(
            r"(?:miss(?:es)?|skips?|sits? out|(?:rests?|stays? (?:at )?home|recovers?) for"
            rf"|{_BE}?(?:out|unavailable|not available|laid up|bedridden|absent|sidelined)"
            r"(?: of action)? (?:for|of)"
            rf"|{_CANNOT} (?:take part|participate|fight|play|be (?:used|fielded|deployed|taken))"
            rf"(?: in| for| during)?|takes? no part in) {_GAMES}"
            r"(?: (?:while|whilst|as) (?:(?:he|she|they|it) (?:is |are )?)?"
            r"(?:recover|heal|rest|mend)\w*| recovering)?",
            lambda match, way: [deed("miss_game", games=amount_of(match["n"] or match["m"]))],
        ),
        Phrase(rf"(?:{LOSES}|drops?|discards?|remove) {_GEAR_LIST}", _gear),
        Phrase(
            rf"{_GEAR_LIST} (?:(?:is|are|has been|have been) )?(?:lost|stolen|taken|destroyed)",
            _gear,
        ),
        Phrase(
            r"(?:makes? an? |has an? )?(?:full|complete) recovery|recovers? (?:fully|completely)"
            r"|(?:fully|completely) recover(?:s|ed)|nothing"
            r"(?: (?:else )?(?:happens|(?:is )?found))?"
            r"|(?:finds?|loses?|gains?) nothing|nothing of (?:value|note|use|interest)"
            r"|(?:(?:suffers?|has|have|takes?|with|there (?:is|are)) )?no "
            r"(?:(?:lasting|permanent|ill"
            r"|further|long[- ]term|game|other|real|serious|adverse) )*"
            r"(?:effects?|harm|injur(?:y|ies)"
            r"|damage|penalt(?:y|ies)|changes?|consequences?|event)(?: done)?"
            rf"|(?:{_BE}|(?:escapes?|survives?|walks? away|returns?) )?"
            r"(?:unharmed|unhurt|unscathed|uninjured|none the worse(?: for wear)?)"
            rf"|(?:(?:may|can|will) )?(?:fights?|plays?|takes? part|returns?|be used|{_BE}"
            r"(?:fit|ready|back)"
            rf"(?: to fight)?)(?: (?:as normal|normally))? (?:(?:in|for) )?(?:the )?next {GAME}"
            r"(?: as (?:normal|usual)| normally)?",
            always(Spared(is_emphatic=True)),
            suits_a_band=True,
        ),
        Phrase(
            rf"survives?|lives?(?: to fight (?:another day|again))?|recovers?|{_BE}(?:fine|alive)",
            always(Spared()),
            takes_a_story=False,
        ),
    ]


def _gear(match: re.Match[str], way: Way) -> list[Finding] | None:
    named = re.findall(_GEAR, match["gear"].lower())
    kinds = [
        kind for word in named for start, kind in _GEAR_KINDS.items() if word.startswith(start)
    ]
    if len(kinds) == len(named):
        return [deed("lose_items", only=list(dict.fromkeys(kinds)))]
    # "Loses equipment" does not say how much.
    says_all = re.search(rf"\b(?:all|any|everything|{POSSESSIVE})\b", match["gear"], re.I)
    return [deed("lose_items")] if says_all or len(named) > 1 else None


def gains(lexicon: Lexicon) -> list[Phrase]:
    """Money and whatever else is counted, and things by their names."""
    counted, things = plurals(lexicon.counted), plurals(lexicon.things)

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

    def find(match: re.Match[str], way: Way) -> list[Finding] | None:
        way = way_of(match["verb"], way)
        data = dict(lexicon.things[things[simple(match["name"])]])
        if (number := amount_of(match["n"] or match["m"])) != 1:
            data["count"] = number
        return None if way == "lose" else [Deed(data, is_implied=not way)]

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
        Phrase(
            rf"(?:(?P<verb>{GAINS}) )?(?:(?P<n>{AMOUNT})(?: ?x)? |the )?(?:(?:skill|ability) )?"
            rf"(?P<name>{any_of(things)})(?: ?x ?(?P<m>[0-9]{{1,2}})| skill| ability)?",
            find,
            suits_a_band=True,
        ),
    ]


def rolls(lexicon: Lexicon) -> list[Phrase]:
    """Rolls on another table, or on this one again."""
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

    def named(match: re.Match[str], way: Way) -> list[Finding] | None:
        slug = lexicon.tables[tables[simple(match["name"])]]
        if slug == lexicon.own_table or way_of(match["verb"], way) == "lose":
            return None
        data = {"kind": "roll_on", "table": slug, "times": amount_of(match["n"])}
        return [Deed(data, is_implied=True)]

    more = r"(?: (?:more|further|additional|extra))?"
    times = rf"(?:once|twice|thrice|{AMOUNT}(?={more} times))"
    where = rf"(?:on|from|using) (?:this (?:table|chart)|(?:the )?{name}(?: (?:table|chart))?)"
    after = rf"(?: (?P<m>{times}){more}(?: times)?)?(?: below| above| instead| \(below\))?"
    both = r"(?:,? (?:and )?(?:apply(?:ing)?|keep(?:ing)?) (?:both|all|each|the)(?: results?)?)?"
    return [
        Phrase(
            rf"(?:re-?)?rolls?(?: again)?(?: (?P<n>{times}){more}(?: times)?| "
            r"(?:an? )?[0-9]?d[0-9]+)?"
            rf"(?: again)? {where}{after}{both}",
            told,
            suits_a_band=True,
        ),
        Phrase(
            rf"(?:(?:makes?|takes?|gets?) )?(?P<n>{AMOUNT}){more} "
            rf"(?:rolls?|results?) {where}{both}",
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
        Phrase(
            rf"(?:(?P<verb>{GAINS}|suffers?|takes?|sustains?) )?(?:(?P<n>{AMOUNT}) )?(?:random )?"
            rf"{name}(?: table)?",
            named,
            suits_a_band=True,
            takes_a_story=False,
        ),
    ]
