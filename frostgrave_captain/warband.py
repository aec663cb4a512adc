"""A warband: Frostgrave's answers to what the shared actions ask."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from campaigns.bands.roster_band import MARKET_STEP, Parting
from campaigns.wizard import flow
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import captains, treasury
from frostgrave_captain.models import Figure, Item
from frostgrave_captain.rules.bases import Resource
from frostgrave_captain.rules.bearers import benefit
from frostgrave_captain.rules.content import STATS, Equipment, Profile
from frostgrave_captain.rules.gear import Gear, clash, load_objection
from frostgrave_captain.rules.magic import SpellRule
from frostgrave_captain.rules.rulings import allows_captains, captain_takes_a_place
from frostgrave_captain.warband_rows import WarbandRows
from tables.wording import name_of

_NO_CAPTAINS = "Captains are off in this campaign. An organiser can switch them on."


class Warband(WarbandRows):
    profile_kind = Profile
    item_kind = Equipment
    refuses_overloads = True
    seller_names_the_price = True
    resting_words = "badly wounded"
    resting_condition = "wounded"

    @cached_property
    def lock(self) -> str:
        if self.band.retired:
            return f"{self} has retired."
        owed = self.side or flow.first_unfinished(self.id)
        if owed and owed.step != MARKET_STEP:
            return f"The warband stays as it is until the Gold step of {owed.game} is done."
        return ""

    # Hiring

    @property
    def allows_captains(self) -> bool:
        return allows_captains(self.rules)

    def takes_a_place(self, role: str) -> bool:
        return role == "soldier" or (role == "captain" and captain_takes_a_place(self.rules))

    @property
    def places_taken(self) -> int:
        taken = sum(self.takes_a_place(f.role) and not f.is_leaving for f in self.figures)
        return taken - (self._reserved_places & self._soldiers_by_type).total()

    @property
    def _soldiers_by_type(self) -> Counter[str]:
        return Counter(f.profile_data["slug"] for f in self.figures if f.role == "soldier")

    @property
    def _reserved_places(self) -> Counter[str]:
        """Those that the base keeps for one type of soldier, beyond the limit."""
        return Counter(each.place_for for each in self.benefits if each.place_for)

    @property
    def places(self) -> int:
        return self.rules.number("most-soldiers") + sum(each.places for each in self.benefits)

    @property
    def limit_in_words(self) -> str:
        return self._limit(has_captain=bool(self.captain))

    @property
    def excesses(self) -> list[str]:
        if self.places_taken <= self.places:
            return []
        return [f"{self.limit_in_words} This one fills {self.places_taken}."]

    def _limit(self, *, has_captain: bool) -> str:
        captain_counts = has_captain and self.takes_a_place("captain")
        among = ", and the captain takes one" if captain_counts else ""
        return f"A warband has {counted(self.places, 'place')} for soldiers{among}."

    def profile_for(self, role: str) -> Profile | None:
        return next((each for each in self.rules.every(Profile) if each.role == role), None)

    def require_profile(self, role: str) -> Profile:
        profile = self.profile_for(role)
        if profile is None:
            raise Refusal(f"This campaign's rules have no profile for the {role}.")
        return profile

    def price_of(self, profile: Profile) -> int:
        price = profile.price + profile.price_per_level * (self.wizard.level if self.wizard else 0)
        if profile.role == "soldier":
            price -= sum(each.soldier_discount for each in self.benefits)
        return max(price, 0)

    def hiring_objection(self, profile: Profile) -> str:
        if profile.role not in ("soldier", "apprentice"):
            return f"The {profile.role} is not hired from this list."
        if profile.role == "apprentice" and not self.wizard:
            return "An apprentice needs a wizard."
        return ""

    def size_objection(self, profile: Profile) -> str:
        hired = self._soldiers_by_type[profile.slug]
        if profile.needs and hired >= self.count_of(profile.needs):
            resource = name_of(self.rules, Resource.kind, profile.needs)
            return f"Each {profile.name} needs a {resource} at the base."
        if hired < self._reserved_places[profile.slug]:
            return ""
        if self.places_taken < self.places or not self.takes_a_place(profile.role):
            return ""
        return self._limit(has_captain=bool(self.captain) or profile.role == "captain")

    def vacancy_objection(self, profile: Profile) -> str:
        if profile.role == "captain" and not self.allows_captains:
            return _NO_CAPTAINS
        return self._role_objection(profile.role)

    def _role_objection(self, role: str) -> str:
        if role != Figure.Role.SOLDIER and (holder := self.holder(role)):
            return f"A warband has only one {role}, and {self} has {holder}."
        return ""

    def require_vacancy(self, role: str) -> None:
        if objection := self._role_objection(role):
            raise Refusal(objection)

    def require_captains(self) -> None:
        if not self.allows_captains:
            raise Refusal(_NO_CAPTAINS)

    def make_room(self, act: Act, profile: Profile) -> None:
        super().make_room(act, profile)
        # What made the room or lowered the price cannot be undone from under the recruit.
        for premises in self.premises if profile.role == "soldier" else ():
            rule = premises.rule
            is_for_them = rule.slug == profile.needs or rule.place_for == profile.slug
            if is_for_them or rule.places or rule.soldier_discount:
                act.rely(premises, "rule_data")

    def figure_fields(self, profile: Profile) -> Mapping[str, Any]:
        wizard = self.last_wizard if profile.role == "wizard" else None
        return {"role": profile.role, "school": wizard.school if wizard else ""}

    def leaves_at_once(self, act: Act, figure: Figure) -> bool:
        if figure.role == Figure.Role.WIZARD:
            raise Refusal("The wizard cannot be dismissed.")
        if figure.is_leaving:
            raise Refusal(f"{figure} has already been dismissed.")
        return captains.leaves_at_once(act, self, figure) if figure.is_captain else True

    def parting(self, figure: Figure, item: Item) -> Parting:
        usual = super().parting(figure, item)
        if figure.is_captain:
            return usual if usual == Parting.REFUNDED else Parting.TAKEN_AWAY
        # A magic item that was bought for the vault goes back there, even before the first game.
        return Parting.STOWED if item.gear.magic else usual

    @property
    def loses_gear_of_the_fallen(self) -> bool:
        return True

    # Items

    def gear_of(self, item: Equipment, carrier: Figure | None = None) -> Gear:
        return Gear.ordinary(item, carrier.profile.role) if carrier else Gear.ordinary(item)

    def market_objection(self, item: Equipment, carrier: Figure | None) -> str:
        if item.is_magic:
            return f"{item.name} is not for sale." if item.price is None else ""
        if carrier is None:
            return f"{item.name} is bought for a figure, not for the vault."
        if item.price_for(carrier.profile.role) is None:
            return f"{item.name} is not sold for the {carrier.role}."
        return ""

    def is_worth_keeping(self, item: Item) -> bool:
        return not item.gear.is_free

    def load_objection(self, carrier: Figure, gear: Gear, without: Sequence[Item] = ()) -> str:
        return load_objection(carrier.profile, self.load_with(carrier, gear, without))

    def in_the_way(self, carrier: Figure, gear: Gear) -> list[Item]:
        """What a captain may not carry with it. For anyone with no slot free, the cheapest item."""
        carried = self.carried_by(carrier)
        clashes = [item for item in carried if carrier.is_captain and clash(item.gear, gear)]
        if clashes or not carried or len(carried) < carrier.profile_data["slots"]:
            return clashes
        return [min(carried, key=lambda item: (item.gear.magic, item.gear.price))]

    def benefit(self, figure: Figure, gear: Gear, instead_of: Sequence[Item]) -> float:
        spell = self.rules.find(SpellRule, gear.powers.works_as)
        if spell and spell.category == "out of game":
            return 0
        kept = tuple(item.gear for item in self.carried_by(figure) if item not in instead_of)
        known = {each.slug for each in self.spells}
        return benefit(self.build(figure), gear, kept, known) / (1 + figure.games_to_miss)

    def is_for_keeps(self, item: Item) -> bool:
        gear = item.gear
        was_bought = gear.magic and item.paid is not None
        eases_a_spell = any(self.known(each.spell) for each in gear.powers.casting)
        if was_bought or eases_a_spell:
            return True
        return bool(self.new_spell_in(item)) or self.is_only_for_between_games(item)

    def item_news(self, item: Item, *, held: bool) -> Mapping[str, Any]:
        gear = item.gear
        parts = (f"{gear.price}gc" if gear.price else "", gear.reminder)
        return {"detail": " · ".join(filter(None, parts))} if held and gear.magic else {}

    def slug_of(self, item: Item) -> str:
        gear = item.gear
        return gear.base.slug if gear.base and not gear.magic else ""

    def is_ordinary(self, item: Item) -> bool:
        return not item.gear.magic

    def receiving_objection(self, carrier: Figure) -> str:
        if carrier.is_leaving:
            return f"{carrier} has been dismissed, and takes nothing more."
        return ""

    def handing_over_objection(self, item: Item) -> str:
        carrier = self.carrier_of(item)
        if carrier and carrier.is_captain:
            return f"{item} belongs to {carrier}: it cannot be taken back, passed on or sold."
        return "Free gear stays with whoever took it." if carrier and item.gear.is_free else ""

    def gift_warning(self, carrier: Figure, item: Item) -> str:
        if carrier.is_captain:
            return f"{item} will belong to {carrier}, and cannot be taken back."
        return ""

    def selling_objection(self, item: Item) -> str:
        carrier = self.carrier_of(item)
        if carrier and carrier.is_captain:
            return self.handing_over_objection(item)
        if self.refund(item) is not None:
            return f"Until the first game, return {item} for a full refund instead."
        if self.uses_left(item) == 0 and not item.gear.powers.charges_return:
            return f"{item} is empty, and cannot be sold."
        return "Free gear cannot be sold." if item.gear.is_free else ""

    def sale_price(self, item: Item, asked: int | None = None) -> int | None:
        gear = item.gear
        return asked if gear.powers.sale_price is None else gear.powers.sale_price

    def take_in_sale(self, act: Act, price: int, text: str) -> None:
        treasury.receive_from_sale(act, self, price, text)

    # What a table's row may take

    def own_rating(self, figure: Figure, stat: str) -> float | None:
        return next((self.build(figure).own(each) for each in STATS if each == stat), None)

    def gear_kind(self, item: Item) -> str:
        category = item.gear.category
        return category if category in ("armour", "shield", "other") else "weapon"

    def is_replaced_free(self, item: Item) -> bool:
        return item.gear.is_free
