"""The rolls of the Gold step: one for each treasure, and the base's own."""

from uuid import UUID

from campaigns.bands.actions import effects
from campaigns.bands.actions.stores import store_find
from campaigns.models import Kind, Roll, Side
from campaigns.wizard import rolls
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.models import Figure, Premises, Takings
from frostgrave_captain.rules.effects import FindSpell, SomeoneMisses
from frostgrave_captain.rules.gear import Gear
from frostgrave_captain.rules.magic import magic_item
from frostgrave_captain.warband import Warband
from tables.engine.resolve import PendingRoll

STEP = "gold"
TABLE = "frostgrave-treasure"
# The source of experience that counts the treasures recovered.
DEED = "wizard-treasures"


def queue_rolls(act: Act, side: Side) -> None:
    warband = Warband.of(act, side)
    slugs = [TABLE] * sum(outing.tally.get(DEED, 0) for outing in warband.outings.values())
    for premises in warband.premises_in_game:
        if premises.rule.table and not premises.rule.table_is_optional:
            act.rely(premises, "rule_data")
            slugs.append(premises.rule.table)
    tables = [act.rules.tables[slug] for slug in slugs if slug in act.rules.tables]
    for number, table in enumerate(tables, 1):
        rolls.queue(act, side, PendingRoll(table=table), [number])


def unsearched(warband: Warband, made: list[Roll]) -> list[Premises]:
    """Those with an optional roll that has not been taken in this post-game."""
    taken = {roll.pending.table.slug for roll in made if not roll.is_follow_up}
    return [
        each
        for each in warband.premises_in_game
        if each.rule.table_is_optional and each.rule.table in warband.rules.tables.keys() - taken
    ]


def open_uncounted(act: Act, side_id: UUID) -> tuple[Warband, Takings]:
    warband, takings = Warband.open_at_step(act, side_id, STEP), Takings.objects.get(side=side_id)
    if takings.receipt is not None:
        raise outdated("This game's gold has been counted. Undo that to count it again.")
    return warband, takings


def search(act: Act, side_id: UUID, premises: UUID) -> None:
    """Take up an optional roll, which is then made like any other."""
    warband, _ = open_uncounted(act, side_id)
    made = rolls.rolls_of(warband.current_side)
    chosen = next((each for each in unsearched(warband, made) if each.pk == premises), None)
    if chosen is None:
        raise outdated("That roll has been taken already.")
    act.rely(chosen, "rule_data")
    place = 1 + max((roll.place[0] for roll in made), default=0)
    pending = PendingRoll(table=act.rules.tables[chosen.rule.table])
    rolls.queue(act, warband.current_side, pending, [place])
    act.log(Kind.NOTE, f"Searched the {chosen}.")


def skip_rolls(act: Act, side_id: UUID) -> None:
    """For a player who rolls in their own book, and types in what was found."""
    warband, _ = open_uncounted(act, side_id)
    waiting = rolls.rolls_of(warband.current_side, status=Roll.Status.WAITING)
    treasures = [r for r in waiting if not r.is_follow_up and r.pending.table.slug == TABLE]
    if not treasures:
        raise outdated("No treasure is left to roll for.")
    pass_by(act, treasures)


def pass_by(act: Act, waiting: list[Roll]) -> None:
    for roll in waiting:
        rolls.set_aside(act, roll, "Not rolled here: what was found is typed in.")
    if waiting:
        act.log(Kind.NOTE, "Passed by the app's rolls, to type in what was found.")


def can_miss_a_game(warband: Warband) -> list[Figure]:
    return [figure for figure in warband.figures if not figure.games_to_miss]


def choose_absentee(act: Act, side_id: UUID, figure: UUID) -> None:
    warband, takings = open_uncounted(act, side_id)
    chosen = warband.figure(figure)
    if not takings.absences_owed:
        raise outdated("Nobody more has to miss the next game.")
    if chosen not in can_miss_a_game(warband):
        raise Refusal(f"{chosen} misses the next game already. Choose someone else.")
    act.update(takings, absences_owed=takings.absences_owed - 1)
    effects.lay_up(act, chosen, 1)


def _owe_absence(act: Act, warband: Warband, effect: SomeoneMisses, roll: Roll | None) -> None:
    takings = Takings.objects.get(side=warband.side)
    act.update(takings, absences_owed=takings.absences_owed + 1)
    act.log(Kind.NOTE, "Someone of your choice misses the next game.")


def _find_spell(act: Act, warband: Warband, effect: FindSpell, roll: Roll | None) -> None:
    if not effect.quality:
        raise Refusal("No table said what holds the spell, such as a scroll or a grimoire.")
    item = magic_item(act.rules, f"{effect.quality}:{effect.spell}")
    if item is None:
        raise Refusal(f"The spell “{effect.spell}”, or what holds it, no longer exists.")
    store_find(act, warband, Gear.ordinary(item))


HANDLERS: effects.Handlers = {FindSpell: _find_spell, SomeoneMisses: _owe_absence}
