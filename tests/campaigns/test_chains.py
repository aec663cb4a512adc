"""Wherever a chain is rolled, the same dice give the same rolls, notes and stopping place."""

from dataclasses import dataclass
from functools import partial

import pytest

from campaigns.house_rules import chains as house
from campaigns.models import Entry, Kind
from campaigns.rolls.chains import LoggedList, roll_now
from campaigns.rolls.throws import APP_DICE, Throw
from campaigns.wizard import rolls
from campaigns.writes.refusals import Refusal
from clans.actions import founding
from clans.rules.effects import GainPower
from clans.system import Ragnarok
from encounters.actions import rounds
from encounters.rules.content import ARRIVAL_TABLE, Arrive, Deploy
from tables.engine import resolve
from tables.engine.chains import play_out
from tables.engine.effects import Die, GainCurrency, GainItem, Nothing, RollAgain, RollOn
from tables.engine.resolve import LONGEST_CHAIN, PendingRoll
from tests.cast import LoadedDice
from tests.clans.playing import Playing
from tests.encounters.playing import Night
from tests.tables.building import row, table


def always(slug, *effects, **fields):
    return table(slug, "D6", row(None, None, *effects), **fields)


def links(*slugs):
    return [RollOn(table=slug) for slug in slugs]


@dataclass
class Made:
    """The tables rolled on, with each natural roll, and the notes."""

    rolls: list
    notes: list


def logged(person):
    entries = Entry.objects.filter(action=person.last_action, quiet=False)
    records = [entry.data["roll"] for entry in entries if entry.kind == Kind.ROLL]
    notes = [entry.text for entry in entries if entry.kind == Kind.NOTE]
    return Made([(record["table"], record["natural"]) for record in records], notes)


# Each caller puts `first` where its own chain starts, and returns a function that throws once.


def wizard(cast, first):
    cast.house_rule(first.model_copy(update={"slug": "raid"}))
    clan = Playing(cast.owner)
    clan.hire("bondi")
    clan.fight()
    clan.go_to("raid")

    def throw(how, faces):
        if how == APP_DICE:
            clan.step(rolls.roll_all, faces=faces)
        else:
            clan.step(rolls.roll_next, how, faces=faces)
        return logged(cast.owner)

    return throw


def _one_action(cast, action):
    def throw(how, faces):
        action(how, faces=faces)
        return logged(cast.owner)

    return throw


def starting_power(cast, first):
    cast.house_rule(first.model_copy(update={"slug": "god-powers"}))
    return _one_action(cast, partial(Playing(cast.owner).do, founding.roll_power))


def house_table(cast, first):
    cast.house_rule(first)
    return _one_action(cast, partial(cast.owner.do, house.roll_table, first.slug))


def hq_phase(cast, first):
    cast.house_rule(first.model_copy(update={"slug": ARRIVAL_TABLE}))
    return _one_action(cast, partial(Night(cast, players=1).drafted().do, rounds.roll_hq))


def played_out(cast, first):
    def is_unique(effect):
        prize = Ragnarok().prize_of(cast.rules, effect)
        return bool(prize and prize.is_unique)

    def throw(how, faces):
        answer = partial(resolve.app_answer, taken={}, rng=LoadedDice(*faces))
        chain = play_out(cast.rules, {}, PendingRoll(table=first), answer, is_unique=is_unique)
        made = Made([], [])
        for pending, step in chain:
            if step.result:
                made.rolls.append((pending.table.slug, step.result.answer.natural))
            made.notes += step.notes
        return made

    return throw


KEEPERS = [wizard, house_table, hq_phase]
every_caller = pytest.mark.parametrize("caller", [*KEEPERS, starting_power, played_out])
# The HQ Phase gives nobody an item, so nothing there is found twice.
finders = pytest.mark.parametrize("caller", [wizard, house_table, starting_power, played_out])
NOTHING_LEFT = "No result is left on Spent: roll on Plain instead."


@pytest.fixture
def tables(cast):
    cast.house_rule(always("plain", Nothing()))
    cast.house_rule(always("spent", RollAgain(), when_exhausted="plain"))
    cast.house_rule(table("fickle", "D6", row(1, 1, RollAgain()), row(2, 6)))


@every_caller
def test_an_exhausted_follow_up_is_passed_over_for_its_fallback(cast, tables, caller):
    made = caller(cast, always("first", *links("spent")))(APP_DICE, [3, 5])
    assert (made.rolls[1:], made.notes) == ([("plain", 5)], [NOTHING_LEFT])


@every_caller
def test_an_exhausted_first_table_is_noted_and_needs_no_dice(cast, caller):
    made = caller(cast, always("first", RollAgain()))(APP_DICE, [3])
    assert made == Made([], ["No result is left on First: nothing is gained."])


def test_a_single_roll_passes_over_an_exhausted_table_too(cast, tables):
    step = cast.owner.do(roll_now, PendingRoll(table=cast.rules.tables["spent"]), APP_DICE)
    assert (step.result, [each.table.slug for each in step.pending]) == (None, ["plain"])
    assert logged(cast.owner) == Made([], [NOTHING_LEFT])


@finders
@pytest.mark.parametrize("prize", [GainItem(item="draupnir"), GainPower(power="fly-true")])
def test_a_unique_result_is_not_found_twice(cast, caller, prize):
    cast.house_rule(table("hoard", "D6", row(1, 1, prize), row(2, 6)))
    made = caller(cast, always("first", *links("hoard", "hoard")))(APP_DICE, [3, 1, 1, 4])
    assert made.rolls[1:] == [("hoard", 1), ("hoard", 1), ("hoard", 4)]


@finders
def test_an_ordinary_item_may_be_found_twice(cast, caller):
    cast.house_rule(table("hoard", "D6", row(1, 1, GainItem(item="spear")), row(2, 6)))
    made = caller(cast, always("first", *links("hoard", "hoard")))(APP_DICE, [3, 1, 1, 4])
    assert made.rolls[1:] == [("hoard", 1), ("hoard", 1)]


def test_a_house_chain_remembers_its_finds_between_real_dice(cast):
    cast.house_rule(table("hoard", "D6", row(1, 1, GainItem(item="draupnir")), row(2, 6)))
    throw = house_table(cast, always("first", *links("hoard", "hoard")))
    for face in "311":
        throw(Throw("real", face), [])
    chain = house.latest_chain(cast.campaign_id, cast.owner.member.pk, "first")
    assert chain.links[-1].outcome == ("This chain has already found it.",)
    assert [each.table.slug for each in chain.waiting] == ["hoard"]


@every_caller
def test_a_loop_ends_when_the_allowance_is_spent(cast, caller):
    cast.house_rule(always("loop", *links("loop")))
    made = caller(cast, always("first", *links("loop")))(APP_DICE, [1])
    assert len(made.rolls) == LONGEST_CHAIN
    assert made.notes == ["This chain of rolls has run too long, so Loop is skipped."]


def test_a_roll_that_an_effect_calls_for_shares_the_allowance_with_the_links(cast, tables):
    night = Night(cast, players=1)
    cast.house_rule(always(ARRIVAL_TABLE, *links("plain"), Arrive()))
    night.drafted().roll(1)
    share = (LONGEST_CHAIN - 1) // 2
    waiting = [(each.table.slug, each.allowance) for each in night.encounter.round.waiting]
    assert waiting == [("plain", share), ("encounter-pool", share)]


@every_caller
def test_the_apps_dice_go_depth_first_to_the_end(cast, tables, caller):
    cast.house_rule(always("branch", *links("fickle")))
    made = caller(cast, always("first", *links("branch", "plain")))(APP_DICE, [3, 4, 1, 2, 6])
    assert made.rolls[1:] == [("branch", 4), ("fickle", 1), ("fickle", 2), ("plain", 6)]


@pytest.mark.parametrize("caller", KEEPERS)
@pytest.mark.parametrize("how", [Throw("real", "3"), Throw("picked", pick=3), Throw("among_left")])
def test_a_players_throw_answers_one_roll_and_stops_where_dice_are_next_needed(
    cast, tables, caller, how
):
    throw = caller(cast, always("first", *links("spent", "fickle")))
    made = throw(how, [])
    assert (len(made.rolls), made.notes) == (1, [NOTHING_LEFT])
    later = [throw(Throw("real", face), []).rolls for face in "412"]
    assert later == [[("plain", 4)], [("fickle", 1)], [("fickle", 2)]]


@pytest.mark.parametrize("caller", [*KEEPERS, starting_power])
@pytest.mark.parametrize("effect", [Die(), Deploy(where="own_zone")])
def test_an_effect_that_cannot_be_applied_is_noted(cast, caller, effect):
    [note] = caller(cast, always("first", effect))(APP_DICE, [1]).notes
    assert note.startswith(("Skipped: ", "Left to the players: "))


@pytest.mark.parametrize(
    ("failure", "note"),
    [
        (None, "Left to the players: Gains 5 Glory."),
        (NotImplementedError, "Left to the players: Gains 5 Glory."),
        (Refusal("The purse is sewn shut."), "Skipped: The purse is sewn shut."),
    ],
)
def test_a_game_that_ignores_or_refuses_an_effect_cannot_drop_it(cast, monkeypatch, failure, note):
    def apply(self, act, roll, effect):
        if failure:
            raise failure

    monkeypatch.setattr(Ragnarok, "apply", apply)
    assert wizard(cast, always("first", GainCurrency(amount=5)))(APP_DICE, [1]).notes == [note]


def test_the_effects_after_a_refused_one_still_happen(cast):
    class Picky(LoggedList):
        def handle(self, effect):
            if effect.amount < 0:
                raise Refusal("No debts.")
            self.note(f"Took {effect.amount}.")
            return []

    first = PendingRoll(table=always("first", GainCurrency(amount=-1), GainCurrency(amount=2)))
    cast.owner.do(lambda act: Picky(act, [first]).run(APP_DICE))
    assert logged(cast.owner).notes == ["Skipped: No debts.", "Took 2."]
