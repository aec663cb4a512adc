"""Whatever is written out reads back the same."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from campaigns.bands.actions import corrections as band_corrections
from campaigns.bands.actions import roster
from campaigns.transfer.band_file import export_band
from clans.actions import corrections, founding, market
from clans.rules.content import GodPower, Item, Profile
from frostgrave_captain.actions import corrections as warband_corrections
from tables.exporting.formats import _escaped
from tables.importing.markup import tidy
from tests.cast import Cast, text_of
from tests.clans.playing import SWORD, Playing
from tests.frostgrave_captain.playing import Playing as Warband
from tests.roster_files.driving import box, bring, csv_for, loaded, read, text_for
from tests.table_files.files import ods, xlsx, zipped

WHY = "For the test"


@pytest.fixture
def veterans(cast):
    clan = Playing(cast.owner, '=Þórr, "the Red" <b>& co')
    jarl = clan.hire(
        "jarl", SWORD, "spear", "elemental-rune-kald-ice", name="@Åsa (Bondi): O'Brien"
    )
    fallen, hurt = clan.hire("bondi", name="Orm"), clan.hire("skald", "sling", name="12")
    sword, spear, rune = clan.clan.items[0], clan.clan.items[2], clan.clan.items[3]
    clan.do(market.name_item, sword.pk, "Biter, “the” [old] one")
    clan.do(market.bind_rune, rune.pk, spear.pk)
    clan.give("heavy-armor", jarl, "rhinegold")
    clan.give("draupnir")
    clan.set_rating(jarl, "st:spear", 3)
    clan.set_rating(jarl, "ability:Tactician", 13)
    clan.set_rating(hurt, "ra", None)
    clan.do(corrections.add_injury, hurt, "Madness", WHY)
    clan.do(corrections.add_power, "hold-fast-stay-vigilant", WHY, cost=1)
    clan.do(corrections.add_power, "fly-true", WHY, imprinted_on=hurt)
    clan.do(band_corrections.set_condition, fallen, "dead", WHY)
    clan.do(band_corrections.set_condition, hurt, "recovering", WHY)
    clan.do(
        roster.describe, jarl, "@Åsa (Bondi): O'Brien", "Glory: 5\n\n  2x Bondi, dead", size="Huge"
    )
    clan.do(founding.describe_clan, clan.band.name, "Feared", "-Owes a boat\nJarl: spear")
    return clan


def read_back(cast, content, **options):
    """The band that the content makes in another campaign, as text."""
    elsewhere = Cast(cast.campaign.system, "Elsewhere", **options)
    form = box(elsewhere).upload(band=content.encode() if isinstance(content, str) else content)
    assert form.questions == [], (form.questions, content)
    form.set(way="whole" if form.fields["b0-way"] == "whole" else "past").save()
    return text_for(elsewhere)


def test_text_and_paper_carry_the_rank_the_notes_and_the_fallen(cast, veterans):
    text = cast.teammate.get(reverse("band_text", args=[veterans.id])).context["text"]
    assert "\nWar Clan Rank: Feared\nNotes: -Owes a boat\n  Jarl: spear\n" in text
    assert text.endswith("\n\nThe fallen\nOrm (Bondi, value 50, Dead)")
    paper = text_of(cast.teammate.get(reverse("print_band", args=[veterans.id])))
    assert "The fallen Orm Bondi War Clan Rank Feared Notes -Owes a boat" in paper


def test_csv_keeps_users_text_as_text(cast, veterans):
    response = cast.teammate.get(reverse("band_csv", args=[veterans.id]))
    assert response["Content-Disposition"].startswith("attachment")
    rows = list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert rows[0] == ["Clan", "'" + veterans.band.name]
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    assert "'12" in [row[0] for row in rows if row]


@pytest.mark.parametrize("write", [text_for, csv_for])
def test_a_veteran_clan_comes_back_whole(cast, veterans, write):
    text = text_for(cast)
    for words in ("Rhinegold Heavy Armor", "Spear [Elemental Rune", "Size “Huge”", "no RA"):
        assert words in text
    assert read_back(cast, write(cast)) == text


@pytest.mark.parametrize("write", [text_for, csv_for])
def test_a_veteran_warband_comes_back_whole(site, write):
    cast = Cast("frostgrave", captains="on")
    bring(
        cast,
        "Lanterns\nZed (Witch), level 4, 30 XP: staff, +2 Health, Lost Toes, Grimoire of Heal\n"
        "Mira (Apprentice): badly wounded\nBran (Captain, level 1): +1 Will, +1 Will, Dodge, "
        "leather armour, shield\nKnight: Hand Weapon (+1 Fight)\nWolf\n"
        "Spells: Bone Dart 7, Moon Ray 9\nBase: Inn\nResources: Kennel\nRecord: 2-0-1",
    )
    company = Warband.__new__(Warband)
    company.person, company.id = cast.owner, loaded(cast).id
    company.find(
        "Woe; “the” blade", base="dagger", stat="fight", bonus=2, price=300, note="Hums; [a]"
    )
    company.do(warband_corrections.set_stat, loaded(cast).wizard.pk, "move", 6.5, WHY)
    assert read_back(cast, write(cast), captains="on") == text_for(cast)


def test_the_first_releases_text_is_read(site):
    report = read(
        "Ravens\nValue 170, with 12 Glory unspent\n\nUlf (Jarl, Rank 1, value 170, Recovering)\n"
        "  AP 3, HP 3, SP 4, MA 3, RA 2, DF 3, RS 1, DR 3, MN 2\n  Sword: ST 2, ML\n"
        "  Abilities: Combat Sense, Tactician (12)\n  Injuries: Lamed (house)\n"
        "  Imprinted: Fly True\n  Size: Huge\n\nGod Powers\n  Wanderlust: 1 Godspark.\n\n"
        "Treasure Hall\n  Torch: Lights the way."
    )
    assert (report.money, report.unknown, report.warnings) == (12, [], [])
    assert (report.figures[0].items, report.known) == ([SWORD], ["wanderlust", "fly-true"])
    assert ("God Powers", "Wanderlust (1 Godspark)") in report.boxes


# Any band, in each format

AWKWARD = ["Jarl", "Name", "dead", "2x Bondi", "=1+1", "Glory: 5", "a, b; c", "(x)", "- y", "<b>z"]
letters = st.characters(categories=("L", "N", "P", "S", "Zs"), max_codepoint=0x24F)
names = (st.sampled_from(AWKWARD) | st.text(letters, max_size=20)).map(tidy).filter(bool)
notes = st.lists(names, max_size=3).map("\n".join)
picks = st.integers(0, 999)
warriors = st.fixed_dictionaries(
    {
        "name": names,
        "notes": notes,
        "type": picks,
        "items": st.lists(st.tuples(picks, st.just("") | names), max_size=4),
        "raised": st.lists(st.sampled_from(["ma", "df", "hp"]), max_size=3),
        "injury": st.sampled_from(["", "Lamed", "Timidity"]),
        "condition": st.sampled_from(["", "", "recovering", "dead", "left"]),
    }
)
clans = st.fixed_dictionaries(
    {
        "name": names,
        "notes": notes,
        "glory": st.integers(0, 700),
        "warriors": st.lists(warriors, min_size=1, max_size=4),
        "hall": st.lists(picks, max_size=3),
        "powers": st.sets(st.integers(0, 29), max_size=3),
    }
)


def build(cast, plan):
    clan, rules = Playing(cast.owner, plan["name"]), cast.rules
    types = [each.slug for each in rules.every(Profile) if not each.leader]
    items = [each.slug for each in rules.every(Item) if not each.is_legendary]
    for each in plan["warriors"]:
        pk = clan.hire(types[each["type"] % len(types)], name=each["name"])
        if each["notes"]:
            clan.do(roster.describe, pk, each["name"], each["notes"])
        for pick, name in each["items"]:
            item = clan.give(items[pick % len(items)], pk)
            if name:
                clan.do(market.name_item, item, name)
        for stat in each["raised"]:
            clan.set_rating(pk, stat, clan.card(pk).fighter.own(stat) + 1)
        if each["injury"]:
            clan.do(corrections.add_injury, pk, each["injury"], WHY)
        if each["condition"]:
            clan.do(band_corrections.set_condition, pk, each["condition"], WHY)
    for pick in plan["hall"]:
        clan.give(items[pick % len(items)])
    for pick in plan["powers"]:
        clan.do(corrections.add_power, rules.every(GodPower)[pick].slug, WHY)
    if plan["notes"]:
        clan.do(founding.describe_clan, plan["name"], "", plan["notes"])
    if plan["glory"] != clan.glory:
        clan.set_glory(plan["glory"])
    return clan


def spreadsheets(written):
    rows = list(csv.reader(io.StringIO(written.lstrip("\ufeff"))))
    for delimiter, encoding in ((";", "utf-8"), ("\t", "utf-16")):
        out = io.StringIO()
        csv.writer(out, delimiter=delimiter).writerows(rows)
        yield out.getvalue().encode(encoding)
    yield xlsx(Sheet1=rows)
    yield ods(rows)


def builders(clan):
    """They hold only names, types and gear."""

    def selection(name, kind, own="", children=()):
        return {"name": name, "type": kind, "number": 1, "customName": own, "selections": children}

    models = []
    for each in clan.warriors:
        gear = [selection(item.gear.name, "upgrade") for item in clan.carried_by(each)]
        models.append(selection(each.profile.name, "model", each.name, gear))
    whole = {
        "name": clan.band.name,
        "gameSystemName": "Ragnarok",
        "forces": [{"selections": models}],
    }
    yield json.dumps({"roster": whole})
    yield (xml := ElementTree.tostring(element("roster", whole), "utf-8"))
    yield zipped({"a.ros": xml})


def element(tag, node):
    plain = {key: str(value) for key, value in node.items() if isinstance(value, str | int)}
    made = ElementTree.Element(tag, plain)
    for key in node.keys() - plain.keys():
        ElementTree.SubElement(made, key).extend(element(key[:-1], each) for each in node[key])
    return made


def markdown(clan):
    lines = ["| Name | Type | Gear |", "|---|---|---|"]
    for each in clan.warriors:
        gear = ", ".join(item.gear.name for item in clan.carried_by(each))
        lines.append(f"| {_escaped(each.name)} | {each.profile.name} | {gear} |")
    return "\n".join(lines)


def check_every_format(plan):
    with transaction.atomic():
        cast = Cast("ragnarok")
        clan = build(cast, plan)
        text, written = text_for(cast), csv_for(cast)
        for content in (text, written, *spreadsheets(written), export_band(clan.band)):
            assert read_back(cast, content) == text
        clan = clan.clan
        expected = [
            (each.name, each.profile.slug, [item.gear.slug for item in clan.carried_by(each)])
            for each in clan.warriors
        ]
        if expected:
            # Markdown has no way to say that a name is only a dash.
            is_plain = all(re.search(r"[^\W_]", name) for name, *_ in expected)
            for content in (*builders(clan), *[markdown(clan)] * is_plain):
                assert read(content).figures == expected
        transaction.set_rollback(True)


# Shrinking a failure would take many minutes.
@pytest.mark.slow
@settings(max_examples=25, phases=[Phase.generate])
@given(plan=clans)
def test_any_generated_clan_reads_back_the_same_in_each_format(site, plan):
    check_every_format(plan)
