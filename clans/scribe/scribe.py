"""A War Clan's names, items and God Powers, for lists, files and the grid."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from campaigns.bands.scribe import NOTES, Scribe
from campaigns.bands.terms import ITEM, BandPart, Mention, StatColumn, Term, one_off
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans import sheets
from clans.actions import supplies
from clans.clan import Clan
from clans.models import ClanItem, ClanPower, TreasureHall, WarClan, Warrior
from clans.rules.content import STATS, GodPower, Item, Quality
from clans.rules.fighter import RANK
from clans.rules.gear import Gear, forge, rune_objection, with_rune
from clans.scribe import training
from clans.scribe.names import (
    ABILITY,
    IMPRINT,
    INJURY,
    LACKS,
    LEADS,
    NICKNAMES,
    POWER,
    SIZE,
    clan_terms,
)
from tables.engine.schema import Definition

# The community catalogue numbers its powers, and a slip in it can rename one.
_ROLL_PREFIX = re.compile(r"^(?:[0-9]\.)?[1-6]{2} ")
_MISNAMED = {"05e5-449f-f89e-84c2": "Touch of Life"}
_STAT_ALIASES = {"hp": ("Hit Points", "Wounds"), "sp": ("Move",), "df": ("Def",)}


class ClanScribe(Scribe[Clan]):
    starting_money = "starting-glory"
    figure_kinds = {
        RANK: "",
        LEADS: "",
        INJURY: "Injuries",
        IMPRINT: "Imprinted",
        SIZE: "Other",
        LACKS: "Other",
    }
    reported_kinds = (POWER, IMPRINT)
    stash_aliases = ("Hall", "Treasure")

    def stats(self) -> Sequence[StatColumn]:
        return [
            # Every few Ranks add to HP, and raises add to Rank.
            StatColumn(key, key.upper(), title, _STAT_ALIASES.get(key, ()), key == "hp")
            for key, title in STATS.items()
        ]

    def parts(self) -> Sequence[BandPart]:
        powers = ("Powers", "Godspark Powers", "Starting Powers", "Blessings")
        return (
            BandPart("powers", "God Powers", powers, kind=POWER),
            BandPart("rank", "War Clan Rank", ("Rank",), longest=80),
            BandPart(NOTES, "Notes", ("Comments",)),
        )

    def terms(self) -> Iterator[Term]:
        yield from super().terms()
        yield from clan_terms(self.rules)

    def nicknames(self, definition: Definition) -> tuple[str, ...]:
        if isinstance(definition, Item) and definition.rune:
            # "Elemental Rune: Brann (Fire)" is a "Brann rune" or a "Fire rune".
            words = re.findall(r"\w+", definition.name.rpartition(":")[2])
            return tuple(form for word in words for form in (f"{word} Rune", f"Rune of {word}"))
        return NICKNAMES.get(definition.slug, ())

    def from_builder(self, name: str, entry_id: str) -> str:
        return _MISNAMED.get(entry_id) or _ROLL_PREFIX.sub("", name)

    def begin(self, act: Act, band: Clan) -> None:
        act.create(TreasureHall(clan=act.create(WarClan(band=band.band))))

    def is_for_a_new_band(self, band: Clan, figure: Warrior | None, mention: Mention) -> bool:
        kind = mention.term.kind
        if power := self.rules.find(GodPower, mention.term.key) if kind == POWER else None:
            return mention.number in (None, power.cost)
        if kind == ABILITY and figure:
            return training.has_ability(band, figure, mention)
        return kind in (SIZE, LEADS) or (kind == RANK and not mention.number)

    def warnings(self, band: Clan) -> Iterable[str]:
        return sheets.roster_warnings(band)

    # Items

    def item_mention(self, band: Clan, item: ClanItem) -> Mention:
        gear = item.gear
        runes = tuple(rune.name for rune in gear.runes)
        if not self.rules.find(Item, gear.slug):
            return one_off(ITEM, item.name)
        makes = (each.slug for each in self.rules.every(Quality) if each.name == gear.quality)
        term = self.term(ITEM, ":".join([gear.slug, *makes]), gear.name)
        if item.given_name in gear.forms:
            return Mention(term, form=item.given_name, details=runes)
        return Mention(term, called=item.given_name, details=runes)

    def definition(self, mention: Mention) -> Item | None:
        return self.rules.find(Item, mention.term.key.partition(":")[0])

    def gear(self, band: Clan, mention: Mention, carrier: Warrior | None) -> Gear:
        item = self.definition(mention)
        if item is None:
            name = mention.term.name
            return forge(self.rules, Item(slug="one-off", name=name, source="house"))
        gear = forge(self.rules, item, mention.term.key.partition(":")[2])
        for detail in mention.details:
            rune = self._rune(detail)
            if objection := rune_objection(gear, rune):
                raise Refusal(objection)
            gear = with_rune(gear, rune)
        return gear

    def _rune(self, words: str) -> Gear:
        runes = [each for each in self.rules.every(Item) if each.rune]
        named = [each for each in runes if words.casefold() in each.name.casefold()]
        if len(named) != 1:
            raise Refusal(f"Square brackets after a weapon name its runes, and “{words}” is none.")
        return forge(self.rules, named[0])

    def market_objection(self, band: Clan, mention: Mention, carrier: Warrior | None) -> str:
        if ":" in mention.term.key:
            return f"{mention.term.name} is found, never bought."
        return super().market_objection(band, mention, carrier)

    def receiving_objection(self, act: Act, band: Clan, gear: Gear) -> str:
        for entry in act.entries if gear.is_legendary else ():
            if entry.data.get("legend") == gear.slug and entry.data["held"]:
                return f"{gear.name} is already held by {entry.band_name}."
        return ""

    def item_fields(self, mention: Mention) -> Mapping[str, Any]:
        return {"given_name": mention.called or mention.form}

    # God Powers, and all else that a warrior has

    def mentions(self, band: Clan, figure: Warrior | None) -> Iterator[Mention]:
        for power in band.powers:
            if power.imprinted_on_id == (figure.pk if figure else None):
                yield self._power_mention(power)
        if figure is None:
            return
        yield from training.mentions(self, band, figure)
        if figure.leads:
            yield Mention(self.term(LEADS, LEADS))
        if figure.size != figure.profile_data["size"]:
            yield Mention(self.term(SIZE, SIZE), called=figure.size)

    def _power_mention(self, power: ClanPower) -> Mention:
        details = (" ".join(power.note.split()),) if power.note else ()
        if power.imprinted_on_id:
            term = self.term(IMPRINT, power.slug, f"{power.name} (imprinted)")
            return Mention(term, details=details)
        term = self.term(POWER, power.slug, power.name)
        return Mention(term, power.cost if term.pattern else None, details=details)

    def add(self, act: Act, band: Clan, figure: Warrior | None, mention: Mention) -> None:
        kind = mention.term.kind
        if figure is None or kind == IMPRINT:
            self._add_power(act, band, figure, mention)
        elif kind == SIZE:
            act.update(figure, size=mention.called)
        elif kind != LEADS:
            training.add(self, act, band, figure, mention)
        elif figure.is_active and not figure.is_jarl:
            band.vacate_the_lead(act)
            act.update(figure, leads=True)

    def _add_power(self, act: Act, clan: Clan, bearer: Warrior | None, mention: Mention) -> None:
        power, note = act.look_up(GodPower, mention.term.key), "; ".join(mention.details)[:2000]
        if bearer:
            supplies.add_power(act, clan, power, cost=0, imprinted_on=bearer, note=note)
            return
        cost = power.cost if mention.number is None else int(mention.number)
        if not 1 <= cost <= 99:
            raise Refusal("A power costs 1 to 99 Godspark. At 0, write “(imprinted)” after it.")
        if held := next((each for each in clan.listed_powers if each.slug == power.slug), None):
            act.update(held, cost=cost, note=note)
            return
        most = self.rules.number("starting-powers")
        if not clan.has_played and len(clan.listed_powers) >= most:
            act.past_limit(f"A new clan has up to {counted(most, 'God Power')}.")
        supplies.add_power(act, clan, power, cost=cost, note=note)

    def remove(self, act: Act, band: Clan, figure: Warrior | None, mention: Mention) -> None:
        kind = mention.term.kind
        if figure is None or kind == IMPRINT:
            theirs = (p for p in band.powers if p.imprinted_on_id == (figure and figure.pk))
            act.delete(next(power for power in theirs if self._power_mention(power) == mention))
            band.forget("powers")
        elif kind == SIZE:
            act.update(figure, size=figure.profile_data["size"])
        elif kind == LEADS:
            act.update(figure, leads=False)
        else:
            training.remove(act, figure, mention)

    def reminder(self, band: Clan, mention: Mention) -> str:
        power = self.rules.find(GodPower, mention.term.key)
        return power.note if power and not mention.details else ""

    # The War Clan Rank and the notes

    def text(self, band: Clan, part: BandPart) -> str:
        return str(getattr(band.record, part.key))

    def set_text(self, act: Act, band: Clan, part: BandPart, text: str) -> None:
        act.update(band.record, **{part.key: text if part.key == NOTES else " ".join(text.split())})
