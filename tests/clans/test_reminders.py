"""What the pages say and remember, so that a player need not."""

import pytest
from django.urls import reverse

from tests.cast import text_of


def post_game_of(clan):
    return text_of(clan.person.get(clan.side.get_absolute_url()))


@pytest.mark.parametrize("step", ["improvement", "market"])
def test_a_dead_jarl_is_mentioned_wherever_the_glory_for_a_new_one_could_be_spent(ravens, step):
    jarl = ravens.hire("jarl")
    ravens.hire("bondi")
    ravens.fight(removed=[jarl])
    ravens.roll(2)
    ravens.go_to(step)
    assert "The clan has no Jarl." in post_game_of(ravens)


def test_the_raid_says_which_of_its_aids_no_survivor_carries(ravens):
    jarl = ravens.hire("jarl")
    ravens.give("draupnir", jarl)
    ravens.give("legends-and-rumors")
    ravens.fight()
    assert "No survivor carries Legends and Rumors, so" in post_game_of(ravens)


def test_typing_in_gear_keeps_the_warrior_for_the_next_piece(cast, ravens):
    jarl = ravens.hire("jarl")
    url = reverse("correct_clan", args=[ravens.id])
    response = cast.owner.post(url, "add_item", item="spear", carrier=jarl, reason="Paper")
    assert f'<option value="{jarl}" selected>' in response.text


def test_the_ledger_says_which_game_brought_the_glory(cast, ravens):
    ravens.hire("jarl")
    ravens.fight()
    ravens.roll(16)
    assert "Gained 5 Glory. Game 1" in text_of(cast.owner.get(reverse("ledger", args=[ravens.id])))
