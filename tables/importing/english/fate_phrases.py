"""The usual wordings of what becomes of a figure."""

import re
from collections.abc import Callable

from tables.importing.english.amounts import AMOUNT, amount_of
from tables.importing.english.cues import GAME
from tables.importing.english.findings import Deed, Finding, Spared, deed
from tables.importing.english.lexicon import Lexicon, any_of
from tables.importing.english.phrases import LOSES, POSSESSIVE, Phrase, Way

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


def fates(lexicon: Lexicon) -> list[Phrase]:
    """Death, absence, the loss of gear, and coming to no harm."""
    return [*_deaths(lexicon), *_absences(), *_lost_gear(), *_no_harm()]


def _deaths(lexicon: Lexicon) -> list[Phrase]:
    own_deaths = any_of(lexicon.terms.idiom.deaths)
    removal = Deed({"kind": "die"}, is_implied=True)
    return [
        Phrase(
            rf"{_BE}?(?:instantly |immediately )?(?:killed|slain|beheaded)|(?:has )?"
            r"(?:died|perished)"
            r"|dies|die(?! roll)|perish(?:es)?|(?:expires|drowns)(?: during the night)?|bleeds? "
            r"(?:to death|out)|succumbs?(?= to \w+ (?:wounds|injur))"
            r"|(?:does|do|did|will) not survive(?: the night| \w+ wounds)?|doesn't survive"
            rf"|{_BE}(?:destroyed|scrapped)|breathes? \w+ last|{own_deaths}",
            _always(deed("die")),
        ),
        Phrase(
            rf"{_BE}?(?:stone |quite )?dead(?: and (?:gone|buried))?|(?:instant |sudden )?death"
            r"|kia",
            _always(deed("die")),
            takes_a_story=False,
        ),
        Phrase(
            r"(?:(?:remove|delete|strike|cross|erase) "
            r"(?:him or her|him|her|them|it|(?:the|this) FIGURE)"
            rf"|{_BE}?(?:permanently )?(?:removed|deleted|struck)) (?:permanently )?(?:from|off) "
            rf"{_LIST_OF_FIGURES}(?:,? (?:along |together )?with {_GEAR_LIST})?"
            rf"|remove from {_LIST_OF_FIGURES}",
            _always(removal),
            takes_a_story=False,
        ),
    ]


def _absences() -> list[Phrase]:
    return [
        Phrase(
            r"(?:miss(?:es)?|skips?|sits? out|(?:rests?|stays? (?:at )?home|recovers?) for"
            rf"|{_BE}?(?:out|unavailable|not available|laid up|bedridden|absent|sidelined)"
            r"(?: of action)? (?:for|of)"
            rf"|{_CANNOT} (?:take part|participate|fight|play|be (?:used|fielded|deployed|taken))"
            rf"(?: in| for| during)?|takes? no part in) {_GAMES}"
            r"(?: (?:while|whilst|as) (?:(?:he|she|they|it|\w+ wounds?) (?:is |are )?)?"
            r"(?:recover|heal|rest|mend)\w*| recovering)?",
            lambda match, way: [deed("miss_game", games=amount_of(match["n"] or match["m"]))],
        ),
    ]


def _lost_gear() -> list[Phrase]:
    return [
        Phrase(rf"(?:{LOSES}|drops?|discards?|remove) {_GEAR_LIST}", _gear),
        Phrase(
            rf"{_GEAR_LIST} (?:(?:is|are|has been|have been) )?(?:lost|stolen|taken|destroyed)",
            _gear,
        ),
    ]


def _no_harm() -> list[Phrase]:
    return [
        Phrase(
            r"(?:makes? an? |has an? )?(?:full|complete) recovery"
            r"|recovers? (?:fully|completely|quickly)"
            r"|(?:fully|completely) recover(?:s|ed)"
            r"|nothing (?:else )?(?:happens|(?:is )?found)"
            r"|(?:(?:finds?|loses?|gains?) )?nothing(?: of (?:value|note|use|interest))?"
            r"|(?:(?:suffers?|has|have|takes?|with|there (?:is|are)) )?no "
            r"(?:(?:lasting|permanent|ill"
            r"|further|long[- ]term|game|other|real|serious|adverse) )*"
            r"(?:effects?|harm|injur(?:y|ies)"
            r"|damage|penalt(?:y|ies)|changes?|consequences?|event)(?: done)?"
            rf"|(?:{_BE}|(?:escapes?|survives?|walks? away|returns?) )?"
            r"(?:unharmed|unhurt|unscathed|uninjured|none the worse(?: for wear)?)"
            rf"|(?:(?:may|can|will) )?(?:fights?|plays?|takes? part|returns?|be used|{_BE}"
            r"(?:fit|ready|back)"
            rf"(?: to fight| (?:at|to) full (?:strength|health))?)(?: (?:as normal|normally))?"
            rf" (?:(?:in|for) )?(?:the )?next {GAME}"
            r"(?: as (?:normal|usual)| normally)?",
            _always(Spared(is_emphatic=True)),
            suits_a_band=True,
        ),
        Phrase(
            rf"survives?|lives?(?: to fight (?:another day|again))?|recovers?|{_BE}(?:fine|alive)",
            _always(Spared()),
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


def _always(*findings: Finding) -> Callable[[re.Match[str], Way], list[Finding]]:
    return lambda match, way: list(findings)
