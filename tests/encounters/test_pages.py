from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection
from django.test.utils import CaptureQueriesContext

from clans.at_table.actions import take_the_field
from encounters.actions import creatures, draft
from tests.cast import Person, text_of
from tests.clans.playing import Playing
from tests.encounters.playing import Night


def queries(night):
    client = night.person.client
    client.get(night.url)
    with CaptureQueriesContext(connection) as captured:
        client.get(night.url)
    return len(captured)


def test_two_people_tapping_at_once_make_one_roll(transactional_db, cast, night):
    version, together = night.drafted().go_to(7).encounter.pool.version, Barrier(2)

    def tap(person):
        together.wait()
        try:
            return person.post(night.url, "round_roll", method="app", version=version)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        answers = sorted(threads.map(tap, [cast.owner, cast.teammate]), key=lambda a: a.status_code)
    assert [answer.status_code for answer in answers] == [200, 409]
    assert "Someone else at the table got there first" in text_of(answers[1])
    assert f"The {night.on_table[0]} arrives" in text_of(answers[1])
    assert (night.rolls_on("encounter-arrival"), len(night.on_table)) == (7, 1)


def test_counting_a_creatures_hp_does_not_outdate_the_next_roll(night):
    version = night.drafted().bring(1).encounter.pool.version
    night.do(creatures.change_hp, night.newest.pk, -1)
    answer = night.person.post(night.url, "round_roll", method="app", version=version)
    assert answer.status_code == 200


def test_a_bad_die_or_share_is_refused_with_the_reason_and_stays_typed(night):
    answer = night.person.post(night.url, "pool_begin", water_share=101)
    assert "less than or equal to 100" in text_of(answer)
    assert 'value="101"' in answer.text
    answer = night.drafted().person.post(night.url, "round_roll", method="real", dice="7")
    assert "7 is not a D6 roll" in text_of(answer)
    assert 'value="7" aria-invalid' in answer.text


def test_someone_outside_the_game_follows_it_with_no_buttons(cast, night):
    night.drafted().bring(1)
    page = Person("bystander").join(cast.campaign).get(night.url)
    assert "Round 3 · HQ Phase" in text_of(page)
    assert "Roll the HQ Phase" not in page.text
    assert "Destroyed" not in page.text


def test_the_game_page_takes_as_many_queries_for_a_crowded_table_as_for_a_bare_one(cast, night):
    def field(game):
        warriors = [warrior.pk for warrior in game.clans[0].clan.warriors]
        game.do(take_the_field, game.sides[0], warriors)

    night.clans[0].hire("jarl")
    field(night.drafted())
    crowd = Night(cast, clans=[Playing(cast.owner, name, ready_made=True) for name in "ABCD"])
    field(crowd.drafted().bring(1, 2, 3, 4))
    crowd.destroy(crowd.newest.foes[0].id)
    assert queries(night) == queries(crowd) <= 24


def test_a_game_with_no_pool_has_no_page_to_print(night):
    url = f"{night.url}encounter-pool/"
    assert night.person.get(url).url == night.url
    night.do(draft.begin_draft)
    assert "0% Water terrain" in text_of(night.person.get(url))
