"""Whether a sentence of story that follows an effect may change it.

Such a sentence is nearly always colour: "Dead. His thread is cut." It can only matter by coming
back to the effect, and each kind of effect has few ways in which that is said.
"""

import re
from collections.abc import Sequence

from tables.importing.english import cues
from tables.importing.english.findings import Branching, Deed, Finding, Shift

_ANY = cues.any_of(
    r"^(?:and|or|so|nor|then|not|but|yet)|(?:al)?though|however|still|anyway|too|also|as well",
    r"likewise|same|not|\w+n't|seem\w*|appear\w*|suppos\w+|pretend\w*|rumou?r\w*|false\w*|fake\w*",
    r"later|after\w*|perhaps|maybe|trick\w*|illusion|mistake\w*|wrong\w*|in (?:fact|truth)",
    r"(?:can|could)(?! do)|undo\w*|revers\w+|makes? (?:good|up)|price|jok\w+",
    # The effect itself, as the object of a verb: "A crutch makes up for it."
    r"(?<= )(?:it|this|that)",
)
_GEAR = r"(?:weapon|sword|axe|spear|bow|shield|armou?r|helm\w*|gear|equipment|item|belonging)s?"
_LIVES_ON = cues.any_of(
    r"back|again|anew|return\w*|ris(?:e|es|en|ing)|rose|rais\w+ him|alive|liv(?:e|es|ing)|reborn",
    r"(?:re|sur)viv\w+|resurrect\w*|a?wake\w*|woke|walks?|breath(?:es|ing)|stands?|gets? up|stirs?",
    r"ghost\w*|draug\w*|undead|spare[sd]?|save[sd]?|refus\w+|reject\w*|heal\w*|recover\w*|cheat\w*",
    r"fights? on|dream\w*|heir|son|place|inherit\w*|follow\w*|with him|beside him",
    r"home|limps?|crawls?|arrives?|joins?",
    _GEAR,
)
_WEARS_OFF = cues.any_of(
    r"heal\w*|mend\w*|knit\w*|fix\w*|cure[sd]?|right|fade[sd]?|pass\w*|off|better|recover\w*|eas(?:e|es)",
    r"improv\w+|back|ends?|gone|go(?:es)?|lift\w*|leaves?|clears?|subsid\w+|brief\w*|short\w*|soon",
    r"worse\w*|spread\w*|time|while|(?<!these )(?<!his )(?:day|week|month|year)s?|fortnight|rest",
    r"winter|spring|summer|autumn|morning|dawn|sunrise|sunset|night\w*|tomorrow|yule|moon",
)
_OTHER_GAMES = cues.any_of(
    r"longer|more|next|second|insists?|fights?|litter|ready|sooner|early|stays?|remains?"
)
_GEAR_COMES_BACK = cues.any_of(
    r"new|back|again|find\w*|found|recover\w*|retriev\w+|return\w*|spare|keep\w*|kept|giv\w+",
    r"hands?|lend\w*|them|it|they",
    _GEAR,
)
# A prize can be taken back in too many ways to list, but not without being mentioned.
_THE_PRIZE = cues.any_of(
    r"it|its|they|them|their|this|that|these|those|lot|all|most|some|none|rest|part|shares?|cut",
    r"tithe|tak\w+|took|keep\w*|giv\w+|want\w*|expect\w*|claim\w*|spen[dt]\w*|back|gone|results?",
    r"coins?|silver|money|purse|loot|prize|gift|sum|loan|borrow\w*",
    r"loss|cargo|sinks?|sunk|rott\w+|rust\w*|blunt|useless|worthless|curse[sd]?",
    _GEAR,
)
_NOT_UNHARMED = cues.any_of(
    r"never|ever|forever|limp\w*|blind\w*|lame\w*|deaf\w*|crippl\w+|maim\w*|weak\w*|slow\w*",
    r"weeks?|months?|winter|bed\w*|purse|silver|(?:comes?|cut) off|amputat\w+",
    _GEAR,
)
_BY_KIND = {"die": _LIVES_ON, "miss_game": _OTHER_GAMES, "lose_items": _GEAR_COMES_BACK}


def may_change(words: str, findings: Sequence[Finding]) -> bool:
    if _ANY.search(words) or cues.TAKING_BACK.search(words):
        return True
    return any(cue.search(words) for finding in findings for cue in _cues_for(finding))


def _cues_for(finding: Finding) -> list[re.Pattern[str]]:
    if isinstance(finding, Branching):
        inner = (each for reading in finding.readings for each in reading.sure)
        return [cue for each in inner for cue in _cues_for(each)]
    if isinstance(finding, Shift):
        return [_WEARS_OFF]
    if not isinstance(finding, Deed):
        return [_NOT_UNHARMED]
    if finding.kind in _BY_KIND:
        return [_BY_KIND[finding.kind]]
    return [_THE_PRIZE, _WEARS_OFF, cues.PAYMENT]
