"""Every row of two pasted tables does in the post-game what its words say, or says "by hand"."""

import pytest

from campaigns.rolls.throws import Throw
from campaigns.wizard import rolls
from clans.models import Warrior
from tables.importing.suggesting import Suggester
from tests.cast import text_of
from tests.clans.playing import SWORD, Playing
from tests.table_files.book import INJURIES
from tests.table_files.test_pages import Visit
from tests.tables.building import row, table

STATS = ("hp", "sp", "ma", "ra", "df", "rs", "dr", "mn")
CHOICES = {"first": 1, "second": 2}
GEAR = [SWORD, "light-leathers", "torch"]
# The dice, with those of any further rolls, and all that changes. Taken from the tables' words.
PLAYS = [
    ([11], {"dead": True}),
    ([13], {"dead": True}),
    ([14, 2], {"dead": True}),
    ([14, 3], {"misses": 1}),
    ([15, 1, 2], {"sp": -1, "rs": -1}),
    ([21, 3], {"ma": -1}),
    ([22, 4], {"mn": -1, "df": -1}),
    ([23, 5], {"hp": -1}),
    ([23, 6], {}),
    ([24], {"ma": -1, "ra": -1}),
    ([25], {"ra": -1}),
    ([26, 3], {"misses": 3}),
    ([31], {"misses": 1}),
    ([34], {"gear": ["torch"]}),
    ([35, 4], {"glory": -40}),
    ([36, "first"], {"glory": -20}),
    ([36, "second"], {"dead": True}),
    ([41], {"by hand": True}),
    ([42], {"mn": -1, "by hand": True}),
    ([43], {}),
    ([44], {}),
    ([51], {}),
    ([63], {"by hand": True}),
    ([64], {"dr": 1}),
    ([65, 5], {"glory": 5}),
]


def state_of(clan, pk):
    warrior = clan.warrior(pk)
    if warrior.status == Warrior.Status.DEAD:
        return {"dead": True, "glory": clan.glory}
    fighter = clan.card(pk).fighter
    return {
        **{stat: fighter.own(stat) for stat in STATS},
        "glory": clan.glory,
        "misses": warrior.games_to_miss,
        "gear": [item.gear.slug for item in clan.clan.carried_by(warrior)],
    }


def changes(before, after):
    changed = {}
    for name, now in after.items():
        if now != before.get(name):
            changed[name] = now - before[name] if name in (*STATS, "glory") else now
    return changed


@pytest.fixture
def pasted(cast):
    visit = Visit(cast, query="?replace=injury&book=on", text=INJURIES)
    for step in ("hand:row12", "hand:row13", "nothing:row14", "hand:row17", "nothing:t2-row5"):
        visit.send(step=step)
    assert visit.save().response.status_code == 302


def test_the_plays_reach_every_row_of_both_tables(cast, pasted):
    tables = cast.rules.tables
    rolled = {tables["injury"].look_up(dice[0])[1] for dice, _ in PLAYS}
    lasting = {face for dice, _ in PLAYS if 15 <= dice[0] <= 23 for face in dice[1:]}
    assert (rolled, lasting) == (set(tables["injury"].rows), {1, 2, 3, 4, 5, 6})


def test_every_pasted_row_does_what_it_says(cast, pasted):
    outcomes = []
    for number, (dice, _) in enumerate(PLAYS):
        clan = Playing(cast.organiser, f"Clan {number}")
        jarl = clan.hire("jarl", *GEAR)
        clan.fight(removed=[jarl])
        before = state_of(clan, jarl)
        for answer in dice:
            if answer in CHOICES:
                clan.step(rolls.roll_next, Throw("picked", pick=CHOICES[answer]))
            else:
                clan.roll(answer)
        assert not [roll for roll in clan.rolls if roll.is_waiting], dice
        outcome = changes(before, state_of(clan, jarl))
        if "Not applied: do it by hand" in text_of(
            cast.organiser.get(clan.side.get_absolute_url())
        ):
            outcome["by hand"] = True
        outcomes.append((dice, outcome))
    assert outcomes == PLAYS


@pytest.mark.parametrize(
    ("words", "in_the_hall"),
    [("Dead. The warrior is slain.", 1), ("Dead. He is slain, and all his equipment is lost.", 0)],
)
def test_the_deads_gear_is_lost_if_the_row_says_so(cast, words, in_the_hall):
    effects = Suggester(cast.rules, "Glory").meaning(words).sure
    cast.house_rule(table("injury", "2D6", row(2, 12, *effects)))
    clan = Playing(cast.owner)
    doomed = clan.hire("bondi", "spear")
    clan.fight(removed=[doomed])
    clan.roll(7)
    assert (clan.warrior(doomed).status, len(clan.hall)) == (Warrior.Status.DEAD, in_the_hall)
