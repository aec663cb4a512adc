"""The clan during a game, and what that leaves for its post-game."""

import pytest

from campaigns.games.actions import end_game, record_game
from campaigns.models import Entry
from campaigns.wizard import flow
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Ticket
from clans.at_table import actions
from clans.at_table.lineup import Lineup
from tests.cast import text_of
from tests.clans.playing import Playing
from tests.factories import ItemFactory


class AtTable(Playing):
    """A Jarl of 3 HP and two Bondi of 2 HP."""

    def __init__(self, person, name="Frost Ravens"):
        super().__init__(person, name)
        self.jarl = self.hire("jarl", name="Ulf")
        self.bondi, self.spare = self.hire("bondi", name="Åsa"), self.hire("bondi", name="Kol")

    def sit_down(self, *rivals):
        self.game = self.person.do(record_game, [self.id, *(rival.id for rival in rivals)])
        self.seat = self.game.sides.get(band=self.id)
        return self

    def play(self, action, *arguments, **keywords):
        self.person.do(action, self.game.pk, self.seat.pk, *arguments, **keywords)

    def field(self, *warriors):
        self.play(actions.take_the_field, warriors or [self.jarl, self.bondi])
        return self

    @property
    def lineup(self):
        return Lineup(self.seat, self.band.campaign.rules)

    def hp(self, warrior):
        return self.lineup.find(warrior).hp

    def carried(self, warrior):
        return [item.name for item in self.clan.carried_by(self.warrior(warrior))]

    def first_step(self):
        """End the game. Gives the post-game's page, and the part that it has ticked for each."""
        self.person.do(end_game, self.game.pk, "draw")
        page = self.person.get(self.seat.get_absolute_url())
        ticked = [part for _, part in page.context["parts"]]
        return text_of(page), ticked


@pytest.fixture
def clan(cast):
    return AtTable(cast.owner).sit_down().field()


def test_the_post_game_opens_with_what_was_marked_at_the_table(clan):
    clan.play(actions.use_item, clan.give("ration", clan.jarl))
    clan.play(actions.remove_warrior, clan.bondi)
    clan.hire("bondi", name="Latecomer")
    text, ticked = clan.first_step()
    assert ticked == ["fielded", "removed", "absent", "absent"]
    assert "Already used up at the table: Ration (Ulf)." in text


def test_a_clan_that_was_not_tracked_opens_its_post_game_with_everyone_fielded(cast):
    assert AtTable(cast.owner).sit_down().first_step()[1] == ["fielded"] * 3


def test_hp_stays_between_nothing_and_the_most_and_its_taps_are_quiet(clan):
    clan.play(actions.change_hp, clan.jarl, -1)
    assert (clan.hp(clan.jarl), Entry.objects.last().quiet) == (2, True)
    clan.play(actions.change_hp, clan.jarl, 9)
    assert clan.hp(clan.jarl) == 3
    clan.play(actions.change_hp, clan.jarl, -9)
    assert clan.lineup.find(clan.jarl).is_removed
    clan.play(actions.change_hp, clan.jarl, 1)
    assert (clan.hp(clan.jarl), clan.lineup.find(clan.jarl).is_removed) == (1, False)


def test_gear_that_adds_hp_counts(clan):
    clan.give("girdle-of-brynhildr", clan.bondi)
    assert clan.hp(clan.bondi) == 3


def test_changing_who_is_fielded_keeps_the_wounds_of_those_who_stay(clan):
    clan.play(actions.remove_warrior, clan.jarl)
    clan.field(clan.jarl, clan.spare)
    assert [(each.warrior.name, each.hp) for each in clan.lineup.fielded] == [
        ("Ulf", 0),
        ("Kol", 2),
    ]
    with pytest.raises(Refusal, match="Åsa was not fielded"):
        clan.play(actions.change_hp, clan.bondi, -1)


def test_godspark_cannot_be_overspent(clan):
    clan.play(actions.change_godspark, 7)
    clan.play(actions.change_godspark, -6)
    assert (clan.lineup.tally.godspark, Entry.objects.last().quiet) == (1, True)
    with pytest.raises(Refusal, match="takes 6 Godspark, and Frost Ravens has 1"):
        clan.play(actions.change_godspark, -6)


def test_a_travel_pack_from_the_hall_gives_one_initiative_reroll(clan):
    with pytest.raises(Refusal, match="from the Treasure Hall"):
        clan.play(actions.spend_pack, clan.give("travel-pack", clan.jarl))
    clan.play(actions.spend_pack, clan.give("travel-pack"))
    assert clan.hall == []
    clan.play(actions.reroll_initiative)
    with pytest.raises(Refusal, match="no initiative re-roll left"):
        clan.play(actions.reroll_initiative)


def test_a_travel_pack_spent_late_needs_a_reason(clan):
    pack = clan.give("travel-pack")
    clan.play(actions.change_hp, clan.jarl, -1)
    with pytest.raises(Refusal, match="as a game starts"):
        clan.play(actions.spend_pack, pack)
    clan.play(actions.spend_pack, pack, ticket=Ticket(override_reason="Said so at the start"))
    assert clan.lineup.tally.initiative_rerolls == 1


@pytest.mark.parametrize(
    ("item", "reminder"),
    [
        ("ration", "movement only"),
        ("torch", "3 rounds"),
        ("heros-mead", "Terrifying counts 2 lower"),
    ],
)
def test_an_item_is_used_up_and_leaves_its_reminder_on_the_page(clan, item, reminder):
    clan.play(actions.use_item, clan.give(item, clan.bondi))
    assert clan.carried(clan.bondi) == []
    assert reminder in text_of(clan.person.get(clan.game.get_absolute_url()))


def test_skinning_tools_become_two_rations(clan):
    clan.play(actions.use_item, clan.give("skinning-tools", clan.bondi))
    assert clan.carried(clan.bondi) == ["Ration", "Ration"]


def test_healthy_meats_heal_their_bearer_by_one_and_are_not_wasted(clan):
    meats = clan.give("healthy-meats", clan.jarl)
    with pytest.raises(Refusal, match="Ulf is unhurt"):
        clan.play(actions.use_item, meats)
    clan.play(actions.change_hp, clan.jarl, -2)
    with pytest.raises(Refusal, match="only on the warrior who carries it"):
        clan.play(actions.use_item, meats, clan.bondi)
    clan.play(actions.use_item, meats)
    assert (clan.hp(clan.jarl), clan.carried(clan.jarl)) == (2, [])


def test_healthy_meats_do_not_raise_the_removed(clan):
    clan.play(actions.remove_warrior, clan.jarl)
    with pytest.raises(Refusal, match="removed from play"):
        clan.play(actions.use_item, clan.give("healthy-meats", clan.jarl))


@pytest.mark.parametrize(("most", "healed"), [(2, 2), (5, 3)])
@pytest.mark.parametrize("bearer", ["jarl", "bondi"])
def test_an_eitr_vial_heals_three_even_from_nothing_and_never_above_the_most(
    clan, most, healed, bearer
):
    clan.set_rating(clan.jarl, "hp", most)
    clan.play(actions.remove_warrior, clan.jarl)
    clan.play(actions.use_item, clan.give("eitr-vial", getattr(clan, bearer)), clan.jarl)
    assert clan.hp(clan.jarl) == healed
    assert clan.first_step()[1][0] == "fielded"


def test_a_house_item_works_by_its_fields(cast, clan):
    cast.house_rule(ItemFactory(slug="moss", name="Bog Moss", consumable=True, heals=2))
    clan.play(actions.change_hp, clan.jarl, -2)
    clan.play(actions.use_item, clan.give("moss", clan.jarl))
    assert clan.hp(clan.jarl) == 3


@pytest.mark.parametrize("item", ["healers-kit", "legends-and-rumors", "travel-pack", "spear"])
def test_what_is_kept_for_another_time_is_not_used_by_a_warrior(clan, item):
    with pytest.raises(Refusal, match="not something that a warrior uses up"):
        clan.play(actions.use_item, clan.give(item, clan.jarl))


def test_an_item_left_in_the_hall_cannot_be_used(clan):
    with pytest.raises(Refusal, match="must carry it"):
        clan.play(actions.use_item, clan.give("ration"))


def test_undo_gives_back_the_item_and_the_wound(cast, clan):
    vial = clan.give("eitr-vial", clan.jarl)
    clan.play(actions.remove_warrior, clan.bondi)
    before = cast.state()
    clan.play(actions.use_item, vial, clan.bondi)
    clan.person.undo()
    assert cast.state() == before


def test_a_new_game_is_not_filed_under_a_post_game_that_is_still_open(cast):
    clan = AtTable(cast.owner)
    clan.fight()
    clan.sit_down().field().play(actions.change_hp, clan.jarl, -1)
    assert (clan.person.last_action.side, clan.person.last_action.game) == (None, clan.game)
    clan.step(flow.undo_from, "result")
    assert clan.hp(clan.jarl) == 2


@pytest.mark.parametrize("is_reported", [False, True])
def test_a_warrior_misses_one_game_even_if_its_post_game_is_still_open(cast, is_reported):
    clan = AtTable(cast.owner)
    clan.fight(removed=[clan.bondi])
    clan.roll(6)
    with pytest.raises(Refusal, match="Åsa must miss this game"):
        clan.sit_down().field()
    clan.finish()
    clan.person.do(end_game, clan.game.pk, "draw")
    if is_reported:
        clan.side_id = clan.seat.pk
        clan.report()
    assert clan.sit_down().field().hp(clan.bondi) == 2


def test_a_rival_may_look_at_a_clan_and_an_organiser_may_switch_to_it_and_play(cast):
    clan, rival = AtTable(cast.owner), AtTable(cast.teammate, "Sons of Surtr")
    clan.sit_down(rival).field()
    url = f"{clan.game.get_absolute_url()}?clan={clan.id}"
    tap = {"side": clan.seat.pk, "warrior": clan.jarl, "change": -1}
    seen = cast.teammate.client.get(url)
    assert "3/3 HP" in text_of(seen)
    assert "1 HP less" not in seen.text
    assert cast.teammate.post(url, "clan_hp", **tap).status_code == 403
    assert "2/3 HP" in text_of(cast.organiser.post(url, "clan_hp", **tap))
    assert "Take the field" in text_of(cast.teammate.get(clan.game.get_absolute_url()))


def test_nothing_is_counted_once_the_game_has_ended(clan):
    clan.first_step()
    with pytest.raises(Refusal, match="has ended"):
        clan.play(actions.change_godspark, 1)
