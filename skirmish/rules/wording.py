"""A game's rules in a player's words."""

from collections.abc import Iterable, Sequence

from campaigns.words import counted, listed
from skirmish.rules.content import Change, Profile, Stat, Ware
from skirmish.rules.game import GameRules
from skirmish.rules.outline import Doing, StepRule

# Each kind of step: its usual title, its icon, and what it does.
STEP_KINDS: dict[Doing, tuple[str, str, str]] = {
    "result": ("Result", "flag", "Mark the result"),
    "injuries": ("Injuries", "bandage", "Roll a table for each of the fallen"),
    "experience": ("Experience", "star", "Award experience"),
    "advances": ("Advances", "trending-up", "Roll or choose each advance"),
    "roll": ("Loot", "dices", "Roll a table a number of times"),
    "income": ("Income", "coins", "Pay income"),
    "upkeep": ("Upkeep", "receipt", "Pay upkeep"),
    "spend": ("Spend", "shopping-bag", "Spend: hire, buy and sell"),
    "reminder": ("Reminder", "list-checks", "A reminder to tick off"),
}


def changes_in_words(changes: Iterable[Change], stats: Sequence[Stat]) -> str:
    """As the paste reader takes them back: "+1 Fight, Save 5+"."""
    by_slug = {stat.slug: stat for stat in stats}
    parts = []
    for change in changes:
        if stat := by_slug.get(change.stat):
            if change.to is not None:
                parts.append(f"{stat.name} {stat.write(change.to).removeprefix('+')}")
            if change.by:
                parts.append(f"{change.by:+} {stat.name}".replace("-", "−", change.by < 0))
    return ", ".join(parts)


def ware_in_words(ware: Ware, game: GameRules) -> str:
    """What an item or a skill does: its changes to stats, and its reminder."""
    return ". ".join(filter(None, (changes_in_words(ware.changes, game.stats), ware.note)))


def allowed_in_words(profile: Profile) -> str:
    if profile.most is None:
        return f"at least {profile.fewest}" if profile.fewest else ""
    if profile.fewest == profile.most:
        return f"exactly {profile.most}"
    return f"{profile.fewest} to {profile.most}" if profile.fewest else f"up to {profile.most}"


def step_in_words(step: StepRule, game: GameRules) -> str:
    """What it does, as it is set."""
    tables = _tables_in_words(step, game)
    named = ", or ".join(tables) or "no table yet"
    match step.does:
        case "result":
            return "Who played and who fell."
        case "injuries":
            return f"Each fallen {game.words.figure} rolls on {named}."
        case "advances":
            return f"Each advance is rolled on {named}." if tables else "The player chooses each."
        case "roll":
            return f"Rolls on {named}: {_sum_in_words(step, game)}."
        case "income" | "upkeep":
            verb = "Gain" if step.does == "income" else "Pay"
            return f"{verb} {game.resource_name(step.resource)}: {_sum_in_words(step, game)}."
        case "reminder":
            return step.text
    return f"{STEP_KINDS[step.does][2]}."


def _tables_in_words(step: StepRule, game: GameRules) -> list[str]:
    uses = [
        (step.table, ""),
        *((each.table, f" for the class {each.rank}") for each in step.tables),
    ]
    tables = game.rules.tables
    return [tables[slug].name + whose for slug, whose in uses if slug in tables]


def _sum_in_words(step: StepRule, game: GameRules) -> str:
    amounts = step.sum
    who = " or ".join(amounts.of) or game.words.figure
    each = f"each {who}" if step.does == "upkeep" else f"each surviving {who}"
    parts = (
        (step.dice, ""),
        (amounts.fixed, ""),
        (amounts.each_figure, f" for {each}"),
        (amounts.each_objective, " for each objective"),
        (amounts.for_a_win, " for a win"),
    )
    return ", plus ".join(f"{number}{words}" for number, words in parts if number) or "none yet"


def experience_in_words(game: GameRules) -> str:
    rules = game.experience
    if rules.price is not None:
        return f"An advance costs {rules.price} {price_unit(game)}."
    if rules.totals:
        return f"An advance at {listed(map(str, rules.totals_for('')))}."
    if rules.ladders:
        return f"Advances for {counted(len(rules.ladders), 'class', 'classes')}."
    return "No advances."


def price_unit(game: GameRules) -> str:
    paid_in = game.experience.paid_in
    return "experience" if paid_in == "experience" else game.resource_name(paid_in) or paid_in
