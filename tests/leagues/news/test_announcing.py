"""What is posted, and what an undo or a correction does to it."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.bands.actions import market
from campaigns.games.actions import record_game
from campaigns.models import Band
from campaigns.wizard import flow
from campaigns.writes.refusals import Refusal
from leagues.actions import ending, rounds
from leagues.news import actions
from leagues.news.models import Announcement
from tests.cast import text_of
from tests.clans.playing import Playing
from tests.leagues.playing import correct, send, yes
from tests.people.visiting import spectator

HOUR = 3601


def heading(message):
    return message.partition("\n")[0].strip("*").replace("The Long Winter · ", "")


def headings(messages):
    return [heading(message) for message in messages]


def test_a_season_is_told_from_its_pairings_to_its_champion(club, channel):
    club.start(name="Spring", format="all_once")
    assert channel.after(59) == []
    [pairings] = channel.after(2)
    assert heading(pairings) == "Spring, Round 1: pairings"
    for number, (one, other) in enumerate(club.tables(1), 1):
        assert f"Table {number}: {one} v {other}" in pairings
    club.play(1)
    assert headings(channel.after()) == [
        "Game 1",
        "Game 2",
        "Spring: standings after Round 1",
        "Spring, Round 2: pairings",
    ]
    club.play_out()
    club.do(ending.conclude)
    *_, table, champion = channel.after()
    assert "1\\. Ravens: 9 points from 3 games" in table
    assert "Ravens is the Champion." in champion
    assert not any("Correction" in message for message in channel.discord.posted)


def test_only_the_chosen_topics_are_posted(club, channel):
    club.start(name="Spring", format="swiss")
    channel.only("standings")
    club.play(1)
    assert headings(channel.after()) == ["Spring: standings after Round 1"]


def test_with_no_season_a_nights_results_are_followed_by_one_table(club, channel):
    club.record("Ravens", "Wolves")
    assert channel.after() == ["**The Long Winter · Game 1**\nRavens defeated Wolves."]
    club.record("Ravens", "Bears")
    assert headings(channel.after()) == ["Game 2"]
    [table] = channel.after(HOUR)
    assert "1\\. Ravens: won 2, drew 0, lost 0" in table
    club.record("Bears", "Wolves")
    assert headings(channel.after(HOUR)) == ["Game 3", "Standings"]


def test_open_play_posts_its_own_table(club, channel):
    club.start(name="Spring", format="open")
    club.record("Wolves", "Ravens")
    assert headings(channel.after(HOUR)) == ["Game 1", "Spring: standings"]


def test_what_is_undone_before_sending_posts_nothing(club, channel):
    club.record("Ravens", "Wolves")
    club.organiser.undo()
    club.start(format="all_once")
    start = club.organiser.last_action
    club.play(1)
    club.organiser.undo(start, later_ones_too=True)
    assert (channel.after(HOUR), channel.statuses) == ([], [])


def test_undoing_a_rounds_last_result_holds_back_all_that_it_set_off(club, channel):
    club.start(format="all_once")
    channel.after()
    club.play(1)
    club.organiser.undo()
    assert headings(channel.after()) == ["Game 1"]


def test_what_is_undone_later_posts_one_correction(club, channel):
    channel.only("results")
    club.record("Ravens", "Wolves")
    channel.after()
    club.organiser.undo()
    assert channel.after() == [
        "**Correction: The Long Winter · Game 1**\n"
        "This was taken back, and no longer holds:\nRavens defeated Wolves."
    ]
    club.record("Wolves", "Ravens")
    assert headings(channel.after()) == ["Game 1"]


def test_a_corrected_result_corrects_the_latest_table_too(club, channel):
    club.start(name="Spring", format="all_once")
    club.play(1)
    club.play(2)
    channel.after()
    match = club.matches(1)[0]
    loser = next(band for band, outcome in match.seats if outcome == "lost")
    correct(club, match.fixture.game, ending=loser.pk)
    assert sorted(headings(channel.after())) == [
        "Correction: Game 1",
        "Correction: Spring: standings after Round 2",
    ]


def test_a_correction_that_is_undone_in_time_posts_nothing(club, channel):
    game = club.record("Ravens", "Wolves")
    channel.after(HOUR)
    correct(club, game, ending=club.ids["Wolves"])
    assert len(Announcement.objects.unsent()) == 2
    club.organiser.undo()
    assert channel.after(HOUR) == []


def test_a_result_that_is_mended_in_time_is_posted_once_and_right(club, channel):
    correct(club, club.record("Ravens", "Wolves"), ending=club.ids["Wolves"])
    assert channel.after() == ["**The Long Winter · Game 1**\nWolves defeated Ravens."]


@pytest.mark.breaks_the_books
def test_new_names_and_notes_are_no_correction(club, channel):
    club.start(format="swiss")
    club.play(1)
    channel.after()
    Band.objects.filter(name="Ravens").update(name="Rooks")
    correct(club, club.matches(1)[0].fixture.game, notes="It rained")
    assert channel.after() == []


def test_changed_pairings_are_posted_once_as_they_end_up(club, channel):
    club.start(name="Spring", format="swiss")
    (one, _), (other, _) = club.tables(1)
    club.do(rounds.swap, 1, club.ids[one], club.ids[other])
    [posted] = channel.after()
    assert heading(posted) == "Spring, Round 1: pairings"
    assert " v ".join(club.tables(1)[0]) in posted
    night = club.league.rounds[0].night + timedelta(2)
    club.do(rounds.move_round, 1, night)
    [moved] = channel.after()
    assert heading(moved) == "Correction: Spring, Round 1: pairings"
    assert f"{night:%A} {night.day} {night:%B}" in moved


def test_a_season_that_is_called_off_takes_its_pairings_back(club, channel):
    club.start(format="swiss")
    channel.after()
    club.organiser.undo()
    [correction] = channel.after()
    assert "no longer holds" in correction


def test_a_forfeit_is_a_result_and_reopening_takes_the_crown_back(club, channel):
    channel.only("results", "champion")
    club.start(name="Spring", format="swiss")
    club.do(rounds.forfeit, club.fixture(1, "Wolves").pk, club.ids["Wolves"])
    assert "Wolves forfeited to" in channel.after()[0]
    club.do(ending.conclude, ticket=yes())
    assert headings(channel.after()) == ["Spring is over"]
    club.do(ending.reopen)
    assert headings(channel.after()) == ["Correction: Spring is over"]


@pytest.fixture
def fateful(cast):
    """A post-game, not yet finished, with a death and a legendary find."""
    clan = Playing(cast.owner, "Ravens")
    clan.hire("jarl")
    ulf = clan.hire("bondi", name="Ulf")
    clan.fight(removed=[ulf])
    clan.roll(2)
    clan.go_to("raid")
    clan.roll(61, 12)
    return clan


def test_deaths_and_legendary_finds_are_posted_as_the_post_game_ends(channel, fateful):
    channel.only("fates")
    assert channel.after() == []
    fateful.finish()
    [news] = channel.after()
    assert news.split("\n")[1:] == [
        "Ravens lost Ulf (Bondi).",
        "Ravens found the legendary Mjolnir.",
    ]
    fateful.person.undo()
    fateful.finish()
    assert channel.after() == []
    fateful.step(flow.undo_from, "raid", ticket=yes())
    [correction] = channel.after()
    assert correction.split("\n") == [
        "**Correction: The Long Winter · After Game 1**",
        "Ravens lost Ulf (Bondi).",
        "Taken back: Ravens found the legendary Mjolnir.",
    ]


def test_a_refused_action_leaves_nothing_in_the_outbox(club, channel):
    def record_and_refuse(act):
        record_game(act, [club.ids["Ravens"]], ending="draw")
        assert Announcement.objects.exists()
        raise Refusal("No.")

    with pytest.raises(Refusal):
        club.organiser.do(record_and_refuse)
    assert channel.statuses == []


def test_an_action_that_is_no_news_asks_nothing_of_the_outbox(cast, channel):
    clan = Playing(cast.owner)
    with CaptureQueriesContext(connection) as made:
        clan.do(market.buy, "spear", None)
    assert not [query for query in made if "leagues_" in query["sql"]]


def test_an_organiser_posts_the_pairings_that_came_before_the_webhook(club, channel):
    channel.only()
    club.start(name="Spring", format="swiss")
    page = reverse("club_news", args=[club.cast.campaign_id])
    assert club.cast.owner.post(page, "post_news", topic="pairings").status_code == 403
    send(club.organiser, page, "post_news")
    assert headings(channel.after(0)) == ["Spring, Round 1: pairings"]
    with pytest.raises(Refusal, match="already been posted"):
        club.organiser.do(actions.post_latest, "pairings", str(club.league.rounds[0].pk))


def test_every_kind_of_news_can_be_copied_with_no_discord(cast, fateful):
    url = reverse("club_news", args=[cast.campaign_id])
    page = spectator(cast).get(url)
    for words in (
        "Game 1. Ravens won.",
        "Ravens lost Ulf",
        "legendary Mjolnir",
        "1. Ravens: won 1",
    ):
        assert words in text_of(page)
    assert page.text.count("data-copy=") == 3


def test_a_seasons_news_can_be_copied_and_so_can_an_earlier_nights(club):
    url = reverse("club_news", args=[club.cast.campaign_id])
    earlier = club.record("Bears", "Wolves").played_on - timedelta(7)
    club.record("Wolves", "Bears", played_on=earlier)
    club.start(format="swiss")
    latest = club.cast.owner.get(url)
    assert f"Table 1: {' v '.join(club.tables(1)[0])}" in text_of(latest)
    club.do(rounds.pair_next, ticket=yes())
    assert "Round 2: pairings" in text_of(club.cast.owner.get(url))
    assert f"?night={earlier}" in latest.text
    assert "Wolves defeated Bears" in text_of(club.cast.owner.get(url, night=earlier))
    club.play_out()
    club.do(ending.conclude, club.ids["Ravens"])
    news = text_of(club.cast.owner.get(url, night="last week"))
    assert "Ravens is the Champion" in news
    assert "Season 1: standings 1. Ravens: 9 points from 3 games" in news
    assert "All-time standings 1. Ravens: won 3" in news
    assert "All-time standings" in text_of(
        club.cast.owner.get(club.cast.campaign.get_absolute_url())
    )
