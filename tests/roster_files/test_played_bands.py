"""Bands that play has shaped, in every game, go through the grid and the files unharmed."""

from collections import Counter

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import rule

from campaigns.bands.system import BandSystem
from campaigns.models import Band
from campaigns.registry import SYSTEMS
from campaigns.roster_files import actions
from campaigns.roster_files.drafts import Draft
from campaigns.roster_files.listing import Line
from campaigns.roster_files.transcribing.job import Way
from campaigns.roster_files.vocabulary import vocabulary_of
from campaigns.roster_files.writing import listing_of
from campaigns.writes.refusals import Refusal
from tests.clans.test_random_play import Clans
from tests.machine import indices, pick, play
from tests.roster_files.driving import box, corrections, csv_for, loaded, text_for
from tests.samples import played

pytestmark = pytest.mark.slow
WITH_ROSTERS = [slug for slug, system in SYSTEMS.items() if isinstance(system, BandSystem)]
CELLS = ["", "dead", "recovering", "Gramr, spear", "+1 MA, Lamed", "Fly True (imprinted), Rank 5"]
reached = Counter()


@pytest.mark.parametrize("system", WITH_ROSTERS)
def test_each_games_sample_reads_back_the_same(site, system):
    cast = played(system)
    for name in list(Band.objects.values_list("name", flat=True)):
        form = corrections(cast, cast.organiser, name)
        assert form.is_refused("That would change nothing.", reason="None"), form.questions
        text = text_for(cast, name)
        # There is only one in a campaign.
        if "Draupnir" in text:
            continue
        for written in (text, csv_for(cast, name)):
            form = box(cast, cast.organiser).paste(written).set(name="The copy", way="past")
            assert form.press("check").questions == [], written
            form.save()
            assert text_for(cast, "The copy") == text.replace(name, "The copy", 1)
            cast.organiser.undo(cast.last_action())


class CorrectedClans(Clans):
    def listing(self, playing):
        return listing_of(vocabulary_of(self.cast.campaign), loaded(self.cast, playing.band.name))

    @rule(who=st.integers(0, 1), a=indices, b=indices, take_back=st.booleans())
    def correct_in_the_grid(self, who, a, b, take_back):
        playing = self.clans[who]
        listing = self.listing(playing)
        with pytest.raises(Refusal, match="That would change nothing"):
            playing.person.do(actions.correct, playing.id, [Draft(listing, Way.CORRECTION)], "Why")
        listing.lines.append(Line("Kari", pick(["Bondi", "Jarl", "Skald"], a), key="n1"))
        line = pick(listing.lines, a)
        line.has, listing.stash = (line.has, "") if b % 5 == 0 else (pick(CELLS, b), listing.stash)
        line.is_removed, listing.money = b % 7 == 0, a % 200
        drafts = [Draft(listing, Way.CORRECTION)]
        self.attempt(
            playing.person, actions.correct, playing.id, drafts, "Why", take_back=take_back
        )
        reached["correct"] += self.cast.last_action().summary.endswith("Why")

    @rule(who=st.integers(0, 1), take_back=st.booleans())
    def bring_in_a_copy(self, who, take_back):
        listing = self.listing(self.clans[who])
        listing.name = "The copy"
        drafts = [Draft(listing, Way.PAST)]
        if self.attempt(self.cast.owner, actions.bring_in, drafts, "Why", take_back=take_back):
            reached["bring_in"] += 1


def test_random_play_with_the_grid(site):
    play(CorrectedClans, games=5, moves=25, reached=reached, wanted={"correct", "bring_in"})
    assert reached["correct"] > 0
