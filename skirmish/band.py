"""One band of a game that is all data, as the shared actions and pages ask about it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from campaigns.bands.models import Part, Status
from campaigns.bands.roster_band import RosterBand
from campaigns.models import Side
from campaigns.words import counted, listed, with_article
from skirmish.models import Appearance, Figure, Item, Report, Stock
from skirmish.rules.build import Build
from skirmish.rules.content import Gear, Hired, Profile, Skill, Ware
from skirmish.rules.game import SLUG, GameRules
from skirmish.rules.terms import kind_of_gear


def report_of(side: Side) -> Report | None:
    """Django keeps the answer on the side, so it costs one query."""
    return getattr(side, "report", None)


class Company(RosterBand[Figure, Item, Appearance]):
    system = SLUG
    figure_model, item_model, appearance_model = Figure, Item, Appearance
    profile_kind, item_kind = Profile, Gear
    unlocked_by = "the spending, or the end,"

    @cached_property
    def game(self) -> GameRules:
        return GameRules(self.rules)

    def build(self, figure: Figure) -> Build:
        gear = [item.gear for item in self.carried_by(figure)]
        lasting = (figure.adjustments, figure.lasting_injuries, figure.known_skills)
        return Build(figure.profile, self.game.stats_by_slug, *lasting, gear)

    # Resources

    @cached_property
    def stocks(self) -> dict[str, Stock]:
        return {stock.resource: stock for stock in self.load(Stock, band=self.id)}

    def amount_of(self, resource: str) -> int:
        return self.stocks[resource].amount if resource in self.stocks else 0

    @property
    def counters(self) -> list[tuple[str, str, int]]:
        """Each resource's slug, name and amount. One that has been removed stays while it lasts."""
        names = {each.slug: each.name for each in self.game.resources}
        for slug, stock in sorted(self.stocks.items()):
            if stock.amount:
                names.setdefault(slug, stock.name)
        return [(slug, name, self.amount_of(slug)) for slug, name in names.items()]

    # Figures

    def figure_order(self, figure: Figure) -> tuple[Any, ...]:
        return (figure.rank != "leader",)

    @property
    def faction(self) -> str:
        """The first figure who has a faction gives the band its own."""
        for figure in self.everyone:
            profile = self.rules.find(Profile, figure.profile_data["slug"])
            faction = profile.faction if profile else figure.profile_data["faction"]
            if figure.status != Status.DISMISSED and faction and faction in self.game.factions:
                return str(faction)
        return ""

    def count_of(self, profile: Profile) -> int:
        return sum(figure.profile_data["slug"] == profile.slug for figure in self.figures)

    def has_its_fill_of(self, profile: Profile) -> bool:
        return profile.most is not None and self.count_of(profile) >= profile.most

    def as_hired(self, profile: Profile) -> Hired:
        return self.game.as_hired(profile)

    def figure_fields(self, profile: Profile) -> Mapping[str, Any]:
        return {"experience": profile.experience, "advanced_to": profile.experience}

    def hiring_objection(self, profile: Profile) -> str:
        if profile.faction and self.faction not in ("", profile.faction):
            return f"{profile.name} is of {profile.faction}, and {self} is of {self.faction}."
        return ""

    def size_objection(self, profile: Profile) -> str:
        words, most = self.game.words, self.game.limits.most
        a_band = with_article(words.band).capitalize()
        if self.has_its_fill_of(profile):
            return f"{a_band} may have at most {profile.most} of the type {profile.name}."
        if most is not None and len(self.figures) >= most:
            return f"{a_band} may have at most {counted(most, words.figure, words.figures)}."
        return ""

    @property
    def excesses(self) -> list[str]:
        words, limits = self.game.words, self.game.limits
        found = []
        if limits.most is not None and len(self.figures) > limits.most:
            size = counted(len(self.figures), words.figure, words.figures)
            found.append(f"The {words.band} has {size}, and the limit is {limits.most}.")
        for profile in self.game.profiles:
            if profile.most is not None and (count := self.count_of(profile)) > profile.most:
                of_the_type = f"{count} of the type {profile.name}"
                found.append(
                    f"The {words.band} has {of_the_type}, and the limit is {profile.most}."
                )
        for figure in self.figures:
            load = len(self.carried_by(figure))
            if limits.items_carried is not None and load > limits.items_carried:
                items = counted(load, "item")
                found.append(f"{figure} carries {items}, and the limit is {limits.items_carried}.")
        return found

    @property
    def lacks(self) -> list[str]:
        """What the limits ask for, and the band does not have."""
        words, fewest = self.game.words, self.game.limits.fewest
        missing = []
        for profile in self.game.profiles_of(self.faction):
            if (short := profile.fewest - self.count_of(profile)) > 0:
                missing.append(
                    with_article(profile.name) if short == 1 else f"{short} × {profile.name}"
                )
        if fewest > 1 and len(self.figures) < fewest:
            missing.append(f"at least {counted(fewest, words.figure, words.figures)} in all")
        return [f"The {words.band} needs {listed(missing)}."] if missing else []

    @property
    def loses_gear_of_the_fallen(self) -> bool:
        return self.game.limits.dead_lose_gear

    def own_rating(self, figure: Figure, stat: str) -> int | None:
        build = self.build(figure)
        found = build.stat(stat)
        return build.own(found) if found else None

    @property
    def survivors(self) -> list[Figure]:
        parts = {pk: appearance.part for pk, appearance in self.appearances.items()}
        return [figure for figure in self.figures if parts.get(figure.pk) == Part.FIELDED]

    # Experience

    def totals_due(self, figure: Figure) -> list[int]:
        totals = self.game.experience.totals_for(figure.rank)
        return [total for total in totals if figure.advanced_to < total <= figure.experience]

    def learnable(self, figure: Figure, group: str = "") -> list[Skill]:
        profile = figure.profile
        known = {skill["name"].casefold() for skill in figure.skills}
        known.update(ability.casefold() for ability in profile.abilities)
        skills = [
            s for s in self.game.skills if s.is_for(profile) and s.name.casefold() not in known
        ]
        return [skill for skill in skills if group.casefold() in ("", skill.group.casefold())]

    # Items

    def gear_kind(self, item: Item) -> str:
        return kind_of_gear(item.gear_data["group"])

    def _not_for(self, figure: Figure, ware: Ware) -> str:
        if ware.takers and not ware.is_for(figure.profile):
            return f"{ware.name} is only for: {', '.join(ware.takers)}."
        return ""

    def market_objection(self, item: Gear, carrier: Figure | None) -> str:
        not_for = self._not_for(carrier, item) if carrier else ""
        return super().market_objection(item, carrier) or not_for

    def load_objection(self, carrier: Figure, gear: Gear, without: Sequence[Item] = ()) -> str:
        most = self.game.limits.items_carried
        kept = [item for item in self.carried_by(carrier) if item not in without]
        if most is not None and len(kept) >= most:
            return self._not_for(carrier, gear) or f"{carrier} may carry {counted(most, 'item')}."
        return self._not_for(carrier, gear)

    def in_the_way(self, carrier: Figure, gear: Gear) -> list[Item]:
        """With no room left: the cheapest thing of the same kind, or else of any."""
        if self._not_for(carrier, gear) or not self.load_objection(carrier, gear):
            return []

        def order(item: Item) -> tuple[bool, int]:
            price = item.gear_data["price"]
            return item.gear_data["group"] != gear.group, 10**9 if price is None else price

        return sorted(self.carried_by(carrier), key=order)[:1]

    def benefit(self, figure: Figure, gear: Gear, instead_of: Sequence[Item]) -> float:
        """The steps by which the figure's stats would improve. A dearer figure breaks a tie."""
        now = self.build(figure)
        if any(each.slug == gear.slug for each in now.gear):
            return 0
        then = replace(now, gear=self.load_with(figure, gear, instead_of))
        steps = 0.0 if gear.changes or instead_of else 0.5
        for stat in now.stats:
            before, after = now.value(stat), then.value(stat)
            if before is None or after is None:
                steps += (before is None) - (after is None)
            else:
                steps += (after - before) * stat.better
        return steps + now.profile.price / 1_000_000 if steps > 0 else 0

    def is_for_keeps(self, item: Item) -> bool:
        """The app cannot tell what an item of an unknown game is worth having."""
        return True

    def sale_price(self, item: Item, asked: int | None = None) -> int | None:
        refund, price = self.refund(item), item.gear_data["price"]
        if refund is not None or price is None:
            return refund
        return int(price * self.game.limits.resale // 100)
