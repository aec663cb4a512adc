from random import Random

from campaigns.models import Band, Entry, Kind, Side
from clans import demo
from clans.views.legends import hall_of_legends
from ragnarok_site.demo import ACCOUNTS, SEED
from tests.factories import UserFactory


def test_the_demo_has_eight_clans_and_something_for_every_history_page(site):
    organiser, *players = (UserFactory(username=name) for name in ACCOUNTS)
    campaign = demo.play(organiser, players, Random(SEED))
    entries = Entry.objects.filter(campaign=campaign)
    assert Band.objects.count() == 8
    assert entries.filter(kind=Kind.DEATH, data__role="Jarl").exists()
    assert {Kind.CORRECTION, Kind.UNDO} <= set(entries.values_list("kind", flat=True))
    assert {"app", "real", "picked"} <= set(entries.values_list("data__roll__method", flat=True))
    assert sum(bool(legend.held and legend.past) for legend in hall_of_legends(campaign)) >= 2
    assert not all(legend.held for legend in hall_of_legends(campaign))
    assert Side.objects.exclude(step=Side.DONE).get().band.owner.user == players[0]
