"""Found a clan, and make its free choices before the first game."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet, TextField, Value

from campaigns.bands.actions.market import purchase
from campaigns.bands.actions.roster import enlist
from campaigns.bands.founding import found_band, rename_band
from campaigns.models import Band, Campaign, Kind
from campaigns.models.prepared import prepared
from campaigns.rolls.chains import LoggedList
from campaigns.rolls.throws import APP_DICE, Throw
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions import outcomes, supplies
from clans.clan import Clan, already_held, legends_held
from clans.models import ClanPower, TreasureHall, WarClan, Warrior
from clans.rules.content import MOST_RECRUITS, GodPower, Item, Muster, Profile
from clans.rules.effects import GainPower
from clans.rules.fighter import as_hired
from clans.rules.gear import forge, market_objection, overloads
from tables.engine.effects import Effect, GainItem
from tables.engine.resolve import PendingRoll, Taken, is_exhausted


def found_clan(act: Act, name: str, *, ready_made: bool = False, owner: UUID | None = None) -> Band:
    band = found_band(act, name, purse=act.rules.number("starting-glory"), owner=owner)
    act.create(TreasureHall(clan=act.create(WarClan(band=band))))
    if ready_made:
        _muster(act, Clan(band, act.rules))
    return band


def describe_clan(act: Act, clan_id: UUID, name: str, rank: str, notes: str) -> None:
    clan = Clan.open(act, clan_id)
    record = act.get(WarClan, clan_id)
    rename_band(act, clan.band, name)
    if (rank, notes) != (record.rank, record.notes):
        act.update(record, rank=rank, notes=notes)
        act.log(Kind.NOTE, f"Changed the rank or notes of {clan}.", quiet=True)


def muster(act: Act, clan_id: UUID) -> None:
    clan = Clan.open_for_trade(act, clan_id)
    if clan.warriors:
        raise Refusal("Ready-made warriors are for a clan that has none yet.")
    _muster(act, clan)
    act.summary = f"Mustered {counted(len(clan.warriors), 'ready-made warrior')}."


def _muster(act: Act, clan: Clan) -> None:
    """A legal clan under this campaign's purse and limits: warriors first, then gear."""
    rules = act.rules
    least = min(rules.number("least-models"), clan.most_models, MOST_RECRUITS)
    plan = next(iter(rules.every(Muster)), None)
    followers = [as_hired(rules, each) for each in rules.every(Profile) if not each.leader]
    if plan is None or not followers:
        raise Refusal("This campaign's rules have no ready-made clan.")
    cheapest = min(followers, key=lambda profile: profile.price)
    hired: dict[int, Warrior] = {}
    for place, recruit in enumerate(plan.recruits):
        profile = rules.find(Profile, recruit.profile)
        reserve = max(least - len(hired) - 1, 0) * cheapest.price
        if profile and len(hired) < clan.most_models:
            if as_hired(rules, profile).price + reserve <= act.balance():
                hired[place] = enlist(act, clan, profile)
            elif profile.leader:
                raise Refusal(f"{act.system.money(act.balance())} cannot buy a legal clan.")
    for _ in range(least - len(hired)):
        enlist(act, clan, cheapest)
    for place, warrior in hired.items():
        for item in filter(None, (rules.find(Item, slug) for slug in plan.kit(place))):
            load = (*clan.fighter(warrior).gear, forge(rules, item))
            is_barred = market_objection(rules, item) or overloads(rules, load)
            if not is_barred and (item.price or 0) <= act.balance():
                purchase(act, clan, item, warrior)
    powers = min(rules.number("starting-powers"), len(rules.every(GodPower)))
    for _ in range(0 if clan.has_played else powers - len(clan.powers)):
        if len(clan.powers) < powers and _has_power_left(clan):
            _roll_power(act, clan, APP_DICE)


def power_roll(clan: Clan) -> PendingRoll:
    return PendingRoll(table=clan.rules.tables["god-powers"])


def powers_taken(clan: Clan) -> dict[str, str]:
    listed = _listed(clan.id).values_list("slug", "name")
    return {GainPower(power=slug).claim(): _already_has(clan, name) for slug, name in listed}


def _listed(clan_id: UUID) -> QuerySet[ClanPower]:
    return ClanPower.objects.filter(clan=clan_id, imprinted_on=None).order_by()


def _already_has(clan: Clan, power: str) -> str:
    return f"{clan} already has {power}."


def all_taken(campaign: Campaign, clan: Clan) -> dict[str, str]:
    """What the clan cannot gain from a roll: its own powers, and anyone's Legendary Items."""
    taken = {}
    for slug, name, holder in _legends_and_powers(campaign=campaign.pk, clan=clan.id):
        if holder:
            taken[GainItem(item=slug).claim()] = already_held(name, holder)
        else:
            taken[GainPower(power=slug).claim()] = _already_has(clan, name)
    return taken


@prepared
def _legends_and_powers(campaign: UUID, clan: UUID) -> QuerySet[Any, Any]:
    """One query, since a roll asks before it is made and after. A power has no holder."""
    powers: QuerySet[Any, Any] = _listed(clan).values_list("slug", "name", Value("", TextField()))
    return legends_held(campaign).union(powers, all=True)


def _open_before_play(act: Act, clan_id: UUID) -> Clan:
    clan = Clan.open(act, clan_id)
    if clan.has_played:
        raise Refusal("After its first game, a clan finds God Powers in Raids.")
    return clan


def _check_room_for_power(act: Act, clan: Clan) -> None:
    if len(clan.listed_powers) >= (most := act.rules.number("starting-powers")):
        act.past_limit(f"A new clan has up to {counted(most, 'God Power')}.")


def pick_power(act: Act, clan_id: UUID, power: str) -> None:
    clan = _open_before_play(act, clan_id)
    _check_room_for_power(act, clan)
    chosen = supplies.add_power(act, clan, act.look_up(GodPower, power))
    act.log(Kind.FIND, f"Chose the God Power {chosen}.")


def roll_power(act: Act, clan_id: UUID, throw: Throw = APP_DICE) -> None:
    clan = _open_before_play(act, clan_id)
    _check_room_for_power(act, clan)
    _roll_power(act, clan, throw)
    act.summary = act.entries[-1].text


class _StartingPower(LoggedList):
    def __init__(self, act: Act, clan: Clan) -> None:
        super().__init__(act, [power_roll(clan)])
        self.clan = clan

    def taken(self) -> Taken:
        return all_taken(self.act.campaign, self.clan)

    def handle(self, effect: Effect) -> Sequence[PendingRoll]:
        outcomes.apply_to_clan(self.act, self.clan, effect)
        return ()


def _roll_power(act: Act, clan: Clan, throw: Throw) -> None:
    """`throw` answers the first roll. Nothing keeps the rest for later, so the app rolls them."""
    chain = _StartingPower(act, clan)
    last = chain.run(throw)[-1]
    # A real die that must be thrown again is the player's, who simply starts afresh.
    if not last.is_reroll:
        chain.run(APP_DICE)
        # The app's dice stop at a choice.
        for unanswered in chain.waiting:
            chain.leave(f"{unanswered.table.name}.")


def _has_power_left(clan: Clan) -> bool:
    pending = power_roll(clan)
    return bool(pending.table.when_exhausted) or not is_exhausted(pending, powers_taken(clan))


def drop_power(act: Act, clan_id: UUID, power: UUID) -> None:
    dropped = _open_before_play(act, clan_id).power(power)
    act.delete(dropped)
    act.log(Kind.FIND, f"Gave up the God Power {dropped}.")


def note_power(act: Act, clan_id: UUID, power: UUID, note: str) -> None:
    noted = Clan.open(act, clan_id).power(power)
    if note != noted.note:
        act.update(noted, note=note)
        act.log(Kind.NOTE, f"Changed the note on {noted}.", quiet=True)
