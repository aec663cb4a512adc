"""One play's pieces, loaded in four queries, for actions and pages alike."""

from collections.abc import Iterable
from uuid import UUID

from aegir.models import Fleet, Play, Sea, Snekkar
from aegir.rules import content, hunting
from aegir.rules.names import spelling
from campaigns.words import counted
from tables.engine.rulebook import Rulebook


class Board:
    def __init__(self, play: Play, rules: Rulebook) -> None:
        self.play, self.rules = play, rules
        self.seas = list(Sea.objects.filter(game=play.game_id))
        fleets = Fleet.objects.filter(side__game=play.game_id).select_related("side__band")
        self.fleets = list(fleets.order_by("side__seat"))
        self.snekkars = list(Snekkar.objects.filter(fleet__in=self.fleets).order_by("pk"))

    def sea(self, pk: UUID | None) -> Sea | None:
        return next((sea for sea in self.seas if sea.pk == pk), None)

    def fleet(self, pk: UUID | None) -> Fleet | None:
        return next((fleet for fleet in self.fleets if fleet.pk == pk), None)

    def snekkars_on(self, sea: Sea | None, fleet: Fleet) -> list[Snekkar]:
        key = sea.pk if sea else None
        return [s for s in self.snekkars if s.fleet_id == fleet.pk and s.sea_id == key]

    def pool(self, fleet: Fleet) -> list[Snekkar]:
        return self.snekkars_on(None, fleet)

    def strays(self, fleet: Fleet) -> list[tuple[Snekkar, Sea]]:
        """The Snekkars that are at sea but not with their Drakkar."""
        others = (sea for sea in self.seas if sea.pk != fleet.sea_id)
        return [(snekkar, sea) for sea in others for snekkar in self.snekkars_on(sea, fleet)]

    def with_snekkars(self, seas: Iterable[Sea]) -> list[Sea]:
        held = {snekkar.sea_id for snekkar in self.snekkars}
        return [sea for sea in seas if sea.pk in held]

    def ships_on(self, sea: Sea) -> list[Fleet | Snekkar]:
        """A fleet stands for its Drakkar."""
        ships: list[Fleet | Snekkar] = [*self.fleets, *self.snekkars]
        return [ship for ship in ships if ship.sea_id == sea.pk]

    def has_pieces(self, sea: Sea) -> bool:
        return sea == self.naglfar or bool(self.ships_on(sea))

    def in_turn_from(self, active: Fleet) -> list[Fleet]:
        first = self.fleets.index(active)
        return self.fleets[first:] + self.fleets[:first]

    @property
    def gatherers(self) -> list[Fleet]:
        """Those who have yet to say which Snekkars follow their Drakkar, in turn."""
        waiting = (fleet for fleet in self.fleets if fleet.turn_to_gather is not None)
        return sorted(waiting, key=lambda fleet: fleet.turn_to_gather or 0)

    @property
    def regions(self) -> list[str]:
        names = {region for sea in self.seas for region in sea.known_regions}
        return sorted(names, key=str.casefold)

    def seas_touching(self, region: str) -> list[Sea]:
        return [sea for sea in self.seas if spelling(region, sea.known_regions)]

    @property
    def battle_seas(self) -> list[Sea]:
        return [sea for sea in self.seas if sea.pk in self.play.battle_seas]

    def battle_bonus(self, fleet: Fleet) -> int:
        return fleet.spent_in_battle * self.rules.number("battle-bonus")

    @property
    def power_attribute(self) -> str:
        return f"+{self.rules.number('power-attribute')} {self.play.attribute}"

    @property
    def power_snekkars(self) -> int:
        return self.rules.number(f"power-snekkars-{self.play.monument_level}")

    @property
    def naglfar(self) -> Sea | None:
        return self.sea(self.play.naglfar_sea_id)

    def monster_objection(self, fleet: Fleet) -> str:
        """Why the player has not earned a Hunt, if they have not."""
        slain = [each.monsters_slain for each in self.fleets]
        lacking = hunting.monsters_lacking(self.rules, fleet.monsters_slain, slain)
        needed = counted(hunting.monsters_needed(self.rules, len(slain)), "slain Monster")
        return f"A Hunt needs {needed}: {lacking} to go." if lacking else ""

    def reminders(self, stage: content.Stage) -> list[content.Reminder]:
        play = self.play
        return content.reminders(
            self.rules,
            stage,
            god=play.god_replaced,
            attribute=play.attribute,
            with_naglfar=play.with_naglfar,
        )
