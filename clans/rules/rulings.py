"""The rulings that have options, each named by what it decides."""

from tables.engine.rulebook import Rulebook


def follows_community_prices(rules: Rulebook) -> bool:
    return rules.choice("r1") == "community"


def counts_improvements(rules: Rulebook) -> bool:
    return rules.choice("r2") == "counted"


def gear_of_the_fallen_is_lost(rules: Rulebook) -> bool:
    return rules.choice("r4") == "lost"


def d66_modifiers_step(rules: Rulebook) -> bool:
    return rules.choice("r6") == "step"


def market_sells_magic(rules: Rulebook) -> bool:
    return rules.choice("r13") != "ordinary"


def ap_and_hp_can_be_raised(rules: Rulebook) -> bool:
    return rules.choice("r17") != "cannot"


def remedies_come_after_the_roll(rules: Rulebook) -> bool:
    return rules.choice("r18") == "after"
