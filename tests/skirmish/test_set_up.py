"""The set-up's pages, the check before play, the trial, and a game as one file."""

import json
import re
from pathlib import Path
from uuid import uuid4

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from jsonschema import Draft202012Validator

from campaigns.models import Campaign
from campaigns.settings.actions import create_campaign
from skirmish.rules.check import check
from skirmish.set_up import actions
from skirmish.set_up.game_file import example_game
from tables.engine.schema import Ruling
from tables.exporting.pack_schema import pack_schema
from tables.pieces import pieces_of
from tests.cast import text_of
from tests.crawling import crawl
from tests.skirmish.games import GAMES
from tests.skirmish.playing import Playing, change, game_of, load, remove
from tests.table_files.files import xlsx

# The default run tries the shipped game, and --all the other three as well.
EACH_GAME = ["", *(pytest.param(name, marks=pytest.mark.slow) for name in GAMES)]
TYPES = "Name,Cost,M,Sh,W,Class,Number\nChief,50,5,3+,2,leader,1\nGrunt,20,4,5+,1,,"


def url(cast, name="", *arguments):
    return reverse(f"set_up_{name}" if name else "set_up", args=[cast.campaign_id, *arguments])


def send(cast, address, verb, **fields):
    """The page's form as it was drawn, with some fields changed."""
    client = cast.organiser.client
    drawn = client.get(address).context["page"].form(verb)
    data = {each.name: each.value() for each in drawn if each.value() is not None}
    return client.post(address, {**data, **fields, "do": verb, "key": uuid4().hex}, follow=True)


def test_another_game_opens_on_its_set_up(cast):
    client = cast.owner.client
    assert "Another game" in text_of(client.get(reverse("new_campaign")))
    sent = {"name": "Ours", "system": "skirmish"}
    response = client.post(reverse("new_campaign"), sent, follow=True)
    assert "Set up your game From its rulebook" in text_of(response)


def test_a_game_is_set_up_left_resumed_and_played(cast):
    words = {"band": "Army", "figure": "henchman", "stash": "pit", "money": "teeth"}
    assert "Part 2 of 9" in text_of(send(cast, url(cast, "words"), "save", name="Mud", **words))
    send(cast, url(cast, "stats"), "add", headings="M Shoot(Sh) W", example='5" 4+ 2')
    assert "Next: Resources" in text_of(cast.organiser.get(url(cast)))
    send(cast, url(cast, "resources"), "save", purse=100, **{"name-0": "Fame", "start-0": 3})
    preview = text_of(send(cast, url(cast, "types"), "paste", text=TYPES))
    assert 'Chief M 5" Sh 3+ W 2 50 Teeth · leader · exactly 1' in preview
    assert game_of(cast).profiles == []
    send(cast, url(cast, "types"), "paste", text=TYPES, save="on")
    send(cast, url(cast, "limits"), "save", most=4)
    send(cast, url(cast, "experience"), "save", totals="every 2", **{"award-winning": 2})
    for slug in ("injuries", "roll"):
        send(cast, url(cast, "post_game"), "remove_step", step=slug)
    send(cast, url(cast, "post_game"), "add_step", does="income")
    send(cast, url(cast, "post_game"), "step-income", **{"sum-for_a_win": 7})
    assert "Ready to play" in text_of(cast.organiser.get(url(cast)))

    assert "Found an army" in text_of(
        cast.owner.get(reverse("found_company", args=[cast.campaign_id]))
    )
    band = Playing(cast.owner)
    band.hire("chief")
    band.fight()
    band.finish()
    sheet = text_of(cast.owner.get(reverse("company", args=[band.id])))
    assert "Teeth 57 Rating 50 Henchmen 1/4 Pit 0" in sheet
    assert "Fame 3" in sheet


@pytest.mark.parametrize("game", EACH_GAME)
def test_saving_each_part_untouched_changes_nothing(cast, game):
    before = pieces_of(load(cast, game).rules)
    pages = [url(cast, part) for part in ("words", "stats", "resources", "limits", "experience")]
    pages += [
        url(cast, "entry", kind, slug)
        for kind, slug in list(before)[::3]
        if kind in ("profile", "item", "skill")
    ]
    for page in pages:
        assert send(cast, page, "save").status_code == 200, page
    for step in game_of(cast).post_game.steps:
        assert send(cast, url(cast, "post_game"), f"step-{step.slug}").status_code == 200
    assert pieces_of(cast.rules) == before


def test_the_manuals_examples_are_read_as_it_says(cast):
    manual = (Path(__file__).parents[2] / "docs" / "your-own-game.md").read_text("utf-8")
    stats, types, items = re.findall(r"```text\n(.*?)```", manual, re.DOTALL)
    headings, example = stats.splitlines()
    send(cast, url(cast, "stats"), "add", headings=headings, example=example)
    listed = text_of(send(cast, url(cast, "types"), "paste", text=types, save="on"))
    assert 'Wharf Rat M 7" F −1 S – HP 6 15 Coins · henchman · up to 3' in listed
    listed = text_of(send(cast, url(cast, "items"), "paste", text=items, save="on"))
    assert "Spyglass gear · 20 Coins · −1 Shoot · for leader" in listed
    assert "Sprint movement skill · Moves twice once a game" in listed


def test_types_come_from_the_sheet_of_a_workbook_that_has_them(cast):
    load(cast, "void")
    sheets = {"Notes": [["Bring dice"]], "Crew": [["Name", "Cost", "Spd"], ["Cook", 7, 3]]}
    file = SimpleUploadedFile("crew.xlsx", xlsx(**sheets))
    assert 'Cook Spd 3" Cbt – 7 Scrip' in text_of(
        send(cast, url(cast, "types"), "paste", file=file)
    )


def test_stats_are_reordered_and_removed(cast):
    load(cast, "void")
    send(cast, url(cast, "stats"), "save", **{"combat.place": 1})
    assert [stat.name for stat in game_of(cast).stats] == ["Combat", "Speed"]
    send(cast, url(cast, "stats"), "save", **{"speed.remove": "on"})
    assert [stat.name for stat in game_of(cast).stats] == ["Combat"]


@pytest.mark.parametrize(
    ("part", "verb", "fields", "words"),
    [
        ("stats", "save", {"speed.floor": 9}, "The floor is the lowest number"),
        ("resources", "save", {"name-3": "scrip"}, "already counts scrip"),
        ("limits", "save", {"most": 1}, "cannot be less than the fewest"),
        ("experience", "save", {"totals": "2, lots"}, "such as 2, 5, 9"),
        ("experience", "save", {"way": "price"}, "Say what an advance costs"),
        ("post_game", "step-income", {"dice": "lots"}, "“lots” is not an amount"),
        ("post_game", "add_step", {"does": "spend"}, "has that step already"),
        ("types", "paste", {"text": "Name,Cost\nOar,dear", "save": "on"}, "1 to mend"),
        ("types", "paste", {"file": SimpleUploadedFile("a.pdf", b"%PDF-1")}, "This is a PDF"),
    ],
)
def test_bad_input_is_named_and_nothing_is_saved(cast, part, verb, fields, words):
    before = pieces_of(load(cast, "void").rules)
    response = send(cast, url(cast, part), verb, **fields)
    assert response.status_code == 422
    assert words in text_of(response)
    assert pieces_of(cast.rules) == before


def test_a_column_can_be_told_what_it_holds_and_pasting_again_replaces(cast):
    load(cast, "void")
    pasted = {"text": "Name,Spd,Wage\nPilot,7,30", "shape": "Name|Spd|Wage", "column-2": "price"}
    send(cast, url(cast, "types"), "paste", save="on", from_book="on", **pasted)
    pilot, _ = game_of(cast).profiles
    assert (pilot.slug, pilot.price, pilot.scores, pilot.source) == (
        "pilot",
        30,
        {"speed": 7},
        "book",
    )


def test_the_check_names_each_fault_with_a_link_that_opens(cast):
    game = game_of(load(cast, "ruins"))
    remove(cast, "table", "rank-and-file")
    change(cast, game.limits, starting_money=80)
    change(cast, game.gear[2], takers=("Wizard",))
    cast.organiser.do(actions.remove_step, "experience")
    cast.organiser.do(actions.add_step, "upkeep")
    assert [each.text for each in check(game_of(cast)) if each.is_fault] == [
        "Rope is for “Wizard”, which is no class, type or faction.",
        "Experience is earned, but no step awards it.",
        "The cheapest Watch company costs 90 Marks, and it starts with 80.",
        "The cheapest Cult company costs 100 Marks, and it starts with 80.",
        "The Injuries step rolls on a table that has been removed.",
        "The Upkeep step has no amount.",
    ]
    for _, link in cast.organiser.get(url(cast)).context["findings"]:
        assert cast.organiser.client.get(link).status_code == 200
    assert "lists 6 things" in text_of(cast.owner.get(cast.campaign.get_absolute_url()))


def test_the_rules_page_lists_as_house_rules_only_what_departs_from_the_game(cast):
    def house_rules():
        page = text_of(cast.owner.get(reverse("rules", args=[cast.campaign_id])))
        return page.partition("House rules ")[2]

    game = game_of(load(cast))
    assert house_rules().startswith("None yet.")
    for item in game.gear[1:]:
        change(cast, item, source="book")
    cast.house_rule(Ruling(slug="fog", name="Fog hides", source="house"))
    assert re.findall(r"(\w+), added", house_rules()) == ["Item", "Ruling"]
    assert game.gear[0].name in house_rules()


def test_the_check_names_the_rows_that_have_no_effect(cast):
    table = next(iter(load(cast).rules.tables.values()))
    bare = table.rows[0].model_copy(update={"label": "Lost. He is gone.", "effects": ()})
    change(cast, table, rows=(bare, *table.rows[1:]))
    assert f"On {table.name}, “Lost” will have no effect" in text_of(cast.organiser.get(url(cast)))


def test_nobody_founds_a_band_before_there_is_anyone_to_hire(cast):
    response = cast.owner.post(reverse("found_company", args=[cast.campaign_id]), "found", name="A")
    assert "still being set up" in text_of(response)


@pytest.mark.parametrize("game", EACH_GAME)
def test_a_trial_post_game_plays_every_step_and_stores_nothing(cast, game):
    client = load(cast, game).organiser.client
    before = {model: model._default_manager.count() for model in apps.get_models()}
    stages = client.post(url(cast, "trial")).context["stages"]
    assert [stage.title for stage in stages] == [s.title for s in game_of(cast).post_game.steps]
    assert [stage.title for stage in stages if not stage.lines] == []
    assert {model: model._default_manager.count() for model in apps.get_models()} == before


@pytest.mark.parametrize("game", EACH_GAME)
def test_a_game_is_one_file_that_fits_the_schema_and_starts_another_campaign(cast, game):
    load(cast, game)
    file = cast.owner.get(reverse("export_game", args=[cast.campaign_id])).content
    Draft202012Validator(pack_schema()).validate(json.loads(file))
    other = create_campaign(cast.outsider.user, "Another club", "skirmish").campaign_id
    upload = SimpleUploadedFile("game.json", file)
    cast.outsider.post(reverse("set_up", args=[other]), "load", file=upload)
    assert pieces_of(Campaign.objects.get(pk=other).rules) == pieces_of(cast.rules)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"Name,Cost", "is not JSON"),
        (b'{"format": 1, "game": "frostgrave"}', "it is for the game “frostgrave”"),
        (b'{"format": 1, "game": "skirmish"}', "not a whole game"),
        (GAMES["void"].replace(b'"item": "rifle"', b'"item": "axe"'), "there is no item “axe”"),
    ],
    ids=["not json", "another game", "empty", "unsound"],
)
def test_a_file_that_is_no_game_is_refused(cast, content, words):
    response = cast.organiser.post(url(cast), "load", file=SimpleUploadedFile("a.json", content))
    assert words in text_of(response)
    assert not game_of(cast).is_named


def test_replacing_a_game_asks_first(cast):
    load(cast, "void")
    assert "This replaces the whole game" in text_of(cast.organiser.post(url(cast), "copy"))
    cast.organiser.post(url(cast), "copy", confirmed="on")
    assert pieces_of(cast.rules) == example_game().pieces


def test_the_shipped_game_is_all_house():
    pieces = list(example_game().pieces.values())
    rows = [row for piece in pieces for row in getattr(piece, "rows", ())]
    assert {each.source for each in (*pieces, *rows)} == {"house"}


@pytest.mark.slow
def test_every_page_uses_the_games_own_words_in_few_queries(cast):
    band = Playing(load(cast, "void").owner)
    hurt = [band.hire("pilot", "rifle"), band.hire("gunner")][0]
    band.fight([hurt])
    band.finish()
    band.fight()
    band.go_to("market")
    not_ours = re.compile(r"\b(an? )?(bands?|figures?|stash|vault|Coins|a outfit|a operative)\b")
    found, client = {}, cast.owner.client
    pages = list(crawl(client, cast.campaign.get_absolute_url(), each=2))
    assert len(pages) > 20
    for page in pages:
        with CaptureQueriesContext(connection) as queries:
            response = client.get(page.url)
        assert len(queries) <= 30, page.url
        # The reference shows each part of the game beside the blank outline.
        is_about_words = re.search("^/help|/reference/(words|limits|post-game)/", page.url)
        if "html" in response["Content-Type"] and not is_about_words:
            text = text_of(response)
            found |= {
                text[max(m.start() - 30, 0) : m.end() + 20]: page.url
                for m in not_ours.finditer(text)
            }
    assert found == {}


def test_a_larger_band_takes_no_more_queries(cast):
    load(cast, "gutter")
    counts = []
    for person, name, size in ((cast.owner, "Few", 1), (cast.teammate, "Many", 5)):
        band, client = Playing(person, name), person.client
        band.hire("boss")
        for _ in range(size):
            band.hire("runt")
        band.fight()
        band.go_to("advances")
        for page in (reverse("company", args=[band.id]), band.side.get_absolute_url()):
            with CaptureQueriesContext(connection) as queries:
                client.get(page)
            counts.append(len(queries))
    assert counts[:2] == counts[2:]
    assert max(counts) <= 30
