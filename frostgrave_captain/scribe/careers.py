"""A figure's level, experience, increases, tricks and injuries, as a list gives them."""

from collections.abc import Iterator

from campaigns.bands.actions.stores import adjust
from campaigns.bands.scribe import AnyScribe
from campaigns.bands.terms import ADJUSTED, CHANGE, Mention, Term, steps_of
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import levels, stores
from frostgrave_captain.actions.corrections import known_injuries
from frostgrave_captain.models import Figure
from frostgrave_captain.rules.content import Advance, Trick, times
from frostgrave_captain.rules.post_game import hiring_advances, level_advances
from frostgrave_captain.warband import Warband
from tables.engine.amounts import fixed
from tables.engine.rulebook import Rulebook

LEVEL, EXPERIENCE, INCREASE, TRICK, INJURY = "level", "experience", "increase", "trick", "injury"
_MOST_EXPERIENCE = 1_000_000


def terms(rules: Rulebook) -> Iterator[Term]:
    yield Term(LEVEL, LEVEL, "Level", ("Lvl", "Lv", "L"), pattern="level {}")
    yield Term(
        EXPERIENCE, EXPERIENCE, "XP", ("Experience", "Exp", "Unspent experience"), (), "{} XP"
    )
    for advance in hiring_advances(rules):
        yield Term(INCREASE, advance.slug, f"{advance.name} on hiring")
    for trick in rules.every(Trick):
        yield Term(TRICK, trick.slug, trick.name)
    for name, injury in known_injuries(rules).items():
        yield Term(INJURY, name, name, stat=injury.stat or "", amount=fixed(injury.amount))


def mentions(scribe: AnyScribe, figure: Figure) -> Iterator[Mention]:
    for kind, number in ((LEVEL, figure.level), (EXPERIENCE, figure.experience)):
        if number:
            yield Mention(scribe.term(kind, kind), number)
    for advance in figure.increases:
        if _is_on_hiring(advance):
            yield Mention(scribe.term(INCREASE, advance.slug, f"{advance.name} on hiring"))
        else:
            yield from steps_of(scribe.term(CHANGE, advance.stat), advance.amount)
    for trick in figure.tricks:
        yield Mention(scribe.term(TRICK, trick["slug"], trick["name"]))
    for injury in figure.injuries:
        yield Mention(scribe.term(INJURY, injury["name"]))


def _is_on_hiring(advance: Advance) -> bool:
    return advance.offered == "hiring a captain"


def with_increase(scribe: AnyScribe, mentions: list[Mention]) -> list[Mention]:
    """A captain's first change to a stat is the one that he was hired with."""
    if any(each.term.kind == INCREASE for each in mentions):
        return mentions
    for advance in hiring_advances(scribe.rules):
        steps = steps_of(scribe.term(CHANGE, advance.stat), advance.amount)
        if mentions.count(steps[0]) >= len(steps):
            rest = list(mentions)
            for step in steps:
                rest.remove(step)
            return [Mention(scribe.term(INCREASE, advance.slug)), *rest]
    return mentions


def add(act: Act, warband: Warband, figure: Figure, mention: Mention) -> None:
    kind, key = mention.term.kind, mention.term.key
    if kind in (LEVEL, EXPERIENCE):
        _set_number(act, figure, kind, int(mention.number or 0))
    elif kind in (TRICK, INCREASE) and not figure.is_captain:
        raise Refusal("Only a captain has that.")
    elif kind == TRICK:
        levels.add_trick(act, figure, key)
        most = act.rules.number("starting-tricks")
        if not warband.has_played and len(figure.tricks) > most:
            act.past_limit(f"A new captain knows {most} tricks.")
    elif kind == INCREASE:
        if any(map(_is_on_hiring, figure.increases)):
            raise Refusal("A captain is hired with one increase.")
        stores.append(act, figure, "advances", act.look_up(Advance, key))
    elif kind == INJURY:
        _injure(act, warband, figure, key)
    elif advance := _advance_for(warband, figure, mention):
        stores.append(act, figure, "advances", advance)
    elif key != "move" and (mention.number or 0) % 1:
        raise Refusal("Only Move comes in halves.")
    else:
        adjust(act, figure, key, mention.number or 0)


def _set_number(act: Act, figure: Figure, field: str, number: int) -> None:
    if number and not figure.gains_levels:
        raise Refusal("Only a wizard or a captain has levels and experience.")
    most = _MOST_EXPERIENCE if field == EXPERIENCE else 999
    if field == LEVEL and figure.is_captain:
        most = act.rules.number("captain-most-level")
    if number > most:
        raise Refusal(f"The most for {figure} is {most:,}.")
    act.update(figure, **{field: number})


def _advance_for(warband: Warband, figure: Figure, mention: Mention) -> Advance | None:
    """The increase that this step can be. Any other change is kept as a correction's is."""
    if ADJUSTED in mention.details or not figure.gains_levels:
        return None
    build = warband.build(figure)
    for advance in level_advances(warband.rules, figure.role):
        is_the_step = (advance.stat, advance.amount) == (mention.term.key, mention.number)
        if is_the_step and not build.advance_objection(advance):
            return advance
    return None


def _injure(act: Act, warband: Warband, figure: Figure, name: str) -> None:
    injury, build = known_injuries(act.rules).get(name), warband.build(figure)
    if injury is None:
        raise Refusal("No table of this campaign gives that injury.")
    if build.is_at_limit(injury):
        raise Refusal(f"{figure} already has it {times(build.times_had(injury))}.")
    if figure.is_active and build.would_die_of(injury):
        raise Refusal("That counts as death.")
    stores.append(act, figure, "injuries", injury)


def remove(act: Act, figure: Figure, mention: Mention) -> None:
    kind, key = mention.term.kind, mention.term.key
    if kind in (LEVEL, EXPERIENCE):
        act.update(figure, **{kind: 0})
    elif kind == CHANGE and ADJUSTED in mention.details:
        adjust(act, figure, key, -(mention.number or 0))
    else:
        field, name = {
            TRICK: ("tricks", "slug"),
            INJURY: ("injuries", "name"),
            INCREASE: ("advances", "slug"),
            CHANGE: ("advances", "stat"),
        }[kind]
        kept = list(getattr(figure, field))
        # A level's increase comes after the one that he was hired with.
        if places := [place for place, each in enumerate(kept) if each[name] == key]:
            del kept[places[-1]]
        act.update(figure, **{field: kept})
