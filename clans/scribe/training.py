"""A warrior's raises, Rank, injuries and abilities, as a list gives them."""

from collections import Counter
from collections.abc import Iterator

from campaigns.bands.actions.stores import adjust
from campaigns.bands.scribe import AnyScribe
from campaigns.bands.terms import ADJUSTED, CHANGE, Mention, steps_of
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions.corrections import known_injuries
from clans.clan import Clan
from clans.models import Warrior
from clans.rules.content import STATS, Item, Profile
from clans.rules.fighter import RANK, Raise, ability_key
from clans.rules.post_game import raise_price
from clans.scribe.names import ABILITY, INJURY, LACKS
from tables.engine.rulebook import Rulebook

_PAID = "paid "


def mentions(scribe: AnyScribe, clan: Clan, warrior: Warrior) -> Iterator[Mention]:
    rules, earlier = clan.rules, Counter[str]()
    rank = clan.fighter(warrior).rank
    if rank or warrior.adjustments.get(RANK):
        yield Mention(scribe.term(RANK, RANK), max(rank, 0))
    for bought in warrior.raises:
        key, price = bought["key"], bought["price"]
        usual = _usual_price(rules, warrior, key, earlier[key])
        earlier[key] += 1
        details = () if price == usual else (f"{_PAID}{price}",)
        yield Mention(scribe.term(CHANGE, key), 1, details=details)
    for key, change in warrior.adjustments.items():
        if key != RANK:
            yield from steps_of(scribe.term(CHANGE, key), change, ADJUSTED)
    for stage in warrior.injuries:
        yield Mention(scribe.term(INJURY, stage["name"]))
    for stat, rating in _stats_of_the_type(rules, warrior).items():
        if rating is not None and warrior.profile_data["stats"][stat] is None:
            yield Mention(scribe.term(LACKS, stat))


def add(scribe: AnyScribe, act: Act, clan: Clan, warrior: Warrior, mention: Mention) -> None:
    kind, key, number = mention.term.kind, mention.term.key, mention.number
    if kind == RANK:
        adjust(act, warrior, RANK, min(number or 0, 999) - clan.fighter(warrior).rank)
    elif kind == INJURY:
        _injure(act, clan, warrior, key)
    elif kind == ABILITY:
        _set_ability(scribe, act, clan, warrior, mention)
    elif kind == LACKS:
        _set_base(act, warrior, key, None)
    elif _first_rating(clan.rules, warrior, key) is None:
        raise Refusal(f"{warrior} has no {mention.term.name} to change.")
    elif (number or 0) % 1:
        raise Refusal(f"{mention.term.name} is a whole number.")
    elif number == 1 and ADJUSTED not in mention.details:
        _raise(act, warrior, key, mention)
    else:
        adjust(act, warrior, key, number or 0)


def remove(act: Act, warrior: Warrior, mention: Mention) -> None:
    kind, key = mention.term.kind, mention.term.key
    if kind == RANK:
        adjust(act, warrior, RANK, -warrior.adjustments.get(RANK, 0))
    elif kind == INJURY:
        act.update(warrior, injuries=_without_last(warrior.injuries, "name", key))
    elif kind == LACKS:
        _set_base(act, warrior, key, _stats_of_the_type(act.rules, warrior)[key])
    elif ADJUSTED in mention.details:
        adjust(act, warrior, key, -(mention.number or 0))
    else:
        act.update(warrior, raises=_without_last(warrior.raises, "key", key))


def has_ability(clan: Clan, warrior: Warrior, mention: Mention) -> bool:
    """Whether it says only what is so already."""
    own = {each.name: each.rating for each in clan.fighter(warrior).abilities}
    return mention.term.key not in own or mention.number in (None, own[mention.term.key])


def _without_last(
    stored: list[dict[str, object]], field: str, value: str
) -> list[dict[str, object]]:
    last = max(place for place, each in enumerate(stored) if each[field] == value)
    return stored[:last] + stored[last + 1 :]


def _stats_of_the_type(rules: Rulebook, warrior: Warrior) -> dict[str, int | None]:
    profile = rules.find(Profile, warrior.profile_data["slug"])
    return dict(profile.stats) if profile else {}


def _set_base(act: Act, warrior: Warrior, stat: str, rating: int | None) -> None:
    stats = warrior.profile_data["stats"] | {stat: rating}
    act.update(warrior, profile_data=warrior.profile_data | {"stats": stats})


def _first_rating(rules: Rulebook, warrior: Warrior, key: str) -> int | None:
    """Before any raise. A weapon's counts whether or not it is carried."""
    if key in STATS:
        rating: int | None = warrior.profile_data["stats"][key]
        return rating
    if weapon := rules.find(Item, key.removeprefix("st:")):
        return weapon.strength
    return next((a.rating for a in warrior.profile.abilities if ability_key(a.name) == key), None)


def _usual_price(rules: Rulebook, warrior: Warrior, key: str, earlier_raises: int) -> int:
    return raise_price(rules, (_first_rating(rules, warrior, key) or 0) + earlier_raises)


def _raise(act: Act, warrior: Warrior, key: str, mention: Mention) -> None:
    """It costs nothing now, but keeps its price, which a campaign may count in value."""
    earlier = sum(each["key"] == key for each in warrior.raises)
    price = _usual_price(act.rules, warrior, key, earlier)
    for detail in mention.details:
        paid = detail.removeprefix(_PAID)
        price = int(paid) if paid.isdecimal() and len(paid) < 7 else price
    act.update(warrior, raises=[*warrior.raises, Raise(key=key, price=price, side="").model_dump()])


def _injure(act: Act, clan: Clan, warrior: Warrior, name: str) -> None:
    known = known_injuries(act.rules)
    if name not in known:
        raise Refusal("This campaign's tables no longer have that injury.")
    harm = clan.fighter(warrior).harm_from(*known[name])
    if harm.injury is None:
        raise Refusal(f"It leaves no mark on {warrior}, whose stat can go no lower.")
    if harm.is_the_end and warrior.is_active:
        raise Refusal(f"That would make {warrior} leave the clan.")
    act.update(warrior, injuries=[*warrior.injuries, harm.injury.as_stored()])


def _set_ability(
    scribe: AnyScribe, act: Act, clan: Clan, warrior: Warrior, mention: Mention
) -> None:
    name = mention.term.key
    own = {each.name: each.rating for each in clan.fighter(warrior).abilities}
    from_gear = any(each.name == name for item in act.rules.every(Item) for each in item.abilities)
    if name not in own and not from_gear:
        raise Refusal(f"A {warrior.profile.name} does not have it.")
    rating = own.get(name)
    if rating is not None and mention.number is not None:
        change = min(mention.number, 99) - rating
        for step in steps_of(scribe.term(CHANGE, ability_key(name)), change):
            add(scribe, act, clan, warrior, step)
