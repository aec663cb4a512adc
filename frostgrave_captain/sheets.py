"""A warband as plain values, for its pages and for the shared layer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from campaigns import roster
from campaigns.bands.cards import FigureCard, KitLine, Trait, frozen_stats, injury_row
from campaigns.roster import StatLine
from campaigns.words import listed
from frostgrave_captain.models import Figure, Item
from frostgrave_captain.rules.build import Build
from frostgrave_captain.rules.content import (
    STATS,
    CaptainRule,
    Profile,
    StatName,
    Trick,
    change,
    signed,
    times,
    written,
)
from frostgrave_captain.rules.creatures import Creature
from frostgrave_captain.rules.effects import Injury
from frostgrave_captain.rules.magic import School
from frostgrave_captain.rules.post_game import share_percent
from frostgrave_captain.spellbook import spell_lines
from frostgrave_captain.warband import Warband
from tables.engine.rulebook import Rulebook
from tables.wording import name_of

_ICONS = {
    "bow or crossbow": "bow-arrow",
    "armour": "shirt",
    "shield": "shield",
    "other": "backpack",
}
_TERM_RULES = {"Share": "share", "Group Activation": "group-activation"}


def _stat_line(build: Build, stat: StatName) -> StatLine:
    (source, base), *changes = build.terms(stat)
    rating = build.effective(stat)
    usual = base + (build.profile.stats.of(stat) if build.master else 0)
    terms = [f"{written(stat, base)} {source}", *(f"{signed(n)} {name}" for name, n in changes)]
    trend = "" if rating == usual else "up" if rating > usual else "down"
    return StatLine(stat[0].upper(), stat.title(), written(stat, rating), trend, ", ".join(terms))


def stat_lines(build: Build) -> list[StatLine]:
    return [_stat_line(build, stat) for stat in STATS]


@dataclass(frozen=True)
class Card:
    figure: Figure
    build: Build
    stats: list[StatLine]
    items: list[Item]
    injuries: list[roster.Line]
    # A captain's share and Group Activation.
    terms: list[roster.Line]

    @property
    def value(self) -> int:
        return self.build.profile.price + sum(gear.price for gear in self.build.gear)

    @property
    def role(self) -> str:
        level = f", level {self.figure.level}" if self.figure.gains_levels else ""
        return self.build.profile.name + level

    @property
    def status(self) -> str:
        if not self.figure.is_active:
            return self.figure.get_status_display()
        if self.figure.is_leaving:
            return "Leaving"
        return "Badly wounded" if self.figure.games_to_miss else ""


def card(warband: Warband, figure: Figure) -> Card:
    build, rules = warband.build(figure), warband.rules
    injuries = [
        roster.Line(
            name=injury.name + (f" × {had}" if (had := build.times_had(injury)) > 1 else ""),
            detail=build.consequences(injury),
        )
        for injury in build.distinct_injuries
    ]
    terms = {}
    if figure.is_captain and figure.is_active:
        terms = {
            "Share": f"{share_percent(rules, figure.level)}% of all gold",
            "Group Activation": build.group_activation(rules.number("group-activation")),
        }
    lines = [roster.Line(name=name, detail=detail) for name, detail in terms.items()]
    return Card(figure, build, stat_lines(build), warband.carried_by(figure), injuries, lines)


@dataclass(frozen=True)
class Sheet:
    gold: int
    cards: list[Card]
    past_captains: list[Card]
    gone: list[Card]
    warnings: list[str]

    @property
    def value(self) -> int:
        return sum(each.value for each in self.cards)


def sheet(warband: Warband) -> Sheet:
    former = [card(warband, figure) for figure in warband.everyone if not figure.is_active]
    return Sheet(
        gold=warband.balance,
        cards=[card(warband, figure) for figure in warband.figures],
        past_captains=[each for each in former if each.figure.is_captain],
        gone=[each for each in former if not each.figure.is_captain],
        warnings=list(warnings(warband)),
    )


def warnings(warband: Warband) -> Iterator[str]:
    if warband.band.retired:
        yield f"{warband} has retired."
    elif not warband.wizard:
        way_on = "promote the apprentice or retire" if warband.apprentice else "retire"
        yield f"The warband has lost its wizard. It may {way_on}."
    yield from warband.excesses


def kit_line(item: Item) -> KitLine:
    gear, powers = item.gear, item.gear.powers
    if not powers.is_magic:
        icon = "sparkles" if gear.magic else _ICONS.get(gear.category, "sword")
        return KitLine(item.pk, item.name, gear.reminder, icon=icon)
    worth = f"Price {gear.price}gc; sells for {powers.sale_price or 0}gc."
    reminder = f"{gear.note} {worth}".strip()
    icon = "flask-round" if powers.shelf == "potions" else "sparkles"
    return KitLine(item.pk, item.name, _detail(item), reminder, powers.source, icon=icon)


def _carried_line(item: Item, bearer: Figure) -> KitLine:
    """On a card, a magic item shows only what it adds. Its rule is a tap away."""
    line, gear = kit_line(item), item.gear
    if not gear.powers.is_magic:
        return line
    detail = gear.powers.summary()
    if bearer.role == Figure.Role.SOLDIER:
        detail = change(gear.stat, gear.bonus) if gear.stat else ""
    if item.charges_spent:
        detail = f"{max(gear.powers.charges - item.charges_spent, 0)} left"
    return replace(line, detail=detail)


def _detail(item: Item) -> str:
    gear = item.gear
    if item.charges_spent:
        return f"{max(gear.powers.charges - item.charges_spent, 0)} left. {gear.reminder}"
    return gear.reminder


def trick_trait(rules: Rulebook, learnt: Trick) -> Trait:
    """In the campaign's words of today, or else as it was learnt."""
    trick = rules.find(Trick, learnt.slug) or learnt
    return Trait(trick.name, trick.effect, "talent", trick.source, trick.reminder())


def _term_trait(rules: Rulebook, term: roster.Line) -> Trait:
    rule = rules.find(CaptainRule, _TERM_RULES[term.name])
    if rule is None:
        return Trait(term.name, term.detail, "talent")
    return Trait(term.name, term.detail, "talent", rule.source, rule.note)


def _soldier_traits(rules: Rulebook, profile: Profile) -> Iterator[Trait]:
    if profile.note:
        yield Trait(profile.name, source=profile.source, reminder=profile.note)
    if creature := rules.find(Creature, profile.brings):
        yield Trait(creature.name, str(creature.stats), "talent", creature.source, creature.note)


def _school_trait(rules: Rulebook, school: School) -> Trait:
    parts = []
    for relation, slugs in (("aligned", school.aligned), ("opposed", school.opposed)):
        if names := listed(name_of(rules, School.kind, slug) for slug in slugs):
            parts.append(f"{names}: {relation}, +{rules.number(f'{relation}-school')}.")
    parts.append(f"Any other school is neutral, +{rules.number('neutral-school')}.")
    reminder = " ".join(
        ["Spells of other schools have higher casting numbers.", *parts, school.note]
    )
    return Trait(school.name, source=school.source, reminder=reminder.strip())


def band_traits(warband: Warband) -> list[Trait]:
    """The spells and the base, which belong to no one figure."""
    spells = [line.trait for line in spell_lines(warband)]
    return [*spells, *premises_traits(warband)]


def premises_traits(warband: Warband) -> list[Trait]:
    return [Trait(each.name, source=each.source, reminder=each.note) for each in warband.benefits]


def _injury_trait(rules: Rulebook, build: Build, injury: Injury, line: roster.Line) -> Trait:
    limit = times(injury.limit(build.profile.role))
    if injury.last_is_fatal:
        text = f"A permanent injury. Suffering it {limit} counts as death."
    else:
        text = f"A permanent injury. It can be suffered {limit}; after that it is rolled again."
    row = injury_row(rules, injury.name)
    if row is None:
        return Trait(line.name, line.detail, "injury", reminder=text)
    return Trait(line.name, line.detail, "injury", row.source, f"{text} {row.note}".strip())


def figure_card(warband: Warband, figure: Figure) -> FigureCard:
    worked = card(warband, figure)
    traits = []
    if usual_gear := worked.build.profile.gear:
        traits.append(Trait(usual_gear.capitalize()))
    traits += [trick_trait(warband.rules, trick) for trick in worked.build.tricks]
    if figure == warband.wizard and warband.school:
        traits.append(_school_trait(warband.rules, warband.school))
    if figure.role == Figure.Role.SOLDIER:
        traits += _soldier_traits(warband.rules, worked.build.profile)
    traits += [_term_trait(warband.rules, term) for term in worked.terms]
    for injury, line in zip(worked.build.distinct_injuries, worked.injuries, strict=True):
        traits.append(_injury_trait(warband.rules, worked.build, injury, line))
    return FigureCard(
        figure,
        role=f"{worked.role} · {figure.experience} XP" if figure.gains_levels else worked.role,
        value=worked.value,
        stats=worked.stats,
        items=[_carried_line(item, figure) for item in worked.items],
        traits=traits,
        status=worked.status.lower() if figure.is_active else "",
        is_leader=figure.is_captain and figure.is_active,
    )


def as_roster(warband: Warband) -> roster.Roster:
    cards = [card(warband, figure) for figure in warband.figures]
    school = warband.school
    sections = (
        ("School", (roster.Line(name=school.name),) if school else ()),
        ("Spells", tuple(line.frozen() for line in spell_lines(warband))),
        ("Base", tuple(roster.Line(name=each.name, detail=each.note) for each in warband.benefits)),
        ("Vault", _lines(warband.vault)),
    )
    return roster.Roster(
        name=warband.band.name,
        value=sum(each.value for each in cards),
        balance=warband.balance,
        figures=tuple(map(_figure, cards)),
        sections=tuple(roster.Section(title=name, lines=held) for name, held in sections if held),
    )


def _lines(items: list[Item]) -> tuple[roster.Line, ...]:
    return tuple(roster.Line(name=item.name, detail=_detail(item)) for item in items)


def _figure(card: Card) -> roster.Figure:
    figure, build = card.figure, card.build
    usual_gear = [roster.Line(name=build.profile.gear.capitalize())] if build.profile.gear else []
    unspent = roster.Line(name="Unspent experience", detail=str(figure.experience))
    experience = [unspent] if figure.gains_levels else []
    tricks = [roster.Line(name=t.name, detail=f"{t.effect}, {t.declared}") for t in build.tricks]
    return roster.Figure(
        id=str(figure.pk),
        name=figure.name,
        role=card.role,
        value=card.value,
        status=card.status,
        health=max(int(build.effective("health")), 1),
        stats=frozen_stats(card.stats),
        weapons=_lines([item for item in card.items if item.gear.is_weapon]),
        gear=(*usual_gear, *_lines([item for item in card.items if not item.gear.is_weapon])),
        traits=(*tricks, *card.terms, *card.injuries, *experience),
        notes=figure.notes,
    )
