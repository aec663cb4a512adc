"""Nothing useful is wasted without a question that offers its real use."""

import pytest
from django.urls import reverse

from campaigns.games.actions import record_game
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Ticket
from clans.actions import corrections, injuries, market
from clans.at_table.actions import take_the_field
from tests.cast import text_of

VIAL, KIT, RUMORS = "eitr-vial", "healers-kit", "legends-and-rumors"


@pytest.fixture
def bondi(ravens):
    return ravens.hire("bondi", name="Ulf")


def question(do, *arguments, **keywords):
    with pytest.raises(Refusal) as refused:
        do(*arguments, **keywords)
    assert refused.value.offer
    return refused.value


def links(asked):
    return [each.url for each in asked.offer.instead]


@pytest.mark.parametrize(
    ("slug", "use"), [(VIAL, "revive Ulf now"), (KIT, "add 1 to the Injury roll of Ulf now")]
)
def test_a_remedy_is_offered_to_the_waiting_casualty(ravens, bondi, slug, use):
    item = ravens.give(slug)
    ravens.fight(removed=[bondi])
    url = reverse("clan_item", args=[ravens.id, item])
    assert use in text_of(ravens.person.get(url))
    asked = question(ravens.do, market.use_item, item)
    assert use in asked.details[0]
    assert links(asked) == [ravens.side.get_absolute_url()]
    assert "Use it at Injuries Mark as used anyway" in text_of(
        ravens.person.post(url, "use", item=item)
    )


@pytest.mark.parametrize("action", [market.use_item, market.discard])
@pytest.mark.parametrize("slug", [VIAL, KIT, RUMORS])
def test_between_games_it_goes_only_after_a_question(ravens, action, slug):
    item = ravens.give(slug)
    question(ravens.do, action, item)
    ravens.do(action, item, ticket=Ticket(confirmed=True))
    assert ravens.hall == []


def test_a_vial_is_offered_to_the_injured(ravens, bondi):
    ravens.do(corrections.add_injury, bondi, "Madness", "Test")
    asked = question(ravens.do, market.use_item, ravens.give(VIAL))
    assert links(asked) == [reverse("warrior", args=[ravens.id, bondi])]


def test_rumors_are_offered_to_the_raid(ravens, bondi):
    rumors = ravens.give(RUMORS, bondi)
    ravens.fight()
    asked = question(ravens.do, market.use_item, rumors)
    assert asked.details == ["It can add 2 to a roll of this Raid."]


@pytest.mark.parametrize("slug", ["healthy-meats", "travel-pack"])
def test_what_the_tracker_would_count_is_offered_to_it(ravens, bondi, slug):
    ravens.do(market.use_item, ravens.give(slug))
    game = ravens.person.do(record_game, [ravens.id])
    ravens.person.do(take_the_field, game.pk, game.sides.get().pk, [bondi])
    asked = question(ravens.do, market.use_item, ravens.give(slug))
    assert links(asked) == [f"{game.get_absolute_url()}?clan={ravens.id}"]


@pytest.mark.parametrize("slug", [VIAL, KIT, RUMORS])
@pytest.mark.parametrize(("answer", "left"), [({"keep_useful": "on"}, 1), ({}, 0)])
def test_a_tick_on_the_result_step_is_questioned(ravens, bondi, slug, answer, left):
    used = [ravens.give(slug, bondi), ravens.give("ration", bondi)]
    ravens.record_game()
    url, form = ravens.side.get_absolute_url(), {"used": used, f"part-{bondi}": "removed"}
    assert "Keep for later" in text_of(ravens.person.post(url, "result", **form))
    assert len(ravens.clan.items) == 2
    ravens.person.post(url, "result", confirmed="on", **form, **answer)
    assert ravens.side.step == "injuries"
    assert [item.gear.slug for item in ravens.clan.items] == [slug] * left


def test_a_vial_in_the_hall_was_not_drunk_in_the_game(ravens, bondi):
    question(ravens.fight, used=[ravens.give(VIAL)])


def test_a_vial_after_a_kit_offers_the_kit_back(cast, ravens, bondi):
    kit, vial = ravens.give(KIT), ravens.give(VIAL)
    ravens.fight(removed=[bondi])
    [roll] = ravens.rolls
    before = cast.state()
    ravens.step(injuries.spend_remedy, roll.pk, kit)
    kit_spent = cast.last_action()
    asked = question(ravens.step, injuries.spend_remedy, roll.pk, vial)
    assert [each.field for each in asked.offer.instead] == ["keep_bonus"]
    ravens.step(injuries.spend_remedy, roll.pk, vial, keep_bonus=True)
    assert (ravens.hall, len(ravens.clan.survivors)) == (["Healer's Kit"], 1)
    ravens.person.undo(kit_spent, later_ones_too=True)
    assert cast.state() == before


def test_a_kit_that_would_change_nothing_is_questioned(cast, ravens, bondi):
    cast.choose(r18="after")
    kit, _ = ravens.give(KIT), ravens.give(VIAL)
    ravens.fight(removed=[bondi])
    ravens.roll(2)
    asked = question(ravens.step, injuries.spend_remedy, ravens.rolls[0].pk, kit)
    assert "would still be Dead" in asked.message
