"""The corrections that only a clan has: ratings, injuries, an item's quality, God Powers."""

from uuid import UUID

from campaigns.bands.actions.corrections import add_gear
from campaigns.words import listed
from campaigns.writes.corrections import log_correction
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions import roster, supplies
from clans.clan import Clan
from clans.rules.content import STATS, GodPower, Item, Quality
from clans.rules.fighter import RANK, Fighter, Trainable
from clans.rules.gear import forge
from tables.engine.amounts import at_its_mildest
from tables.engine.effects import every_effect
from tables.engine.figure_effects import Injure
from tables.engine.rulebook import Rulebook
from tables.engine.values import Source


def correctables(fighter: Fighter) -> list[Trainable]:
    return [*fighter.trainables(), Trainable(RANK, "Rank", fighter.rank)]


def set_rating(
    act: Act, clan_id: UUID, warrior: UUID, thing: str, rating: int | None, reason: str
) -> None:
    """Set the warrior's own rating, without gear. None makes a stat "-"."""
    clan = Clan.open(act, clan_id)
    subject = clan.warrior(warrior)
    was = next((each for each in correctables(clan.fighter(subject)) if each.key == thing), None)
    if was is None:
        raise Refusal(f"{subject} has no such rating.", field="thing")
    if rating == was.rating:
        raise Refusal("That is what it is already.", field="rating")
    if rating is None and thing not in STATS:
        raise Refusal("Only a stat can be “-”.", field="rating")
    # The adjustment is reckoned from the raises so far, and later raises are priced from it.
    act.rely(subject, "raises")
    if rating is None or was.rating is None:
        stats = subject.profile_data["stats"] | {thing: None if rating is None else 0}
        act.update(subject, profile_data=subject.profile_data | {"stats": stats})
    now = next(each for each in correctables(clan.fighter(subject)) if each.key == thing)
    if rating is not None and now.rating is not None:
        roster.adjust(act, subject, thing, rating - now.rating)
    before, after = ("-" if each is None else each for each in (was.rating, rating))
    change = f"{was.label} of {subject} went from {before} to {after}"
    log_correction(act, change, reason, figure=subject.pk)


def known_injuries(rules: Rulebook) -> dict[str, tuple[Injure, Source]]:
    """By name. An amount that a table rolls is taken at its mildest."""
    known = {}
    for table in rules.tables.values():
        for row in table.rows:
            for effect in every_effect(row.effects):
                if isinstance(effect, Injure):
                    known[effect.name] = at_its_mildest(effect), row.source
    return known


def add_injury(act: Act, clan_id: UUID, warrior: UUID, injury: str, reason: str) -> None:
    clan = Clan.open(act, clan_id)
    subject, known = clan.warrior(warrior), known_injuries(act.rules)
    if injury not in known:
        raise Refusal("This campaign's tables have no such injury.", field="injury")
    effect, source = known[injury]
    harm = clan.fighter(subject).harm_from(effect, source)
    if harm.injury is None:
        stats = listed(change.stat.upper() for change in effect.changes)
        raise Refusal(f"{injury} cannot lower {stats} any further.", field="injury")
    if harm.is_the_end:
        raise Refusal(
            f"That would make {subject} leave the clan. Mark them as gone instead.",
            field="injury",
        )
    act.update(subject, injuries=[*subject.injuries, harm.injury.as_stored()])
    log_correction(act, f"{subject} now has the injury {injury}", reason, figure=subject.pk)


def remove_injury(act: Act, clan_id: UUID, warrior: UUID, injury: str, reason: str) -> None:
    subject = Clan.open(act, clan_id).warrior(warrior)
    roster.remove_stage(act, subject, injury)
    log_correction(act, f"{subject} was healed of one {injury} injury", reason, figure=subject.pk)


def add_item(
    act: Act, clan_id: UUID, item: str, reason: str, quality: str = "", carrier: UUID | None = None
) -> None:
    clan = Clan.open(act, clan_id)
    if quality:
        act.look_up(Quality, quality)
    gear = forge(act.rules, act.look_up(Item, item), quality)
    add_gear(act, clan, gear, clan.warrior(carrier) if carrier else None, reason)


def add_power(
    act: Act,
    clan_id: UUID,
    power: str,
    reason: str,
    cost: int | None = None,
    imprinted_on: UUID | None = None,
) -> None:
    """Give the clan a power, imprint one, or set the cost of one that the clan has."""
    clan, definition = Clan.open(act, clan_id), act.look_up(GodPower, power)
    cost = cost or definition.cost
    held = next((each for each in clan.listed_powers if each.slug == power), None)
    if imprinted_on:
        bearer = clan.warrior(imprinted_on)
        supplies.add_power(act, clan, definition, cost=0, imprinted_on=bearer)
        change = f"{definition.name} is imprinted on {bearer}"
    elif held and held.cost != cost:
        change = f"{held} went from {held.cost} to {cost} Godspark"
        act.update(held, cost=cost)
    else:
        supplies.add_power(act, clan, definition, cost=cost)
        change = f"the clan gained {definition.name} at {cost} Godspark"
    log_correction(act, change, reason, figure=imprinted_on)


def remove_power(act: Act, clan_id: UUID, power: UUID, reason: str) -> None:
    removed = Clan.open(act, clan_id).power(power)
    act.delete(removed)
    log_correction(act, f"{removed} was taken away", reason)
