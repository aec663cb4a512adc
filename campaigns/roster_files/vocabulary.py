"""All that a game's lists may say: its scribe's terms, and the usual headings."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cached_property

from campaigns.bands.models import Status
from campaigns.bands.scribe import AnyScribe
from campaigns.bands.system import BandSystem
from campaigns.bands.terms import CHANGE, CONDITION, ITEM, TYPE, BandPart, StatColumn, Term
from campaigns.models import Campaign
from campaigns.registry import system_of
from campaigns.roster_files.names import Lexicon, key_of
from tables.engine.rulebook import Rulebook

RESTING = "resting"
MISSES = "misses"
_DEAD = ("died", "killed", "slain", "fallen", "deceased", "RIP", "KIA", "is dead", "now dead")
_RESTING = ("recovering", "misses next game", "misses the next game", "MNG", "out next game")


class Heading(Enum):
    # Of a figure.
    NAME = auto()
    TYPE = auto()
    COUNT = auto()
    HAS = auto()
    ABILITIES = auto()
    PRICE = auto()
    NOTES = auto()
    ROW_NUMBER = auto()
    # Of the band.
    TITLE = auto()
    PLAYER = auto()
    MONEY = auto()
    TOTAL = auto()
    STASH = auto()
    RECORD = auto()
    WON = auto()
    DREW = auto()
    LOST = auto()
    FIGURES = auto()
    FALLEN = auto()


# {band}, {figure}, {stash}, {value} and {money} are the game's words.
_OF_A_FIGURE = {
    Heading.NAME: "name, {figure} name, model name, character name, character, who, called",
    Heading.TYPE: "type, {figure} type, class, role, profile, unit, unit type, model type, kind,"
    "troop type, troop, job, profession, {figure}, model, figure, fighter",
    Heading.COUNT: "count, qty, quantity, number, how many, amount",
    Heading.HAS: "gear, equipment, equip, kit, item, weapon, armour, arms, wargear, loadout,"
    "carries, carrying, other, extra, misc, melee, ranged, melee weapon, ranged weapon, main hand,"
    "off hand, primary, secondary, primary weapon, secondary weapon, main weapon, magic item,"
    "other item, other gear, weapon and armour, weapon armour, weapon and equipment, inventory,"
    "injury, wound, permanent injury, raise, improvement, advance, advancement, upgrade, status,"
    "condition, state, stat, statline, skill, injury and raise, option, selection, change",
    Heading.ABILITIES: "ability, special ability, special rule, special, rule, trait",
    Heading.PRICE: "cost, price, value, point, pts, total, total cost, {money}, {money} cost,"
    "cost {money}, worth, rating, {value}",
    Heading.NOTES: "note, comment, remark, description, background, story, bio",
    Heading.ROW_NUMBER: "no, nr, id, row",
}
_OF_THE_BAND = {
    Heading.TITLE: "{band}, {band} name, war {band}, war {band} name, band, band name, list,"
    "list name, roster name, title, team, army",
    Heading.PLAYER: "player, owner, player name, played by",
    Heading.MONEY: "{money}, {money} left, {money} remaining, {money} banked, {money} unspent,"
    "{money} in hand, {money} in bank, {money} in the bank, {money} saved, {money} to spend,"
    "unspent {money}, remaining {money}, banked {money}, spare {money}, current {money},"
    "{money} left over, {money} spare,"
    "saved {money}, leftover {money}, bank, banked, purse, treasury, money, cash, fund, unspent,"
    "remaining, left, left over, balance",
    Heading.TOTAL: "total, total cost, total {money}, total value, total point, value, cost, point,"
    "pts, spent, {money} spent, {band} value, rating, sum",
    Heading.STASH: "{stash}, stash, store, storage, spare, spare gear, spare equipment, loot,"
    "inventory, unused gear, unassigned, hoard, in the {stash}, in {stash}, {stash} item",
    Heading.RECORD: "record, earlier record, wdl, result, wld, wl, game, game played",
    Heading.WON: "win, won, victory, game won",
    Heading.DREW: "draw, drawn, drew, tie, game drawn",
    Heading.LOST: "loss, losses, lost, defeat, game lost",
    Heading.FIGURES: "{figure}, {figures}, roster, model, figure, member, troop, hero, henchman,"
    "leader, unit, fighter, the {band}, crew, character, follower, the rest, alive, living",
    Heading.FALLEN: "fallen, the fallen, dead, the dead, casualty, graveyard, memorial, rip",
}
# "Weapon 2" and "Cost (pts)" are a weapon and a cost.
_AFTERTHOUGHT = re.compile(r"(?: ?#?[0-9]+| ?\([^()]*\))$")


class Vocabulary:
    def __init__(self, system: BandSystem, rules: Rulebook) -> None:
        self.system = system
        self.rules = rules
        self.scribe: AnyScribe = system.scribe_class(system, rules)
        self.stats = list(self.scribe.stats())
        self.parts = list(self.scribe.parts())
        self.band_kinds = [part.kind for part in self.parts if part.kind]
        # What a band has that the rules no longer name. Set it before anything is looked up.
        self.held: list[Term] = []

    @cached_property
    def _terms(self) -> list[Term]:
        return list(dict.fromkeys([*self.held, *self.scribe.all_terms, *self.conditions.values()]))

    def _lexicon(self, kinds: Iterable[str]) -> Lexicon:
        """Where two kinds share a name, the earlier kind wins."""
        return Lexicon(term for kind in kinds for term in self._terms if term.kind == kind)

    @cached_property
    def types(self) -> Lexicon:
        return self._lexicon([TYPE])

    @cached_property
    def changes(self) -> Lexicon:
        return self._lexicon([CHANGE])

    @cached_property
    def things(self) -> Lexicon:
        """Whatever a figure or the band can have."""
        others = dict.fromkeys(term.kind for term in self._terms if term.kind not in (TYPE, CHANGE))
        return self._lexicon(dict.fromkeys([ITEM, *self.scribe.figure_kinds, *others]))

    @cached_property
    def of_the_band(self) -> dict[str, Lexicon]:
        """By kind, what each of the band's boxes lists."""
        return {kind: self._lexicon([kind]) for kind in self.band_kinds}

    def belongs_in(self, part: BandPart, text: str) -> bool:
        """Whether the box lists a thing of this name, which may also be a heading: "Treasury"."""
        lexicon = self.of_the_band.get(part.kind)
        return bool(lexicon and lexicon.exact(text))

    @cached_property
    def conditions(self) -> dict[str, Term]:
        band_class = self.system.band_class
        terms = [
            Term(CONDITION, RESTING, band_class.resting_words, _RESTING, ("wounded", "injured")),
            Term(CONDITION, MISSES, "misses games", ("misses next games",), (), "misses {} games"),
        ]
        for status, label in band_class.figure_model._meta.get_field("status").choices:
            if status != Status.ACTIVE:
                aliases = _DEAD if status == Status.DEAD else (status,)
                terms.append(Term(CONDITION, status, label.lower(), aliases))
        return {term.key: term for term in terms}

    def stat(self, text: str) -> StatColumn | None:
        return self._stats_by_name.get(key_of(text))

    @cached_property
    def _stats_by_name(self) -> dict[str, StatColumn]:
        named = {key_of(name): s for s in self.stats for name in (s.title, *s.aliases) if name}
        return named | {key_of(stat.label): stat for stat in self.stats}

    @cached_property
    def money_words(self) -> list[str]:
        unit = self.system.money_unit.strip()
        words = (self.system.currency, unit, *self.scribe.money_aliases)
        return [word for word in dict.fromkeys(words) if word]

    def figure_heading(self, text: str) -> Heading | None:
        if text.strip() == "#":
            return Heading.ROW_NUMBER
        found = self._figure_headings.get
        return found(key_of(text)) or found(key_of(_AFTERTHOUGHT.sub("", text[:80].strip())))

    def band_heading(self, text: str) -> Heading | BandPart | None:
        found = self._band_headings.get
        return found(key_of(text)) or found(key_of(_AFTERTHOUGHT.sub("", text[:80].strip())))

    @cached_property
    def _figure_headings(self) -> dict[str, Heading]:
        own = [label for label in self.scribe.figure_kinds.values() if label]
        return dict.fromkeys(map(key_of, own), Heading.HAS) | dict(self._spelt(_OF_A_FIGURE))

    @cached_property
    def _band_headings(self) -> dict[str, Heading | BandPart]:
        headings: dict[str, Heading | BandPart] = dict(self._spelt(_OF_THE_BAND))
        headings |= dict.fromkeys(map(key_of, self.scribe.group_headings), Heading.FIGURES)
        for part in self.parts:
            for name in (part.label, *part.aliases):
                headings[key_of(name)] = headings[key_of(f"{self.system.band_word} {name}")] = part
        return headings

    def _spelt(self, headings: dict[Heading, str]) -> Iterator[tuple[str, Heading]]:
        system = self.system
        for money in self.money_words or [""]:
            for stash in (system.stash_word, *self.scribe.stash_aliases):
                words = {"band": system.band_word, "figure": system.figure_word}
                words |= {"figures": system.figure_plural, "value": system.value_word}
                for heading, names in headings.items():
                    for name in names.split(","):
                        if key := key_of(name.format(money=money, stash=stash, **words)):
                            yield key, heading


def vocabulary_of(campaign: Campaign) -> Vocabulary:
    """For a campaign whose game has a roster."""
    system = system_of(campaign)
    assert isinstance(system, BandSystem)
    return Vocabulary(system, campaign.rules)
