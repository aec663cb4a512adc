"""The pages that a campaign has only once it has a webhook, calendars and a spectator link."""

from django.urls import reverse

from campaigns.people.actions.invitations import admit_spectators
from campaigns.people.actions.membership import add_player
from leagues.calendars.actions import make_calendar
from leagues.news import actions
from leagues.news.models import Announcement
from tests.browser.gestures import press
from tests.browser.test_for_everyone import NARROWEST, Inspector
from tests.cast import Cast
from tests.leagues.news.stand_in import ADDRESS, TOKEN
from tests.leagues.playing import Club


def test_the_pages_of_a_connected_club_are_for_everyone(device):
    """This server starts no thread for the outbox, so nothing is sent."""
    cast = Cast("ragnarok")
    page = device(cast.organiser, **NARROWEST)
    inspector = Inspector(page)
    page.goto(reverse("discord", args=[cast.campaign_id]))
    page.get_by_label("Webhook address").fill(ADDRESS)
    press(page, "Connect")
    assert TOKEN not in page.content()
    assert page.get_by_label("Webhook address").input_value() == ""
    Club(cast).start(format="swiss").play(1)
    cast.organiser.do(actions.drop, Announcement.objects.first().pk)
    cast.organiser.do(admit_spectators)
    cast.organiser.do(add_player, "Nils")
    for person in (cast.organiser, cast.owner):
        person.do(make_calendar)
    for name in ("discord", "club_news", "calendars", "feeds"):
        page.goto(reverse(name, args=[cast.campaign_id]))
        inspector.inspect()
    inspector.verdict()
