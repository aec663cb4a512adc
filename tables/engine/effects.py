"""What a table row can do. The vocabulary is closed: a game adds to it by registering a class."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, SerializeAsAny

from tables.engine.amounts import Rolled, is_loss, size_of
from tables.engine.terms import Wording
from tables.engine.values import Note, Ref, Slug, SlugOrBlank, Value

# A link can pass a definition down its chain, and the game's vocabulary says of which kind. This
# stands in for that kind. It is also the field's name, which packs and stored rolls have fixed.
PASSED_DOWN = "quality"
PassedDown = Annotated[SlugOrBlank, Ref(PASSED_DOWN)]


class Effect(Value):
    title: ClassVar[str]
    kind: str

    def claim(self) -> str:
        """A key for what this grants. A row is re-rolled when its key is already taken."""
        return ""

    def given(self, passed_down: str) -> "Effect":
        """This effect at the end of a chain that passed something down. Most have no use for it."""
        return self

    def sentence(self, say: Wording) -> str:
        """What it does, for a player, with no subject and no full stop: "Misses the next game"."""
        return self.title

    def inner_effects(self) -> list["Effect"]:
        """Those that it may lead to, if it holds a roll or a choice."""
        return []


def every_effect(effects: Iterable[Effect]) -> Iterator[Effect]:
    """These, and all that they hold."""
    for effect in effects:
        yield effect
        yield from every_effect(effect.inner_effects())


def in_a_sentence(text: str) -> str:
    """An effect's sentence as part of a longer one. A stat's short name keeps its capitals."""
    return text[0].lower() + text[1:] if text[1:2].islower() else text


class Nothing(Effect):
    """Tells a row that is meant to do nothing from one that nobody has settled."""

    title = "Nothing happens"
    kind: Literal["nothing"] = "nothing"


class ByHand(Effect):
    title = "By hand"
    kind: Literal["by_hand"] = "by_hand"
    text: Note = Field(
        default="", title="What the players do", description="With none, the row's own words."
    )

    def sentence(self, say: Wording) -> str:
        return f"By hand: {self.text.rstrip('.')}" if self.text else "By hand"


class RollOn(Effect):
    title = "Roll on another table"
    kind: Literal["roll_on"] = "roll_on"
    table: Annotated[Slug, Ref("table")]
    quality: PassedDown = Field(default="", description="Given to an item that the roll finds.")
    times: Annotated[int | str, Rolled(1, 12)] = 1

    def sentence(self, say: Wording) -> str:
        usual: dict[int | str, str] = {1: "", 2: " twice"}
        times = usual.get(self.times, f" {size_of(self.times)} times")
        text = f"Rolls{times} on {say.name_of('table', self.table)}"
        if self.quality:
            return f"{text}, for a find that is {say.name_of(PASSED_DOWN, self.quality)}"
        return text


class RollAgain(Effect):
    title = "Roll again"
    kind: Literal["roll_again"] = "roll_again"

    def sentence(self, say: Wording) -> str:
        return "Rolls again"


class GainCurrency(Effect):
    title = "Gain or lose currency"
    kind: Literal["gain_currency"] = "gain_currency"
    amount: Annotated[int | str, Rolled(-100_000, 100_000)]

    def sentence(self, say: Wording) -> str:
        verb = "Loses" if is_loss(self.amount) else "Gains"
        return f"{verb} {say.terms.money(size_of(self.amount))}"


class GainItem(Effect):
    title = "Gain an item"
    kind: Literal["gain_item"] = "gain_item"
    item: Annotated[Slug, Ref("item")]
    count: Annotated[int | str, Rolled(1, 20)] = 1
    quality: PassedDown = ""

    def claim(self) -> str:
        return f"item:{self.item}"

    def given(self, passed_down: str) -> Effect:
        return self.model_copy(update={PASSED_DOWN: passed_down})

    def sentence(self, say: Wording) -> str:
        name = say.name_of("item", self.item)
        if self.quality:
            name = f"{name} ({say.name_of(PASSED_DOWN, self.quality)})"
        return f"Gains {name}" if self.count == 1 else f"Gains {size_of(self.count)} × {name}"


class MissGame(Effect):
    title = "Miss games"
    kind: Literal["miss_game"] = "miss_game"
    games: Annotated[int | str, Rolled(1, 20)] = 1

    def sentence(self, say: Wording) -> str:
        games = "game" if self.games == 1 else f"{size_of(self.games)} games"
        return f"Misses the next {games}"


class Die(Effect):
    title = "Die"
    kind: Literal["die"] = "die"

    def sentence(self, say: Wording) -> str:
        return "Dies"


EFFECTS: dict[str, type[Effect]] = {}


def kind_of(effect: type[Effect]) -> str:
    return str(effect.model_fields["kind"].default)


def register_effect(effect: type[Effect]) -> None:
    if EFFECTS.setdefault(kind_of(effect), effect) is not effect:
        raise ValueError(f"Two effects are called {kind_of(effect)}.")


def _parse(data: Any) -> Effect:
    if isinstance(data, Effect):
        return data
    kind = data.get("kind") if isinstance(data, dict) else None
    if not isinstance(kind, str) or kind not in EFFECTS:
        kinds = ", ".join(sorted(EFFECTS))
        raise ValueError(f"an effect's kind is one of {kinds}, not {kind!r:.60}")
    return EFFECTS[kind].model_validate(data)


AnyEffect = Annotated[SerializeAsAny[Effect], BeforeValidator(_parse)]

for _effect in (RollOn, RollAgain, GainCurrency, GainItem, MissGame, Die):
    register_effect(_effect)
