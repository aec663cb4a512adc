"""Tables in cells: CSV and its kin, Markdown, HTML and workbooks."""

from datetime import date

import pytest

from tables.engine.dice import Dice
from tests.table_files.files import WEATHER, WEATHER_CELLS, ods, read, read_all, rows, xlsx


def joined(pattern="{},{}", end="\n"):
    return "".join(pattern.format(*cells) + end for cells in WEATHER_CELLS)


ORDINARY = {
    "no header": joined(),
    "semicolons": "2w6;Wetter\n" + joined("{};{}"),
    "tabs": "ROLL\tRESULT\n" + joined("{}\t{}"),
    "pipes": joined("{} | {}"),
    "lined up": "2d6     Result\n" + joined("{:<8}{}"),
    "quoted and spaced": joined('"{}", "{}"'),
    "old Mac line ends": joined(end="\r"),
    "Excel's separator line": "sep=;\n" + joined("{};{}"),
    "titles and a footer": "Weather,,\n,,\nRoll,Result,\n" + joined("{},{},") + "\nBy Åsa,,\n",
    "facts above the header": "Exported,2026-01-02\nVersion,2\nRoll,Result\n" + joined(),
    "blank rows between": joined(end="\n,\n"),
    "an empty first column": ",Roll,Result\n" + joined(",{},{}"),
    "the result first": "Result,Roll\n" + joined("{1},{0}"),
    "a header in another language": "Kast,Vejr\n" + joined(),
    "a weight before the result": "Roll,Weight,Weather\n" + joined("{},1,{}"),
    "an index column": ",Roll,Result\n"
    + "".join(f"{n},{roll},{label}\n" for n, (roll, label) in enumerate(WEATHER_CELLS)),
    "two columns for the range": "Min,Max,Result\n2,4,Thick fog\n5,6,Sleet\n7,7,Calm\n8,9,Gale\n"
    "10,12,Clear skies",
    "those with no header": "2,4,Thick fog\n5,6,Sleet\n7,7,Calm\n8,9,Gale\n10,12,Clear skies",
    "the header again": "2D6,Result\n2-4,Thick fog\n5-6,Sleet\n2D6,Result\n7,Calm\n8-9,Gale\n"
    "10-12,Clear skies",
    "from high to low": "\n".join(map(",".join, reversed(WEATHER_CELLS))),
    "halves with no header": "2-4,Thick fog,8-9,Gale\n5-6,Sleet,10-12,Clear skies\n7,Calm,,",
    "an empty Markdown header": "| | |\n|-|-|\n| **2d6** | **Sky** |\n" + joined("| {} | *{}* |"),
    "HTML in cells": joined("{},<p><b>{}</b><script>alert(1)</script></p>"),
    "a terminal's colours": joined("{},\x1b[32m{}\x1b[0m"),
    "an HTML table": f"<table>\n{joined('<tr><td>{}</td> <td>{}</td></tr>')}</table>",
    "UTF-16": joined("{}\t{}", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": joined().encode("utf-16-be"),
    "UTF-8 with a mark": joined().encode("utf-8-sig"),
    "xlsx": xlsx(Sheet1=[["2D6", "Result"], *WEATHER_CELLS]),
    "xlsx with a formatted far cell": xlsx(
        Sheet1=WEATHER_CELLS, Sheet2='<row r="1048576"><c r="XFD1048576" s="1"/></row>'
    ),
    "ods with its usual empty million rows": ods(
        WEATHER_CELLS,
        '<table:table-row table:number-rows-repeated="1048570">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>',
    ),
}


@pytest.mark.parametrize("content", ORDINARY.values(), ids=ORDINARY)
def test_an_ordinary_file_reads_the_same_as_a_clean_one(content):
    draft = read(content)
    assert (draft.dice, rows(draft), draft.warnings) == ("2D6", WEATHER, [])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((text, "11-12") for text in ("11–12", "11 — 12", "11 TO 12", "11\xa0-\xa012", "11,12")),
        *((text, "11-12") for text in ("**11-12**", "11 or 12", "011-012", "'11-12", "11..12")),
        *((text, "2 or less") for text in ("≤ 2", "<=2", "2 OR LESS", "2 or lower", "<3", "2-")),
        *((text, "13 or more") for text in ("13+", "≥13", "13 or more", "13 and up", "> 12")),
        ("7.0", "7"),
        ("−2 to −1", "-2 to -1"),
        ("-1-0", "-1 to 0"),
    ],
)
def test_a_range_is_read_however_it_is_written(written, meant):
    assert rows(read(f"| D20 | Result |\n|-|-|\n| {written} | Fog |")) == [f"{meant} Fog"]


@pytest.mark.parametrize("last", ["100", "00", "0"])
def test_the_zeros_on_a_d100_are_100(last):
    draft = read(f"01-99,Nothing\n{last},Gold")
    assert (draft.dice, rows(draft), draft.warnings) == ("D100", ["1-99 Nothing", "100 Gold"], [])


def test_a_d100_that_counts_from_zero_is_repaired_in_the_open():
    draft = read("d%,Result\n00-49,Low\n50-99,High")
    assert rows(draft) == ["1-49 Low", "50-99 High", "100 Low"]
    assert draft.warnings == ["0 is the top of a D100, so 0-49 became 1-49 and 100."]


def test_rows_that_only_a_modifier_reaches_are_kept():
    draft = read("D6,Result\n0,Worse\n1-6,Fine\n7,Better")
    assert (rows(draft), draft.warnings) == (["0 Worse", "1-6 Fine", "7 Better"], [])


@pytest.mark.parametrize(
    "dates",
    [
        ("4-Jan", "12-May"),
        ("Jan-04", "May-12"),
        ("04. Jan", "05. Dez"),
        ("1/4/2026", "5/12/2026"),
        ("04.01.2026", "12.05.2026"),
        ("2026-04-01 00:00:00", "2026-12-05 00:00:00"),
        ("46026", "46154"),
    ],
)
def test_ranges_that_became_dates_are_repaired_and_each_repair_is_shown(dates):
    draft = read("D20,Result\n{},Fog\n{},Rain\n13-20,Sun".format(*dates))
    assert rows(draft) == ["1-4 Fog", "5-12 Rain", "13-20 Sun"]
    assert [written in text for written, text in zip(dates, draft.warnings, strict=True)] == [1, 1]


@pytest.mark.parametrize(
    "content",
    [
        "Jan-80,Fog\n81-00,Sun",
        xlsx(Sheet1=[[date(1980, 1, 1), "Fog"], ["81-100", "Sun"]]),
        ods([[date(1980, 1, 1), "Fog"], ["81-100", "Sun"]]),
    ],
    ids=["text", "xlsx", "ods"],
)
def test_a_month_and_year_is_repaired_by_the_next_row(content):
    assert rows(read(content)) == ["1-80 Fog", "81-100 Sun"]


def test_a_date_that_its_neighbours_do_not_settle_is_asked_about():
    content = "D100,Result\n50-100,Sun\n2020-04-01,Fog"
    [question] = read(content).findings.questions
    assert list(question.options) == ["1-4", "4-20"]
    assert rows(read(content, answers={question.key: "4-20"}))[0] == "4-20 Fog"


@pytest.mark.parametrize(
    ("answer", "spans"),
    [
        ("highest", ["11-16", "21-41", "42-66"]),
        ("lowest", ["16-36", "41-65", "66"]),
        ("only", ["16", "41", "66"]),
    ],
)
def test_one_rising_number_a_row_is_asked_about(answer, spans):
    content = "D66,Result\n16,Fog\n41,Rain\n66,Sun"
    [question] = read(content).findings.questions
    assert question.is_open({})
    assert [row.roll for row in read(content, answers={question.key: answer}).rows] == spans


@pytest.mark.parametrize(
    ("spans", "dice"),
    [("1-3 4-6", "D6"), ("3-9 10-18", "3D6"), ("11-36 41-66", "D66"), ("1-5 6-0", "D10")],
)
def test_dice_that_the_rows_fit_exactly_are_inferred(spans, dice):
    draft = read("\n".join(f"{span},Fog" for span in spans.split()))
    assert (draft.dice, draft.warnings) == (dice, [])


def test_dice_in_doubt_are_asked_about_unless_they_are_given():
    content = "3 or less,Fog\n4-10,Rain\n11+,Sun"
    [question] = read(content).findings.questions
    assert question.answer({}) == "2D6"
    assert read(content, answers={question.key: "D12"}).dice == "D12"
    assert read(content, dice=Dice.parse("D20")).warnings == []
    assert read(f"Weather (2d6)\n{content}").warnings == []


def test_further_columns_become_the_note():
    draft = read("D2,Result,Glory,Notes\n1,Fog,5,Thick\n2,Sun,,")
    assert [row.note for row in draft.rows] == ["Glory: 5; Thick", ""]


@pytest.mark.parametrize("header", ["", "Roll,Result\n"])
def test_a_comma_without_quotes_stays_in_the_result(header):
    assert rows(read(f"{header}1-3,Fog, then rain\n4-6,Sun")) == ["1-3 Fog, then rain", "4-6 Sun"]


@pytest.mark.parametrize("place", range(3))
def test_a_row_whose_roll_cannot_be_read_is_kept_and_named(place):
    lines = ["1-2,Fog", "3-4,Rain", "5-6,Sun"]
    lines[place] = "1O-x,Hail"
    assert "the roll for “Hail” cannot be read: “1O-x”" in read("\n".join(lines)).problems


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("D6,Result\n1,2,Fog\n3-6,Sun", ["1-2 Fog", "3-6 Sun"]),
        ('D2,Result\n1,"Big" Jim\n2,A 6" nail', ['1 "Big" Jim', '2 A 6" nail']),
        ("1,5\n2,10\n3,15", ["1 5", "2 10", "3 15"]),
        ('D4,Result\n"1,3",Odd\n"2,4",Even', ["1 Odd", "2 Even", "3 Odd", "4 Even"]),
    ],
)
def test_commas_and_quotation_marks_typed_by_hand_are_read_as_meant(content, expected):
    assert rows(read(content)) == expected


def test_a_d66_value_that_no_dice_give_is_named():
    assert "17 is not a D66 roll" in read("D66,Result\n11-17,Fog\n21-66,Sun").warnings[0]


def test_a_blank_result_is_asked_about():
    content = "D3,Result\n1,Fog\n2,\n3,Sun"
    [question] = read(content).findings.questions
    assert rows(read(content, answers={question.key: "above"})) == ["1 Fog", "2 Fog", "3 Sun"]


@pytest.mark.parametrize(
    "content",
    [
        "Sky\nD2,Result\n1,Fog\n2,Sun\n\nSea\nD4,Result\n1-3,Calm\n4,Storm",
        "Sky\n1,Fog\n2,Sun\n\nSea\n1-3,Calm\n4,Storm",
        "Sky,,,Sea,\nD2,Result,,D4,Result\n1,Fog,,1-3,Calm\n2,Sun,,4,Storm",
        "# Notes\n## Sky\n|D2|R|\n|-|-|\n|1|Fog|\n|2|Sun|\n\nA note.\n## Sea\n\n|D4|R|\n|-|-|\n"
        "|1-3|Calm|\n|4|Storm|",
        "Sky\nD2 Result\n1 Fog\n2 Sun\nSea\nD4 Result\n1-3 Calm\n4 Storm",
        "Sky\n1 Fog\n2 Sun\n\nSea\n1-3 Calm\n4 Storm",
        xlsx(Sky=[[1, "Fog"], [2, "Sun"]], Cover=[["Ours"]], Sea=[["1-3", "Calm"], [4, "Storm"]]),
    ],
    ids=["headers", "titles", "side by side", "Markdown", "PDF", "typed", "sheets"],
)
def test_each_table_in_a_file_is_offered(content):
    assert [(d.name, d.dice, rows(d), d.warnings) for d in read_all(content)] == [
        ("Sky", "D2", ["1 Fog", "2 Sun"], []),
        ("Sea", "D4", ["1-3 Calm", "4 Storm"], []),
    ]


@pytest.mark.parametrize(
    ("encoding", "words", "is_asked"),
    [
        ("cp1252", "Þórr’s Bärenfell – Große Axt", False),
        ("mac_roman", "Bärenfell – Große Axt", True),
        ("cp850", "Bärenfell für die Föhre", True),
        ("cp1251", "Густой туман над морем", True),
    ],
)
def test_an_old_encoding_is_read_and_warned_of_unless_it_is_plainly_western(
    encoding, words, is_asked
):
    content = f"1-6;{words}".encode(encoding)
    assert bool(read(content).warnings) == is_asked
    assert read(content, answers={"encoding": encoding} if is_asked else {}).rows[0].label == words


def test_an_overlong_result_runs_on_into_the_note():
    draft = read(f"1-6,{'word ' * 120}")
    [row] = draft.rows
    assert f"{row.label} {row.note}".split() == ["word"] * 120
    assert "moved to the note" in draft.warnings[0]
