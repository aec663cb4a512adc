"""A band's names, for lists, files and the Corrections grid."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from uuid import UUID

from campaigns.bands.actions.stores import adjust
from campaigns.bands.scribe import Scribe
from campaigns.bands.terms import CHANGE, BandPart, Mention, StatColumn, Term
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from skirmish.actions import stores
from skirmish.band import Company
from skirmish.models import Figure
from skirmish.rules.content import Profile, Skill
from skirmish.rules.game import GameRules
from skirmish.rules.terms import terms_in
from tables.engine.amounts import first_rolled, fixed
from tables.engine.figure_effects import Injure
from tables.engine.schema import effects_in
from tables.engine.stat_changes import LastingInjury, harm_from

SKILL, INJURY, RESOURCE = "skill", "injury", "resource"
# A figure's numbers. Each one's kind and key are the name of its field.
_COUNTS = (
    Term("experience", "experience", "XP", ("Experience", "Exp"), pattern="{} XP"),
    Term("experience_spent", "experience_spent", "XP spent", pattern="{} XP spent"),
    Term("advances", "advances", "Advances", ("Advance",), pattern="{} advances"),
)
_MOST_COUNTED = 9999


class CompanyScribe(Scribe[Company]):
    figure_kinds = {**{term.kind: "" for term in _COUNTS}, SKILL: "Skills", INJURY: "Injuries"}

    @cached_property
    def game(self) -> GameRules:
        return GameRules(self.rules)

    @cached_property
    def _injuries(self) -> dict[str, Injure]:
        """By name. One whose amount is rolled comes in as a name, and the stats say the rest."""
        found = {}
        for effect in effects_in(self.rules.tables.values()):
            if isinstance(effect, Injure):
                found[effect.name] = Injure(name=effect.name) if first_rolled(effect) else effect
        return found

    @cached_property
    def _newcomers(self) -> set[UUID]:
        return set()

    def stats(self) -> Sequence[StatColumn]:
        return [
            StatColumn(
                each.slug,
                each.short,
                each.name,
                lower_is_better=each.lower_is_better,
                is_signed=each.written == "bonus",
            )
            for each in self.game.stats
        ]

    def parts(self) -> Sequence[BandPart]:
        own = [BandPart("resources", "Resources", kind=RESOURCE)] if self.game.resources else []
        return (*own, *super().parts())

    def terms(self) -> Iterator[Term]:
        yield from super().terms()
        yield from _COUNTS
        for skill in self.game.skills:
            yield Term(SKILL, skill.slug, skill.name)
        for name, injury in self._injuries.items():
            yield Term(INJURY, name, name, stat=injury.stat, amount=fixed(injury.amount))
        for resource in self.game.resources:
            yield Term(RESOURCE, resource.slug, resource.name, pattern=f"{resource.name} {{}}")

    def purse(self) -> int:
        return self.game.limits.starting_money

    def begin(self, act: Act, band: Company) -> None:
        stores.stock_up(act, band)

    def welcome(self, act: Act, band: Company, figure: Figure) -> None:
        self._newcomers.add(figure.pk)

    def goes_without_saying(self, profile: Profile) -> Iterable[str]:
        return filter(None, [*profile.abilities, profile.rank, profile.faction])

    def is_for_a_new_band(self, band: Company, figure: Figure | None, mention: Mention) -> bool:
        if figure and mention.term.kind == "experience":
            return mention.number == figure.profile.experience
        starts = {each.slug: each.start for each in self.game.resources}
        return mention.term.kind == RESOURCE and mention.number == starts.get(mention.term.key)

    def warnings(self, band: Company) -> Iterable[str]:
        return band.lacks

    def mentions(self, band: Company, figure: Figure | None) -> Iterator[Mention]:
        if figure is None:
            for each in self.game.resources:
                yield Mention(self.term(RESOURCE, each.slug), band.amount_of(each.slug))
            return
        for term in _COUNTS:
            if number := getattr(figure, term.key):
                yield Mention(term, number)
        for skill in figure.skills:
            yield Mention(self.term(SKILL, skill["slug"], skill["name"]))
        for injury in figure.injuries:
            yield Mention(self.term(INJURY, injury["name"]))
        yield from super().mentions(band, figure)

    def add(self, act: Act, band: Company, figure: Figure | None, mention: Mention) -> None:
        kind, key, number = mention.term.kind, mention.term.key, mention.number or 0
        if number % 1 or (kind != CHANGE and number < 0):
            raise Refusal("Give a whole number.")
        if figure is None:
            stores.set_stock(act, band, key, int(number))
        elif kind == SKILL:
            if any(known["slug"] == key for known in figure.skills):
                raise Refusal(f"{figure} has {mention.term.name} already.")
            stores.teach(act, figure, act.look_up(Skill, key))
        elif kind == INJURY:
            self._injure(act, band, figure, key)
        elif kind == CHANGE:
            self._change(act, band, figure, key, int(number))
        else:
            self._count(act, figure, key, int(number))

    def _injure(self, act: Act, band: Company, figure: Figure, name: str) -> None:
        effect = self._injuries.get(name) or Injure(name=name)
        harm = harm_from(effect, terms_in(self.rules), partial(band.own_rating, figure), "house")
        stores.injure(act, figure, harm.injury or LastingInjury(name=name, source="house"))

    def _change(self, act: Act, band: Company, figure: Figure, slug: str, amount: int) -> None:
        build = band.build(figure)
        stat = build.stat(slug)
        if stat is None or build.room_for(stat, amount) != amount:
            raise Refusal(f"{figure} lacks that stat, or it can go no further.")
        adjust(act, figure, slug, amount)

    def _count(self, act: Act, figure: Figure, field: str, number: int) -> None:
        if number > _MOST_COUNTED:
            raise Refusal(f"The most is {_MOST_COUNTED:,}.")
        act.update(figure, **{field: number})
        # A figure from paper has had their advances. For one who was here, they fall due.
        if field == "experience" and figure.pk in self._newcomers:
            act.update(figure, advanced_to=max(number, figure.advanced_to))

    def remove(self, act: Act, band: Company, figure: Figure | None, mention: Mention) -> None:
        """A number that a list leaves out goes back to what it starts at."""
        term = mention.term
        if figure is None:
            starts = {each.slug: each.start for each in self.game.resources}
            stores.set_stock(act, band, term.key, starts.get(term.key, 0))
        elif term.kind == SKILL:
            act.update(figure, skills=[each for each in figure.skills if each["slug"] != term.key])
        elif term.kind == INJURY:
            stores.strike_off(act, figure, "injuries", term.key)
        elif term.kind == CHANGE:
            super().remove(act, band, figure, mention)
        else:
            start = figure.profile.experience if term.key == "experience" else 0
            act.update(figure, **{term.key: start})
