"""Hire, dismiss, rename and cure warriors."""

from uuid import UUID

from campaigns.models import Kind
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions import market, stores
from clans.actions.opening import open_clan, open_for_trade
from clans.clan import Clan
from clans.models import Warrior
from clans.rules.content import Item, Profile
from clans.rules.effects import Injure
from clans.rules.fighter import Injury, as_hired
from clans.rules.gear import market_objection
from tables.engine.values import Source


def hire(act: Act, clan_id: UUID, profile: str, name: str = "") -> Warrior:
    return enlist(act, open_for_trade(act, clan_id), act.look_up(Profile, profile), name)


def enlist(act: Act, clan: Clan, profile: Profile, name: str = "") -> Warrior:
    profile = as_hired(act.rules, profile)
    warrior = stores.add_warrior(act, clan, profile, name, profile.price)
    text = f"Hired {warrior}, {profile.name}, for {act.system.money(profile.price)}."
    act.pay(profile.price, Kind.HIRE, text, figure=warrior.pk)
    if (count := len(clan.warriors)) > clan.most_models:
        act.past_limit(f"{clan} would have {count} warriors, and the limit is {clan.most_models}.")
    return warrior


def hire_another(act: Act, clan_id: UUID, warrior: UUID) -> Warrior:
    """A new warrior of the same type, with as much of the same gear as the market sells."""
    clan = open_for_trade(act, clan_id)
    model = clan.warrior(warrior)
    twin = enlist(act, clan, act.look_up(Profile, model.profile.slug))
    for carried in clan.carried_by(model):
        item = act.rules.find(Item, carried.gear.slug)
        if item and not market_objection(act.rules, item):
            bought = market.purchase(act, clan, item, twin)
            if carried.given_name in bought.gear.forms:
                act.update(bought, given_name=carried.given_name)
    spent = act.system.money(-sum(entry.amount for entry in act.entries))
    act.summary = f"Hired and equipped {twin} like {model}, for {spent}."
    return twin


def dismiss(act: Act, clan_id: UUID, warrior: UUID) -> None:
    clan = open_for_trade(act, clan_id)
    leaver = clan.warrior(warrior)
    refund = 0
    if not clan.has_played:
        bought = [item for item in clan.carried_by(leaver) if item.paid is not None]
        refund = (leaver.paid or 0) + sum(item.paid or 0 for item in bought)
        for item in bought:
            stores.remove_item(act, clan, item)
        act.update(leaver, paid=None)
    refunded = f", with {act.system.money(refund)} refunded" if refund else ""
    act.log(Kind.DISMISSAL, f"Dismissed {leaver}{refunded}.", amount=refund, figure=leaver.pk)
    stores.take_off_roster(act, clan, leaver, Warrior.Status.DISMISSED, gear_is_lost=False)


def describe_warrior(
    act: Act, clan_id: UUID, warrior: UUID, name: str, size: str = "", notes: str = ""
) -> None:
    subject = open_clan(act, clan_id).warrior(warrior, gone_too=True)
    if name != subject.name:
        act.log(Kind.NOTE, f"{subject} took the name {name}.", figure=subject.pk)
    if (size, notes) != (subject.size, subject.notes):
        act.log(Kind.NOTE, f"Changed the size or notes of {name}.", quiet=True)
    act.update(subject, name=name, size=size, notes=notes)


def name_leader(act: Act, clan_id: UUID, warrior: UUID) -> None:
    """A title only, for a clan whose Jarl is gone."""
    clan = open_clan(act, clan_id)
    stores.require_no_jarl(clan)
    leader = clan.warrior(warrior)
    stores.step_down(act, clan)
    act.update(leader, leads=True)
    act.log(Kind.NOTE, f"{leader} now leads {clan}.", figure=leader.pk)


def cure_injury(act: Act, clan_id: UUID, warrior: UUID, item: UUID, injury: str) -> None:
    clan = open_clan(act, clan_id)
    patient, cure = clan.warrior(warrior), clan.item(item)
    if not cure.gear.cures_injury:
        raise Refusal(f"{cure} does not cure injuries.")
    remove_stage(act, patient, injury)
    act.log(Kind.RECOVERY, f"{patient} lost a stage of {injury}.", figure=patient.pk)
    stores.use_up(act, clan, cure, f"on {patient}")


def add_stage(act: Act, warrior: Warrior, effect: Injure, loss: int, source: Source) -> None:
    stage = Injury(name=effect.name, stat=effect.stat, amount=-loss, source=source)
    act.update(warrior, injuries=[*warrior.injuries, stage.model_dump()])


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
