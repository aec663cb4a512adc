"""The check before play: what a game lacks, and what in it cannot work."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from campaigns.words import counted, listed
from skirmish.rules.content import MOST_RESOURCES, MOST_STATS, Resource, Stat
from skirmish.rules.effects import FIGURE_EFFECTS
from skirmish.rules.game import GameRules
from skirmish.rules.outline import StepRule
from tables.engine.effects import RollOn
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Table, Verdict, effects_in


@dataclass(frozen=True)
class Finding:
    text: str
    # Where it is mended: a part of the set-up and a step's slug, or else a kind and a slug.
    place: str
    slug: str = ""
    # Otherwise it is only worth a look.
    is_fault: bool = True


def check(game: GameRules) -> list[Finding]:
    """Faults come first."""
    found = [*_stats(game), *_types(game), *_wares(game), *_experience(game), *_tables(game)]
    for faction in game.factions or [""]:
        found += _first_band(game, faction)
    for step in game.post_game.steps:
        found += [Finding(text, "post-game", step.slug) for text in _step_faults(game, step)]
    return sorted(dict.fromkeys(found), key=lambda finding: not finding.is_fault)


def tables_reached(rules: Rulebook, slugs: Iterable[str]) -> list[Table]:
    """These tables, and all that they can lead to."""
    reached: dict[str, Table] = {}
    waiting = list(slugs)
    while waiting:
        table = rules.tables.get(waiting.pop())
        if table and table.slug not in reached:
            reached[table.slug] = table
            effects = effects_in([table])
            waiting += [effect.table for effect in effects if isinstance(effect, RollOn)]
            waiting.append(table.when_exhausted)
    return list(reached.values())


def needs_a_figure(rules: Rulebook, slug: str) -> bool:
    effects = effects_in(tables_reached(rules, [slug]))
    return any(isinstance(effect, FIGURE_EFFECTS) for effect in effects)


def _stats(game: GameRules) -> Iterator[Finding]:
    if not game.stats:
        yield Finding("The game has no stats yet.", "stats")
    if len(game.rules.every(Stat)) > MOST_STATS:
        yield Finding(f"Only the first {MOST_STATS} stats are used.", "stats")
    if len(game.rules.every(Resource)) > MOST_RESOURCES:
        yield Finding(f"Only the first {MOST_RESOURCES} resources are used.", "resources")


def _types(game: GameRules) -> Iterator[Finding]:
    if not game.profiles:
        yield Finding(f"There are no {game.words.figures} to hire yet.", "types")
    for profile in game.profiles:
        scores = profile.scores
        for stat in game.stats:
            if stat.slug in scores and not stat.floor <= scores[stat.slug] <= stat.ceiling:
                text = (
                    f"{profile.name} has {stat.name} {stat.write(scores[stat.slug])}, but it "
                    f"runs from {stat.write(stat.floor)} to {stat.write(stat.ceiling)}."
                )
                yield Finding(text, "profile", profile.slug, is_fault=False)
        if game.stats and not any(stat.slug in scores for stat in game.stats):
            yield Finding(f"{profile.name} has no stats.", "profile", profile.slug)
    for stat in game.stats:
        if game.profiles and not any(stat.slug in each.scores for each in game.profiles):
            yield Finding(f"No type of {game.words.figure} has {stat.name}.", "types", "", False)


def _first_band(game: GameRules, faction: str) -> Iterator[Finding]:
    """Whether the smallest band that the limits allow can be hired at all."""
    profiles, limits, words = game.profiles_of(faction), game.limits, game.words
    if not profiles:
        return
    band = f"{faction} {words.band}".strip()
    prices = [each.price for each in profiles for _ in range(each.fewest)]
    if limits.most is not None and len(prices) > limits.most:
        needed = counted(len(prices), words.figure, words.figures)
        yield Finding(
            f"Every {band} must have {needed}, but may have only {limits.most}.", "limits"
        )
    for each in sorted(profiles, key=lambda profile: profile.price):
        wanted = max(limits.fewest, 1) - len(prices)
        prices += [each.price] * min(
            wanted, wanted if each.most is None else each.most - each.fewest
        )
    if len(prices) < limits.fewest:
        text = (
            f"Every {band} needs {limits.fewest} {words.figures}, and only {len(prices)} can join."
        )
        yield Finding(text, "limits")
    elif sum(prices) > limits.starting_money:
        text = f"The cheapest {band} costs {sum(prices)} {words.money}, and it starts with "
        yield Finding(f"{text}{limits.starting_money}.", "limits")


def _wares(game: GameRules) -> Iterator[Finding]:
    known = {word for profile in game.profiles for word in profile.known_as}
    for ware in (*game.gear, *game.skills):
        if strangers := [f"“{each}”" for each in ware.takers if each.casefold() not in known]:
            text = f"{ware.name} is for {listed(strangers)}, which is no class, type or faction."
            yield Finding(text, ware.kind, ware.slug)


def _experience(game: GameRules) -> Iterator[Finding]:
    rules = game.experience
    order = [step.does for step in game.post_game.steps]
    is_paid_for = rules.price is not None and rules.paid_in != "experience"
    if rules.has_awards and "experience" not in order:
        yield Finding("Experience is earned, but no step awards it.", "post-game")
    if rules.has_advances and "advances" not in order:
        yield Finding("The game has advances, but no step gives them.", "post-game")
    if "experience" in order and not rules.has_awards:
        yield Finding("A step awards experience, but nothing earns any.", "experience")
    if "advances" in order and not rules.has_advances:
        yield Finding("A step gives advances, but no totals or price say when.", "experience")
    has_both = {"advances", "experience"} <= set(order) and not is_paid_for
    if has_both and order.index("advances") < order.index("experience"):
        text = "Advances come before experience, so each will wait a game."
        yield Finding(text, "post-game", is_fault=False)
    if is_paid_for and not game.resource_name(rules.paid_in):
        yield Finding("Advances are paid for in a resource that has been removed.", "experience")


def _tables(game: GameRules) -> Iterator[Finding]:
    first = [slug for step in game.post_game.steps for slug in step.every_table]
    used = {table.slug for table in tables_reached(game.rules, first)}
    for table in game.rules.tables.values():
        if table.slug not in used:
            yield Finding(f"No step rolls on {table.name}.", "post-game", is_fault=False)
        if bare := [row for row in table.rows if row.verdict is Verdict.UNSETTLED]:
            names = listed(f"“{row.headline}”" for row in bare[:3])
            rows = f"{len(bare)} rows, such as {names}," if len(bare) > 3 else names
            text = f"On {table.name}, {rows} will have no effect, and be kept only as a note."
            yield Finding(text, "table", table.slug, is_fault=False)


def _step_faults(game: GameRules, step: StepRule) -> Iterator[str]:
    name = f"The {step.title} step"
    if any(slug not in game.rules.tables for slug in step.every_table):
        yield f"{name} rolls on a table that has been removed."
    if strangers := [f"“{rank}”" for rank in step.sum.of if rank not in game.ranks]:
        yield f"{name} counts the class {listed(strangers)}, which no type has."
    if step.does in ("injuries", "roll") and not step.every_table:
        yield f"{name} has no table to roll on."
    elif step.does == "injuries":
        if bare := [rank for rank in game.ranks if not step.table_for(rank)]:
            yield f"{name} has no table for the class {listed(bare)}."
    elif step.does == "roll":
        yield from _roll_faults(game, step)
    elif step.does in ("income", "upkeep"):
        if step.sum.is_nothing and not step.dice:
            yield f"{name} has no amount."
        if not game.resource_name(step.resource):
            yield f"{name} is paid in a resource that has been removed."
    elif step.does == "advances" and game.stats and not game.skills:
        is_chosen = any(not step.table_for(rank) for rank in game.ranks)
        if is_chosen and all(stat.slug in step.stats for stat in game.stats):
            yield f"{name} has no table, and no stat or skill to choose."
    elif step.does == "reminder" and not step.text:
        yield f"{name} does not say what to do."


def _roll_faults(game: GameRules, step: StepRule) -> Iterator[str]:
    amounts = step.sum
    if amounts.is_nothing:
        yield f"The {step.title} step makes no rolls. Say how many."
    is_for_the_band = amounts.fixed or amounts.each_objective or amounts.for_a_win
    if is_for_the_band and needs_a_figure(game.rules, step.table):
        yield (
            f"The {step.title} step can roll a result that happens to one {game.words.figure}, "
            f"but some of its rolls are for the whole {game.words.band}. Those results are skipped."
        )
