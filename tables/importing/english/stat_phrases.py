"""The usual wordings of a change to a stat, and of how low it may go."""

import re

from tables.importing.english.amounts import AMOUNT, amount_of
from tables.importing.english.findings import Finding, Limit, Shift
from tables.importing.english.lexicon import Lexicon, any_of, simple
from tables.importing.english.phrases import GAINS, LOSES, POSSESSIVE, Phrase, Way

_DOWN = r"reduc|lower|decreas|drop|fall|(?:go(?:es)? )?down|subtract|deduct|los|forfeit"
_UP = r"increas|rais|rise|(?:go(?:es)? )?up|add|gain"
_MOVES = rf"(?:{_DOWN}|{_UP}|improv|worsen)(?:e?[sd]?|ing)"
_FOR_GOOD = r"(?:(?:permanently|now|also|each|both) )*"
_SIZE = rf"(?P<sign>[+-])? ?(?P<n>{AMOUNT})(?:\"| inch(?:es)?| points?)?"


def stat_changes(lexicon: Lexicon) -> list[Phrase]:
    return [*_shifts(lexicon), *_limits(lexicon)]


def _shifts(lexicon: Lexicon) -> list[Phrase]:
    name = rf"{any_of(lexicon.stats)}\b"
    # "Melee Attack (MA)" and "his Speed characteristic" are each one stat.
    one = (
        rf"(?:(?:max|maximum|starting|base) )?{name}(?: \({name}\))?"
        r"(?: (?:stat|characteristic|score|value|attribute|rating)s?)?"
    )
    # In "-1 MA and RA is reduced by 2", the second stat starts a clause of its own.
    further = rf"(?:,? and |, | & |/)(?:to )?(?:{POSSESSIVE} )?{one}"
    no_new_clause = r"(?!:? ?[+-] ?[0-9]| (?:is|by)\b)"
    whose = rf"(?:both )?(?:{POSSESSIVE} )?"
    stats = rf"{whose}(?P<stats>{one}(?:{further}{no_new_clause}){{0,5}})"
    stats_before_by = rf"{whose}(?P<stats>{one}(?:{further}){{0,5}})"
    names = re.compile(rf"\b{name}", re.I)

    def shift(match: re.Match[str], way: Way) -> list[Finding] | None:
        parts = match.groupdict()
        verb = (parts.get("verb") or parts.get("noun") or way).lower()
        found: list[Finding] = []
        for stat in dict.fromkeys(lexicon.stats[simple(n)] for n in names.findall(parts["stats"])):
            is_down = _is_down(verb, parts["sign"], stat.lower_is_better)
            if is_down is None:
                return None
            found.append(Shift(stat, amount_of(parts["n"], is_loss=is_down)))
        return found

    changes = [
        rf"(?:(?P<verb>{GAINS}|{LOSES}|suffers?|takes?|has|have|(?:is|are)(?: now)? at|apply) )?"
        rf"(?:an? )?(?:(?:permanent|further|lasting) )?{_SIZE}"
        r"(?: (?P<noun>penalty|bonus)| modifier)?"
        rf"(?: (?:to|on|in|of|from))? ?{stats}(?: penalty| bonus| modifier)?",
        rf"{stats}:? ?(?=[+-]){_SIZE}",
        rf"{_FOR_GOOD}(?P<verb>{_MOVES}) {stats_before_by} {_FOR_GOOD}by {_SIZE}",
        rf"(?:has |have )?{stats} (?:(?:is|are|will be|must be) )?{_FOR_GOOD}(?P<verb>{_MOVES}) "
        rf"{_FOR_GOOD}(?:by )?{_SIZE}",
        rf"{stats} by {_SIZE}",
    ]
    return [Phrase(pattern, shift, takes_a_story=False) for pattern in changes]


def _limits(lexicon: Lexicon) -> list[Phrase]:
    name = rf"{any_of(lexicon.stats)}\b"

    def limit(match: re.Match[str], way: Way) -> list[Finding]:
        parts = match.groupdict()
        stat = lexicon.stats[simple(parts["stat"])] if parts.get("stat") else None
        value = 0 if parts["n"].lower() == "zero" else int(parts["n"])
        return [Limit("leaves_below" if "leaves" in parts else "floor", value, stat)]

    low = r"(?P<n>-?[0-9]{1,2}|zero)\b"
    subject = rf"(?:(?:{POSSESSIVE} )?(?P<stat>{name})|this|it|which)"
    cause = r"(?:(?:this|it) (?:ever |would )?(?:reduce|take|bring|lower|drop)s? )"
    falls = r"(?:(?:is )?(?:ever )?(?:falls?|drops?|goes|is|reduced) )"
    who, band = r"(?:he|she|they|it|the FIGURE)", r"(?:the|your) (?:BAND|roster)"
    leaves = (
        rf"{who} (?:leaves?|(?:must )?retires?|must leave)(?: {band})?"
        rf"|(?:(?:{who} (?:is|are) )?removed|remove (?:him|her|them|it|the FIGURE)) from {band}"
    )
    limits = [
        rf"(?:down )?(?:to |with )?(?:an? )?min(?:imum)?(?: (?:value|score))?(?: of|:)? {low}",
        rf"(?:{subject} )?(?:(?:can|may|will|does) ?(?:not|never)|can't|not|never|no) "
        r"(?:(?:go|goes|fall"
        rf"|drop|be(?: reduced)?|take it) )?(?:below|lower than|less than) {low}",
        rf"(?:if|when|should|once|with) {cause}?(?:(?:an? FIGURE's )?{subject} )?{falls}?"
        rf"(?:to )?below {low},? (?:then )?(?P<leaves>{leaves})",
    ]
    return [Phrase(pattern, limit, takes_a_story=False) for pattern in limits]


def _is_down(verb: str, sign: str | None, lower_is_better: bool) -> bool | None:
    """Whether the number on the card falls. None where the words leave that open."""
    if verb.startswith(("improv", "worsen")):
        return verb.startswith("improv") == lower_is_better
    # Where 3+ beats 4+, books mean either way by "+1" and by "reduce".
    if lower_is_better:
        return None
    says_down = bool(re.match(rf"{_DOWN}|penalty", verb))
    if sign:
        return None if sign == "+" and says_down and verb != "lose" else sign == "-"
    if says_down or re.match(rf"{_UP}|bonus|{GAINS}", verb):
        return says_down
    return None
