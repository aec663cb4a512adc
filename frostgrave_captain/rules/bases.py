"""Bases and their resources. What each does is in its fields."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from frostgrave_captain.rules.content import CastingBonus, Linked, Price
from tables.engine.values import Ref, SlugOrBlank


class Benefits(Linked):
    """What a base or a resource can do for its warband. Its note says so in words."""

    places: int = Field(default=0, ge=0, le=20, title="Extra places for soldiers")
    place_for: Annotated[SlugOrBlank, Ref("profile")] = Field(
        default="", title="An extra place only for"
    )
    soldier_discount: Price = Field(default=0, description="Taken off each soldier's price.")
    casting: tuple[CastingBonus, ...] = Field(default=(), max_length=20, title="Bonuses to cast")
    income: Price = Field(default=0, title="Gold after each game")
    experience: int = Field(default=0, ge=0, le=10_000, title="Experience after each game")
    table: Annotated[SlugOrBlank, Ref("table")] = Field(default="", title="Roll after each game")
    table_is_optional: bool = Field(default=False, title="That roll is the player's choice")
    heals_wizard: bool = Field(default=False, title="A Badly Wounded wizard is healed for nothing")
    wizard_fee_discount: Price = Field(
        default=0, description="Taken off the wizard's Niggling Injury fee."
    )
    ritual: Annotated[SlugOrBlank, Ref("spell")] = Field(
        default="", title="A spell that it lets you cast before a game"
    )
    ritual_then: Annotated[SlugOrBlank, Ref("spell")] = Field(
        default="", title="A spell that must then succeed too"
    )
    at_the_table: bool = Field(default=False, title="Show its note on the play screen")

    def references(self) -> Iterator[tuple[str, str]]:
        # A campaign may have removed a soldier before a pack brought the place for one.
        return ((kind, slug) for kind, slug in super().references() if kind != "profile")


class Base(Benefits):
    kind = "base"
    title = "Base"
    plural = "Bases"


class Resource(Benefits):
    kind = "resource"
    title = "Resource for a base"
    plural = "Resources for a base"

    price: Price
    repeatable: bool = Field(default=False, title="A base can have several")

    def summary(self) -> str:
        return f"{self.price}gc"
