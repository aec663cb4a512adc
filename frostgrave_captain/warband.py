"""One warband's rows, each kind loaded in one query when first needed."""

from functools import cached_property
from uuid import UUID

from campaigns.bands.later_changes import LaterChanges
from campaigns.bands.loaded_band import LoadedBand, one_of
from campaigns.wizard import flow
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from frostgrave_captain.models import Figure, Item, Outing, Spell
from frostgrave_captain.rules.build import Build
from frostgrave_captain.rules.content import Profile
from frostgrave_captain.rules.effects import Niggle

MARKET_STEP = "market"


class Warband(LoadedBand):
    system = "frostgrave"

    @cached_property
    def everyone(self) -> list[Figure]:
        figures = self.load(Figure, band=self.id)
        return sorted(figures, key=lambda f: (Figure.Role.values.index(f.role), f.position, f.pk))

    @cached_property
    def items(self) -> list[Item]:
        return sorted(self.load(Item, band=self.id), key=lambda item: (item.name, item.pk))

    @cached_property
    def spells(self) -> list[Spell]:
        return sorted(self.load(Spell, band=self.id), key=lambda spell: spell.name.casefold())

    @cached_property
    def outings(self) -> dict[UUID, Outing]:
        return {each.figure_id: each for each in Outing.objects.filter(side=self.side)}

    @cached_property
    def later_changes(self) -> LaterChanges:
        """Since the game of this post-game was recorded."""
        assert self.side is not None
        return LaterChanges(self.side)

    @cached_property
    def lock(self) -> str:
        """Why nobody can be hired and nothing bought, sold or moved, or nothing if they can."""
        if self.band.retired:
            return f"{self} has retired."
        owed = self.side or flow.unfinished_sides(self.id).first()
        if owed and owed.step != MARKET_STEP:
            return f"The warband stays as it is until the Gold step of {owed.game} is done."
        return ""

    @property
    def figures(self) -> list[Figure]:
        return [figure for figure in self.everyone if figure.is_active]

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
    def vault(self) -> list[Item]:
        return [item for item in self.items if item.carrier_id is None]

    @property
    def allows_captains(self) -> bool:
        return self.rules.choice("captains") == "on"

    def takes_a_place(self, role: str) -> bool:
        return role == "soldier" or (role == "captain" and self.rules.choice("f4") == "within")

    @property
    def places_taken(self) -> int:
        return sum(self.takes_a_place(f.role) and not f.is_leaving for f in self.figures)

    @property
    def places(self) -> int:
        return self.rules.number("most-soldiers")

    @property
    def limit_in_words(self) -> str:
        captain_counts = self.captain and self.takes_a_place("captain")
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

    def refund(self, row: Figure | Item) -> int | None:
        """What was paid, until the first game."""
        return None if self.has_played else row.paid

    def carried_by(self, figure: Figure) -> list[Item]:
        return [item for item in self.items if item.carrier_id == figure.pk]

    def is_late_hire(self, figure: Figure) -> bool:
        """Hired too late for this game, unless the player has marked them as in it."""
        outing = self.outings.get(figure.pk)
        return self.later_changes.is_new(figure) and not (outing and outing.played)

    def late_gear(self, figure: Figure) -> list[Item]:
        """What the figure carries now, and did not carry in this game."""
        changes = self.later_changes
        if changes.is_new(figure):
            return []
        return [
            item
            for item in self.carried_by(figure)
            if changes.is_new(item) or changes.as_it_was(item).carrier_id != figure.pk
        ]

    def carrier_of(self, item: Item) -> Figure | None:
        return self.figure(item.carrier_id) if item.carrier_id else None

    def build(self, figure: Figure) -> Build:
        master = None
        if figure.role == Figure.Role.APPRENTICE:
            wizards = [each for each in self.everyone if each.role == Figure.Role.WIZARD]
            master = self.build(self.wizard or wizards[-1]) if wizards else None
        return Build(
            figure.profile,
            advances=figure.increases,
            adjustments=figure.adjustments,
            injuries=figure.lasting_injuries,
            gear=tuple(item.gear for item in self.carried_by(figure)),
            tricks=figure.known_tricks,
            master=master,
        )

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

    def figure(self, pk: UUID, *, gone_too: bool = False) -> Figure:
        return one_of(
            self.everyone if gone_too else self.figures, pk, f"That figure is not in {self}."
        )

    def item(self, pk: UUID) -> Item:
        return one_of(self.items, pk, f"{self} does not have that item.")

    def spell(self, pk: UUID) -> Spell:
        return one_of(self.spells, pk, f"{self} does not know that spell.")
