"""Effects in the short notation of the files in `wordings/`."""

from pathlib import Path

from tables.engine.schema import span_of

FOLDER = Path(__file__).parent / "wordings"
# The game's own floors go without saying.
USUAL_FLOORS = {"ap": 1, "hp": 1}


def examples(name):
    """Each line's label, note and expected notation."""
    for line in (FOLDER / name).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            words, _, expected = line.rpartition(" =>")
            label, _, note = words.partition(" | ")
            yield label, note, expected.strip()


def noted(meaning):
    return (("" if meaning.is_understood else "? ") + _list(meaning.sure)).strip()


def _list(effects):
    return ", ".join(map(_effect, effects))


def _change(change):
    floor = getattr(change, "floor", None)
    limit = "" if floor in (None, USUAL_FLOORS.get(change.stat, 0)) else f">{floor}"
    if getattr(change, "leaves_below", None) is not None:
        limit += f"<{change.leaves_below}"
    amount = change.amount if isinstance(change.amount, str) else f"{change.amount:+g}"
    return f"{change.stat}{amount}{limit}"


def _times(number):
    return "" if number == 1 else f" x{number}"


def _outcomes(effect):
    return "; ".join(f"{span_of(o.low, o.high)}: {_list(o.effects)}" for o in effect.outcomes)


NOTATION = {
    "gain_currency": lambda e: f"money {e.amount}",
    "gain_item": lambda e: f"item {e.item}{_times(e.count)}",
    "gain_power": lambda e: f"power {e.power}",
    "miss_game": lambda e: f"miss {e.games}",
    "roll_on": lambda e: f"roll {e.table}{_times(e.times)}",
    "roll_again": lambda e: "again",
    "lose_items": lambda e: " ".join(["gear", *e.only]),
    "change_stat": lambda e: f"stat {_change(e)}",
    "injure": lambda e: f"injure {e.name}: {' '.join(map(_change, (e, *e.also)))}",
    "lasting_injury": lambda e: f"injure {e.name}: {' '.join(map(_change, e.losses))}",
    "roll_within": lambda e: f"{e.dice} [{_outcomes(e)}]",
    "choose": lambda e: f"choose [{'; '.join(_list(each.effects) for each in e.options)}]",
}


def _effect(effect):
    return NOTATION.get(effect.kind, lambda e: e.kind)(effect)
