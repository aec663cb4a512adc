"""A warband's items in words. One that a player typed in keeps its particulars in brackets."""

import re

from campaigns.bands.scribe import AnyScribe
from campaigns.bands.terms import ITEM, Mention, one_off
from frostgrave_captain.rules.content import STATS, Equipment
from frostgrave_captain.rules.gear import Gear, TypedItem
from frostgrave_captain.rules.magic import SpellItem
from tables.engine.rulebook import Rulebook

_BONUS = re.compile(rf"([-+][0-9]{{1,2}}) ({'|'.join(STATS)})", re.I)
_PRICE = re.compile(r"price ([0-9]{1,5})")


def mention_of(scribe: AnyScribe, gear: Gear) -> Mention:
    if gear.is_typed or gear.base is None:
        details = [
            gear.base and gear.base.name,
            gear.stat and f"{gear.bonus:+} {gear.stat.title()}",
            gear.price and f"price {gear.price}",
            " ".join(gear.note.split()),
        ]
        return one_off(ITEM, gear.name, *(str(each) for each in details if each))
    base, key = gear.base, gear.base.slug
    if scribe.rules.has(SpellItem.kind, key):
        spells = (base.works_as, base.teaches, *(each.spell for each in base.casting))
        key += f":{next(filter(None, spells), '')}"
    return Mention(scribe.term(ITEM, key, gear.name))


def typed_gear(rules: Rulebook, mention: Mention) -> Gear:
    kinds = {each.name.casefold(): each for each in rules.every(Equipment) if not each.is_magic}
    fields: dict[str, object] = {}
    base, notes = None, []
    for detail in mention.details:
        if base is None and detail.casefold() in kinds:
            base = kinds[detail.casefold()]
        elif "stat" not in fields and (bonus := _BONUS.fullmatch(detail)):
            fields |= {"stat": bonus[2].lower(), "bonus": int(bonus[1])}
        elif "price" not in fields and (price := _PRICE.fullmatch(detail)):
            fields["price"] = int(price[1])
        else:
            notes.append(detail)
    named = {"name": mention.term.name, "note": "; ".join(notes)[:1000]}
    return TypedItem.model_validate(named | fields).as_gear(base)
