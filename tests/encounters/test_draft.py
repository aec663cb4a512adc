import pytest

from campaigns.games.actions import end_game
from campaigns.games.corrections import correct_game
from campaigns.history.luck import luck_of
from campaigns.rolls.throws import Throw
from campaigns.writes.refusals import Refusal
from encounters.actions import draft
from encounters.rules.content import Creature, CreatureStats
from encounters.rules.draft import random_pick
from tables.engine.odds import row_odds
from tests.cast import Person
from tests.encounters.playing import POOL, Night, real
from tests.factories import CreatureFactory

WATER = {"Kraken", "Backahast", "Havfine", "Eyda Hag"}


def pickers(night):
    return [entry.picked_by.band.name for entry in night.encounter.entries]


def test_the_highest_roll_picks_first_and_turns_follow_the_seating(cast):
    night = Night(cast, 4)
    night.do(draft.begin_draft)
    night.roll_off(2, 4, 5, 1)
    night.pick(*POOL)
    assert pickers(night) == ["Serpents", "Boars", "Ravens", "Wolves", "Serpents", "Boars"]
    assert [entry.number for entry in night.encounter.entries] == [1, 2, 3, 4, 5, 6]
    assert night.names == ["Bear", "Wolf", "Eotin", "Gnome", "Hel Hound", "Stag"]


def test_only_those_tied_for_highest_roll_again(cast):
    night = Night(cast, 3)
    night.do(draft.begin_draft)
    night.roll_off(5, 2, 5)
    assert "A tie: roll again" in night.page
    assert "Still to roll: Ravens , then Serpents." in night.page
    night.roll_off(3, 3, 1, 2)
    assert night.encounter.picker.band.name == "Serpents"


def test_a_tie_below_the_highest_is_not_rolled_again(cast):
    night = Night(cast, 3)
    night.do(draft.begin_draft)
    night.roll_off(2, 2, 3)
    assert night.encounter.picker.band.name == "Serpents"


def test_the_app_rolls_off_until_somebody_wins(night):
    night.do(draft.begin_draft)
    night.do(draft.roll_off, faces=(4, 4, 1, 6))
    assert night.encounter.picker.band.name == "Wolves"
    assert night.rolls_on("roll-off") == 4


def test_a_roll_off_still_ends_after_a_correction_changes_who_plays(cast):
    night = Night(cast, 3)
    night.do(draft.begin_draft)
    night.roll_off(6, 2)
    bands = [clan.id for clan in night.clans[1:]]
    details = {"played_on": night.game.played_on, "scenario": "", "notes": ""}
    night.do(correct_game, bands=bands, reason="The Ravens went home", **details)
    night.do(draft.roll_off, faces=(3,))
    assert night.encounter.picker.band.name == "Serpents"


def test_a_lone_player_needs_no_roll_off(cast):
    assert pickers(Night(cast, 1).drafted()) == ["Ravens"] * 6


def test_the_seating_can_be_set_and_must_seat_everyone_once(cast):
    night = Night(cast, 3)
    ravens, wolves, serpents = night.sides
    with pytest.raises(Refusal, match="one seat"):
        night.do(draft.begin_draft, 0, [ravens, wolves, wolves])
    night.do(draft.begin_draft, 0, [serpents, wolves, ravens])
    night.roll_off(6, 1, 1)
    assert pickers(night.pick(*POOL[:3])) == ["Serpents", "Wolves", "Ravens"]


def test_nobody_picks_before_the_roll_off_or_after_the_sixth_entry(night):
    night.do(draft.begin_draft)
    with pytest.raises(Refusal, match="Roll off first"):
        night.pick("bear")
    night.roll_off(6, 1)
    night.pick(*POOL)
    with pytest.raises(Refusal, match="is full"):
        night.pick("bear")


def test_the_same_creature_may_be_picked_again(night):
    assert night.drafted(["wolf"] * 6).names == ["Wolf"] * 6


@pytest.mark.parametrize("slug", ["kraken", "backahast", "havfine", "eyda-hag"])
def test_a_water_creature_needs_a_quarter_of_the_table(night, slug):
    night.begin(water=24)
    with pytest.raises(Refusal, match="needs 25% Water terrain, and this table has 24%"):
        night.pick(slug)
    night.do(draft.change_table, 25)
    assert set(night.pick(slug).names) < WATER


def test_the_draft_says_why_a_creature_is_barred(night):
    assert "Kraken is a Water creature: it needs 25%" in night.begin(water=10).page


def test_a_group_can_rule_that_the_havfine_needs_no_water(cast, night):
    cast.house_rule(cast.rules.find(Creature, "havfine").model_copy(update={"water": False}))
    assert night.begin().pick("havfine").names == ["Havfine"]


def test_the_table_cannot_dry_out_under_a_water_creature(night):
    night.begin()
    night.do(draft.change_table, 40)
    flooding = night.person.last_action
    night.pick("kraken")
    with pytest.raises(Refusal, match="Kraken is a Water creature"):
        night.do(draft.change_table, 10)
    with pytest.raises(Refusal, match="Later actions stand in the way"):
        night.person.undo(flooding)


@pytest.mark.parametrize(("water", "faces", "last"), [(24, 29, "Hel Snake"), (25, 33, "Kraken")])
def test_a_random_fill_keeps_the_picks_and_draws_only_on_what_suits_the_table(
    night, water, faces, last
):
    night.begin(water).pick("bear", "stag")
    offered = night.person.get(night.url).context["panels"][0][1]["fill_prompt"].picks
    assert len(offered) == faces
    assert bool(WATER & {row.label for row in offered.values()}) == (water == 25)
    night.do(draft.fill_at_random, real(faces))
    assert night.names == ["Bear", "Stag", last]
    night.do(draft.fill_at_random, faces=(2, 2, faces))
    assert night.names[3:] == ["Dire Bear", "Dire Bear", last]
    assert night.rolls_on("random-creature") == 4
    assert night.encounter.round.number == 1


@pytest.mark.parametrize("count", [1, 2, 66, 67])
def test_a_random_pick_is_even_whatever_the_size_of_the_bestiary(count):
    beasts = [CreatureFactory(slug="x", name=f"{n}", category="c") for n in range(count)]
    chances = [chance for _, chance in row_odds(random_pick(beasts)) if chance]
    assert len(chances) == count
    assert len(set(chances)) == 1


def test_an_earlier_pool_is_reused_only_if_the_table_has_the_water_for_it(cast, night):
    earlier = night.drafted(("kraken", *POOL[1:]), water=50).encounter.pool
    night.do(end_game, "draw")
    again = Night(cast, clans=night.clans)
    again.do(draft.begin_draft, 0)
    assert "Game 1 Kraken, Wolf, Eotin, Gnome, Hel Hound, Stag Kraken is a Water" in again.page
    with pytest.raises(Refusal, match="Kraken is a Water creature"):
        again.do(draft.reuse_pool, earlier.pk)
    again.do(draft.change_table, 25)
    again.do(draft.reuse_pool, earlier.pk)
    assert again.names == night.names


def test_an_unfinished_pool_cannot_be_reused(night):
    with pytest.raises(Refusal, match="never finished"):
        night.begin().do(draft.reuse_pool, night.encounter.pool.pk)


def test_a_pool_keeps_its_copy_of_a_creature_and_a_reuse_takes_the_new_stats(cast, night):
    night.drafted()
    bear = cast.rules.find(Creature, "bear")
    cast.house_rule(bear.model_copy(update={"name": "Cave Bear", "stats": CreatureStats(hp=5)}))
    assert night.encounter.entries[0].creature == bear
    again = Night(cast, clans=night.clans).begin()
    again.do(draft.reuse_pool, night.encounter.pool.pk)
    assert again.encounter.entries[0].creature.stats.hp == 5


def test_a_campaign_can_set_the_size_of_its_pools(cast, night):
    cast.choose(pool_size=3)
    night.drafted(POOL[:3]).go_to(2).roll(6)
    assert night.encounter.round.waiting[0].table.dice == "D3"


@pytest.mark.parametrize("action", [draft.roll_off, draft.fill_at_random])
@pytest.mark.parametrize("throw", [real(3), Throw("picked", pick=3)])
def test_a_campaign_with_app_dice_only_takes_no_other_in_the_draft(cast, night, action, throw):
    cast.set(app_dice_only=True)
    night.do(draft.begin_draft)
    with pytest.raises(Refusal, match="app's dice only"):
        night.do(action, throw)


def test_picks_are_undone_from_the_last_so_that_the_numbers_have_no_gap(cast, night):
    before = night.begin().cast.state()
    first = night.pick("bear").person.last_action
    night.pick(*POOL[1:])
    with pytest.raises(Refusal, match="Later actions stand in the way"):
        night.person.undo(first)
    night.person.undo(first, later_ones_too=True)
    assert cast.state() == before


def test_only_the_games_players_and_organisers_draft(cast, night):
    with pytest.raises(Refusal, match="players and organisers"):
        Person("bystander").join(cast.campaign).do(draft.begin_draft, night.game.pk)
    cast.organiser.do(draft.begin_draft, night.game.pk)
    with pytest.raises(Refusal, match="already begun"):
        night.do(draft.begin_draft)


def test_creatures_drawn_by_lot_are_no_part_of_a_players_luck(cast, night):
    night.begin(0).do(draft.fill_at_random)
    assert night.rolls_on("random-creature") == 6
    [luck] = luck_of(cast.campaign)
    assert luck.rolls == 2, "the roll-off alone"
