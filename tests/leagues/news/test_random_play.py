"""Whatever is done, undone and sent in a season, the channel's last word on each thing is true."""

from collections import Counter

import pytest
from django.utils import timezone
from hypothesis.stateful import invariant

from leagues.news import actions
from leagues.news.delivery import send_due
from leagues.news.discord import read_address
from leagues.news.models import Announcement, Topic
from leagues.news.stories import Reporter
from tests.leagues.news.stand_in import ADDRESS
from tests.leagues.test_random_play import Seasons
from tests.machine import play

reached = Counter()


class SeasonsWithDiscord(Seasons):
    def begin(self):
        self.cast.organiser.do(actions.connect, read_address(ADDRESS))
        self.moves = 0
        super().begin()

    def attempt(self, person, action, *arguments, take_back=False, **keywords):
        before = set(Announcement.objects.values_list("topic", "scope", "part", "facts"))
        has_acted = super().attempt(person, action, *arguments, take_back=take_back, **keywords)
        if take_back:
            assert (
                set(Announcement.objects.values_list("topic", "scope", "part", "facts")) <= before
            )
        return has_acted

    @invariant()
    def the_last_word_is_true(self):
        self.moves += 1
        if self.moves % 3 == 0:
            Announcement.objects.update(due_at=timezone.now())
            send_due()
        reporter = Reporter(self.cast.campaign)
        # A table is corrected only while it is the latest.
        last = {row.about: row for row in Announcement.objects.exclude(topic=Topic.STANDINGS)}
        for about, row in last.items():
            story = reporter.story(about)
            assert row.facts == (story.digest if story else ""), row.full_text
            reached[about.topic, row.is_correction] += 1


@pytest.mark.slow
def test_random_seasons_leave_nothing_untrue_in_the_channel(site, discord):
    wanted = [(topic, each) for topic in ("pairings", "results") for each in (False, True)]
    play(SeasonsWithDiscord, games=6, moves=25, reached=reached, wanted=wanted)
