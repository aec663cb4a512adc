"""A warband's names, for lists, files and the grid."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from campaigns.bands.scribe import Scribe
from campaigns.bands.terms import CHANGE, ITEM, TYPE, BandPart, Mention, StatColumn, Term
from campaigns.writes.unit_of_work import Act
from frostgrave_captain import sheets
from frostgrave_captain.actions.magic_corrections import followers
from frostgrave_captain.models import Figure, Item
from frostgrave_captain.rules.casting import penalty
from frostgrave_captain.rules.content import STATS, Equipment, Profile, written
from frostgrave_captain.rules.creatures import Creature
from frostgrave_captain.rules.gear import Gear
from frostgrave_captain.rules.magic import School, SpellRule, magic_item, magic_item_names
from frostgrave_captain.scribe import careers, items, magic
from frostgrave_captain.warband import Warband
from tables.engine.schema import Definition

# By slug. They are only ever offered as guesses.
_NICKNAMES = {
    "hand-weapon": ("Sword", "Axe", "Mace", "Club", "HW"),
    "two-handed-weapon": ("Two-Hander", "Great Sword", "Great Axe", "2H", "2H Weapon", "2HW"),
    "leather-armour": ("Leather", "Light Armour"),
    "mail-armour": ("Mail", "Chain Mail", "Heavy Armour"),
    "dagger": ("Knife",),
    "war-hound": ("Dog", "Hound"),
}


class WarbandScribe(Scribe[Warband]):
    starting_money = "starting-gold"
    figure_kinds = {
        careers.LEVEL: "",
        careers.EXPERIENCE: "",
        careers.INCREASE: "Increases",
        careers.TRICK: "Tricks",
        careers.INJURY: "Injuries",
    }
    reported_kinds = (magic.SPELL,)
    money_aliases = ("Gold Crowns", "Crowns")
    group_headings = ("Soldiers", "Spellcasters", "Casters")

    def stats(self) -> Sequence[StatColumn]:
        return [
            StatColumn(stat, stat[0].upper(), stat.title(), is_signed="+" in written(stat, 1))
            for stat in STATS
        ]

    def parts(self) -> Sequence[BandPart]:
        spells = ("Spell List", "Spells Known", "Known Spells", "Spellbook")
        return (
            BandPart("school", "School", ("School of Magic",), kind=magic.SCHOOL),
            BandPart("spells", "Spells", spells, kind=magic.SPELL, takes_one_offs=True),
            BandPart("base", "Base", ("Home Base",), kind=magic.BASE),
            BandPart("resources", "Resources", ("Base Resources",), kind=magic.RESOURCE),
            *super().parts(),
        )

    def terms(self) -> Iterator[Term]:
        rules = self.rules
        wizards = [each.slug for each in rules.every(Profile) if each.role == "wizard"]
        schools = tuple(school.name for school in rules.every(School))
        for term in super().terms():
            if term.kind == TYPE and term.key in wizards[:1]:
                # A list says "Necromancer" for a wizard of that school.
                yield replace(term, aliases=schools)
            elif term.kind == CHANGE:
                yield replace(term, name=term.key.title(), aliases=(term.name,))
            else:
                yield term
        for creature in self._followers().values():
            yield Term(TYPE, creature.slug, creature.name)
        for key, name in magic_item_names(rules).items():
            if ":" in key:
                yield Term(ITEM, key, name, (name.replace(" of ", " ", 1),))
        yield from careers.terms(rules)
        yield from magic.terms(rules)

    def _followers(self) -> dict[str, Profile]:
        """The creatures that a spell can bring into a warband."""
        spells = [s for s in self.rules.every(SpellRule) if s.gives == "a creature in the warband"]
        return {
            each.creature: creature.as_soldier(each.will)
            for spell in spells
            for each in spell.creatures
            if (creature := self.rules.find(Creature, each.creature))
        }

    def profile(self, term: Term) -> Profile:
        return self.rules.find(Profile, term.key) or self._followers()[term.key]

    def nicknames(self, definition: Definition) -> tuple[str, ...]:
        return _NICKNAMES.get(definition.slug, ())

    def goes_without_saying(self, profile: Profile) -> Iterable[str]:
        usual = [each.strip() for each in profile.gear.split(",") if each.strip()]
        terms = ["Share", "Group Activation"] if profile.role == "captain" else []
        return [*usual, *(f"{each} armour" for each in usual), *terms]

    def regrouped(self, profile: Profile, mentions: list[Mention]) -> list[Mention]:
        return careers.with_increase(self, mentions) if profile.role == "captain" else mentions

    def welcome(self, act: Act, band: Warband, figure: Figure) -> None:
        slug = figure.profile_data["slug"]
        if not self.rules.find(Profile, slug) and band.wizard:
            act.update(figure, conjurer=band.wizard.pk, conjured_with=followers(band)[slug][0])

    def hiring_order(self, profile: Profile) -> int:
        return Figure.Role.values.index(profile.role)

    def hiring_objection(self, band: Warband, profile: Profile) -> str:
        if not self.rules.find(Profile, profile.slug):
            return f"The {profile.name} comes only by a spell."
        return "" if profile.role in ("wizard", "captain") else band.hiring_objection(profile)

    def is_for_a_new_band(self, band: Warband, figure: Figure | None, mention: Mention) -> bool:
        kind = mention.term.kind
        if kind == magic.SPELL and (rule := self.rules.find(SpellRule, mention.term.key)):
            return not magic.improvements(band, rule, mention)
        if kind in (careers.LEVEL, careers.EXPERIENCE):
            return not mention.number
        return kind in (magic.SCHOOL, magic.SPELL, careers.TRICK, careers.INCREASE)

    def warnings(self, band: Warband) -> Iterable[str]:
        return sheets.warnings(band)

    def item_mention(self, band: Warband, item: Item) -> Mention:
        return items.mention_of(self, item.gear)

    def definition(self, mention: Mention) -> Equipment | None:
        key = mention.term.key
        return self.rules.find(Equipment, key) or magic_item(self.rules, key)

    def gear(self, band: Warband, mention: Mention, carrier: Figure | None) -> Gear:
        definition = self.definition(mention)
        if definition is None:
            return items.typed_gear(self.rules, mention)
        return band.gear_of(definition, carrier)

    def mentions(self, band: Warband, figure: Figure | None) -> Iterator[Mention]:
        yield from careers.mentions(self, figure) if figure else magic.mentions(self, band)
        yield from super().mentions(band, figure)

    def add(self, act: Act, band: Warband, figure: Figure | None, mention: Mention) -> None:
        if figure:
            careers.add(act, band, figure, mention)
        else:
            magic.add(act, band, mention)

    def remove(self, act: Act, band: Warband, figure: Figure | None, mention: Mention) -> None:
        if figure:
            careers.remove(act, figure, mention)
        else:
            magic.remove(self, act, band, mention)

    def reminder(self, band: Warband, mention: Mention) -> str:
        spell = band.known(mention.term.key) if mention.term.kind == magic.SPELL else None
        if spell is None:
            return ""
        number = spell.casting + penalty(self.rules, band.school, spell.school)
        return f"the wizard casts it on {number}"
