"""A clan as plain values for pages and for history, in a fixed number of queries."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from threading import Lock
from uuid import UUID

from cachetools import LRUCache, cached

from campaigns import roster
from campaigns.bands.cards import FigureCard, Trait, frozen_stats
from campaigns.bands.system import prices_by_band
from campaigns.models import Campaign
from campaigns.models.content import content_of
from campaigns.roster import StatLine
from campaigns.words import counted
from clans.clan import Clan, fighter_of
from clans.models import ClanItem, ClanPower, Warrior
from clans.reminders import Glossary
from clans.rules.content import STATS, GodPower, rated
from clans.rules.fighter import Fighter, Injury, Parts, total
from clans.rules.gear import Gear
from clans.rules.rulings import counts_improvements
from tables.engine.values import Source

CARDS_KEPT = 250
_RANGES = {"ML": "melee", "MR": "melee with reach"}


@dataclass(frozen=True)
class ItemLine:
    id: UUID
    name: str
    detail: str
    gear: Gear


@dataclass(frozen=True)
class Card:
    warrior: Warrior
    fighter: Fighter
    stats: list[StatLine]
    # How each weapon's ST is made up.
    strengths: list[StatLine]
    items: list[ItemLine]
    abilities: list[str]
    # Each with the source of the row that gave it.
    injuries: dict[str, Source]
    imprints: list[ClanPower]
    value: int
    value_account: str


@dataclass(frozen=True)
class Sheet:
    clan: Clan
    glory: int
    cards: list[Card]
    hall: list[ItemLine]
    powers: list[tuple[ClanPower, str]]
    gone: list[Warrior]
    warnings: list[str]

    @property
    def value(self) -> int:
        return sum(card.value for card in self.cards)

    @property
    def recovering(self) -> list[Warrior]:
        return [card.warrior for card in self.cards if card.warrior.games_to_miss]


def sheet(clan: Clan) -> Sheet:
    cards = [card(clan, warrior) for warrior in clan.warriors]
    gone = [warrior for warrior in clan.everyone if not warrior.is_active]
    return Sheet(
        clan=clan,
        glory=clan.balance,
        cards=cards,
        hall=[item_line(item) for item in clan.hall],
        powers=[(power, power_note(clan, power)) for power in clan.listed_powers],
        gone=[warrior for warrior in gone if warrior.status != Warrior.Status.DISMISSED],
        warnings=list(warnings(clan)),
    )


def power_note(clan: Clan, power: ClanPower) -> str:
    """The clan's own note on a power, or else the group's."""
    definition = clan.rules.find(GodPower, power.slug)
    return power.note or (definition.note if definition else "")


def power_traits(clan: Clan) -> list[Trait]:
    glossary = Glossary(clan.rules)
    return [glossary.power(power) for power in clan.listed_powers]


def account(parts: Parts) -> str:
    """A sum in words: "1 Bondi + 2 Scale Armor − 1 Old Wound"."""
    terms = [f"{'−' if amount < 0 else '+'} {abs(amount)} {name}" for name, amount in parts]
    return " ".join(terms).removeprefix("+ ")


def _stat_line(label: str, title: str, parts: Parts) -> StatLine:
    value = total(parts)
    if value is None:
        return StatLine(label, title, "-", "", "none")
    trend = "" if value == parts[0][1] else "up" if value > parts[0][1] else "down"
    return StatLine(label, title, str(value), trend, account(parts))


def stat_lines(fighter: Fighter) -> list[StatLine]:
    return [_stat_line(stat.upper(), title, fighter.parts(stat)) for stat, title in STATS.items()]


def item_line(item: ClanItem, gear: Gear | None = None, bearer: Fighter | None = None) -> ItemLine:
    gear = gear or item.gear
    return ItemLine(item.pk, item.name, _as_used(gear, bearer).reminder(), gear)


def _as_used(gear: Gear, bearer: Fighter | None) -> Gear:
    """With a bearer, a weapon's ST includes their raises."""
    if bearer and gear.category == "weapon":
        return gear.model_copy(update={"strength": total(bearer.own_strength_parts(gear))})
    return gear


def card(clan: Clan, warrior: Warrior) -> Card:
    items = clan.carried_by(warrior)
    fighter = fighter_of(clan.rules, warrior, items)
    lines = [item_line(item, gear, fighter) for item, gear in zip(items, fighter.gear, strict=True)]
    stages = Counter((injury.name, injury.source) for injury in fighter.injuries)
    return Card(
        warrior=warrior,
        fighter=fighter,
        stats=stat_lines(fighter),
        strengths=[
            _stat_line(
                "ST",
                f"Strength of {line.name} ({_RANGES.get(line.gear.range, line.gear.range)})",
                fighter.strength_parts(line.gear),
            )
            for line in lines
            if line.gear.category == "weapon"
        ],
        items=lines,
        abilities=[
            rated(each.name, each.rating) + (f" ({each.note})" if each.note else "")
            for each in fighter.abilities
        ],
        injuries={
            name if count == 1 else f"{name} ×{count}": source
            for (name, source), count in stages.items()
        },
        imprints=[power for power in clan.powers if power.imprinted_on_id == warrior.pk],
        value=fighter.value,
        value_account=account(fighter.value_parts),
    )


def roster_warnings(clan: Clan) -> Iterator[str]:
    """What hiring or dismissing would put right."""
    if not any(warrior.is_jarl or warrior.leads for warrior in clan.warriors):
        remedy = "Hire one, or name a warrior to lead." if clan.has_played else "Hire one."
        yield f"The clan has no Jarl. {remedy}"
    size = len(clan.warriors)
    warriors = counted(size, "warrior")
    if size < (least := clan.rules.number("least-models")):
        yield f"The clan has {warriors}, and should have at least {least}."
    yield from clan.excess_of_warriors


def warnings(clan: Clan) -> Iterator[str]:
    yield from roster_warnings(clan)
    yield from clan.excess_of_gear


def _drawn_from(clan: Clan, warrior: Warrior) -> tuple[str, str]:
    """Everything that a warrior's card is worked out from."""
    imprints = [power for power in clan.powers if power.imprinted_on_id == warrior.pk]
    return clan.rules.fingerprint, content_of(warrior, *clan.carried_by(warrior), *imprints)


def as_roster(clan: Clan) -> roster.Roster:
    figures = tuple(_frozen_figure(clan, warrior) for warrior in clan.warriors)
    hall = [item_line(item) for item in clan.hall]
    sections = {
        "God Powers": [
            roster.Line(name=power.name, detail=f"{power.cost} Godspark. {power_note(clan, power)}")
            for power in clan.listed_powers
        ],
        "Treasure Hall": [roster.Line(name=line.name, detail=line.detail) for line in hall],
    }
    return roster.Roster(
        name=clan.band.name,
        value=sum(figure.value for figure in figures),
        balance=clan.balance,
        figures=figures,
        sections=tuple(
            roster.Section(title=title, lines=tuple(lines))
            for title, lines in sections.items()
            if lines
        ),
    )


@cached(LRUCache(CARDS_KEPT), key=_drawn_from, lock=Lock())
def _frozen_figure(clan: Clan, warrior: Warrior) -> roster.Figure:
    return _figure(card(clan, warrior))


def _figure(card: Card) -> roster.Figure:
    warrior, fighter = card.warrior, card.fighter
    traits = {
        "Abilities": card.abilities,
        "Injuries": [f"{name} ({source})" for name, source in card.injuries.items()],
        "Imprinted": [power.name for power in card.imprints],
        "Size": [warrior.size] if warrior.size else [],
    }

    def lines(*, weapons: bool) -> tuple[roster.Line, ...]:
        chosen = (line for line in card.items if (line.gear.category == "weapon") == weapons)
        return tuple(roster.Line(name=line.name, detail=line.detail) for line in chosen)

    return roster.Figure(
        id=str(warrior.pk),
        name=warrior.name,
        role=fighter.profile.name + (f", Rank {fighter.rank}" if fighter.rank else ""),
        value=card.value,
        status="Recovering" if warrior.games_to_miss else "",
        health=fighter.effective("hp") or 0,
        stats=frozen_stats(card.stats),
        weapons=lines(weapons=True),
        gear=lines(weapons=False),
        traits=tuple(roster.Line(name=k, detail=", ".join(v)) for k, v in traits.items() if v),
        notes=warrior.notes,
    )


def figure_card(clan: Clan, warrior: Warrior) -> FigureCard:
    # The cached card holds another request's row, which that request may since have changed.
    return replace(_figure_card(clan, warrior), figure=warrior)


@cached(LRUCache(CARDS_KEPT), key=_drawn_from, lock=Lock())
def _figure_card(clan: Clan, warrior: Warrior) -> FigureCard:
    worked = card(clan, warrior)
    fighter = worked.fighter
    role = [fighter.profile.name]
    if fighter.rank:
        role.append(f"Rank {fighter.rank}")
    if warrior.size:
        role.append(f"Size {warrior.size}")
    if warrior.leads:
        role.append("leads the clan")
    glossary = Glossary(clan.rules)
    traits = [glossary.ability(each.name, each.rating, each.note) for each in fighter.abilities]
    traits += [glossary.power(power) for power in worked.imprints]
    alike: dict[str, list[Injury]] = {}
    for injury in fighter.injuries:
        alike.setdefault(injury.name, []).append(injury)
    traits += [glossary.injury(stages) for stages in alike.values()]
    value_account = f"{worked.value_account}."
    if fighter.raises:
        value_account += f" Spent on improvements: {fighter.improvement_spend} Glory."
    return FigureCard(
        warrior,
        role=" · ".join(role),
        value=worked.value,
        stats=worked.stats,
        further_stats=worked.strengths,
        items=[
            glossary.item(line.id, line.name, _as_used(line.gear, fighter)) for line in worked.items
        ],
        traits=traits,
        status="recovering" if warrior.games_to_miss else "",
        is_leader=warrior.is_active and (warrior.is_jarl or warrior.leads),
        value_account=value_account,
    )


def clan_values(campaign: Campaign) -> dict[UUID, int]:
    """Every clan's sum of `Fighter.value`, left to the database."""
    values = prices_by_band(Clan, campaign)
    if counts_improvements(campaign.rules):
        warriors = Warrior.objects.filter(campaign=campaign, status=Warrior.Status.ACTIVE)
        for clan, raises in warriors.values_list("clan", "raises"):
            values[clan] += sum(each["price"] for each in raises)
    return values
