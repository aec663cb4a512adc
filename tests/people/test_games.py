from datetime import UTC, date, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.games import actions as games
from campaigns.models import Game
from tests.aegir.playing import Table
from tests.cast import Cast, Person, text_of
from tests.clans.playing import Playing
from tests.factories import CampaignFactory
from tests.people.racing import at_once
from tests.people.visiting import forms_on


@pytest.fixture
def ravens(cast):
    return Playing(cast.owner, "Ravens", ready_made=True)


@pytest.fixture
def wolves(cast):
    return Playing(cast.teammate, "Wolves", ready_made=True)


@pytest.fixture
def bears(cast):
    return Playing(Person("bo").join(cast.campaign), "Bears", ready_made=True)


def send(person, game, verb, **fields):
    """A form of the game's correction page as it was drawn, with these fields changed."""
    url = reverse("correct_game", args=[game.pk])
    return person.client.post(url, forms_on(person.get(url))[verb] | fields)


def outcomes(game):
    return {side.band.name: side.outcome for side in game.sides.all()}


@pytest.mark.parametrize(
    ("first_hour", "second_hour", "day"), [(22, 1, 5), (22, 5, 6), (14, 1, 6), (None, 1, 6)]
)
def test_a_night_that_runs_past_midnight_keeps_its_date(
    cast, ravens, monkeypatch, first_hour, second_hour, day
):
    def record_at(*moment):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, *moment, tzinfo=UTC))
        return cast.owner.do(games.record_game, [ravens.id])

    if first_hour:
        record_at(5, first_hour)
    assert record_at(6, second_hour).played_on == date(2026, 3, day)


def test_a_player_records_a_game_and_goes_straight_to_their_post_game(cast, ravens, wolves):
    response = cast.owner.post(
        reverse("new_game", args=[cast.campaign_id]),
        "record",
        bands=[ravens.id, wolves.id],
        ending="draw",
        played_on="2024-02-29",
        scenario="Ford of Bones",
        notes="It rained.",
    )
    game = Game.objects.get()
    assert (str(game), game.played_on) == ("Game 1: Ford of Bones", date(2024, 2, 29))
    assert outcomes(game) == {"Ravens": "drew", "Wolves": "drew"}
    assert response["HX-Redirect"] == game.sides.get(band=ravens.id).get_absolute_url()


def test_a_game_that_cannot_have_happened_is_refused_with_the_reason(cast, ravens, wolves):
    sound = {"bands": [ravens.id], "played_on": timezone.localdate()}
    for fields, reason in [
        ({"bands": []}, "Tick at least one"),
        ({"ending": wolves.id}, "one of those who played"),
        ({"played_on": timezone.localdate() + timedelta(days=2)}, "has not come yet"),
        ({"played_on": "0024-01-01"}, "2000 or later"),
    ]:
        url = reverse("new_game", args=[cast.campaign_id])
        assert reason in text_of(cast.owner.post(url, "record", **sound | fields))
    assert not Game.objects.exists()


def test_ending_a_game_opens_the_post_game_on_the_other_players_live_page(cast, ravens, wolves):
    game = cast.owner.do(games.record_game, [ravens.id, wolves.id])

    def poll(person, seen):
        headers = {"HX-Request": "true", "X-Seen-Action": str(seen.pk)}
        return person.client.get(game.get_absolute_url(), headers=headers)

    in_play = cast.last_action()
    cast.owner.do(games.end_game, game.pk, "draw")
    own = game.sides.get(band=wolves.id).get_absolute_url()
    assert poll(cast.teammate, in_play)["HX-Redirect"] == own
    assert "HX-Redirect" not in poll(cast.organiser, in_play)
    assert poll(cast.teammate, cast.last_action()).status_code == 204


def test_a_correction_changes_the_game_says_how_and_can_be_undone(cast, ravens, wolves):
    game = ravens.record_game(wolves)
    ravens.report()
    before = cast.state()
    fields = {"played_on": "2024-03-01", "scenario": "Barrow Raid", "notes": "Fog."}

    send(cast.teammate, game, "correct", ending=wolves.id, reason="Misheard", **fields)

    game.refresh_from_db()
    assert (game.played_on, game.scenario, game.notes) == (date(2024, 3, 1), "Barrow Raid", "Fog.")
    assert outcomes(game) == {"Ravens": "lost", "Wolves": "won"}
    assert cast.chronicle()[-1] == (
        "Correction: in Game 1, the date became 1 March 2024, the scenario became Barrow Raid, "
        "the notes were changed and it ended in victory for Wolves. Reason: Misheard"
    )
    cast.teammate.undo(cast.last_action())
    assert cast.state() == before


def test_who_played_can_be_corrected_until_that_side_begins(cast, ravens, wolves, bears):
    game = ravens.record_game(wolves)
    ravens.report()
    before = cast.state()
    refused = send(cast.owner, game, "correct", bands=[wolves.id], ending="draw")
    assert "Ravens has begun its post-game" in text_of(refused)

    send(cast.owner, game, "correct", bands=[ravens.id, bears.id])

    assert outcomes(game) == {"Ravens": "won", "Bears": "lost"}
    assert "Start post-game" in text_of(bears.person.get("/"))
    assert "Start post-game" not in text_of(cast.teammate.get("/"))
    cast.owner.undo(cast.last_action())
    assert cast.state() == before


def test_a_correction_that_would_break_the_record_is_refused(cast, ravens, wolves, bears):
    game = ravens.record_game(wolves)
    bears.fight()
    before = cast.state()
    for fields, reason in [
        ({"bands": [wolves.id]}, "The winner must be one of those who played"),
        ({"bands": [ravens.id, bears.id]}, "Bears has begun the one for Game 2"),
        ({}, "would change nothing"),
        ({"scenario": "Fog", "version": 99}, "changed after this page was loaded"),
    ]:
        assert reason in text_of(send(cast.owner, game, "correct", **fields))
    assert cast.state() == before


def test_a_game_is_corrected_only_by_those_who_may(cast, ravens, wolves, bears):
    url = reverse("correct_game", args=[ravens.record_game(wolves).pk])
    forms = forms_on(cast.owner.get(url))
    forms["correct"]["scenario"] = "Fog"
    for form in forms.values():
        assert bears.person.client.post(url, form | {"confirmed": "on"}).status_code == 403
    cast.set(only_organisers_correct=True)
    assert cast.owner.client.post(url, forms["correct"]).status_code == 403
    assert cast.organiser.client.post(url, forms["correct"]).status_code == 302


def test_undoing_a_game_takes_back_both_post_games_and_their_glory(cast, ravens, wolves):
    before = cast.state()
    game = ravens.record_game(wolves)
    for clan in (ravens, wolves):
        clan.report(removed=[clan.clan.warriors[-1].pk], glory=200)
        clan.go_to("market")
        clan.hire("bondi")
        clan.finish()
    assert "what Wolves did" in text_of(send(cast.owner, game, "undo_game", confirmed="on"))
    assert "This cannot be taken back" in text_of(send(cast.organiser, game, "undo_game"))

    response = send(cast.organiser, game, "undo_game", confirmed="on")

    assert response.url == cast.campaign.get_absolute_url()
    assert cast.state() == before
    assert "Undid Game 1, and everything done in it." in cast.chronicle()


def test_undoing_a_game_names_the_later_post_games_that_stand_in_its_way(cast, ravens):
    first = ravens.record_game()
    ravens.report()
    ravens.finish()
    ravens.fight()
    assert "Later actions stand in the way" in text_of(send(cast.owner, first, "undo_game"))
    send(cast.owner, first, "undo_game", confirmed="on")
    assert (str(Game.objects.get()), ravens.side.step) == ("Game 2", "")


def test_a_game_with_its_own_set_up_is_corrected_and_undone_but_not_seated_here(site):
    cast = Cast("aegir")
    game = Table(cast, mapped=False).game
    set_up = cast.owner.get(reverse("new_game", args=[cast.campaign_id]))
    assert set_up.url == reverse("aegir_set_up", args=[cast.campaign_id])
    assert "To the game" in text_of(cast.owner.get("/"))
    refused = send(cast.owner, game, "correct", bands=[game.sides.first().band_id])
    assert "undo the game and set it up again" in text_of(refused)
    send(cast.owner, game, "correct", scenario="Rematch")
    assert str(Game.objects.get()) == "Game 1: Rematch"
    # The players stay, for their other plays.
    state, players = cast.state(), [side.band_id for side in game.sides.all()]
    staying = {key: state[key] for pk in players for key in (pk, ("campaigns.band", pk))}
    send(cast.owner, game, "undo_game", confirmed="on")
    assert cast.state() == staying


def test_the_home_page_says_what_is_waiting_most_pressing_first(cast, ravens, wolves):
    serpents = Playing(cast.owner, "Serpents", ready_made=True)
    cast.owner.join(CampaignFactory(organiser=cast.organiser.user, name="Spring"))
    ravens.person = serpents.person = cast.organiser
    ravens.record_game(wolves)
    ravens.record_game()
    serpents.fight()
    cast.organiser.do(games.record_game, [ravens.id, serpents.id])

    assert (
        "Waiting for you "
        "Serpents Game 3 · The Long Winter Resume post-game "
        "Ravens Game 1 · The Long Winter Start post-game "
        "Ravens Game 4 · The Long Winter To the game "
        "Ravens Game 2 · The Long Winter · after Game 1 "
        "You have no clan yet Spring Found a clan Spring"
    ) in text_of(cast.owner.get("/"))


def test_two_players_run_their_post_games_at_the_same_moment(
    transactional_db, cast, ravens, wolves
):
    ravens.record_game(wolves)

    def post_game(clan):
        """Each page's own form, so that a version outdated by the other player would show."""
        client, url = clan.person.client, clan.side.get_absolute_url()
        statuses = []
        while not clan.side.is_done:
            forms = forms_on(client.get(url))
            form = next(forms[verb] for verb in ("result", "roll_all", "next") if verb in forms)
            statuses.append(client.post(url, form | {"glory": 30}).status_code)
            assert statuses[-1] == 302
        return len(statuses)

    assert min(at_once(lambda: post_game(ravens), lambda: post_game(wolves))) >= 4
    assert cast.chronicle().count("Earned 30 Glory in the game.") == 2
