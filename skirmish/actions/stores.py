"""The small changes that larger actions are made of. Whoever calls one writes the chronicle."""

from uuid import UUID

from campaigns.bands.founding import found_band
from campaigns.models import Band
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from skirmish.band import Company, report_of
from skirmish.models import Figure, Report, Stock
from skirmish.rules.content import Skill
from skirmish.rules.game import GameRules
from tables.engine.stat_changes import LastingInjury

MOST_IN_STOCK = 1_000_000


def found(act: Act, name: str, owner: UUID | None = None) -> Band:
    game = GameRules(act.rules)
    if not game.profiles:
        raise Refusal("The game is still being set up, and has nobody to hire yet.")
    band = found_band(act, name, purse=game.limits.starting_money, owner=owner)
    stock_up(act, Company(band, act.rules))
    return band


def stock_up(act: Act, band: Company) -> None:
    for resource in band.game.resources:
        set_stock(act, band, resource.slug, resource.start)


def set_stock(act: Act, band: Company, resource: str, amount: int) -> None:
    amount = min(amount, MOST_IN_STOCK)
    if stock := band.stocks.get(resource):
        act.update(stock, amount=amount)
    else:
        name = band.game.resource_name(resource)
        stock = Stock(band_id=band.id, resource=resource, name=name, amount=amount)
        band.stocks[resource] = act.create(stock)


def open_report(act: Act, band: Company) -> Report:
    side = band.current_side
    return report_of(side) or act.create(Report(side=side))


def teach(act: Act, figure: Figure, skill: Skill) -> None:
    act.update(figure, skills=[*figure.skills, skill.model_dump(mode="json")])


def injure(act: Act, figure: Figure, injury: LastingInjury) -> None:
    act.update(figure, injuries=[*figure.injuries, injury.as_stored()])


def strike_off(act: Act, figure: Figure, field: str, name: str) -> None:
    """Take away the latest of the figure's "skills" or "injuries" that has this name."""
    had = getattr(figure, field)
    places = [place for place, each in enumerate(had) if each["name"] == name]
    if not places:
        raise Refusal(f"{figure} does not have {name}.")
    act.update(figure, **{field: had[: places[-1]] + had[places[-1] + 1 :]})
