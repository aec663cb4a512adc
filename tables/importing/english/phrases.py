"""A phrase is what follows the subject of a clause. These are the words that many share."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from tables.importing.english.findings import Finding

# Whether a list goes on gaining or losing: "loses 5 coins and 2 shards". Blank before any verb.
Way = Literal["gain", "lose", ""]

POSSESSIVE = r"(?:his or her|his/her|his|her|their|its|your|the(?: \w+'s)?|this \w+'s|\w+'s)"
GAINS = (
    r"gain(?:s|ed)?|finds?|found|gets?|receives?|earns?|learns?|wins?|acquires?|collects?|adds?"
    r"|loots?|discovers?|unearths?|uncovers?|(?:digs?|dredges?|picks?) up|carr(?:y|ies) off"
    r"|an? (?:\w+ ){0,2}(?:chest|crate|barrel|purse|pouch|sack|box|hoard|cache) "
    r"(?:hold|contain)(?:s|ing)"
    r"|(?:is|are) (?:awarded|granted|given)|"
    r"(?:comes? (?:back|home)|returns?) with"
)
LOSES = (
    r"los(?:e|es|t)|pays?|forfeits?|spends?|deduct|subtract|gives? up|hands? over"
    r"|(?:is|are) (?:robbed|stripped) of|(?:is|are) fined|costs? (?:you|the \w+|your \w+)"
)


@dataclass(frozen=True)
class Phrase:
    pattern: str
    # None where the words turn out not to say it.
    read: Callable[[re.Match[str], Way], list[Finding] | None]
    # Whether a band may be its subject, and whether a story may follow it: "dies of his wounds".
    suits_a_band: bool = False
    takes_a_story: bool = True


def way_of(verb: str | None, so_far: Way) -> Way:
    if not verb:
        return so_far
    return "lose" if re.fullmatch(LOSES, verb, re.I) else "gain"
