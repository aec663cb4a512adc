"""What a table row can do. The vocabulary is closed: a game adds to it by registering a class."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, SerializeAsAny

from tables.engine.values import Ref, Slug, SlugOrBlank, Value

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


class RollOn(Effect):
    title = "Roll on another table"
    kind: Literal["roll_on"] = "roll_on"
    table: Annotated[Slug, Ref("table")]
    quality: PassedDown = Field(default="", description="Given to an item that the roll finds.")


class RollAgain(Effect):
    title = "Roll again"
    kind: Literal["roll_again"] = "roll_again"


class GainCurrency(Effect):
    title = "Gain or lose currency"
    kind: Literal["gain_currency"] = "gain_currency"
    amount: int = Field(ge=-100_000, le=100_000)


class GainItem(Effect):
    title = "Gain an item"
    kind: Literal["gain_item"] = "gain_item"
    item: Annotated[Slug, Ref("item")]
    count: int = Field(default=1, ge=1, le=20)
    quality: PassedDown = ""

    def claim(self) -> str:
        return f"item:{self.item}"

    def given(self, passed_down: str) -> Effect:
        return self.model_copy(update={PASSED_DOWN: passed_down})


class MissGame(Effect):
    title = "Miss games"
    kind: Literal["miss_game"] = "miss_game"
    games: int = Field(default=1, ge=1, le=20)


class Die(Effect):
    title = "Die"
    kind: Literal["die"] = "die"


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
