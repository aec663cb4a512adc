from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.test import Client
from django.urls import reverse
from icalendar import Calendar

from campaigns.people.actions import membership
from campaigns.people.actions.invitations import accept, invite
from campaigns.writes.refusals import Refusal
from leagues.actions import ending, entrants, rounds
from leagues.calendars.actions import make_calendar, revoke_calendar
from leagues.calendars.models import CalendarLink
from tests.leagues.playing import send, yes
from tests.people.visiting import spectator


def fetch(link):
    return Client().get(link.get_absolute_url())


def events(link):
    """By their ids, without the one for the day on which the campaign began."""
    _, *found = Calendar.from_ical(fetch(link).content).events
    return {str(event["uid"]): event for event in found}


def test_a_player_gets_their_own_games_and_nobody_else_sees_the_address(club):
    cast = club.start(format="all_once").cast
    page = reverse("calendars", args=[cast.campaign_id])
    own = send(cast.owner, page, "make_calendar")
    link = CalendarLink.objects.get()
    assert f"webcal://testserver/calendar.ics?key={link.token}" in own.text
    for client in (cast.teammate.client, cast.organiser.client, spectator(cast)):
        assert link.token not in client.get(page).text
    assert fetch(link)["Content-Type"] == "text/calendar; charset=utf-8"
    assert ["Ravens" in each["summary"] for each in events(link).values()] == [True] * 3
    assert len(events(cast.owner.do(make_calendar))) == 6


def test_a_moved_game_keeps_its_id_and_gains_a_revision_even_by_an_undo(club):
    link = club.start(format="all_once").cast.owner.do(make_calendar, club.cast.owner.member.pk)
    uid, before = next(iter(events(link).items()))
    night = before.start + timedelta(2)
    club.do(rounds.move_fixture, club.fixture(1, "Ravens").pk, night)
    moved = events(link)[uid]
    club.organiser.undo()
    back = events(link)[uid]
    assert (moved.start, back.start) == (night, before.start)
    assert before["sequence"] < moved["sequence"] < back["sequence"]


def test_games_that_will_not_be_played_are_cancelled(club):
    link = club.start(format="all_once").organiser.do(make_calendar)
    planned = set(events(link))

    def cancelled():
        found = events(link)
        assert planned <= found.keys()
        return [each["summary"] for each in found.values() if each["status"] == "CANCELLED"]

    club.do(rounds.forfeit, club.fixture(1, "Bears").pk, club.ids["Bears"])
    assert len(cancelled()) == 1
    club.do(entrants.drop_out, club.ids["Bears"], ticket=yes())
    assert sum("Bears" in summary for summary in cancelled()) == 3
    club.do(ending.conclude, ticket=yes())
    assert len(cancelled()) == len(events(link))


def test_a_swiss_round_has_its_night_before_it_has_its_tables(club):
    link = club.start(name="Spring", format="swiss").organiser.do(make_calendar)
    assert "Spring, Round 2" in [each["summary"] for each in events(link).values()]
    club.play(1)
    club.do(rounds.pair_next)
    assert "Spring, Round 2" not in [each["summary"] for each in events(link).values()]


def test_the_hour_is_the_clubs_own_on_both_sides_of_summer_time(club, settings):
    settings.TIME_ZONE = "Europe/Oslo"
    club.start(format="all_once", first_night=date(2027, 3, 25), starts_at=time(19, 30))
    first, second, _ = events(club.organiser.do(make_calendar, club.cast.owner.member.pk)).values()
    assert first.start == datetime(2027, 3, 25, 18, 30, tzinfo=UTC)
    assert second.start == datetime(2027, 4, 1, 17, 30, tzinfo=UTC)


def test_names_stay_text_and_lines_are_folded(club):
    name = 'Þórr; "the Red", \\n \x07END:VEVENT ' + "å" * 45
    club.found(name[:80], club.cast.organiser)
    link = club.start(format="all_once").organiser.do(make_calendar, club.organiser.member.pk)
    raw = fetch(link).content
    lines = raw.split(b"\r\n")
    assert max(map(len, lines)) <= 75
    assert not any(b"\n" in line or b"\x07" in line for line in lines)
    assert 'Þórr\\; "the Red"\\, \\\\n  END:VEVENT å' in raw.decode().replace("\r\n ", "")
    assert lines.count(b"END:VEVENT") == 1 + 4


def test_with_no_season_the_calendar_is_still_a_valid_one(cast):
    calendar = Calendar.from_ical(fetch(cast.owner.do(make_calendar)).content)
    [event] = calendar.events
    assert {"UID", "DTSTAMP", "DTSTART"} <= event.keys()
    assert (calendar["version"], calendar["name"]) == ("2.0", "The Long Winter")


def test_its_maker_or_an_organiser_revokes_an_address(cast):
    for person in (cast.owner, cast.organiser):
        link = cast.owner.do(make_calendar)
        with pytest.raises(Refusal, match="only an organiser"):
            cast.teammate.do(revoke_calendar, link.pk)
        person.do(revoke_calendar, link.pk)
        assert fetch(link).status_code == 404
    with pytest.raises(Refusal, match="only an organiser"):
        cast.teammate.do(make_calendar, cast.owner.member.pk)


def test_an_address_ends_with_its_makers_place_whoever_takes_it(cast):
    link = cast.owner.do(make_calendar)
    cast.organiser.do(membership.remove, cast.owner.member.pk, ticket=yes())
    assert fetch(link).status_code == 404
    accept(cast.organiser.do(invite, member=cast.owner.member.pk), cast.outsider.user)
    assert fetch(link).status_code == 404


@pytest.mark.parametrize("query", ["", "?key=", "?key=%00", "?key=wrong"])
def test_no_other_address_opens_a_calendar(cast, query):
    cast.owner.do(make_calendar)
    assert Client().get(reverse("calendar_feed") + query).status_code == 404
