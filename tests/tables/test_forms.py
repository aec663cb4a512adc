from fractions import Fraction
from typing import Annotated, Literal

import pytest
from pydantic import Field

from tables import store
from tables.editing import RuleError
from tables.engine.schema import Definition
from tables.engine.values import Ref, Slug, Source, Value
from tables.engine.vocabulary import VOCABULARIES
from tables.forms.editor import Editor
from tables.forms.table import Span, editor_for
from tables.models import RuleSet
from tables.pieces import pieces_of
from tables.wording import Chance


def posted(editor, entries=()):
    return {**dict(editor.root.posted()), "seen": editor.seen, "save": "", **dict(entries)}


def test_every_shipped_piece_of_every_game_comes_through_its_form_unchanged(site):
    for rule_set in RuleSet.objects.filter(parent=None):
        for key, piece in pieces_of(store.rulebook(rule_set)).items():
            editor = editor_for(rule_set, *key)
            editor.read(posted(editor))
            assert editor.piece() == piece


def test_every_effect_of_every_game_can_be_added_to_a_row(site):
    for rule_set in RuleSet.objects.filter(parent=None):
        for kind in VOCABULARIES[rule_set.game].effects:
            editor = editor_for(rule_set, "table")
            editor.reshape("add", f"rows.0.effects:{kind}")
            assert editor.rows.value()[0]["effects"][0]["kind"] == kind


class Berth(Value):
    oars: int = Field(ge=1)


class Ship(Definition):
    kind = "ship"
    title = plural = "Ship"

    sails: Literal[1, 2] = 1
    blessed: bool | None = None
    berth: Berth | None = None
    cargo: tuple[Annotated[Slug, Ref("item")], ...] = ()
    draught: float = 0
    draught_source: Source = "house"


@pytest.fixture
def ship(site):
    return Editor(store.site_rule_set("ragnarok"), Ship)


def test_a_model_that_no_form_was_written_for_is_editable(ship):
    entries = {"name": "Ormen Långe", "sails": "2", "blessed": "False", "draught": "−3,5"}
    lists = {"berth.0:kind": "", "berth.0.oars": "34", "cargo.0:kind": "", "cargo.0": "torch"}
    ship.read(posted(ship, entries | lists))
    assert ship.piece() == Ship(
        slug="ormen-lange",
        name="Ormen Långe",
        source="house",
        sails=2,
        blessed=False,
        berth=Berth(oars=34),
        cargo=("torch",),
        draught=-3.5,
    )


def test_a_fault_in_an_optional_part_is_put_beside_its_field(ship):
    ship.read(posted(ship, {"name": "Snekke", "berth.0:kind": "", "berth.0.oars": "0"}))
    with pytest.raises(RuleError, match="Berth, Oars: The least is 1"):
        ship.piece()


@pytest.mark.parametrize(
    ("typed", "bounds"),
    [
        ("7", (7, 7)),
        (" 4 – 5 ", (4, 5)),
        ("4 to 5", (4, 5)),
        ("8+", (8, None)),
        ("8 Or More", (8, None)),
        ("3 or less", (None, 3)),
        ("-2", (-2, -2)),
        ("-4--2", (-4, -2)),
        ("any", (None, None)),
        ("", None),
        ("4,5", None),
        ("4 5", None),
        ("٣", None),
    ],
)
def test_a_roll_is_read_as_a_book_prints_it(typed, bounds):
    assert Span(text=typed).bounds() == bounds


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 6**10), "under 0.1%"),
        (Fraction(1, 12), "8.3% (1/12)"),
        (Fraction(1, 2), "50% (1/2)"),
        (1 - Fraction(1, 6**10), "over 99.9%"),
        (Fraction(1), "100%"),
    ],
)
def test_a_chance_never_rounds_to_impossible_or_certain(chance, shown):
    assert Chance(chance).in_full == shown


def test_the_editor_marks_every_faulty_row_and_effect_at_once(site):
    editor = editor_for(store.site_rule_set("ragnarok"), "table", "raid")
    for _ in range(2):
        adding = {"seen": editor.seen, "edit": "add:rows.2.effects:miss_game"}
        editor.read(dict(editor.root.posted()) | adding)
    entries = {name: "99" for name, _ in editor.root.posted() if name.endswith(".games")}
    editor.read(posted(editor, {**entries, "rows.0.label": "", "rows.1.label": ""}))
    with pytest.raises(RuleError) as caught:
        editor.piece()
    reasons = [problem.rpartition(": ")[2] for problem in caught.value.problems]
    assert reasons == ["Fill this in."] * 2 + ["The most is 20."] * 2


def test_a_field_that_holds_something_is_shown_whatever_the_category(site):
    editor = editor_for(store.site_rule_set("ragnarok"), "item", "spear")
    assert editor.root.fields["heals"].unused_by
    editor.read(posted(editor, {"heals": "2"}))
    assert not editor.root.fields["heals"].unused_by
