"""Tables in running text, typed or copied from a PDF."""

import pytest

from tests.table_files.files import WEATHER, WEATHER_CELLS, read, read_all, rows


@pytest.mark.parametrize(
    "line",
    ["{} {}", "{}: {}", "{}. {}", "{} - {}", "{}) {}", "- **{}** {}", "{}\n{}", "{}\n\n{}\n"],
)
def test_a_row_may_take_one_line_or_a_line_a_cell(line):
    draft = read("Weather\n2D6\nResult\n" + "\n".join(line.format(*c) for c in WEATHER_CELLS))
    assert (draft.name, draft.dice, rows(draft), draft.warnings) == ("Weather", "2D6", WEATHER, [])


@pytest.mark.parametrize("line", ["{} {}", "{}\n{}", "{} - {}"])
def test_a_result_may_start_with_a_digit(line):
    cells = [(1, "2 Rations"), (2, "3 Torches"), (3, "10 Glory"), (4, "1 Spear")]
    draft = read("\n".join(line.format(*each) for each in cells))
    assert rows(draft) == ["1 2 Rations", "2 3 Torches", "3 10 Glory", "4 1 Spear"]


def test_a_result_may_start_with_a_minus():
    assert rows(read("1-2 -1 MA\n3 -1 SP\n4 +1 DF")) == ["1-2 -1 MA", "3 -1 SP", "4 +1 DF"]


@pytest.mark.parametrize("number", ["47", "7", "3", "Page 47", "- 47 -"])
@pytest.mark.parametrize("place", range(6))
def test_a_page_number_is_left_out_wherever_it_falls(number, place):
    assert rows(read("\n".join([*WEATHER[:place], number, *WEATHER[place:]]))) == WEATHER


def test_a_page_break_may_repeat_the_title_and_header():
    top = ["WEATHER", "2D6 Result"]
    draft = read("\n".join([*top, *WEATHER[:2], "47", *top, *WEATHER[2:]]))
    assert rows(draft) == WEATHER
    assert len(draft.warnings) == 3


@pytest.mark.parametrize("wrapped", ["10 Glory", "2 Rations", "4 Torches", "1-3 wounds"])
def test_a_wrapped_line_that_starts_with_a_digit_stays_with_its_row_and_is_reported(wrapped):
    draft = read(f"1-2 Fog\n3 A cask and\n{wrapped}\n4 Sun\n5-6 Rain")
    assert rows(draft) == ["1-2 Fog", f"3 A cask and {wrapped}", "4 Sun", "5-6 Rain"]
    assert draft.warnings == [f"“{wrapped}” was read as more of the row 3."]


def test_a_line_after_the_last_row_is_asked_about():
    content = "1-3 Fog\n4-6 Sun\nChapter Four"
    [question] = read(content).findings.questions
    assert rows(read(content))[-1] == "4-6 Sun"
    assert rows(read(content, answers={question.key: "yes"}))[-1] == "4-6 Sun Chapter Four"


def test_a_footer_after_a_blank_line_is_left_out():
    draft = read("1-3 Fog\n4-6 Sun\n\nCopied by Åsa")
    assert (rows(draft), draft.warnings) == (["1-3 Fog", "4-6 Sun"], [])
    assert "Left out, as a footer: “Copied by Åsa”." in draft.findings.remarks


def test_a_list_of_rolls_is_a_range():
    assert rows(read("1,2 Fog\n3, 4 Rain\n5,6 Sun")) == ["1-2 Fog", "3-4 Rain", "5-6 Sun"]


def test_halves_on_one_line_are_joined():
    draft = read("d6 Omen d6 Omen\n1 Raven 4 Wolf\n2 Eclipse 5 Comet\n3 Red snow 6 Thunder")
    assert rows(draft) == ["1 Raven", "2 Eclipse", "3 Red snow", "4 Wolf", "5 Comet", "6 Thunder"]


@pytest.mark.parametrize("order", ["4321", "1324"])
def test_rows_may_be_out_of_order(order):
    draft = read("\n".join(f"{roll} Omen {'ABCD'[int(roll) - 1]}" for roll in order))
    assert rows(draft) == ["1 Omen A", "2 Omen B", "3 Omen C", "4 Omen D"]


def test_an_overlap_is_reported_and_not_taken_for_a_new_table():
    draft = read("D6 Result\n1-3 Fog\n3-4 Rain\n5-6 Sun")
    assert draft.problems == ["more than one row covers 3"]


def test_a_table_that_starts_with_an_open_end_is_followed_by_the_next():
    first, second = read_all(
        "Injury\n2D6\n3 or less Dead\n4+ Fine\nPermanent Injury\n2D6\n2-7 Limp\n8-12 Scar"
    )
    assert (rows(first), second.name) == (["3 or less Dead", "4 or more Fine"], "Permanent Injury")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Weather (D6)", "Weather"),
        ("Weather (1d6)", "Weather"),
        ("Weather (winter)", "Weather (winter)"),
        ("Weather (D6 each day)", "Weather (D6 each day)"),
    ],
)
def test_a_tables_name_does_not_repeat_its_dice(title, name):
    draft = read(f"{title}\n1-3 Fog\n4-6 Gale")
    assert (draft.name, draft.dice) == (name, "D6")
