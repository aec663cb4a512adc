"""Kinds of file that are easy to misread: a sample of each, and others of the same kind."""

import json

import pytest

from tables.importing.suggesting import Suggester
from tables.packs import shipped_pack
from tests.table_files.files import SAMPLES, read, read_all, rows, with_parts, xlsx

HARD = SAMPLES / "hard"
EXPECTED = json.loads((HARD / "expected.json").read_bytes())


def noted(draft):
    return [(row.roll, row.label, row.note) for row in draft.rows]


def a_cell_a_line(text):
    return text.replace("|", "\n")


@pytest.mark.parametrize("name", EXPECTED)
def test_each_hard_sample_gives_its_rows(name):
    expected, drafts = EXPECTED[name], read_all((HARD / name).read_bytes())
    first = drafts[0]
    assert [[*row.span, row.label.partition(":")[0]] for row in first.rows] == expected["rows"]
    assert (first.dice, len(drafts)) == (expected["dice"], expected.get("tables", 1))
    assert first.name == expected.get("name", first.name)


def test_a_name_is_parted_from_its_description():
    draft = read(
        "D8 Injury Effect\n1-2 Blind in One Eye Suffers -1 RA from\nnow on.\n"
        "3-4 Old Wound Aches before every storm.\n5 Smashed Hand -1 MA\n6-8 Full Recovery"
    )
    assert noted(draft) == [
        ("1-2", "Blind in One Eye", "Suffers -1 RA from now on."),
        ("3-4", "Old Wound", "Aches before every storm."),
        ("5", "Smashed Hand", "-1 MA"),
        ("6-8", "Full Recovery", ""),
    ]


@pytest.mark.parametrize(
    "words",
    ["Against The Odds", "Roll on The Raid table", "Dead: The end has come", "Gain 5 Glory now."],
)
def test_one_phrase_is_not_parted(words):
    assert read(f"D6 Result Effect\n1-3 {words}\n4-6 Sun").rows[0].label == words


def test_columns_of_numbers_are_not_taken_for_the_next_roll():
    draft = read(a_cell_a_line("d3|Foe|Move|Wounds|1|Wolf|2|2|2|Bear|3|1|3|Troll|4|3"))
    assert noted(draft) == [
        ("1", "Wolf", "Move: 2; Wounds: 2"),
        ("2", "Bear", "Move: 3; Wounds: 1"),
        ("3", "Troll", "Move: 4; Wounds: 3"),
    ]


@pytest.mark.parametrize("header", ["2D6|Sky|Effect|", "2D6 Sky Effect|", ""])
def test_a_third_column_of_a_cell_a_line_is_the_note(header):
    draft = read(a_cell_a_line(f"{header}2-5|Fog|See less.|6-8|Rain|Get wet.|9-12|Sun|Dry off."))
    assert [row.note for row in draft.rows] == ["See less.", "Get wet.", "Dry off."]
    assert (rows(draft), draft.warnings) == (["2-5 Fog", "6-8 Rain", "9-12 Sun"], [])


def test_cells_may_wrap_and_cross_a_page_and_be_followed_by_another_table():
    sky, sea = read_all(
        a_cell_a_line(
            "Sky|D20|Name|Effect|1-5|Fog off|the sea|See less.|88|6-15|Rain|Get wet and|cold.|"
            "16-20|Sun|Dry off by|Noon.|Sea|D4|Name|Effect|1-3|Calm|Row.|4|Storm|Bail."
        )
    )
    assert noted(sky) == [
        ("1-5", "Fog off the sea", "See less."),
        ("6-15", "Rain", "Get wet and cold."),
        ("16-20", "Sun", "Dry off by Noon."),
    ]
    assert (sea.name, noted(sea)) == ("Sea", [("1-3", "Calm", "Row."), ("4", "Storm", "Bail.")])


@pytest.mark.parametrize(
    "contents",
    [
        "TABLE OF CONTENTS\nShips\t2\nCrews\t4\nWinds\t9\nPorts\t12",
        "Ships . . . . 2\nCrews . . . . 4\nWinds . . . . 9\nPorts . . . . 12",
        "Contents\n1. Ships 2\n2. Crews 4\n3. Winds 9",
        "## Contents\n1. [Ships](#ships)\n2. [Crews](#crews)",
    ],
)
def test_a_list_of_contents_is_no_table(contents):
    draft = read(f"{contents}\n\nWinds\nD8 Result\n1-5 Fair\n6-8 Foul")
    assert (draft.name, rows(draft), draft.warnings) == ("Winds", ["1-5 Fair", "6-8 Foul"], [])
    assert "as a list of contents" in draft.findings.remarks[0]


def test_dotted_lines_under_dice_are_a_table():
    assert len(read("D3 Loot\n1 Tin ..... 5\n2 Iron ..... 10\n3 Gold ..... 30").rows) == 3


@pytest.mark.parametrize(
    ("named", "rolls", "meant"),
    [("D6", "1-2 3-6 7-9 10-14 15-20", "D20"), ("2D6", "1 2 3 4 5 6", "D6")],
)
def test_dice_that_cannot_give_the_rows_are_asked_about(named, rolls, meant):
    content = f"{named};Find\n" + "\n".join(f"{roll};Tin" for roll in rolls.split())
    [question] = read(content).findings.questions
    assert f"The heading says {named}, which cannot roll" in question.text
    assert (read(content).dice, list(question.options)) == (meant, [meant, named])
    assert read(content, answers={question.key: named}).dice == named


@pytest.mark.parametrize(
    "furniture",
    ["--- Page 7 of 90 ---", "[p. 12]", "112 | Sagas", "SEA SAGAS 41", "Chapter 3", "© A club"],
)
def test_page_furniture_is_not_the_name(furniture):
    draft = read(f"{furniture}\nOmens\n2D4 Result\n2-5 Crow\n6-8 Owl")
    assert (draft.name, draft.note, rows(draft)) == ("Omens", "", ["2-5 Crow", "6-8 Owl"])


@pytest.mark.parametrize("heading", ["### {}", "**{}**"])
def test_under_a_row_that_is_a_heading_all_is_its_note(heading):
    fog, rain, sun = map(heading.format, ["1. Fog", "2. Rain", "3. Sun"])
    draft = read(f"## Sky (D3)\n{fog}\nRoll:\n1 Thin\n2 Thick\n{rain}\nWet.\n{sun}\n\n1-3 Hot")
    assert noted(draft) == [
        ("1", "Fog", "Roll: 1 Thin 2 Thick"),
        ("2", "Rain", "Wet."),
        ("3", "Sun", "1-3 Hot"),
    ]


def test_numbered_chapters_are_not_rows():
    drafts = read_all("## 1. Sky\n1-3 Fog\n4-6 Sun\n\n## 2. Sea\n1-3 Calm\n4 Storm")
    assert [(d.name, rows(d)) for d in drafts] == [
        ("1. Sky", ["1-3 Fog", "4-6 Sun"]),
        ("2. Sea", ["1-3 Calm", "4 Storm"]),
    ]


def test_a_roll_within_a_row_of_plain_text_stays_in_that_row():
    draft = read(
        "2D6 Result\n2-6 Hurt. Roll a D6:\n1-3 Arm\n4-6 Leg\n7-9 Fine\n"
        "10-12 Rich. Roll again:\n1 Tin\n2-6 Gold"
    )
    assert rows(draft) == [
        "2-6 Hurt. Roll a D6: 1-3 Arm 4-6 Leg",
        "7-9 Fine",
        "10-12 Rich. Roll again: 1 Tin 2-6 Gold",
    ]


RULED = "## Tide\n\n| D4 | Result |\n|-|-|\n| 1-2 | Ebb |\n| 3-4 | Flood |\n\n"


@pytest.mark.parametrize(
    "listed", ["- 2-7: Gull\n- 8-12: Seal", "### 2-7 Gull\nLoud.\n\n### 8-12 Seal\nFat."]
)
def test_a_list_between_ruled_tables_is_offered_in_its_place(listed):
    drafts = read_all(f"{RULED}## Beasts\n\n{listed}\n\n{RULED}")
    assert [draft.name for draft in drafts] == ["Tide", "Beasts", "Tide"]
    assert rows(drafts[1]) == ["2-7 Gull", "8-12 Seal"]


def test_numbered_steps_beside_a_table_are_left_out_with_a_warning():
    [warning] = read(f"## Play\n1. Set up\n2. Fight\n3. Go home\n\n{RULED}").warnings
    assert "list that starts “Set up” was not read as a table" in warning


@pytest.mark.parametrize(
    ("content", "spans"),
    [
        ("D20;Find\n0;Tin\n5;Iron\n18;Gold", ["1-4", "5-17", "18-20"]),
        ("d%\n00 Tin\n50 Iron\n90 Gold", ["1-49", "50-89", "90-100"]),
        ("D10,Find\n0,Tin\n4,Iron\n9,Gold", ["1-3", "4-8", "9-10"]),
    ],
)
def test_bounds_that_start_at_zero_are_asked_about(content, spans):
    draft = read(content)
    [question] = draft.findings.questions
    assert (question.answer({}), [row.roll for row in draft.rows]) == ("lowest", spans)


def test_a_d10_that_lists_every_face_from_zero_has_it_on_top():
    draft = read("D10,Find\n" + "\n".join(f"{n},Rune {n}" for n in range(10)))
    assert (rows(draft)[-1], draft.warnings) == ("10 Rune 0", [])


@pytest.mark.parametrize("header", ["D12|Bird|", ""])
@pytest.mark.parametrize("foot", ["57|Birds of the north", "Page 57|birds", "57"])
def test_the_foot_of_a_page_is_no_last_row(header, foot):
    draft = read(a_cell_a_line(f"{header}1-6|Gull|7-12|Tern|{foot}"))
    assert rows(draft) == ["1-6 Gull", "7-12 Tern"]
    assert "57”, as a page's number" in draft.warnings[0]


def test_a_running_head_between_rows_is_asked_about():
    content = "D6 Result\n1-3 Fog\n57\nSagas of the North\n4-6 Sun"
    [question] = read(content).findings.questions
    assert rows(read(content)) == ["1-3 Fog", "4-6 Sun"]
    assert rows(read(content, answers={question.key: "yes"}))[0] == "1-3 Fog Sagas of the North"


@pytest.mark.parametrize(
    ("formula", "rolls", "dice"),
    [("d4+d4+d4", "3-7 8-12", "3D4"), ("2D8 + 1D8 + 1", "4-9 10-25", "3D8+1")],
)
@pytest.mark.parametrize("gap", [",", " "])
def test_dice_of_one_size_are_added_up(formula, rolls, dice, gap):
    low, high = rolls.split()
    draft = read(f"{formula}{gap}Sky\n{low}{gap}Fog\n{high}{gap}Sun")
    assert (draft.dice, draft.warnings) == (dice, [])


def test_dice_of_two_sizes_are_named_as_the_cause():
    draft = read("d8 + d12,Sky\n2-10,Fog\n11-20,Sun")
    assert "“d8 + d12” cannot be rolled here" in draft.warnings[0]
    assert draft.findings.questions[0].is_open({})


@pytest.mark.parametrize(
    "content",
    [
        "D8,Sky\n1-4,Fog\n5-8,Sun\n\nSkill,Target\nSwim,3+\nClimb,5+\nRow,3+",
        "D8;Sky\n1-4;Fog\n5-8;Sun\nRoll;Skill\n9+;Swim\n10+;Climb",
        "Sky\n1-4 Fog\n5-8 Sun\n\nSkills\n3+ Swim\n5+ Climb",
    ],
)
def test_rolls_to_beat_are_left_out_with_a_warning(content):
    draft = read(content)
    assert rows(draft) == ["1-4 Fog", "5-8 Sun"]
    assert "a roll to beat" in draft.warnings[0]


@pytest.mark.parametrize(
    ("content", "dice", "expected"),
    [
        ("Weight,Result\n3,Tin\n1,Iron\n2,Gold", "D6", ["1-3 Tin", "4 Iron", "5-6 Gold"]),
        ("Find;Chance\nTin;75%\nGold;25%\nTotal;100%", "D100", ["1-75 Tin", "76-100 Gold"]),
        ("Find\tProbability\nTin\t0.75\nGold\t0.25", "D4", ["1-3 Tin", "4 Gold"]),
        ("|#|Find|Odds|\n|-|-|-|\n|1|Tin|6|\n|2|Ash|0|\n|3|Gold|1|", "D7", ["1-6 Tin", "7 Gold"]),
        ("Find,Weight\nTin,60\nGold,6", "D132", ["1-120 Tin", "121-132 Gold"]),
        ("Find,Weight\nTin,1.5E+01\nGold,\uff15", "D20", ["1-15 Tin", "16-20 Gold"]),
        (xlsx(S=[["Find", "Weight"], ["Tin", 6000], ["Gold", 2000]]), "D4", ["1-3 Tin", "4 Gold"]),
    ],
    ids=["first", "percentages", "fractions", "numbered", "adding up to 66", "spelt", "thousands"],
)
def test_weights_become_ranges_with_the_same_odds(content, dice, expected):
    draft = read(content)
    assert (draft.dice, rows(draft), draft.problems) == (dice, expected, [])
    assert "gives weights, not rolls" in draft.warnings[0]


def test_a_weight_beside_rolls_under_an_unknown_heading_changes_nothing():
    assert rows(read("Kast,Vejr,Weight\n1-2,Fog,9\n3-4,Sun,1")) == ["1-2 Fog", "3-4 Sun"]


SKY = [["1-3", "Fog"], ["4-6", "Sun"]]


def test_a_workbooks_pictures_do_not_count():
    book = with_parts(xlsx(Sky=SKY), {"xl/media/map.bmp": bytes(30_000_000)})
    assert rows(read(book)) == ["1-3 Fog", "4-6 Sun"]


def test_one_long_shared_text_counts_only_where_it_is_used():
    names = '<row><c t="s"><v>0</v></c></row>' + '<row><c t="s"><v>2</v></c></row>' * 9000
    texts = f"<sst><si><t>{'saga ' * 6000}</t></si><si/><si><t>Arn</t></si></sst>"
    book = with_parts(xlsx(Sky=SKY, Crew=names), {"xl/sharedStrings.xml": texts})
    assert rows(read(book)) == ["1-3 Fog", "4-6 Sun"]


@pytest.mark.parametrize(
    ("header", "first", "last", "wrapped"),
    [
        ("D66 Result", "11-36", "41-66 Robbed. They lose", "5 Glory."),
        ("D6 Result", "1-3", "4-6 Robbed. They lose", "20 Glory."),
        ("D6 Result", "1-3", "4-6 Slowed. Cut their Speed by", "1. It never heals."),
    ],
)
def test_a_last_wrapped_line_that_starts_with_a_number_is_no_row(header, first, last, wrapped):
    draft = read(f"{header}\n{first} Fine\n{last}\n{wrapped}")
    assert rows(draft) == [f"{first} Fine", f"{last} {wrapped}"]
    assert f"“{wrapped}” was read as more of the row" in draft.warnings[0]


@pytest.mark.parametrize("wrapping", ["```csv\n{}\n```", "# Exported: 2026-01-02\n{}"])
def test_a_code_fence_or_a_programs_comment_is_not_the_name(wrapping):
    draft = read(wrapping.format("Roll,Result\n1-3,Fog\n4-6,Sun"), file_name="sky.csv")
    assert (draft.name, rows(draft), draft.warnings) == ("Sky", ["1-3 Fog", "4-6 Sun"], [])


@pytest.mark.parametrize("name", [name for name in EXPECTED if "ticked" in EXPECTED[name]])
def test_a_hard_file_has_the_right_effects_ticked(name):
    rules = shipped_pack("ragnarok")
    suggester = Suggester(rules, "Glory", rules.tables["permanent-injury"])
    [draft] = read_all((HARD / name).read_bytes())
    for row, wanted in zip(draft.rows, EXPECTED[name]["ticked"], strict=True):
        ticked = []
        for effect in suggester.meaning(row.label, row.note).sure:
            # The file predates three things: "nothing", lost gear, and one injury with two changes.
            if effect.kind not in ("nothing", "lose_items"):
                ticked += [
                    dict(effect) | dict(each) for each in (effect, *vars(effect).get("also", ()))
                ]
        assert len(ticked) == len(wanted), row.label
        assert all(want.items() <= got.items() for want, got in zip(wanted, ticked, strict=True))
