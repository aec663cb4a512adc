"""What only a clan does with warriors: name a leader, and mark or cure injuries."""

from uuid import UUID

from campaigns.models import Kind
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions import supplies
from clans.clan import Clan
from clans.models import Warrior


def name_leader(act: Act, clan_id: UUID, warrior: UUID) -> None:
    """A title only, for a clan whose Jarl is gone."""
    clan = Clan.open(act, clan_id)
    clan.vacate_the_lead(act)
    leader = clan.warrior(warrior)
    act.update(leader, leads=True)
    act.log(Kind.NOTE, f"{leader} now leads {clan}.", figure=leader.pk)


def cure_injury(act: Act, clan_id: UUID, warrior: UUID, item: UUID, injury: str) -> None:
    clan = Clan.open(act, clan_id)
    patient, cure = clan.warrior(warrior), clan.item(item)
    if not cure.gear.cures_injury:
        raise Refusal(f"{cure} does not cure injuries.")
    remove_stage(act, patient, injury)
    act.log(Kind.RECOVERY, f"{patient} was healed of one {injury} injury.", figure=patient.pk)
    supplies.use_up(act, clan, cure, f"on {patient}")


def remove_stage(act: Act, warrior: Warrior, injury: str) -> None:
    stages = list(warrior.injuries)
    stage = next((each for each in stages if each["name"] == injury), None)
    if stage is None:
        raise Refusal(f"{warrior} does not have that injury.", field="injury")
    stages.remove(stage)
    act.update(warrior, injuries=stages)


def adjust(act: Act, warrior: Warrior, key: str, change: int) -> None:
    amount = warrior.adjustments.get(key, 0) + change
    act.update(warrior, adjustments={**warrior.adjustments, key: amount})
