"""Who has slain enough to Hunt Naglfar."""

from collections.abc import Sequence

from tables.engine.rulebook import Rulebook


def monsters_needed(rules: Rulebook, players: int) -> int:
    return rules.number("hunt-monsters-for-two" if players == 2 else "hunt-monsters")


def monsters_lacking(rules: Rulebook, own: int, by_player: Sequence[int]) -> int:
    slain = own if rules.choice("a3") == "own" else sum(by_player)
    return max(0, monsters_needed(rules, len(by_player)) - slain)
