import json
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from clans.rules.content import Item
from tables.editing import own_pieces, save_checked
from tables.engine.effects import Die, GainCurrency, RollOn
from tests.cast import Cast, text_of
from tests.factories import RowFactory, TableFactory
from tests.table_files.files import SAMPLES, WEATHER, WEATHER_CELLS, xlsx

INJURY = "D6 Result\n1 Killed\n2-3 Roll on the Permanent Injury table\n4-6 A scare, and 5 Glory"


class Visit(HTMLParser):
    """Holds the import form as a browser would, and sends it with changes."""

    def __init__(self, cast, view="import_table", query="", *, client=None, url="", **fields):
        super().__init__()
        self.client, self.fields = client or cast.organiser.client, {}
        self.url = url or reverse(view, args=[cast.campaign_id]) + query
        self.send(**fields)

    def send(self, **changes):
        self.sent = self.fields | changes
        self.response = self.client.post(self.url, self.sent)
        self.fields, self.text = {}, text_of(self.response)
        self.feed(self.response.content.decode().partition("<main")[2])
        return self

    def save(self, **changes):
        return self.send(save="on", **changes)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("select", "textarea"):
            self.within = given["name"]
        elif tag == "option" and ("selected" in given or self.within not in self.fields):
            self.fields[self.within] = given["value"]
        elif tag == "input" and given["type"] in ("checkbox", "radio"):
            if "checked" in given:
                self.fields.setdefault(given["name"], []).append(given.get("value", "on"))
        elif tag == "input" and given["type"] != "file":
            self.fields[given["name"]] = given.get("value", "")

    def handle_data(self, data):
        if self.lasttag == "textarea":
            self.fields.setdefault(self.within, data)


def upload(content, name="weather.csv"):
    return SimpleUploadedFile(name, content)


def rows_of(table):
    return [f"{row.span} {row.label}" for row in table.rows]


def test_a_preview_stores_nothing_and_shows_every_repair(cast):
    before = cast.chronicle()
    visit = Visit(cast, file=upload((SAMPLES / "excel-dates.csv").read_bytes()))
    assert visit.text.count("turned into a date") == 4
    assert (own_pieces(cast.campaign.rule_set), cast.chronicle()) == (([], []), before)


def test_an_uploaded_workbook_becomes_a_new_house_table(cast):
    visit = Visit(cast, file=upload(xlsx(Weather=WEATHER_CELLS), "ours.xlsx")).save()
    table = cast.rules.tables["weather"]
    assert (table.dice, rows_of(table), table.source) == ("2D6", WEATHER, "house")
    assert visit.response.url == reverse("rule_table", args=[cast.campaign_id, "weather"])
    assert cast.chronicle()[-1] == "Imported the table Weather: 2D6, 5 rows."


def test_a_replacement_keeps_its_place_and_takes_only_the_ticked_effects(cast):
    Visit(cast, query="?replace=injury&book=on", text=INJURY).save(effects2=[])
    table = cast.rules.tables["injury"]
    assert (table.name, table.dice) == ("Injury", "D6")
    assert [row.effects for row in table.rows] == [
        (Die(),),
        (RollOn(table="permanent-injury"),),
        (),
    ]
    assert {table.source, *(row.source for row in table.rows)} == {"book"}


def test_both_injury_tables_go_in_from_one_paste(cast):
    text = f"INJURY TABLE\n{INJURY}\nPERMANENT INJURY TABLE\nD6 Result\n1-3 Timidity\n4-6 Madness"
    visit = Visit(cast, query="?replace=injury&book=on", text=text)
    assert "Save both tables" in visit.text
    assert visit.save().response.status_code == 302
    table = cast.rules.tables["permanent-injury"]
    assert [(row.effects[0].stat, row.source) for row in table.rows] == [
        ("dr", "book"),
        ("mn", "book"),
    ]
    assert cast.rules.tables["injury"].dice == "D6"


def test_gaps_and_overlaps_stop_a_save_until_the_ranges_are_fixed(cast):
    visit = Visit(cast, file=upload((SAMPLES / "overlap-and-gap.csv").read_bytes(), "finds.csv"))
    visit.save(roll1="9-12", name='Þórr\'s <b>"Finds"')
    assert visit.response.status_code == 422
    assert "no row covers 13-14" in visit.text
    assert "more than one row" not in visit.text
    assert (visit.fields["roll1"], visit.fields["name"]) == ("9-12", 'Þórr\'s <b>"Finds"')
    assert "Write one roll or range" in visit.save(roll1="nine").text
    visit.save(roll1="9 to 20", roll2="")
    [table], _ = own_pieces(cast.campaign.rule_set)
    assert rows_of(table) == ["1-8 Rubble", "9-20 Coins"]


def test_an_open_question_stops_a_save_and_its_answer_is_shown_before_it_is_stored(cast):
    visit = Visit(cast, text="Omens\nD6,Result\n1,Fog\n3,Rain\n6,Sun").save()
    assert "needs your answer" in visit.text
    visit.save(**{"table1-bound": "lowest"})
    assert (visit.response.status_code, "omens" in cast.rules.tables) == (409, False)
    visit.save()
    assert rows_of(cast.rules.tables["omens"]) == ["1-2 Fog", "3-5 Rain", "6 Sun"]


def test_a_chain_that_cannot_end_is_refused(cast):
    assert "it can never end" in Visit(cast, text="1-6 Roll again").save().text


def test_a_save_sent_twice_adds_one_table(cast):
    visit = Visit(cast, text="Omens\n1-6 Fog").save()
    assert visit.send(**visit.sent).response.status_code == 409
    assert len(own_pieces(cast.campaign.rule_set)[0]) == 1


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": " "}, "Paste a table, or choose a file."),
        ({"text": "Only words"}, "Each row needs a roll"),
        ({"carried": "a"}, "did not arrive whole"),
    ],
)
def test_what_cannot_be_read_is_refused_beside_its_field_and_kept(cast, fields, reason):
    visit = Visit(cast, **fields)
    assert (visit.response.status_code, reason in visit.text) == (422, True)
    assert visit.fields["text"].strip() == fields.get("text", "").strip()


@pytest.mark.parametrize("view", ["import_table", "import_pack"])
def test_a_file_over_the_limit_is_refused(cast, view):
    assert "limit of 5 MB" in Visit(cast, view, file=upload(b" " * (5 * 2**20 + 1))).text


@pytest.mark.parametrize("view", ["import_table", "import_pack"])
def test_only_an_organiser_imports(cast, view):
    url = reverse(view, args=[cast.campaign_id])
    people = (cast.organiser, cast.owner, cast.outsider)
    assert [person.get(url).status_code for person in people] == [200, 403, 404]
    assert cast.owner.client.post(url, {"text": INJURY, "save": "on"}).status_code == 403


@pytest.mark.parametrize("form", ["json", "foundry", "csv", "markdown"])
def test_the_raid_table_comes_back_with_its_effects_from_every_export(cast, form):
    raid = cast.rules.tables["raid"]
    file = cast.owner.get(reverse("export_table", args=[cast.campaign_id, "raid"]), **{"as": form})
    assert Visit(cast, file=upload(file.content)).save().response.status_code == 302
    assert cast.rules.tables["raid"] == raid


def test_an_edited_row_of_our_own_file_becomes_house(cast):
    file = cast.owner.get(reverse("export_table", args=[cast.campaign_id, "raid"]))
    Visit(cast, file=upload(file.content)).save(effects1=[])
    table = cast.rules.tables["raid"]
    assert [table.source, *(row.source for row in table.rows[:2])] == ["house", "book", "house"]


def test_a_download_has_a_safe_name_whatever_the_table_or_campaign_is_called(cast):
    name = 'Þórr/.. "the Red"; <b>'
    cast.set(name=name)
    Visit(cast, text="1-6 Fog").save(name=name)
    [table], _ = own_pieces(cast.campaign.rule_set)
    for url, file_name in (
        (reverse("export_table", args=[cast.campaign_id, table.slug]), "orr-the-red-b-table"),
        (reverse("export_pack", args=[cast.campaign_id]), "orr-the-red-b-house-rules"),
    ):
        header = cast.owner.get(url)["Content-Disposition"]
        assert header == f'attachment; filename="{file_name}.json"'


def test_one_campaign_imports_the_house_rules_of_another(cast):
    row = RowFactory(low=1, high=6, label="Loot", effects=[GainCurrency(amount=3)])
    loot = TableFactory(slug="loot", name="Loot", rows=[row], in_post_game=True)
    torch = cast.rules.find(Item, "torch").model_copy(update={"price": 99, "source": "house"})
    save_checked(cast.campaign.rule_set, [loot, torch], [("ruling", "r16")])
    pack = cast.owner.get(reverse("export_pack", args=[cast.campaign_id])).content
    other = Cast("ragnarok", "Another")

    visit = Visit(other, "import_pack", file=upload(pack, "pack.json"))
    assert all(words in visit.text for words in ("Added Loot", "Replaced Torch", "Removed"))
    assert other.rules != cast.rules
    visit.save()
    assert other.rules == cast.rules
    assert other.chronicle()[-1] == "Imported house rules: 1 table, 1 other rule and 1 removal."


@pytest.mark.parametrize(
    ("pack", "reason"),
    [
        ({"game": "chess"}, "it is for the game “chess”"),
        ({}, "it holds no house rules"),
        ({"removed": [{"kind": "table", "slug": "raid"}]}, "the game cannot do without it"),
        ({"removed": [{"kind": "item", "slug": "torch"}]}, "there is no item “torch”"),
        ({"definitions": {"item": [{}] * 2001}}, "limit of 2,000"),
    ],
)
def test_a_pack_that_does_not_fit_changes_nothing(cast, pack, reason):
    content = json.dumps({"format": 1, "game": "ragnarok", **pack}).encode()
    visit = Visit(cast, "import_pack", file=upload(content))
    assert reason in visit.text
    assert visit.save().response.status_code == 422
    assert own_pieces(cast.campaign.rule_set) == ([], [])


def test_a_table_at_the_limit_of_rows_is_previewed_and_saved_whole(cast):
    lines = ["D1000,Result", *(f"{roll},{roll} Glory" for roll in range(1, 1001))]
    Visit(cast, file=upload("\n".join(lines).encode(), "hoard.csv")).save()
    rows = cast.rules.tables["hoard"].rows
    assert [row.effects for row in rows] == [(GainCurrency(amount=n),) for n in range(1, 1001)]


def test_a_pack_of_many_problems_shows_the_first_and_counts_them_all(cast):
    effects = [{"kind": "roll_on", "table": "nowhere"}]
    rows = [
        {"low": n, "high": n, "label": "Fog", "source": "house", "effects": effects}
        for n in range(1, 101)
    ]
    table = {"slug": "fog", "name": "Fog", "dice": "D100", "source": "house", "rows": rows}
    content = json.dumps({"format": 1, "game": "ragnarok", "tables": [table]}).encode()
    visit = Visit(cast, "import_pack", file=upload(content))
    assert visit.text.count("there is no table “nowhere”") == 50
    assert "the first 50 of 100 problems" in visit.text


@pytest.mark.parametrize("saved_as", ["utf-8", "cp1252"])
def test_another_encoding_can_be_picked_for_a_file(cast, saved_as):
    content = "D6;Wetter\n1-6;Große Kälte".encode(saved_as)
    visit = Visit(cast, file=upload(content))
    assert "Große Kälte" in visit.text
    assert saved_as in visit.fields["encoding"]
    visit.send(encoding="cp850").save()
    assert cast.rules.tables["weather"].rows[0].label == content.decode("cp850").split(";")[-1]


def test_pasted_text_has_no_encoding_to_pick(cast):
    assert "encoding" not in Visit(cast, text="1-6 Große Kälte").fields
