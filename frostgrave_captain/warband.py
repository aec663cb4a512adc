"""A warband: its own kinds of row, and Frostgrave's answers to what the shared actions ask."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any
from uuid import UUID

from campaigns.bands.loaded_band import one_of
from campaigns.bands.roster_band import MARKET_STEP, Parting, RosterBand
from campaigns.wizard import flow
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import captains, treasury
from frostgrave_captain.models import Figure, Item, Outing, Premises, Spell
from frostgrave_captain.rules.bases import Benefits
from frostgrave_captain.rules.build import Build, prowess
from frostgrave_captain.rules.content import STATS, Equipment, Profile
from frostgrave_captain.rules.effects import Niggle
from frostgrave_captain.rules.gear import Gear, clash, load_objection
from frostgrave_captain.rules.magic import School, SpellRule
from frostgrave_captain.rules.rulings import allows_captains, captain_takes_a_place

_NO_CAPTAINS = "Captains are off in this campaign. An organiser can switch them on."


class Warband(RosterBand[Figure, Item, Outing]):
    system = "frostgrave"
    figure_model = Figure
    item_model = Item
    appearance_model = Outing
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
        owed = self.side or flow.unfinished_sides(self.id).first()
        if owed and owed.step != MARKET_STEP:
            return f"The warband stays as it is until the Gold step of {owed.game} is done."
        return ""

    # Who is in it

    def figure_order(self, figure: Figure) -> tuple[int]:
        return (Figure.Role.values.index(figure.role),)

    def holder(self, role: str) -> Figure | None:
        return next((figure for figure in self.figures if figure.role == role), None)

    @property
    def wizard(self) -> Figure | None:
        return self.holder(Figure.Role.WIZARD)

    @property
    def apprentice(self) -> Figure | None:
        return self.holder(Figure.Role.APPRENTICE)

    @property
    def captain(self) -> Figure | None:
        return self.holder(Figure.Role.CAPTAIN)

    @property
    def spellcasters(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.is_spellcaster]

    @property
    def last_wizard(self) -> Figure | None:
        """The one who serves, or else the one who last did."""
        wizards = [each for each in self.everyone if each.role == Figure.Role.WIZARD]
        return self.wizard or (wizards[-1] if wizards else None)

    @property
    def allows_captains(self) -> bool:
        return allows_captains(self.rules)

    def takes_a_place(self, role: str) -> bool:
        return role == "soldier" or (role == "captain" and captain_takes_a_place(self.rules))

    @property
    def places_taken(self) -> int:
        return sum(self.takes_a_place(f.role) and not f.is_leaving for f in self.figures)

    @property
    def places(self) -> int:
        return self.rules.number("most-soldiers")

    @property
    def limit_in_words(self) -> str:
        return self._limit(has_captain=bool(self.captain))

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
        return profile.price + profile.price_per_level * (self.wizard.level if self.wizard else 0)

    def hiring_objection(self, profile: Profile) -> str:
        if profile.role not in ("soldier", "apprentice"):
            return f"The {profile.role} is not hired from this list."
        if profile.role == "apprentice" and not self.wizard:
            return "An apprentice needs a wizard."
        return ""

    def size_objection(self, profile: Profile) -> str:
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

    def figure_fields(self, profile: Profile) -> Mapping[str, Any]:
        wizard = self.last_wizard if profile.role == Figure.Role.WIZARD else None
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

    @property
    def vault(self) -> list[Item]:
        return self.stash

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
        now = self.build(figure)
        then = replace(now, gear=tuple(self.load_with(figure, gear, instead_of)))
        return (prowess(then) - prowess(now)) / (1 + figure.games_to_miss)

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
        return "Free gear cannot be sold." if item.gear.is_free else ""

    def sale_price(self, item: Item, asked: int | None = None) -> int | None:
        gear = item.gear
        return asked if gear.powers.sale_price is None else gear.powers.sale_price

    def take_in_sale(self, act: Act, price: int, text: str) -> None:
        treasury.receive_from_sale(act, self, price, text)

    # Stats, injuries and spells

    @property
    def outings(self) -> dict[UUID, Outing]:
        return self.appearances

    def build(self, figure: Figure) -> Build:
        wizard = self.last_wizard if figure.role == Figure.Role.APPRENTICE else None
        return Build(
            figure.profile,
            advances=figure.increases,
            adjustments=figure.adjustments,
            injuries=figure.lasting_injuries,
            gear=tuple(item.gear for item in self.carried_by(figure)),
            tricks=figure.known_tricks,
            master=self.build(wizard) if wizard else None,
        )

    def own_rating(self, figure: Figure, stat: str) -> float | None:
        return next((self.build(figure).own(each) for each in STATS if each == stat), None)

    def gear_kind(self, item: Item) -> str:
        category = item.gear.category
        return category if category in ("armour", "shield", "other") else "weapon"

    def is_replaced_free(self, item: Item) -> bool:
        return item.gear.is_free

    def niggle(self, figure: Figure) -> Niggle | None:
        discount = sum(each.profile_data["fee_discount"] for each in self.figures)
        return self.build(figure).niggle(discount)

    def unsettled_niggle(self, figure: Figure) -> Niggle | None:
        outing = self.outings.get(figure.pk)
        if figure.games_to_miss or (outing and outing.fee_paid is not None):
            return None
        if not (self.niggle(figure) and self.side and self.side.game.ended):
            return self.niggle(figure)
        # The fee fell due before the game, so an apothecary hired since takes nothing off it.
        present = (each for each in self.figures if not self.is_late_hire(each))
        return self.build(figure).niggle(sum(each.profile_data["fee_discount"] for each in present))

    def full_health(self, figure: Figure) -> int:
        return max(int(self.build(figure).effective("health")), 1)

    @property
    def school(self) -> School | None:
        return self.rules.find(School, self.last_wizard.school) if self.last_wizard else None

    @cached_property
    def spells(self) -> list[Spell]:
        return sorted(self.load(Spell, band=self.id), key=lambda spell: spell.name.casefold())

    def spell(self, pk: UUID) -> Spell:
        return one_of(self.spells, pk, f"{self} does not know that spell.")

    def known(self, slug: str) -> Spell | None:
        return next((spell for spell in self.spells if slug and spell.slug == slug), None)

    def new_spell_in(self, item: Item) -> SpellRule | None:
        """What a level could learn from the item."""
        spell = self.rules.find(SpellRule, item.gear.powers.teaches)
        return None if spell is None or self.known(spell.slug) else spell

    # The base

    @cached_property
    def premises(self) -> list[Premises]:
        """The base, and then its resources."""
        rows = self.load(Premises, band=self.id)
        return sorted(rows, key=lambda each: (not each.is_base, str(each), each.pk))

    @property
    def base(self) -> Premises | None:
        return next((each for each in self.premises if each.is_base), None)

    @property
    def benefits(self) -> list[Benefits]:
        return [each.rule for each in self.premises]

    @property
    def premises_in_game(self) -> list[Premises]:
        """Without what was gained after the game in hand was recorded."""
        return [each for each in self.premises if not self.later_changes.is_new(each)]
