"""What must hold of a campaign's seasons, after an undo or an import as after an action."""

from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from campaigns.models import Campaign, Side
from campaigns.registry import Fault
from leagues.models import Entrant, Fixture, Round

# All that `season_faults` reads.
SEASON_MODELS = (Entrant, Fixture, Round, Side)


def season_faults(campaign: Campaign) -> Iterator[Fault]:
    rows = Fixture.objects.filter(campaign=campaign)
    fixtures = list(rows.select_related("round"))
    if not fixtures:
        return
    entrants = Entrant.objects.filter(campaign=campaign).values_list("season", "band")
    entered = {(season, str(band)) for season, band in entrants}
    sides = defaultdict(set)
    for game, band in Side.objects.filter(game__in=rows.values("game")).values_list("game", "band"):
        sides[game].add(str(band))
    seats: dict[tuple[UUID | None, str], UUID] = {}
    for fixture in fixtures:
        own = frozenset({fixture.pk})
        if fixture.round.season_id != fixture.season_id if fixture.round else not fixture.game_id:
            yield Fault("A fixture has no place in its season.", own)
        if any((fixture.season_id, key) not in entered for key in fixture.bands):
            yield Fault("A fixture seats a band that is not in its season.", own)
        if len(fixture.playing) + len(fixture.forfeited) != len(set(fixture.bands)):
            yield Fault("A fixture's bands and forfeits do not agree.", own)
        if fixture.game_id and sides[fixture.game_id] != set(fixture.playing):
            yield Fault("A fixture's game was played by other bands.", own)
        for key in fixture.bands if fixture.round else ():
            other = seats.setdefault((fixture.round_id, key), fixture.pk)
            if other != fixture.pk:
                yield Fault(f"A band is at two tables in {fixture.round}.", own | {other})
