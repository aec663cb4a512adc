"""Whether a row's effects do what its words say."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from tables.engine.effects import ByHand, Effect, Nothing
from tables.engine.schema import MOST_EFFECTS
from tables.importing.suggesting import Meaning, Suggester

# What words cannot be expected to say.
_UNSAID = {"label", "quality"}
_LIMITS = {"floor", "leaves_below"}


def better_effects(
    suggester: Suggester, label: str, note: str, held: Sequence[Effect], *, is_reworded: bool
) -> tuple[Effect, ...]:
    """The effects to offer in place of those that the row holds. None if they agree."""
    applied = [effect for effect in held if not isinstance(effect, ByHand)]
    if held and not applied:
        return ()
    meaning = suggester.in_the_words(label, note)
    if is_reworded and not meaning.sure:
        meaning = suggester.meaning(label, note)
    if meaning.is_likely:
        # It is only an offer here, which a person takes or leaves.
        meaning = Meaning(meaning.offered, states_a_limit=meaning.states_a_limit)
    said = _gist(meaning.sure, with_limits=meaning.states_a_limit)
    done = _gist(applied, with_limits=meaning.states_a_limit)
    if meaning.is_understood:
        return () if said == done else meaning.sure
    if meaning.sure:
        kinds = {effect.kind for effect in meaning.sure} | {"nothing"}
        others = [effect for effect in held if effect.kind not in kinds]
        rest = others or [ByHand(text=meaning.unread[:1000])]
        return () if said <= done else (*meaning.sure, *rest)[:MOST_EFFECTS]
    # The new words hedge, or name something else, and the old effect would still be applied.
    is_stale = is_reworded and applied and len(applied) == len(held) and meaning.offered
    return (ByHand(),) if is_stale else ()


def _gist(effects: Iterable[Effect], *, with_limits: bool) -> Counter[Hashable]:
    """What the effects do, without their names: an injury is only its changes."""
    gist: Counter[Hashable] = Counter()
    for effect in effects:
        if isinstance(effect, Nothing):
            continue
        fields = dict(effect)
        if "stat" in fields:
            kept = ["stat", "amount", *(_LIMITS if with_limits else ())]
            for change in (fields, *map(dict, fields.get("also", ()))):
                gist[tuple(change.get(name) for name in kept)] += 1
        else:
            gist[_bare(fields, with_limits)] += 1
    return gist


def _bare(fields: dict[str, Any], with_limits: bool) -> Hashable:
    bare: list[Hashable] = []
    for name, held in fields.items():
        if name == "effects":
            bare.append(frozenset(_gist(held, with_limits=with_limits).items()))
        elif name in ("outcomes", "options"):
            bare.append(tuple(_bare(dict(branch), with_limits) for branch in held))
        elif name not in _UNSAID:
            bare.append(frozenset(held) if isinstance(held, tuple) else held)
    return tuple(bare)
