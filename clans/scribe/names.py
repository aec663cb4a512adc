"""What Ragnarok's lists call things, besides the names in the rules."""

from collections.abc import Iterator

from campaigns.bands.terms import CHANGE, ITEM, Term
from campaigns.roster_files.names import forms_of
from clans.actions.corrections import known_injuries
from clans.rules.content import STATS, GodPower, Item, Profile, Quality
from clans.rules.fighter import RANK, ability_key, strength_key
from clans.rules.gear import forge
from tables.engine.amounts import fixed
from tables.engine.rulebook import Rulebook

POWER, IMPRINT, INJURY, ABILITY = "power", "imprint", "injury", "ability"
LACKS, SIZE, LEADS = "lacks", "size", "leads"

_STRENGTHS = ("ST with {}", "{} ST", "ST {}")
# By slug. They are only ever offered as guesses.
NICKNAMES = {
    "huskarl": ("Housecarl", "Huscarl", "Huskarlar"),
    "speider": ("Scout",),
    "gothi": ("Godi",),
    "club-dagger": ("Knife", "Seax", "Cudgel", "Mace"),
    "axe-sword-hammer": ("Hand Weapon", "Hand Axe", "Longsword", "Warhammer", "Bearded Axe"),
    "light-leathers": ("Leather", "Leather Armor", "Light Armor", "Light Leather Armor"),
    "scale-chain-armor": ("Chain", "Scale", "Mail", "Chain Mail", "Scale Mail", "Mail Armor"),
    "great-weapon": (
        *("Great Axe", "Great Sword", "Great Hammer", "Dane Axe", "Two-Handed Weapon"),
        *("Two-Handed Axe", "Two-Handed Sword", "Two-Hander", "2H Weapon", "2H Axe", "2H Sword"),
    ),
    "throwing-dagger": ("Throwing Knife",),
    "throwing-spear": ("Javelin",),
    "yew-bow": ("Bow", "Longbow"),
    "shield": ("Round Shield",),
    "ulfbert": ("Ulfberht",),
}


def clan_terms(rules: Rulebook) -> Iterator[Term]:
    yield from _finer_items(rules)
    yield Term(RANK, RANK, "Rank", ("Rk", "Level", "Lvl"), pattern="Rank {}")
    yield Term(SIZE, SIZE, "Size", takes_words=True)
    yield Term(LEADS, LEADS, "leads the clan", ("leader", "leads"))
    for stat in STATS:
        yield Term(LACKS, stat, f"no {stat.upper()}")
    for name, (injury, _) in known_injuries(rules).items():
        amount = fixed(injury.amount) if injury.stat else 0
        yield Term(INJURY, name, name, stat=injury.stat, amount=amount)
    for power in rules.every(GodPower):
        name = power.name
        yield Term(POWER, power.slug, name, pattern=f"{name} ({{}} Godspark)")
        aliases = (f"imprinted {name}", f"imprinted with {name}", f"imprint {name}")
        yield Term(IMPRINT, power.slug, f"{name} (imprinted)", aliases)
    yield from _abilities(rules)
    for weapon in (each for each in rules.every(Item) if each.category == "weapon"):
        if not weapon.base:
            names = [weapon.name, *forms_of(weapon.name)]
            name, *others = (way.format(each) for way in _STRENGTHS for each in names)
            yield Term(CHANGE, strength_key(forge(rules, weapon)), name, tuple(others))


def _finer_items(rules: Rulebook) -> Iterator[Term]:
    for quality in rules.every(Quality):
        for item in rules.every(Item):
            if item.category != "other" and not item.is_legendary:
                name = forge(rules, item, quality.slug).name
                yield Term(ITEM, f"{item.slug}:{quality.slug}", name)


def _abilities(rules: Rulebook) -> Iterator[Term]:
    owners: list[Profile | Item] = [*rules.every(Profile), *rules.every(Item)]
    abilities = {each.name: each for owner in owners for each in owner.abilities}
    for name, ability in abilities.items():
        if ability.rating is None:
            yield Term(ABILITY, name, name)
        else:
            yield Term(ABILITY, name, name, pattern=f"{name} ({{}})")
            yield Term(CHANGE, ability_key(name), name)
