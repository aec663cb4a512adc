"""A warband's own kinds of row, and what can be read from them: stats, spells and the base."""

from functools import cached_property
from uuid import UUID

from campaigns.bands.loaded_band import one_of
from campaigns.bands.roster_band import RosterBand
from frostgrave_captain.models import Attempt, Figure, Item, Outing, Premises, Spell
from frostgrave_captain.rules.bases import Benefits, Resource
from frostgrave_captain.rules.build import Build
from frostgrave_captain.rules.effects import Niggle
from frostgrave_captain.rules.magic import School, SpellRule


class WarbandRows(RosterBand[Figure, Item, Outing]):
    system = "frostgrave"
    figure_model = Figure
    item_model = Item
    appearance_model = Outing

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

    # Items

    @property
    def vault(self) -> list[Item]:
        return self.stash

    def uses_left(self, item: Item) -> int | None:
        """None for an item whose uses are not counted."""
        powers = item.gear.powers
        if not (powers.charges or powers.used_up):
            return None
        spent = item.charges_spent
        if powers.charges_return:
            outing = self.outings.get(item.carrier_id) if self.side and item.carrier_id else None
            spent = outing.charges_spent.get(str(item.pk), 0) if outing else 0
        return max(max(powers.charges, 1) - spent, 0)

    def is_only_for_between_games(self, item: Item) -> bool:
        spell = self.rules.find(SpellRule, item.gear.powers.works_as)
        return spell is not None and spell.category == "out of game"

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

    def niggle(self, figure: Figure) -> Niggle | None:
        return self._niggle(figure, self.figures, self.premises)

    def unsettled_niggle(self, figure: Figure) -> Niggle | None:
        outing = self.outings.get(figure.pk)
        if figure.games_to_miss or (outing and outing.fee_paid is not None):
            return None
        if not (self.niggle(figure) and self.side and self.side.game.ended):
            return self.niggle(figure)
        # The fee fell due before the game, so an apothecary hired since takes nothing off it.
        present = [each for each in self.figures if not self.is_late_hire(each)]
        return self._niggle(figure, present, self.premises_in_game)

    def _niggle(
        self, figure: Figure, present: list[Figure], premises: list[Premises]
    ) -> Niggle | None:
        discount = sum(each.profile_data["fee_discount"] for each in present)
        if figure.role == Figure.Role.WIZARD:
            discount += sum(each.rule.wizard_fee_discount for each in premises)
        return self.build(figure).niggle(discount)

    def full_health(self, figure: Figure) -> int:
        """In the game in hand, if there is one."""
        outing = self.outings.get(figure.pk) if self.side else None
        extra = outing.extra_health if outing else 0
        return max(int(self.build(figure).effective("health")), 1) + extra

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

    @cached_property
    def attempts(self) -> list[Attempt]:
        """At out-of-game spells, before and after the game in hand."""
        return list(Attempt.objects.filter(side=self.current_side))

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

    def count_of(self, resource: str) -> int:
        return sum(
            not each.is_base and each.rule_data["slug"] == resource for each in self.premises
        )

    def resource_objection(self, resource: Resource) -> str:
        if self.base is None:
            return "A resource needs a base. Choose one first."
        if self.count_of(resource.slug) and not resource.repeatable:
            return f"The {self.base} has its {resource.name} already."
        return ""
