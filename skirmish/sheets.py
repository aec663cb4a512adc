"""Figures, items and types as the shared pages draw them."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.bands.cards import FigureCard, KitLine, Trait, injury_row
from campaigns.roster import StatLine
from campaigns.words import counted
from skirmish.band import Company
from skirmish.models import Figure, Item
from skirmish.rules.build import Build
from skirmish.rules.content import Change, Gear, Profile, Skill, Stat, Ware
from skirmish.rules.game import GameRules
from skirmish.rules.wording import allowed_in_words, changes_in_words


def stat_lines(build: Build) -> list[StatLine]:
    lines = []
    for stat in build.stats:
        base, value = build.base(stat), build.value(stat)
        trend = ""
        if value is not None and value != base:
            trend = "up" if base is None or (value - base) * stat.better > 0 else "down"
        lines.append(StatLine(stat.short, stat.name, stat.write(value), trend, build.account(stat)))
    return lines


def stats_of_type(profile: Profile, game: GameRules) -> list[StatLine]:
    return stat_lines(Build(game.as_hired(profile), game.stats_by_slug, {}))


def kit_line(item: Item, game: GameRules, stats: Sequence[Stat]) -> KitLine:
    """Its numbers are the band's own. Its reminder follows the organiser's latest words."""
    gear = item.gear
    latest = game.rules.find(Gear, gear.slug) or gear
    changes = changes_in_words(gear.changes, stats)
    return KitLine(item.pk, gear.name, changes, latest.note, latest.source)


def _traits(build: Build, game: GameRules) -> list[Trait]:
    # A skill of the same name says what an ability does.
    by_name = {skill.name.casefold(): skill for skill in game.skills}
    traits = []
    for name in build.profile.abilities:
        like = by_name.get(name.casefold())
        traits.append(Trait(name, reminder=like.note, source=like.source) if like else Trait(name))
    if build.profile.note:
        traits.append(Trait(build.profile.name, reminder=build.profile.note))
    for skill in build.skills:
        latest = game.rules.find(Skill, skill.slug) or skill
        changes = changes_in_words(skill.changes, build.stats)
        traits.append(Trait(skill.name, changes, "talent", latest.source, latest.note))
    for injury in build.injuries:
        row = injury_row(game.rules, injury.name)
        marks = [Change.model_construct(stat=mark.stat, by=mark.amount) for mark in injury.marks]
        harm = changes_in_words(marks, build.stats)
        traits.append(Trait(injury.name, harm, "injury", injury.source, row.words if row else ""))
    return traits


def _role(band: Company, figure: Figure) -> str:
    parts = [figure.profile_data["name"]]
    if figure.experience_spent:
        parts.append(f"{figure.experience_left} of {figure.experience} XP left")
    elif figure.experience:
        parts.append(f"{figure.experience} XP")
    return ", ".join(parts)


def card(band: Company, figure: Figure) -> FigureCard:
    build, game = band.build(figure), band.game
    carried = sum(gear.price or 0 for gear in build.gear)
    shares = game.limits.rating.shares(
        build.profile.price, carried, figure.experience, figure.advances
    )
    return FigureCard(
        figure,
        role=_role(band, figure),
        value=sum(shares.values()),
        stats=stat_lines(build),
        items=[kit_line(item, game, build.stats) for item in band.carried_by(figure)],
        traits=_traits(build, game),
        status=band.resting_words if figure.games_to_miss else "",
        is_leader=figure.rank == "leader",
        value_account=" + ".join(f"{amount} {what}" for what, amount in shares.items() if amount),
    )


def warnings(band: Company) -> list[str]:
    found = band.lacks + band.excesses
    for figure in band.figures:
        if figure.skills_owed:
            found.append(f"{figure} has {counted(len(figure.skills_owed), 'skill')} to choose.")
    return found


@dataclass(frozen=True)
class Listing:
    """A type, an item or a skill in a list of them."""

    entry: Profile | Ware
    detail: str
    stats: list[StatLine]


def listing(entry: Profile | Ware, game: GameRules) -> Listing:
    price = "" if entry.price is None else f"{entry.price} {game.words.money}"
    if isinstance(entry, Profile):
        start = f"{entry.experience} XP" if entry.experience else ""
        parts = [price, entry.rank, allowed_in_words(entry), entry.faction, start]
        parts += [", ".join(entry.abilities), entry.note]
        return Listing(entry, " · ".join(filter(None, parts)), stats_of_type(entry, game))
    kind = f"{entry.group} skill".strip() if isinstance(entry, Skill) else entry.group
    if isinstance(entry, Gear) and entry.price is None:
        price = "not for sale"
    takers = f"for {', '.join(entry.takers)}" if entry.takers else ""
    parts = [kind, price, changes_in_words(entry.changes, game.stats), takers, entry.note]
    return Listing(entry, " · ".join(filter(None, parts)), [])
