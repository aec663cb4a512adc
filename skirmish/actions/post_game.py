"""What each kind of step does as it opens, and the two that are left by a verb of their own."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from campaigns.bands.actions import result
from campaigns.models import Kind, Side
from campaigns.wizard import flow, rolls
from campaigns.words import counted
from campaigns.writes.unit_of_work import Act
from skirmish.actions import stores
from skirmish.band import Company
from skirmish.models import Figure
from skirmish.rules.check import needs_a_figure
from skirmish.rules.effects import GainResource
from skirmish.rules.outline import StepRule
from tables.engine.effects import Effect, GainCurrency
from tables.engine.inner_tables import amount_table
from tables.engine.resolve import PendingRoll

MOST_ROLLS = 60
# What was done, and its working.
Line = tuple[str, str]


def record_result(
    act: Act,
    side_id: UUID,
    parts: Mapping[UUID, str],
    deeds: Mapping[tuple[UUID, str], int] | None = None,
    objectives: int | None = None,
) -> None:
    """`deeds` are by figure and slug. A count that is not given stays as it was at the table."""
    side, step = flow.open_step(act, side_id, result.STEP)
    band = Company.of(act, side)
    result.confirm_late_hires(act, band, parts)
    result.mark_parts(act, band, parts)
    known = {deed.slug for deed in band.game.experience.deeds}
    for (figure, deed), count in (deeds or {}).items():
        appearance = band.appearances[band.figure(figure).pk]
        if deed in known and count != appearance.tally.get(deed, 0):
            act.update(appearance, tally=appearance.tally | {deed: count})
    report = stores.open_report(act, band)
    steps = [
        each.model_dump(mode="json", exclude_defaults=True) for each in band.game.post_game.steps
    ]
    held = report.objectives if objectives is None else objectives
    act.update(report, steps_data=steps, objectives=held)
    result.log_result(act, band)
    flow.advance(act, side, step)


def tick_off(act: Act, side_id: UUID, step: str) -> None:
    side, reminder = flow.open_step(act, side_id, step)
    act.summary = f"{side.band} ticked off {reminder.title}."
    act.log(Kind.NOTE, act.summary, quiet=True)
    flow.advance(act, side, reminder)


def queue_roll(act: Act, band: Company, slug: str, number: int, figure: Figure | None) -> bool:
    """A table that has gone is noted and passed by, so that the post-game can be finished."""
    table = act.rules.tables.get(slug)
    if table is None:
        whom = f" for {figure}" if figure else ""
        text = f"Skipped: the game has no table for a roll{whom}."
        act.log(Kind.NOTE, text, figure=figure.pk if figure else None)
        return False
    who = {"figure": figure.pk, "figure_name": figure.name} if figure else {}
    rolls.queue(act, band.current_side, PendingRoll(table=table), [number], **who)
    return True


def _keep_receipt(act: Act, band: Company, step: StepRule, lines: Sequence[Line]) -> None:
    report = stores.open_report(act, band)
    act.update(report, receipts={**report.receipts, step.slug: [list(line) for line in lines]})


def roll_for_the_fallen(act: Act, band: Company, step: StepRule) -> bool:
    made = 0
    for figure in band.casualties:
        made += queue_roll(act, band, step.table_for(figure.rank), made + 1, figure)
    return bool(made)


def award_experience(act: Act, band: Company, step: StepRule) -> bool:
    rules, lines = band.game.experience, []
    has_won = band.current_side.outcome == Side.Outcome.WON
    for figure in band.figures:
        appearance = band.appearances.get(figure.pk)
        if not (appearance and appearance.played) or figure.rank in rules.earns_none:
            continue
        awards = [
            (rules.taking_part, "taking part"),
            (0 if appearance.fell else rules.surviving, "surviving"),
            (rules.winning if has_won else 0, "winning"),
        ]
        for deed in rules.deeds:
            count = appearance.tally.get(deed.slug, 0)
            awards.append((deed.experience * count, f"{deed.name} × {count}"))
        if earned := sum(amount for amount, _ in awards):
            act.update(figure, experience=figure.experience + earned)
            text = f"{figure} gained {earned} experience, and has {figure.experience_left}."
            act.log(Kind.IMPROVEMENT, text, figure=figure.pk, quiet=True)
            lines.append(
                (text, ", ".join(f"{amount} for {why}" for amount, why in awards if amount))
            )
    if lines:
        _keep_receipt(act, band, step, lines)
    return bool(lines)


def _sum_of(act: Act, band: Company, step: StepRule) -> tuple[int, list[Figure], str]:
    """What the step's sum comes to, the figures that it counted, and its working."""
    amounts, words = step.sum, band.game.words
    pool = band.figures if step.does == "upkeep" else band.survivors
    figures = [figure for figure in pool if amounts.counts(figure.rank)]
    nouns = (words.figure, words.figures) if step.does == "upkeep" else ("survivor",)
    objectives = stores.open_report(act, band).objectives
    has_won = band.current_side.outcome == Side.Outcome.WON
    parts = [
        (amounts.fixed, "every game"),
        (amounts.each_figure * len(figures), f"for {counted(len(figures), *nouns)}"),
        (amounts.each_objective * objectives, f"for {counted(objectives, 'objective')}"),
        (amounts.for_a_win * has_won, "for the win"),
    ]
    working = ", ".join(f"{amount} {why}" for amount, why in parts if amount)
    return sum(amount for amount, _ in parts), figures, working


def roll_many_times(act: Act, band: Company, step: StepRule) -> bool:
    total, survivors, working = _sum_of(act, band, step)
    # Only a table that can happen to someone is rolled in their name. Other rolls make one haul.
    finders: list[Figure | None] = []
    if needs_a_figure(act.rules, step.table):
        finders += [figure for figure in survivors for _ in range(step.sum.each_figure)]
    count = min(total, MOST_ROLLS)
    finders += [None] * count
    for number, finder in enumerate(finders[:count], 1):
        if not queue_roll(act, band, step.table, number, finder):
            return False
    if count and total != step.sum.fixed:
        cut = f", of which the first {count} are made" if total > count else ""
        _keep_receipt(act, band, step, [(f"{counted(total, 'roll')}{cut}.", working)])
    return bool(count)


def settle_up(act: Act, band: Company, step: StepRule) -> bool:
    """Income or upkeep. What a band cannot pay is noted for the players, never owed."""
    name = band.game.resource_name(step.resource)
    if not name:
        act.log(
            Kind.NOTE, f"Skipped: {step.title} is paid in something that the game no longer has."
        )
        return False
    total, _, working = _sum_of(act, band, step)
    is_upkeep = step.does == "upkeep"
    had = band.amount_of(step.resource) if step.resource else act.balance()
    change = -min(total, had) if is_upkeep else total
    if total:
        text = f"{step.title}: {'paid' if is_upkeep else 'gained'} {abs(change)} {name}."
        if abs(change) < total:
            text += f" {total - had} more could not be paid: see what your rules say."
        if step.resource:
            stores.set_stock(act, band, step.resource, had + change)
        act.log(
            Kind.GEAR if step.resource else Kind.INCOME, text, amount=0 if step.resource else change
        )
        _keep_receipt(act, band, step, [(text, working)])
    if step.dice:
        amount = f"-{step.dice}" if is_upkeep else step.dice
        effect: Effect = GainCurrency(amount=amount)
        if step.resource:
            effect = GainResource(resource=step.resource, amount=amount)
        pending = PendingRoll(table=amount_table(act.rules, effect, "house"), purpose="amount")
        rolls.queue(act, band.current_side, pending, [1])
    return bool(total or step.dice)
