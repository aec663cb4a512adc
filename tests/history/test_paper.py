import pytest
from django.urls import reverse

from campaigns.bands.actions import roster
from campaigns.pages.addresses import qr_svg
from tests.cast import text_of


@pytest.mark.parametrize("layout", ["sheet", "cards"])
def test_paper_has_hp_boxes_reminders_and_a_code_back(cast, ravens, layout, settings):
    settings.PUBLIC_URL = "https://club.example"
    ravens.give("girdle-of-brynhildr", ravens.jarl)
    ravens.give("draupnir")
    response = cast.teammate.get(reverse("print_band", args=[ravens.id]), layout=layout)
    html, words = response.content.decode(), text_of(response)
    assert f'class="paper {layout}"' in html
    # The Jarl's 3 HP and 1 for the girdle, then the Bondi's 2.
    assert [card.count("<i></i>") for card in html.split("<article")[1:]] == [4, 2]
    assert "Girdle of Brynhildr +1 HP" in words
    assert "Treasure Hall Draupnir Worn by a survivor" in words
    assert qr_svg(f"https://club.example/bands/{ravens.id}/") in html
    assert cast.teammate.get(f"/bands/{ravens.id}/").url == reverse("clan", args=[ravens.id])


def test_a_full_clan_prints_in_at_most_15_queries(cast, ravens, django_assert_max_num_queries):
    for _ in range(8):
        ravens.hire("bondi", "spear")
    client = cast.owner.client
    with django_assert_max_num_queries(15):
        assert client.get(reverse("print_band", args=[ravens.id])).status_code == 200


def test_a_clan_copies_as_plain_text_with_names_as_typed(cast, ravens):
    name, notes = 'Þórr, "the Red"', "</textarea>\r\n*owes* mead"
    ravens.do(roster.describe, ravens.bondi, name, notes=notes)
    ravens.set_glory(12)
    response = cast.teammate.get(reverse("band_text", args=[ravens.id]))
    heading, jarl, bondi = response.context["text"].split("\n\n")
    assert heading == "Ravens\nValue 220, with 12 Glory unspent"
    assert jarl.startswith("Åsa O'Brien (Jarl, value 170)\n  AP 3, HP 3, SP 5, MA 3")
    assert "\n  Axe/Sword/Hammer: ST 2, ML" in jarl
    assert bondi.startswith(f"{name} (Bondi, value 50)")
    assert bondi.endswith("\n  Notes: </textarea>\n    *owes* mead")
    assert response.content.count(b"</textarea>") == 1
