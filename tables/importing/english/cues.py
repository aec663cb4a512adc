"""Words that make a row less certain than it looks. Each list errs towards asking a person."""

import re

GAME = r"(?:game|battle|scenario|mission|match|fight|skirmish|session)s?"


def any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'])(?:{'|'.join(alternatives)})(?!\w)", re.I)


# This sentence and all after it depend on something.
CONDITION = any_of(
    r"(?<!as )if|unless|when(?:ever)?|should|provid(?:ed|ing)|otherwise|else|in case|as long as",
    r"on an? (?:\w+ of )?[0-9]+|either|choos(?:e|es|ing)|choice|pick|select|decides?|optional"
    r"(?:ly)?",
    r"may|might|could|(?<!no )chance|(?:each|every|next|first|second) time|odds?|evens?(?=[:,])",
    r"(?:re-?)?roll(?:s|ed|ing)?|throw an?|flip|toss|tests?|checks?|fail(?:s|ed|ure)?|success\w*",
    r"pass(?:es|ed)?(?! out| away| through| by| over| into)|already|^once|in the event|depending",
)
# This sentence holds for a while, in part, or among alternatives.
LIMIT = any_of(
    r"or|until|till|temporar\w+|while|whilst|against|versus|vs|during|instead|each|every|per",
    r"can(?! barely| hardly| no longer| never)|only|up to|at most|random(?:ly)?|no longer suffers?",
    rf"(?:next|following|coming|one|this|that|first|future) (?:\w+ )?(?:{GAME}|turns?|rounds?)",
    r"tonight|briefly|for (?:a while|now|a time)|the following|one of|without|^un\w+ed$",
)
# An unread sentence with one of these may take back what came before it.
TAKING_BACK = any_of(
    r"instead|however|unless|except|avoid\w*|ignor\w+|prevent\w*|cancel\w*|alternatively|^or",
    r"negat\w+|until|lasts|temporar\w+|wears? off|heals?|restored?|returns?|regains?|only",
    r"(?:this|the) (?:penalty|bonus|loss|effect)|appl(?:y|ies)|doubled?|halved?|but",
    r"goes away|(?:removed|cured) (?:by|after|with)",
)
# A clause with one of these is a rule, and no mere story.
RULE = any_of(
    r"\w*[0-9]\w*|must|cannot|can't|can no longer|can never|may|never|always|no longer|unable",
    r"gain(?:s|ed)?|los(?:e|es|t)|pa(?:y|ys|id)|receives?|earns?|learns?|acquires?|gets?|adds?",
    r"miss(?:es)?|remov(?:e|es|ed)|retire[sd]?|leaves the|joins?|recruit\w*|replac\w+|discard\w*",
    r"reduc\w+|increas\w+|halv\w+|doubl\w+|penalt\w+|bonus\w*|modifi\w+|subtract\w*|deduct\w*",
    r"counts? as|treat(?:s|ed)? (?:\w+ ){0,3}as|immune|subject to|suffers? from|causes?|becomes?",
    r"hates?|hatred|fears?|afraid|frenz\w+|stupid\w*|rules?|abilit(?:y|ies)|skills?|traits?",
    r"from now on|henceforth|hereafter|in future|from here on|(?:is|are) now|now (?:has|have)",
    r"table|chart|campaign|roster|experience|xp|levels?|tokens?|points?|starts?|begins?|deploy\w*",
    r"captur\w+|captive|prisoner|ransom\w*|sold|stolen|steals?|robbed|owes?|costs?|worth|free",
    r"dies|die|killed|slain|see (?:page|below|above)|half|extra|additional|upgrad\w+|promot\w+",
    r"(?:broken|ruined|shattered) (?:weapon|sword|shield|armou?r)s?",
    r"appl(?:y|ies)|goes away|wears off|cured|lasts|ignor\w+|takes over|leader|leads",
    r"(?:weapon|sword|axe|spear|bow|shield|armou?r|helm\w*|gear|equipment|item)s? "
    r"(?:\w+ ){0,2}(?:broken?|breaks?|destroyed|split|shatter\w+|ruined|taken|gone|snaps?)",
)
# These only tell what happened to a body, though they use a word of `RULE`.
STORY = any_of(
    r"(?:los(?:e|es|t)|loss of) (?:\w+ ){0,4}?(?:eyes?|ears?|hand|arm|leg|foot|fingers?|toes?|nose"
    r"|teeth|tooth|blood|consciousness|nerve|footing|sight|wits)",
    r"never (?:\w+ ){0,2}(?:heals?|mends?|sets?|the same|forgets?|closes?|fades?)",
    r"gets? (?:back )?(?:up|away|home|off|to \w+ feet)",
    r"(?:nearly|almost) (?:dies|killed|slain)|half[- ]dead",
    r"(?:this |it |which )?(?:is |are )?(?:cumulative|stacks?|permanent)",
    r"(?:during|in) the night",
)
# Beside one of these, a bare "20 coins" may be a price as well as a prize.
PAYMENT = any_of(
    r"ransom\w*|fees?|fined?|costs?|price|value|worth|tolls?|tax\w*|debts?|bribe\w*|tribute|bill",
    r"rob\w*|stole\w*|steal\w*|thie\w+|theft|pickpocket\w*|los[et]s?|pay\w*|paid|owe\w*|penalty",
    r"w[ea]re?gild|upkeep|wages?|captur\w+|broken|destroyed|spoil(?:ed|t)|ruined|damaged|repairs?",
    r"healer(?!'s)|surgeon|doctor|forfeit\w*|sacrifice|offering|gambl\w+|demands?|expenses?",
)
SOMEONE_ELSE = (
    r"enem(?:y|ies)|oppon\w+|opposing|rivals?|foes?|attacker|captors?|killer|victor|winner|loser"
    r"|another|others?|friend(?:s|ly)?|all(?:y|ies)|comrades?|companions?|leader|everyone|both"
)
OTHERS = any_of(SOMEONE_ELSE)
OTHER_PLAYER = any_of(r"enem(?:y|ies)|oppon\w+|opposing|rivals?|captors?|victor|winner|player")
# In a title these are more than a name.
TITLE_RULE = any_of(
    r"if|unless|when|choose|either|pick|optional|next|temporar\w+|until|each|every|^all|on an?"
    r"|only",
    rf"^(?:the |your )?(?:{SOMEONE_ELSE})$",
)
# Titles that stand for a rule, even where the rest of the row says nothing of it.
TITLE_THAT_RULES = any_of(r"captur\w+|prisoner|robbed|hatred|frenzy|stupidity|retire[sd]?|enslaved")
DEPARTURE = any_of(
    r"retire\w*|deserts?|desert(?:ed|er|ion)|leaves|captur\w+|quits?|sold|flees|exile\w*"
)
ENDS_ALL_RESULTS = any_of(
    r"either way|in (?:any|either|both|all) (?:case|event)s?|regardless|whatever"
)
SURVIVAL = any_of(
    r"(?<!not )(?<!n't )(?<!never )(?:recover|surviv)\w*|alive|stunned|unharmed|revive\w*|feign\w*",
    r"wakes|comes? back|seem\w*|appears?|presumed|thought|believed",
)
# Beside a change to a stat, these say when it counts.
SITUATION = any_of(
    r"^(?:in|at|on|with|without|near|within|for|to|after|before)|attacks?|melee|shooting|ranged",
    r"charg\w+|terrain|saves?|wearing|wielding|using",
)
A_TIME = any_of(rf"{GAME}|turns?|rounds?|temporar\w+")
# A bonus under a title with one of these belongs to the thing, and not to its finder.
A_THING = any_of(
    r"(?:sword|blade|axe|spear|bow|weapon|shield|armou?r|helm|helmet|ring|amulet|charm|cloak|boot"
    r"|glove|belt|staff|potion|elixir|talisman|banner|horn)s?"
)
