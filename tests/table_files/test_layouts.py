"""Tables that are laid out in unusual ways, or are surrounded by other words."""

import pytest

from tests.table_files.files import read, rows

SKY = ["1-3 Rain", "4-5 Wind", "6 Sun"]
TYPED = "D6 Sky\n1-3 Rain\n4-5 Wind\n6 Sun"


@pytest.mark.parametrize(
    "text",
    [
        "Weather\nD6,1-3,4-5,6\nSky,Rain,Wind,Sun",
        "# Weather\n| D6 roll | 1–3 | 4–5 | 6 |\n|-|-|-|-|\n| Sky | Rain | Wind | Sun |",
        "Weather (D6): 1-3 Rain; 4-5 Wind; 6 Sun",
        "## Weather (roll a d6)\n* 1-3: Rain\n* 4-5: Wind\n* 6: Sun",
        f"Chapter Four: The Campaign 57\nA. Reader (Order #123)\n\nWeather\n{TYPED}",
        '<h2>Weather<span class="mw-editsection">[edit]</span></h2><table><tr><td>1-3'
        '<td>Rain<sup class="reference">[1]</sup><tr><td>4-5<td>Wind<tr><td>6<td>Sun</table>',
    ],
)
def test_each_layout_gives_the_same_table(text):
    draft = read(text)
    assert (draft.name, draft.dice, rows(draft), draft.warnings) == ("Weather", "D6", SKY, [])


def test_a_tables_own_title_is_its_name_and_not_the_chapters():
    draft = read(f"AFTER THE BATTLE\nRoll once for each crew.\n\nWeather Table\n{TYPED}")
    assert (draft.name, draft.note) == ("Weather Table", "")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("D6\nSky\n1-3\nRain\n4-5\nWind\n6\nSun\n7\nTHE LONG WINTER", "“7 THE LONG WINTER”"),
        (f"{TYPED}\nlet me know what you think", "Does “let me know what you think” belong"),
    ],
)
def test_what_follows_the_last_row_is_left_out_with_a_warning(text, warning):
    draft = read(text)
    assert rows(draft) == SKY
    assert warning in " ".join(draft.warnings)
