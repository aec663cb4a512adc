import pytest

from campaigns.bands.actions import corrections as band_corrections
from campaigns.writes.refusals import Refusal
from clans.actions import corrections

WHY = "From the paper sheet"


def test_a_clan_kept_on_paper_can_be_typed_in(cast, ravens):
    skald = ravens.do(band_corrections.add_figure, "skald", "Orm", WHY).pk
    ravens.do(corrections.add_item, "spear", WHY, "rhinegold", skald)
    for thing, rating in (("ma", 4), ("ability:Taunt", 3), ("st:spear", 3), ("rank", 5)):
        ravens.do(corrections.set_rating, skald, thing, rating, WHY)
    ravens.do(corrections.add_injury, skald, "Madness", WHY)
    ravens.do(corrections.add_power, "fly-true", WHY, cost=4)
    ravens.do(corrections.add_power, "wanderlust", WHY, imprinted_on=skald)
    ravens.do(band_corrections.correct_money, 35, WHY)

    card = ravens.card(skald)
    assert [ravens.stat(skald, stat) for stat in ("ma", "hp", "mn")] == [4, 3, 2]
    assert (card.items[0].detail, card.abilities[1]) == ("ST 5, MR", "Taunt (3)")
    assert [power.name for power in card.imprints] == ["Wanderlust"]
    assert [(power.name, power.cost) for power in ravens.clan.listed_powers] == [("Fly True", 4)]
    assert (ravens.glory, card.value) == (35, 70 + 75)
    assert cast.chronicle()[-1] == f"Correction: 800 Glory became 35 Glory. Reason: {WHY}"


def test_a_stat_can_be_a_dash_and_come_back(ravens):
    bondi = ravens.hire("bondi", "light-leathers")
    ravens.set_rating(bondi, "rs", None)
    assert ravens.stat(bondi, "rs") is None
    ravens.set_rating(bondi, "rs", 2)
    assert ravens.stat(bondi, "rs") == 3


def test_value_is_a_fresh_sum_after_any_change_of_condition(ravens):
    bondi = ravens.hire("bondi", "spear")
    for condition, value in (("recovering", 65), ("dead", 0), ("active", 50), ("left", 0)):
        ravens.do(band_corrections.set_condition, bondi, condition, WHY)
        assert ravens.sheet.value == value
    assert ravens.hall == ["Spear"]


def test_a_jarl_cannot_come_back_to_a_clan_that_has_another(ravens):
    jarl = ravens.hire("jarl")
    ravens.do(band_corrections.set_condition, jarl, "dead", WHY)
    ravens.hire("jarl")
    with pytest.raises(Refusal, match="only one Jarl"):
        ravens.do(band_corrections.set_condition, jarl, "active", WHY)


def test_a_correction_cannot_double_a_legendary_item(ravens, wolves):
    wolves.give("gramr")
    with pytest.raises(Refusal, match="Gramr is already held by Iron Wolves"):
        ravens.give("gramr")


def test_injuries_items_and_powers_can_be_taken_away(ravens):
    bondi, spear = ravens.hire("bondi"), ravens.give("spear")
    ravens.do(corrections.add_injury, bondi, "Lamed", WHY)
    ravens.do(corrections.add_power, "fly-true", WHY)
    ravens.do(corrections.remove_injury, bondi, "Lamed", WHY)
    ravens.do(band_corrections.remove_item, spear, WHY)
    ravens.do(corrections.remove_power, ravens.clan.powers[0].pk, WHY)
    assert (ravens.stat(bondi, "sp"), ravens.hall, ravens.clan.powers) == (5, [], [])


def test_a_correction_needs_a_reason_and_can_be_kept_to_organisers(cast, ravens):
    with pytest.raises(Refusal, match="needs a reason"):
        ravens.do(band_corrections.correct_money, 1, " ")
    cast.set(only_organisers_correct=True)
    with pytest.raises(Refusal, match="only an organiser may make corrections"):
        ravens.set_glory(1)
    cast.organiser.do(band_corrections.correct_money, ravens.id, 1, WHY)
    assert ravens.glory == 1
