"""A typed map is read as it was meant, or the player is asked."""

import pytest
from django.urls import reverse

from aegir.models import SavedMap
from aegir.rules.maps import MapError, MappedSea, read_map, read_typed_map, write_map
from tests.cast import text_of

MEANT = "East Sea: Oak Vale, Troll Fen\nIce-Gulf: Troll Fen"


@pytest.mark.parametrize(
    "typed",
    [
        *(
            MEANT.replace(": ", divider)
            for divider in (
                " - ",
                "- ",
                " \N{EN DASH} ",
                "—",
                " -> ",
                " → ",
                " = ",
                "\t",
                " touches ",
            )
        ),
        "East Sea (Oak Vale, Troll Fen)\nIce-Gulf (Troll Fen)",
        "1. East Sea: Oak Vale; Troll Fen.\n2) Ice-Gulf: troll fen.",
        "- **East Sea**: Oak Vale, and Troll Fen\n- **Ice-Gulf:** Troll Fen",
        "East Sea: Oak Vale,\nTroll Fen\nIce-Gulf: Troll Fen",
        "East Sea - Oak Vale\n  , Troll Fen\nIce-Gulf - Troll Fen",
        "East Sea:\n  Oak Vale\n  Troll Fen\n\nIce-Gulf:\n  Troll Fen",
        "## East Sea\n- Oak Vale\n- Troll Fen\n\n## Ice-Gulf\n- Troll Fen",
        "Sea\tRegions\nEast Sea\tOak Vale\tTroll Fen\nIce-Gulf\tTroll Fen\t",
        "|Sea|Regions|\n|---|---|\n| East Sea | Oak Vale, Troll Fen |\n| Ice-Gulf | Troll Fen |",
        "\ufeffEast\u00a0Sea\uff1a Oak Vale, Troll\u200b Fen\r\nIce-Gulf: Troll Fen\r\n",
    ],
)
def test_a_clear_map_is_read_with_no_question(typed):
    reading = read_typed_map(typed)
    assert (write_map(reading.seas), reading.doubts) == (MEANT, [])


@pytest.mark.parametrize("line", ["Deep:", "Deep: none", "Deep -", "Deep (no Regions)", "Deep\t"])
def test_a_sea_may_say_that_it_touches_nothing(line):
    reading = read_typed_map(f"{MEANT}\n{line}")
    assert (write_map(reading.seas), reading.doubts) == (f"{MEANT}\nDeep:", [])


@pytest.mark.parametrize(
    ("typed", "doubt"),
    [
        ("East: Oak Vale, Troll\nFen", "“Fen” was read as a Sea that touches no Region"),
        ("East: Oak Vale\nTroll Fen, Moor", "Line 2 was read as more Regions of East"),
        ("East: Oak\n  Vale", "Line 2 was read as more Regions of East"),
        ("East:\nOak Vale\nMoor", "Line 2 was read as more Regions of East"),
        ("East, Oak Vale\nWest, Moor", "Line 1 has no colon"),
        ("East Sea Oak Vale", "a Sea that touches no Region"),
        ("Our map:\nEast: Moor", "“Our map” was read as a Sea"),
        ("East: Fire and Ice", "was read as two Regions"),
        ("East - Moor; West - Fell", "“West - Fell” was read as the name of one Region"),
        ("East: Moor. West", "the name of one Region"),
        ("East, West: Moor", "the name of one Sea"),
        ("East: Oak Vale\nWest: Oakvale", "“Oak Vale” and “Oakvale”"),
        ("Sea\tRegions\tNotes\nEast\tMoor\tStormy", "every further column"),
        ("Copied: 2026-02-22\nEast: Moor", "the name of one Region"),
        ("East: West\nWest: Moor", "both a Sea and a Region"),
    ],
)
def test_a_guess_is_owned_up_to(typed, doubt):
    assert doubt in read_typed_map(typed).doubts[0]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Region\tSeas\nMoor\tEast", "Put each Sea first"),
        ("---", "no Sea"),
        ("East: \x00Moor", "Line 1: It holds a control character"),
    ],
)
def test_what_is_not_a_map_of_seas_is_refused(typed, reason):
    with pytest.raises(MapError, match=reason):
        read_map(typed)


def test_a_saved_map_reads_back_as_it_is():
    seas = [MappedSea(name="East - Inner", regions=("Fire and Ice", "A/B", "38 ㎡", "St."))]
    assert read_map(write_map(seas)) == seas


def test_a_doubtful_map_is_shown_and_saved_only_when_confirmed(cast):
    url, typed = reverse("aegir_map", args=[cast.campaign_id]), "North: Fell\nDeep"
    asked = text_of(cast.owner.post(url, "save", seas=typed))
    assert "North: Fell Deep: no Region Yes, save it" in asked
    assert not SavedMap.objects.exists()
    cast.owner.post(url, "save", seas=typed, confirmed="on")
    assert write_map(SavedMap.objects.get().seas) == "North: Fell\nDeep:"
