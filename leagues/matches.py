"""A fixture together with its round, its bands and its game's result."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.urls import reverse

from campaigns.game_system import GameSystem
from campaigns.models import Band, Member
from campaigns.words import listed
from leagues.models import Fixture, Round
from leagues.rules.table import Outcome

_VERBS = {
    Outcome.WON: "beat",
    Outcome.DREW: "drew with",
    Outcome.LOST: "lost to",
    Outcome.FORFEITED: "forfeited to",
}


@dataclass
class Match:
    fixture: Fixture
    round: Round | None
    bands: list[Band]
    # Each side's outcome in the game, by its band's key. Blank while it is in play.
    played: Mapping[str, str]

    @property
    def night(self) -> date | None:
        if self.fixture.game:
            return self.fixture.game.played_on
        return self.fixture.night or (self.round.night if self.round else None)

    @property
    def scenario(self) -> str:
        if self.fixture.game:
            return self.fixture.game.scenario
        return self.round.scenario if self.round else ""

    @property
    def playing(self) -> list[Band]:
        return [band for band in self.bands if str(band.pk) not in self.fixture.forfeited]

    def may_be_played_by(self, member: Member) -> bool:
        return member.is_organiser or any(band.owner_id == member.pk for band in self.bands)

    @property
    def stage(self) -> int:
        return self.round.number if self.round else (self.night or date.min).toordinal()

    @property
    def order(self) -> tuple[int, int, bool, int]:
        fixture = self.fixture
        if self.round:
            return 1, self.stage, fixture.is_bye, fixture.table
        return 0, self.stage, False, fixture.game.number if fixture.game else 0

    @property
    def is_settled(self) -> bool:
        return self.fixture.game.ended if self.fixture.game else not self.fixture.is_open

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        """Empty until the match is settled."""
        fixture = self.fixture
        if not self.is_settled:
            return {}
        if fixture.is_bye:
            return {fixture.bands[0]: Outcome.BYE}
        outcomes = dict.fromkeys(fixture.forfeited, Outcome.FORFEITED)
        for key in fixture.playing:
            outcomes[key] = Outcome(self.played.get(key) or Outcome.WON)
        return outcomes

    @property
    def seats(self) -> list[tuple[Band, str]]:
        """Each band with its outcome, which is blank until the match is settled."""
        return [(band, self.outcomes.get(str(band.pk), "")) for band in self.bands]

    @property
    def status(self) -> str:
        if self.fixture.is_bye:
            return "bye"
        if self.fixture.game:
            return "played" if self.is_settled else "in_play"
        return "forfeited" if self.is_settled else "open"

    @property
    def occasion(self) -> str:
        return str(self.round or f"Game {self.fixture.game.number if self.fixture.game else ''}")

    @property
    def title(self) -> str:
        return " v ".join(band.name for band in self.bands)

    @property
    def sentence(self) -> str:
        """The result, or else who is to play."""
        if self.fixture.is_bye:
            return f"{self.title} has a bye"
        if not self.is_settled:
            return self.title
        won, lost = self._names(Outcome.WON), self._names(Outcome.LOST)
        forfeited = self._names(Outcome.FORFEITED)
        if not self.fixture.game:
            return f"{forfeited} forfeited to {won}" if won else f"{forfeited} forfeited"
        if won:
            return f"{won} beat {lost}"
        return f"{lost} all lost" if lost else f"{self._names(Outcome.DREW)} drew"

    def _names(self, outcome: Outcome) -> str:
        return listed(band.name for band in self.bands if self.outcomes[str(band.pk)] == outcome)

    def words_for(self, key: str) -> str:
        outcome = self.outcomes[key]
        if outcome == Outcome.BYE:
            return f"{self.occasion}: a bye"
        others = listed(band.name for band in self.bands if str(band.pk) != key)
        by_forfeit = " by forfeit" if outcome == Outcome.WON and not self.fixture.game else ""
        return f"{self.occasion}: {_VERBS[outcome]} {others}{by_forfeit}"


def set_up_url(system: GameSystem, match: Match) -> str:
    """For a game with a set-up page of its own: that page, with the match's players seated."""
    seats = [("seat", band.name) for band in match.playing]
    return reverse(system.new_game_view, args=[match.fixture.campaign_id], query=seats)
