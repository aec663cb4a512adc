"""Stats pasted into the bestiary. The numbers here are made up."""

import pytest
from django.urls import reverse

from encounters.pasting.reading import read_creatures
from encounters.rules.content import Creature
from tests.roster_files.driving import Form
from tests.table_files.files import xlsx

ROWS = [
    ["Creature", "HP", "AP", "SP", "RA", "Attacks", "Special"],
    ["Vargr", 1, 2, '7"', "-", "Bite", "Fast"],
]


@pytest.mark.parametrize(
    "content",
    [
        'Vargr: HP 1, AP 2, SP 7", RA -. Attacks: Bite. Abilities: Fast',
        'Wolves\n\nVargr\nHP1 AP2 SP7" RA-\nWeapons: Bite\nSpecial Abilities: Fast',
        'Vargr\nHP AP SP RA\n1 2 7" -\nAttacks: Bite\nSpecial: Fast',
        'Name HP AP SP RA\nVargr 1 2 7" - Fast\nAttack: Bite',
        "\n".join("\t".join(map(str, row)) for row in ROWS),
        "| Name | HP | AP | SP | RA | Attacks | Abilities |\n|-|-|-|-|-|-|-|\n"
        '| Vargr | 1 | 2 | 7" | - | Bite | Fast |',
        xlsx(Sheet1=ROWS),
    ],
    ids=range(7),
)
def test_stats_are_read_however_they_are_laid_out(content):
    [vargr], _ = read_creatures(content.encode() if isinstance(content, str) else content)
    assert (vargr.name, vargr.attacks, vargr.abilities) == ("Vargr", "Bite", "Fast")
    assert vargr.stats == {"hp": "1", "ap": "2", "sp": '7"', "ra": "-"}


def test_a_row_of_dashes_or_of_totals_is_no_creature():
    creatures, unread = read_creatures(b"Name,AP,HP,SP\n,-,-,-\nVargr,2,1,7\nTotal,2,1,7")
    assert ([each.name for each in creatures], unread) == (["Vargr"], ["Total 2 1 7"])


@pytest.fixture
def form(cast):
    return Form(cast.organiser, reverse("paste_creatures", args=[cast.campaign_id]))


def test_an_organiser_enters_many_at_once(cast, form):
    form.paste(
        "vargr: HP 1, SP 7\nWinter Wolve: HP 3\nEyda Hagg: HP 4\nMire Cat: HP 100\nFoo: HP 2"
    )
    assert "“Eyda Hagg” looks like Eyda Hag." in form.words
    assert cast.rules.find(Creature, "vargr").stats.hp is None
    assert form.is_refused("Say which it is.")
    assert "HP: Ensure this value is less than or equal to 99" in form.words
    form.fields |= {"form-3-target": "new:animals", "form-3-hp": "5", "form-4-target": "-"}
    form.save()
    slugs = ("vargr", "winter-wolf", "eyda-hag", "mire-cat")
    assert [cast.rules.find(Creature, slug).stats.hp for slug in slugs] == [1, 3, 4, 5]
    assert cast.rules.find(Creature, "eyda-hag").water
    assert cast.chronicle()[-1] == "Entered the stats of Vargr, Winter Wolf, Eyda Hag and Mire Cat."


@pytest.mark.parametrize(("ticked", "source"), [({}, "house"), ({"is_from_book": "on"}, "book")])
def test_stats_are_badged_as_the_organiser_says(cast, form, ticked, source):
    form.paste("Vargr: HP 1").save(**ticked)
    assert cast.rules.find(Creature, "vargr").source == source


def test_bad_input_stays_in_the_box_and_two_lines_cannot_be_one_creature(form):
    assert "No creature's stats were found" in form.paste("Dear all").words
    assert form.fields["text"] == "Dear all"
    assert form.paste("Vargr: HP 1\nVargr: HP 2").is_refused("Two lines are for Vargr.")
