"""Advances, due or bought, rolled or chosen; and skills that are owed or paid for."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.bands.actions.stores import adjust
from campaigns.models import Kind
from campaigns.wizard import flow
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from skirmish.actions import effects, stores
from skirmish.actions.post_game import MOST_ROLLS, queue_roll
from skirmish.band import Company, report_of
from skirmish.models import Figure
from skirmish.rules.content import Skill, Stat
from skirmish.rules.outline import StepRule
from skirmish.rules.wording import price_unit


@dataclass(frozen=True)
class Options:
    """What one figure could do with an advance just now."""

    figure: Figure
    # The slug of the table to roll on, if they can pay for a roll.
    table: str
    # Each with what it is, and what it would become.
    stats: list[tuple[Stat, str, str]]
    skills: list[Skill]

    def __bool__(self) -> bool:
        return bool(self.table or self.stats or self.skills)


def price_of(band: Company, skill: Skill | None = None) -> int | None:
    """None where advances fall due. A skill may have a price of its own."""
    usual = band.game.experience.price
    return usual if usual is None or skill is None or skill.price is None else skill.price


def options_for(band: Company, step: StepRule, figure: Figure, money: int) -> Options:
    rules = band.game.experience
    purses = {"experience": figure.experience_left, "money": money}
    funds = purses.get(rules.paid_in, band.amount_of(rules.paid_in))

    def can_have(skill: Skill | None = None) -> bool:
        price = price_of(band, skill)
        if price is None:
            return bool(band.totals_due(figure))
        return price <= funds and figure.rank not in rules.earns_none

    table = step.table_for(figure.rank)
    if table in band.rules.tables:
        return Options(figure, table if can_have() else "", [], [])
    build, stats = band.build(figure), []
    for stat in build.stats if can_have() else ():
        own = build.own(stat)
        if own is not None and stat.slug not in step.stats and build.room_for(stat, stat.better):
            stats.append((stat, stat.write(own), stat.write(own + stat.better)))
    return Options(figure, "", stats, [each for each in band.learnable(figure) if can_have(each)])


def open_advances(act: Act, band: Company, step: StepRule) -> bool:
    """Those that are due and rolled are queued. A choice that is not made waits for next time."""
    made = 0
    for figure in band.figures:
        table = step.table_for(figure.rank)
        while table in act.rules.tables and band.totals_due(figure) and made < MOST_ROLLS:
            _pay_for(act, band, figure)
            made += queue_roll(act, band, table, made + 1, figure)
    others = (options_for(band, step, figure, act.balance()) for figure in band.figures)
    return bool(made) or any(others) or any(figure.skills_owed for figure in band.figures)


def _pay_for(act: Act, band: Company, figure: Figure, skill: Skill | None = None) -> None:
    price, paid_in = price_of(band, skill), band.game.experience.paid_in
    act.update(figure, advances=figure.advances + 1)
    if price is None:
        act.update(figure, advanced_to=band.totals_due(figure)[0])
        return
    # If the game goes over to totals, none that has been passed falls due.
    act.update(figure, advanced_to=max(figure.advanced_to, figure.experience))
    text = f"{figure} bought an advance for {price} {price_unit(band.game)}."
    if paid_in == "experience":
        act.rely(figure, "experience")
        act.update(figure, experience_spent=figure.experience_spent + price)
    elif paid_in != "money":
        stores.set_stock(act, band, paid_in, band.amount_of(paid_in) - price)
    act.pay(price if paid_in == "money" else 0, Kind.IMPROVEMENT, text, figure=figure.pk)


def advance(act: Act, side_id: UUID, figure: UUID, stat: str = "", skill: str = "") -> None:
    """Raise the stat, or learn the skill. With neither, roll for it."""
    side, _ = flow.open_step(act, side_id)
    report, band = report_of(side), Company.of(act, side)
    step = next((each for each in report.steps if each.slug == side.step), None) if report else None
    if step is None or step.does != "advances":
        raise outdated("The post-game is not at that step.")
    pupil = band.figure(figure)
    act.rely(pupil, "experience")
    options = options_for(band, step, pupil, act.balance())
    raised = next((each for each in options.stats if each[0].slug == stat), None)
    learnt = next((each for each in options.skills if each.slug == skill), None)
    if raised:
        _pay_for(act, band, pupil)
        improved, was, becomes = raised
        adjust(act, pupil, stat, improved.better)
        act.log(Kind.IMPROVEMENT, f"{pupil}: {improved.name} {was} → {becomes}.", figure=figure)
    elif learnt and not stat:
        _pay_for(act, band, pupil, learnt)
        effects.learn(act, pupil, learnt)
    elif options.table and not (stat or skill):
        _pay_for(act, band, pupil)
        places = side.rolls.filter(step=side.step).values_list("place", flat=True)
        queue_roll(act, band, options.table, 1 + max((p[0] for p in places), default=0), pupil)
        act.log(Kind.NOTE, f"{pupil} rolls for an advance.", figure=figure, quiet=True)
    else:
        raise Refusal(f"{pupil} cannot take that advance now.")
    act.summary = act.entries[-1].text


def skills_to_choose(band: Company, figure: Figure) -> list[Skill]:
    found = (skill for group in figure.skills_owed for skill in band.learnable(figure, group))
    return list(dict.fromkeys(found))


def choose_skill(act: Act, band_id: UUID, figure: UUID, skill: str) -> None:
    """One that a table left to the player. It can be chosen at any time."""
    band = Company.open(act, band_id)
    pupil, wanted = band.figure(figure), act.look_up(Skill, skill)
    fitting = [group for group in pupil.skills_owed if wanted in band.learnable(pupil, group)]
    if not fitting:
        raise Refusal(f"{pupil} cannot choose {wanted.name}.", field="skill")
    owed = list(pupil.skills_owed)
    # A choice of any kind is the one to keep.
    owed.remove(max(fitting))
    act.update(pupil, skills_owed=owed)
    effects.learn(act, pupil, wanted)


def skills_for_sale(band: Company, figure: Figure) -> list[Skill]:
    """Where advances are bought, a skill's price is that of an advance instead."""
    if band.game.experience.price is not None:
        return []
    return [skill for skill in band.learnable(figure) if skill.price is not None]


def buy_skill(act: Act, band_id: UUID, figure: UUID, thing: str) -> None:
    band = Company.open_for_trade(act, band_id)
    pupil, skill = band.figure(figure), act.look_up(Skill, thing)
    if skill.price is None or skill not in skills_for_sale(band, pupil):
        raise Refusal(f"{pupil} cannot buy {skill.name}.")
    text = f"{pupil} learnt {skill.name}, for {act.system.money(skill.price)}."
    act.pay(skill.price, Kind.IMPROVEMENT, text, figure=figure)
    stores.teach(act, pupil, skill)
