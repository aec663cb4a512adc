"""The rulings that have options, each named by what it decides."""

from tables.engine.rulebook import Rulebook


def allows_captains(rules: Rulebook) -> bool:
    return rules.choice("captains") == "on"


def share_uses_the_new_level(rules: Rulebook) -> bool:
    return rules.choice("f2") == "new"


def dead_captain_is_paid(rules: Rulebook) -> bool:
    return rules.choice("f3") != "unpaid"


def captain_takes_a_place(rules: Rulebook) -> bool:
    return rules.choice("f4") == "within"
