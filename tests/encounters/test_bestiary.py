import pytest
from django.urls import reverse

from encounters.rules.content import Creature
from encounters.sheets import bestiary
from tables.packs import shipped_pack
from tests.cast import Cast, text_of
from tests.tables.filling import Filling

BOOK = {
    "Animals": "Bear, Dire Bear, Boar, Dire Boar, Great Ape, Stag, Wolf, Dire Wolf, Winter Wolf, "
    "Vargr",
    "Corrupted Beings": "Eotin, Froskiir, Mykill, Eyda Hag, Hrongl Hag, Illr Hag, Vandr Hag",
    "Demimortals": "Aelf Warrior, Aelf Archer, Doppelganger, Dvergr Slickblade, Dvergr Wasp, "
    "Dwarf Warrior, Dwarf Marksman, Gnome, Havfine, Svartaelf",
    "Demons": "Backahast, Barghest, Fire Steed, Hel Hound, Hel Snake, Kraken",
}


def found(cast, **query):
    response = cast.owner.get(reverse("bestiary", args=[cast.campaign_id]), **query)
    return [each.name for _, creatures in response.context["shelves"] for each in creatures]


def test_the_pack_has_the_books_33_creatures_with_no_stat_invented():
    rules = shipped_pack("ragnarok")
    shelves = {shelf.name: ", ".join(c.name for c in own) for shelf, own in bestiary(rules)}
    assert shelves == BOOK
    assert len(rules.every(Creature)) == 33
    assert not any(creature.stat_line for creature in rules.every(Creature))


def test_the_kraken_needs_water_by_the_book_and_three_others_by_house_rule():
    water = {c.name: c.water_source for c in shipped_pack("ragnarok").every(Creature) if c.water}
    assert water == {
        "Kraken": "book",
        "Backahast": "house",
        "Havfine": "house",
        "Eyda Hag": "house",
    }


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"q": "dire"}, ["Dire Bear", "Dire Boar", "Dire Wolf"]),
        ({"q": " WOLVES  winter"}, ["Winter Wolf"]),
        ({"q": "poison"}, ["Dvergr Slickblade", "Dvergr Wasp"]),
        ({"water": "yes"}, ["Eyda Hag", "Havfine", "Backahast", "Kraken"]),
        ({"category": "demons", "water": "yes"}, ["Backahast", "Kraken"]),
        ({"q": "hag", "water": "no"}, ["Hrongl Hag", "Illr Hag", "Vandr Hag"]),
        ({"q": "<b>"}, []),
    ],
)
def test_the_bestiary_is_searched_and_filtered(cast, query, names):
    assert found(cast, **query) == names


def test_a_bad_filter_is_named_and_hides_nothing(cast):
    url = reverse("bestiary", args=[cast.campaign_id])
    assert "at most 80 characters" in text_of(cast.owner.get(url, q="x" * 81))
    assert len(found(cast, category="gone")) == 33


def test_a_groups_own_creature_and_category_are_listed_in_its_campaign_alone(cast):
    def add(kind, fields):
        url = reverse("new_rule_definition", args=[cast.campaign_id, kind])
        Filling(cast.organiser.client, url).enter(fields).save()

    add("category", {"name": "Undead"})
    add("creature", {"name": "<b>Draugr", "category": "undead", "stats.hp": "4"})
    page = cast.owner.get(reverse("bestiary", args=[cast.campaign_id]), category="undead")
    assert "<b>Draugr house AP - HP 4" in text_of(page)
    assert found(Cast("ragnarok"), q="draugr") == []


def test_only_an_organiser_is_offered_the_editor(cast):
    url = reverse("bestiary", args=[cast.campaign_id])
    editor = reverse("rule_definition", args=[cast.campaign_id, "creature", "kraken"])
    assert editor in cast.organiser.get(url).content.decode()
    assert editor not in cast.owner.get(url).content.decode()


@pytest.mark.parametrize("back", ["//elsewhere.invalid/", "https://elsewhere.invalid/", "home"])
def test_saving_a_creature_returns_only_to_a_path_of_this_site(cast, back):
    url = reverse("rule_definition", args=[cast.campaign_id, "creature", "kraken"])
    filling = Filling(cast.organiser.client, f"{url}?next={back}").enter({"stats.hp": "9"})
    assert filling.save().url == url
