"""Spreadsheets, list builders' files, bad input and the command."""

import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command

from campaigns.models import Band, Campaign
from tables.importing.limits import MOST_BYTES, ReadError
from tests.roster_files.driving import MAIL, SAMPLES, SWORD, figures, read, sample
from tests.table_files.files import ods, xlsx, zipped

pytestmark = pytest.mark.usefixtures("site")
ROWS = list(csv.reader(io.StringIO(sample("sheet.csv").decode())))
SHEET = [
    "Sigrún/jarl: great-weapon heavy-armor",
    f"Ulf/huskarl: {SWORD} {MAIL} shield torch",
    "Åse/speider: yew-bow",
    "Bjørn/bondi: spear light-leathers shield",
]
ROS, NEW_RECRUIT = sample("ragnarok-skarvik.ros"), sample("ragnarok-ashfell.json")


def saved(delimiter=",", ending="\r\n", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator=ending).writerows(ROWS)
    return out.getvalue().encode(encoding)


def markdown():
    table = [f"| {' | '.join(row)} |" for row in ROWS[2:8] if any(row)]
    table.insert(1, "|---" * 8 + "|")
    return "\n".join(["# The Grey Wolves", "", *table, "", "Glory: 120", "Hall: 2 Rations, Torch"])


@pytest.mark.parametrize(
    "content",
    [
        saved(), saved(";"), saved("\t", "\n"), saved("|"), saved(ending="\r"),
        saved(encoding="utf-8-sig"), saved("\t", encoding="utf-16"), saved(";", encoding="cp1252"),
        saved().replace(b",4,", b",4.00E+00,"),
        xlsx(Sheet1=ROWS), ods(ROWS), markdown(),
    ],
    ids=range(12),
)  # fmt: skip
def test_a_sheet_reads_the_same_however_it_is_saved(content):
    report = read(content)
    assert (report.name, report.money, figures(report)) == ("The Grey Wolves", 120, SHEET)
    assert ("Treasure Hall", "2 × Ration, Torch") in report.boxes
    assert report.unknown == []
    assert report.warnings == ["Sigrún: MA is 4 on the list, and 3 by the rules."]


@pytest.mark.parametrize(
    "text",
    [
        "Qty,Unit,Equipment,Cost\n1,Jarl,spear,175\n2,Bondi,shield,110\n,Total,,285",
        "Type,Gear\nJarl,spear\n2x Bondi,shield",
        "Class;Weapon 1;Weapon 2;Shield\nJarl;Spear;–;no\nBondi;-;-;yes\nBondi;n/a;;x",
        "#,Warrior,Items\n1,Jarl,\n,,Spear\n2,Bondi,Shield\n3,Bondi,Shield",
        "Type,Jarl,Bondi,Bondi\nWeapon,Spear,-,-\nOther,-,Shield,Shield\nMA,3,2,2",
        "Type    Gear\nJarl    Spear\nBondi   Shield\nBondi   Shield",
        "<table><tr><th>Type<th>Gear<tr><td>Jarl<td>Spear<tr><td>2 Bondi<td>Shield</table>",
    ],
)
def test_sheets_of_other_shapes(text):
    report = read(text)
    assert figures(report) == ["/jarl: spear", "/bondi: shield", "/bondi: shield"]
    assert report.unknown == []


def test_a_value_below_the_table_may_stand_before_its_heading():
    report = read(xlsx(Sheet1=[row[::-1] for row in ROWS]))
    assert (report.money, len(report.figures), report.unknown) == (120, 4, [])


def test_gear_in_a_last_column_needs_no_quotes():
    assert figures(read("Name,Type,Gear\nUlf,Jarl,spear, shield")) == ["Ulf/jarl: spear shield"]


@pytest.mark.parametrize(
    "content",
    [ROS, zipped({"other name.ros": ROS}), ROS.decode().encode("utf-16"), b"\n" + ROS],
    ids=range(4),
)
def test_the_battlescribe_sample(content):
    report = read(content)
    assert (report.name, report.money, report.unknown) == ("Ravens of Skarvik", 35, [])
    assert figures(report) == [
        f"Þóra the Grey/jarl: {SWORD} {MAIL} shield",
        'Ulf "Oakarm"/huskarl: great-weapon heavy-armor',
        f"/berserker: {SWORD} throwing-axe-hammer throwing-axe-hammer",
        "Liv/speider: yew-bow",
        *["/bondi: spear light-leathers"] * 2,
        "/bondi: club-dagger",
    ]
    assert report.known == ["touch-of-life", "frenetic-blur-of-blades", "winters-bite"]
    assert "Who has Winter's Bite (imprinted)?" in report.warnings


def test_the_new_recruit_sample():
    report = read(NEW_RECRUIT)
    assert (report.name, report.money, report.unknown) == ("Ashfell Oathsworn", 110, [])
    assert figures(report) == [
        "Eirik Ashbeard/jarl: ulfbert heavy-armor",
        "/gothi: club-dagger",
        "/skald: sling light-leathers",
        f"/huskarl: {SWORD} {MAIL} shield",
        f"/bondi: {SWORD} shield",
        "/bondi: throwing-dagger throwing-dagger throwing-dagger",
        "/bondi:",
    ]
    assert report.known == ["engulfed-by-sunlight", "hold-fast-stay-vigilant", "fly-true"]
    assert "It costs 690 Glory here, and 660 on the list." in report.warnings


def builder(*selections, game="Ragnarok"):
    forces = [{"forces": [{"selections": list(selections)}]}]
    return json.dumps({"roster": {"name": 7, "gameSystemName": game, "forces": forces}})


def model(name="Bondi", number=1, *children):
    return {"name": name, "number": number, "type": "model", "selections": list(children)}


def test_a_builders_numbers_are_totals_and_its_slips_are_known():
    knives = {"name": "Throwing Dagger", "number": 6}
    misnamed = {"name": 0.0, "entryId": "a::05e5-449f-f89e-84c2", "number": 1}
    report = read(builder(model("Bondi", 3, knives), misnamed, {"name": "12 Engulfed by Sunlight"}))
    assert figures(report) == ["/bondi: throwing-dagger throwing-dagger"] * 3
    assert (report.name, report.known) == ("7", ["touch-of-life", "engulfed-by-sunlight"])


BOMB = (
    '<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'
)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "This is empty"),
        ("Dear all,\nsee you on Tuesday.", "No warrior was found.*Jarl, Bondi"),
        (b"%PDF-1.7", "This is a PDF"),
        (bytes(range(256)), "neither text nor a workbook"),
        (builder(model(), game="Warhammer 40,000"), "for Warhammer 40,000, and not for Ragnarok"),
        ("Zed (Wizard): staff\n3 Thugs", "for Frostgrave, and not for Ragnarok"),
        (ROS[:5000], "cut short or damaged: it breaks at line"),
        (NEW_RECRUIT[:5000], "cut short or damaged at line"),
        (zipped({"a.ros": ROS})[:-30], "damaged"),
        (BOMB, "DOCTYPE"),
        ('<catalogue name="War Clan"/>', "data for a game"),
        ('<roster points="800"/>', "BattleScribe 1"),
        ('{"army": {"option_id": "x", "options": []}}', "New Recruit's own save"),
        ('{"roster": {"forces": 3}}', "not a list of entries"),
        ('{"rows": []}', "neither a list builder's roster"),
        (builder(model("Bondi", "many")), "number of “Bondi” is not a usable number"),
        (b"x" * (MOST_BYTES + 1), "limit of 5 MB"),
        (zipped({"a.ros": b" " * (MOST_BYTES + 1)}), "unpacks to more than the limit of 5 MB"),
        ("<roster>" + "<forces>" * 50, "limit of 40 levels"),
        ('{"roster": ' + "[" * 100_000, "nested too deeply"),
        (builder(model("Bondi", 10**8)), "limit of 200 figures"),
        ("999999999x Bondi", "limit of 200 figures"),
        ("Bondi\n" * 201, "limit of 200 figures"),
        ("Jarl " + "“a" * 2000, "limit of 200 quotations"),
        ("3x Jarl: MA 99, DF 99, AP 99, SP 99, RA 99, MN 99", "limit of 500 points"),
        ("Jarl: 100 spears", "limit of 99 of one thing"),
        ("Jarl: +999999 MA", "limit of 99 of one thing"),
        ("30x Bondi: 99 spears", "limit of 1,000 items"),
        ("Jarl: " + "spear, " * 1000, "limit of 5,000 characters in one line"),
        ("Jarl\n" + "".join(f"  thing{n}x\n" for n in range(300)), "limit of 200 things that need"),
    ],
    ids=lambda each: each[:30] if isinstance(each, str) else "bytes",
)
def test_bad_input_names_its_cause(content, cause):
    with pytest.raises(ReadError, match=cause):
        read(content)


def command(*arguments):
    return call_command("read_roster", *map(str, arguments), stdout=io.StringIO())


def test_the_command_gives_json_and_stores_nothing():
    result = json.loads(command(SAMPLES / "typed.txt", "--game", "ragnarok", "--json"))
    assert list(result) == ["name", "money", "figures", "powers", "unknown", "warnings"]
    assert result["figures"][4] == {"name": "", "type": "bondi", "items": ["spear", "shield"]}
    assert (result["money"], result["unknown"]) == (120, ["lucky coin"])
    assert (Band.objects.count(), Campaign.objects.count()) == (0, 0)


def test_the_command_in_words():
    words = command(SAMPLES / "ragnarok-ashfell.json", "--game", "ragnarok")
    assert words.startswith(
        "Ashfell Oathsworn\nA new clan, with 110 Glory\n  Eirik Ashbeard (jarl)"
    )


@pytest.mark.parametrize(
    ("name", "game", "cause"),
    [
        ("typed.txt", "aegir", "no game with a roster. The games are: .*ragnarok"),
        ("typed.txt", "frostgrave", "typed.txt: This is a roster for Ragnarok"),
        ("missing.txt", "ragnarok", "No such file"),
    ],
)
def test_the_command_says_why_not(name, game, cause):
    with pytest.raises(CommandError, match=cause):
        command(SAMPLES / name, "--game", game)
