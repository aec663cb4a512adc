"""Lists as an organiser pastes them."""

import pytest

from skirmish import sheets
from skirmish.reading import cells, columns
from skirmish.reading.entries import read_sheet, read_type, read_ware
from skirmish.reading.stats import read_stats
from skirmish.rules.game import GameRules
from skirmish.set_up.game_file import example_game
from tables.engine.sentences import sentences
from tables.importing.limits import ReadError
from tables.importing.suggesting import Suggester
from tables.pieces import rulebook_of

CAPTAIN = (
    'Sea Captain: 6" +2 4+ 5+ 4 | 60 Shillings · leader · exactly 1 · Rally, Tough (2, at sea)'
)
RAT = 'Wharf Rat: 7" −1 6+ – 1 | 15 Shillings · henchman · up to 3'


def read(text, layout=columns.TYPES, reader=read_type):
    game = GameRules(rulebook_of("skirmish", example_game().pieces))
    sheet = columns.Splitter(layout, game.stats, game.words.money).split(text)
    lines = []
    for reading in read_sheet(sheet, game, reader):
        if reading.faults:
            lines.append(f"{reading.name}! {' '.join(reading.faults.values())}")
        else:
            shown = sheets.listing(reading.entry, game)
            stats = " ".join(line.value for line in shown.stats)
            lines.append(f"{reading.name}: {stats} | {shown.detail}".replace(":  |", ":"))
    return lines


@pytest.mark.parametrize(
    "text",
    [
        "Name\tCost\tM\tF\tA\tG\tH\tAbilities\tClass\tMin\tMax\n"
        'Sea Captain\t60\t6"\t+2\t4+\t5+\t4\tRally, Tough (2, at sea)\tLeader\t1\t1\n'
        'Wharf Rat\t15\t7"\t-1\t6+\t-\t1\t\t\t\t3',
        "My list\n\nType;Name;Health;Guard;Aim;Fight;Move;Shillings;Number;Special Rules\n"
        "leaders;Sea Captain;4;5;4;2;6;60,00;1;Rally, Tough (2, at sea)\n"
        "Henchmen;Wharf Rat;1;–;6;−1;7;15 s;0–3;none\n;;;;;;;;;",
        "| Model | Pts | M | F | A | G | H | Qty | Rules |\n|---|---|---|---|---|---|---|---|---|\n"
        "| Leader |\n"
        "| **Sea Captain** | 60 | 6” | +2 | 4+ | 5+ | 4 | 1 | Rally, Tough (2, at sea) |\n"
        "| Henchmen |\n| Wharf Rat | 15 | 7” | -1 | 6+ | — | 1 | up to 3 | |",
        "Name Class Cost M F A G H Number Special Rules\n"
        'Sea Captain Leader 60 pts 6" +2 4+ 5+ 4 1 Rally, Tough (2, at sea)\n'
        'Wharf Rat Henchman 15 pts 7" -1 6+ - 1 0-3',
        'Sea Captain,60,6,2,4,5,4,"Rally, Tough (2, at sea)",leader,1,1\n'
        "Wharf Rat,15,7,-1,6,-,1,,henchman,0,3",
    ],
    ids=["spreadsheet", "another order", "markdown with titles", "a book's page", "no headings"],
)
def test_types_read_the_same_however_they_are_laid_out(text):
    assert read(text) == [CAPTAIN, RAT]


def test_a_book_that_gives_each_type_a_block_of_its_own():
    text = (
        'Sea Captain (60 Shillings)\nM F A G H\n6" +2 4+ 5+ 4\nAbilities: Rally, Tough\nLoud.\n\n'
        'Wharf Rat – 15 pts\nM F A G H\n7" -1 6+ - 1'
    )
    assert read(text) == [
        'Sea Captain: 6" +2 4+ 5+ 4 | 60 Shillings · henchman · Rally, Tough · Loud.',
        'Wharf Rat: 7" −1 6+ – 1 | 15 Shillings · henchman',
    ]


def test_titles_give_factions_and_an_unknown_column_is_kept_as_a_note():
    text = "Name,Cost,M,Base\nNorth\nOar,5,4,25mm\nSouth\nOar,6,5,"
    assert [line.partition("| ")[2] for line in read(text)] == [
        "5 Shillings · henchman · North · Base: 25mm.",
        "6 Shillings · henchman · South",
    ]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Oar,25+2D6,4,1,2", "“25+2D6” is not one whole number"),
        ("Oar,2.5,4,1,2", "“2.5” is not one whole number"),
        ("Oar,5,3(4),1,2", "“3(4)” is not one whole number"),
        ("Oar,5,4,3,2", "The fewest allowed is more than the most"),
        (",5,4,1,2", "It has no name"),
        ("Oar,5,4,1,2\noar,6,4,1,2", "It is in this list twice"),
    ],
)
def test_a_row_that_cannot_be_read_says_why(row, words):
    assert words in read(f"Name,Cost,M,Min,Max\n{row}")[-1]


def test_a_limit_may_be_a_range_and_a_title_may_end_a_factions_rows():
    text = "Name,Cost,Limit\nNorth\nJarl,9,1\nOar,5,0-3\nAny faction\nCook,2,2+"
    assert [line.partition("henchman · ")[2] for line in read(text)] == [
        "exactly 1 · North",
        "up to 3 · North",
        "at least 2",
    ]
    assert read("Name,Cost,Limit\nJarl,9,1\nOar,5,")[0].endswith("up to 1")


def test_an_item_may_say_that_a_stat_improves_as_a_tables_row_does():
    text = "Name,Changes\nSight,Aim improves by 1\nPlate,Guard improves by 2 and Move worsens by 1"
    assert [line.partition("sale · ")[2] for line in read(text, columns.WARES, read_ware)] == [
        "−1 Aim",
        "−2 Guard, −1 Move",
    ]


def test_a_spreadsheets_totals_are_left_out_and_a_class_needs_no_full_stop():
    assert read("Name,Cost,Class\nOar,5,Hero.\nTotal,5,") == ["Oar: – – – – – | 5 Shillings · hero"]


def test_a_number_that_is_unclear_on_a_books_page_shifts_no_column():
    assert "“3(4)” is not one whole number" in read("Name Cost M F\nOld Oar 5 3(4) +1")[0]


def test_a_list_past_the_limit_is_refused():
    with pytest.raises(ReadError, match="up to 300"):
        read("Name,Cost\n" + "Oar,5\n" * 301)


def test_items_and_skills():
    text = (
        "Item\tType\tCost\tEffect\tRange\tWho\n"
        'Pike\tWeapon\t12gc\t+1 Fight, M -1"\t2"\tHeroes and Deckhands only\n'
        "Coat\tArmour\t-\tGuard 4+. Floats.\t\tanyone\n"
        "Spurs\tGear\tfree\tWhen charging, +1 Fight.\t-\t\n"
        "Hawk Eye\tShooting skill\t\t−1 to Aim\t\tleader"
    )
    assert read(text, columns.WARES, read_ware) == [
        'Pike: Weapon · 12 Shillings · +1 Fight, −1 Move · for hero, Deckhand · Range: 2".',
        "Coat: Armour · not for sale · Guard 4+ · Floats.",
        "Spurs: Gear · 0 Shillings · When charging, +1 Fight.",
        "Hawk Eye: Shooting skill · −1 Aim · for leader",
    ]


def test_items_from_a_page_under_titles():
    text = "Weapons\nName Cost Notes\nLong Pike 12 gc Reach 2\nSkills\nDodge - Steps aside"
    assert read(text, columns.WARES, read_ware) == [
        "Long Pike: Weapons · 12 Shillings · Reach 2",
        "Dodge: skill · Steps aside",
    ]


def test_stats_are_guessed_from_headings_and_one_profile():
    stats = read_stats("Move, Melee, Ballistic Skill, Hit Points (HP)", "6” +2 4+ 12", [])
    assert [(s.short, s.written, s.lower_is_better, s.is_health) for s in stats] == [
        ("M", "inches", False, False),
        ("Me", "bonus", False, False),
        ("BS", "target", True, False),
        ("HP", "plain", False, True),
    ]


@pytest.mark.parametrize(
    ("headings", "example", "words"),
    [
        ("A B C D E F G H I J K L M", "", "up to 12"),
        ("Move Hit Points", "6 3", "3 stats and 2 numbers"),
        ("M M", "", "already has"),
        ("4 3", "", "is not a name"),
    ],
)
def test_stats_that_cannot_be_read(headings, example, words):
    with pytest.raises(cells.Unreadable, match=words):
        read_stats(headings, example, [])


@pytest.mark.parametrize(
    ("words", "effects"),
    [
        ("The crew loses D3 Salvage", "Loses D3 Salvage"),
        ("The wrecker gains 2 experience", "Gains 2 experience"),
        ("Gains the Brawler skill", "Learns Brawler"),
        ("Gains a new skill", "Learns any skill"),
        ("Choose a combat skill", "Learns any combat skill"),
        ("Loses a skill", ""),
        ("Improve Aim by 1", "Aim improves by 1"),
        ("Find a Spyglass", "Gains Spyglass"),
        ("Loses all weapons", "Loses all weapons"),
    ],
)
def test_a_pasted_row_is_understood_in_the_games_own_terms(words, effects):
    rules = rulebook_of("skirmish", example_game().pieces)
    assert sentences(rules, Suggester(rules, "").meaning(words).sure) == effects
