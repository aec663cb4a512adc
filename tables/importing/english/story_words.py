"""The words that are known to tell only a story, by the kind of effect that they may follow.

A word belongs here only if it cannot take that effect back, put it off, or pass it to someone
else. So "heals" may follow a missed game, and may not follow a death.
"""

import re
from collections.abc import Set


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ANYWHERE = _words(
    """a an the he she they him her his hers their them it its you your this that which himself
    herself themselves is are was were be been has have had will and of in into on onto at as to
    with by for from among amid under beneath over through across down out up where there very much
    many too all well long good great little last own now battle battlefield field fight fighting
    fray ground mud snow ice dark cold shore wave river water wood forest ruin rubble fire smoke ash
    fate luck lucky name song sing sung saga tale story tell told remember word spread action
    here"""
)
HARM = _words(
    """arm leg hand eye ear nose head skull face jaw tooth teeth neck throat shoulder elbow wrist
    finger thumb chest rib lung heart gut belly side spine hip thigh knee shin ankle foot feet toe
    bone skin flesh muscle tendon nerve wit blood body wound injury injuries injure hurt harm pain
    painful agony ache sore scar cut gash bruise scratch graze burn fever infection fester blow
    strike struck hit stab slash hack pierce crush smash shatter crack split sever tear torn twist
    mangle maul batter trample break broke broken bleed bled knock fell fall fallen lie lay laid
    left leave open deep bad badly serious severe grievous terrible nasty ugly heavy hard clean
    barely suffer take took taken prove blade arrow unconscious senseless daze stun shake shaken"""
)
DEATH = _words(
    """raven crow eat tonight wolf wolves worm carrion feast feed food pick corpse remains grave
    barrow pyre bury buried mourn weep grieve honour honor glorious brave bravely hero end final
    fatal mortal gone go goes lost soul spirit shade hall ancestor father carry carried claim chosen
    await welcome drink rest peace never no more life breath off sea before help arrive"""
)
LASTING = _words(
    """never not no again same ever forever always rest day life limp walk run move hold grip see
    sight hear breathe speak stiff weak weaken slow lame numb crooked useless blind deaf dim tremble
    flinch haunt nightmare dream sleep mind spirit courage straight properly quite poorly tough
    toughen harden strong stronger wise wiser learn lesson grow grown mark note record"""
)
MENDING = _words(
    """heal mend knit recover recovery recuperate rest sleep wake woke awake bed sickbed tend nurse
    bandage stitch need time day week night morning dawn soon later back home camp hall return
    rejoin crawl limp walk stagger drag carry carried escape manage stand get fit fine ready
    strength full light minor mere merely just nothing no worse headache pride dust shrug glance
    normal usual make or off sense"""
)
WINNINGS = _words(
    """treasury hoard stash coffer purse chest pouch sack total store hall loot plunder spoil
    silver coin trinket prize reward gift thanks gratitude trouble effort deed bravery fame
    shame hidden bury buried abandon wreck wreckage fallen dead body bodies corpse village farm town
    temple shrine tomb barrow cellar ship rich fine old healer surgeon doctor captor ransom fee
    price return note record"""
)

_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_ENDINGS = ("", "s", "es", "d", "ed", "ing", "ly")


def are_all_among(text: str, known: Set[str]) -> bool:
    return all(_is_among(word.removesuffix("'s"), known) for word in _WORD.findall(text.lower()))


def _is_among(word: str, known: Set[str]) -> bool:
    for ending in _ENDINGS:
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            is_doubled = len(stem) > 2 and stem[-1] == stem[-2]
            # "stabbed" is "stab", and "piercing" is "pierce".
            if stem in known or (ending and is_doubled and stem[:-1] in known):
                return True
            if ending == "ing" and f"{stem}e" in known:
                return True
    return False
