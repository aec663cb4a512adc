"""One season as it stands, read in a fixed number of queries. Nothing in it is stored."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from functools import cached_property, partial
from typing import TypeVar
from uuid import UUID

from django.utils import timezone

from campaigns.models import Band, Campaign
from campaigns.models.lookups import rows_of
from campaigns.registry import system_of
from leagues import queries
from leagues.matches import Match
from leagues.models import Entrant, Fixture, Round, Season
from leagues.rules.pairing import Contender
from leagues.rules.table import Line, Outcome, Score, league_table

InSeason = TypeVar("InSeason", Entrant, Fixture, Round)


class League:
    """Bands are known by their keys. After a write, make a new one."""

    def __init__(self, season: Season, campaign: Campaign) -> None:
        # A page that has the bands' present values sets this, which saves asking again.
        self.known_values: Mapping[UUID, int] = {}
        self.season = season
        self.campaign = campaign
        self.system = system_of(campaign)

    # Rows

    def _rows(self, model: type[InSeason], *related: str) -> list[InSeason]:
        rows = rows_of(model, *related, season=self.season)
        for row in rows:
            row.season = self.season
        return rows

    @cached_property
    def entrants(self) -> dict[str, Entrant]:
        return {each.key: each for each in self._rows(Entrant, "band__owner")}

    def band(self, key: str) -> Band:
        return self.entrants[key].band

    @cached_property
    def rounds(self) -> list[Round]:
        return self._rows(Round)

    @cached_property
    def matches(self) -> list[Match]:
        """In the order of play."""
        outcomes: defaultdict[UUID | None, dict[str, str]] = defaultdict(dict)
        for game, band, outcome in queries.outcomes_in(season=self.season.pk):
            outcomes[game][str(band)] = outcome
        rounds: dict[UUID | None, Round] = {each.pk: each for each in self.rounds}
        matches = []
        for fixture in self._rows(Fixture, "game"):
            bands = [self.band(key) for key in fixture.bands]
            played = outcomes.get(fixture.game_id, {})
            matches.append(Match(fixture, rounds.get(fixture.round_id), bands, played))
        return sorted(matches, key=lambda match: match.order)

    @cached_property
    def _by_round(self) -> Mapping[Round | None, list[Match]]:
        by_round = defaultdict(list)
        for match in self.matches:
            by_round[match.round].append(match)
        return by_round

    def matches_of(self, round: Round | None) -> list[Match]:
        return self._by_round.get(round, [])

    def fixtures_of(self, round: Round) -> list[Fixture]:
        return [match.fixture for match in self.matches_of(round)]

    @cached_property
    def values(self) -> dict[str, int]:
        kept = {key: each.final_value or 0 for key, each in self.entrants.items()}
        if self.season.concluded_on:
            return kept
        now = self.known_values or self.system.values(self.campaign)
        return {key: now.get(each.band_id, 0) for key, each in self.entrants.items()}

    # Rounds

    def round_with(self, pk: UUID) -> Round:
        for each in self.rounds:
            if each.pk == pk:
                return each
        raise Round.DoesNotExist

    def status_of(self, round: Round) -> str:
        games = [match for match in self.matches_of(round) if not match.fixture.is_bye]
        settled = sum(match.is_settled for match in games)
        if not self.matches_of(round):
            return "Not paired"
        if settled == len(games):
            return "Played"
        return f"{settled} of {len(games)} played" if settled else "Paired"

    def has_begun(self, round: Round) -> bool:
        return not all(fixture.is_untouched for fixture in self.fixtures_of(round))

    def is_complete(self, round: Round) -> bool:
        matches = self.matches_of(round)
        return bool(matches) and all(match.is_settled for match in matches)

    @cached_property
    def paired_rounds(self) -> list[Round]:
        return [each for each in self.rounds if self.matches_of(each)]

    @cached_property
    def current_round(self) -> Round | None:
        """The latest unfinished round whose night has come, or else the next, or else the last."""
        unfinished = [each for each in self.paired_rounds if not self.is_complete(each)]
        due = [each for each in unfinished if each.night <= timezone.localdate()]
        return next(iter(due[-1:] or unfinished or self.paired_rounds[-1:]), None)

    @cached_property
    def open_round(self) -> Round | None:
        """The current round, unless every result is in."""
        round = self.current_round
        return round if round and not self.is_complete(round) else None

    @cached_property
    def knockout_rounds(self) -> list[Round]:
        return [each for each in self.rounds if each.places]

    @cached_property
    def round_to_pair(self) -> Round | None:
        """The next round that has no tables. One of a knockout is not saved until it is paired."""
        last = self.paired_rounds[-1] if self.paired_rounds else None
        for each in self.rounds:
            is_later = last is None or each.number > last.number
            if is_later and not self.season.meetings:
                return each
        if last and last.places:
            places = last.places // 2
        else:
            # One table that seats them all is a final.
            fits_one_table = 0 < self.season.knockout <= self.season.table_size
            places = 2 if fits_one_table else self.season.knockout
        return self.new_round(self.rounds, places) if places > 1 else None

    def new_round(self, earlier: list[Round], places: int = 0) -> Round:
        night = self.season.first_night
        if earlier:
            night = earlier[-1].night + timedelta(self.season.days_between)
        if places:
            night = max(night, timezone.localdate())
        number = earlier[-1].number + 1 if earlier else 1
        return Round(season=self.season, number=number, night=night, places=places)

    # The table

    @cached_property
    def stage(self) -> int:
        """Where an award made now belongs."""
        if self.season.is_open_play:
            return timezone.localdate().toordinal()
        return self.current_round.number if self.current_round else 0

    @cached_property
    def scores(self) -> list[Score]:
        scores = list(self._from_matches())
        for award in queries.awards_in(season=self.season.pk):
            words = f"{'Awarded' if award.points > 0 else 'Docked'}: {award.reason}"
            scores.append(Score(award.entrant.key, award.points, words, award.stage))
        return scores

    def _from_matches(self) -> Iterator[Score]:
        season = self.season
        points = {
            Outcome.WON: season.for_win,
            Outcome.DREW: season.for_draw,
            Outcome.LOST: season.for_loss,
            Outcome.BYE: season.for_bye,
            Outcome.FORFEITED: season.for_forfeit,
        }
        counted: Counter[str] = Counter()
        for match in self.matches:
            if not self._is_in_table(match):
                continue
            for key, outcome in match.outcomes.items():
                counted[key] += 1
                words = match.words_for(key)
                if season.is_open_play and 0 < season.most_games < counted[key]:
                    words += f" (past the cap of {season.most_games})"
                    yield Score(key, 0, words, match.stage)
                    continue
                others = tuple(other for other in match.fixture.bands if other != key)
                earned = partial(self._earned_in, match, key)
                yield Score(key, points[outcome], words, match.stage, outcome, others, earned)

    def _is_in_table(self, match: Match) -> bool:
        if match.round is None:
            return True
        if match.round.places:
            return False
        if not match.fixture.is_bye:
            return True
        # A bye scores with its round's first result, and not weeks ahead of it.
        games = (each for each in self.matches_of(match.round) if not each.fixture.is_bye)
        return any(each.is_settled for each in games) or self.is_complete(match.round)

    def _earned_in(self, match: Match, key: str) -> int:
        return self._earnings.get((match.fixture.game_id, UUID(key)), 0)

    @cached_property
    def _earnings(self) -> dict[tuple[UUID | None, UUID], int]:
        sums = queries.earnings_in(campaign=self.campaign.pk, season=self.season.pk)
        return {(game, band): total for game, band, total in sums}

    @cached_property
    def table(self) -> list[Line]:
        return league_table(self.values, self.scores, self.season.tie_breaks)

    # Pairing

    def player_of(self, key: str) -> str:
        return str(self.band(key).owner_id) if self._has_several_players else key

    @cached_property
    def _has_several_players(self) -> bool:
        # Where nobody founds a band, its owner is only whoever typed the name in.
        owners = {each.band.owner_id for each in self.entrants.values()}
        return bool(self.system.founding_view) and len(owners) > 1

    def contenders(self, keys: Iterable[str], points: Mapping[str, int]) -> list[Contender]:
        return [Contender(key, self.player_of(key), points.get(key, 0)) for key in keys]

    @property
    def active(self) -> list[str]:
        return [key for key, each in self.entrants.items() if each.is_active]

    def basis_for(self, round: Round) -> dict[str, int]:
        """What the round would be paired by now. See `Round.basis`."""
        if round.places:
            return {key: seed for seed, key in enumerate(self._qualified_for(round), 1)}
        if self.season.format != Season.Format.SWISS:
            return {}
        points = dict.fromkeys(self.entrants, 0)
        for score in self.scores:
            if score.stage < round.number:
                points[score.band] += score.points
        return points

    def _qualified_for(self, round: Round) -> list[str]:
        earlier = [each for each in self.knockout_rounds if each.number < round.number]
        if earlier:
            through = {self.winner_of(match) for match in self.matches_of(earlier[-1])}
            seeds = sorted(earlier[-1].basis, key=earlier[-1].basis.__getitem__)
            ranked = [key for key in seeds if key in through]
        else:
            ranked = [line.band for line in self.table]
        still_in = [key for key in ranked if self._was_in(key, round)]
        return still_in[: self.season.knockout]

    def _was_in(self, key: str, round: Round) -> bool:
        return key in round.basis or (key in self.entrants and self.entrants[key].is_active)

    def winner_of(self, match: Match) -> str | None:
        """Who goes through from a knockout's table. With no winner, that is the highest seed."""
        if not (match.round and match.is_settled):
            return None
        won = [key for key, outcome in match.outcomes.items() if outcome == Outcome.WON]
        seeds = match.round.basis
        return min(won or match.fixture.playing, key=lambda key: seeds.get(key, 0), default=None)

    @cached_property
    def unsettled(self) -> list[Round]:
        """The rounds that were paired by results which have changed since."""
        found = []
        for each in [] if self.season.concluded_on else self.paired_rounds:
            if not each.basis or (self.is_complete(each) and not each.places):
                continue
            now = self.basis_for(each)
            if each.places:
                has_changed = now.keys() != each.basis.keys()
            else:
                has_changed = any(now.get(key) != points for key, points in each.basis.items())
            if has_changed:
                found.append(each)
        return found

    @cached_property
    def leaders(self) -> list[str]:
        """Who would be Champion now: the winner of the final, or else the top of the table."""
        finals = [each for each in self.knockout_rounds if each.places == 2]
        for match in self.matches_of(finals[0]) if finals else ():
            if winner := self.winner_of(match):
                return [winner]
        stayed = [line for line in self.table if not self.entrants[line.band].dropped_out]
        return [line.band for line in stayed if line.position == stayed[0].position]
