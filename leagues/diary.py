"""A season's games as appointments, with what a calendar needs to follow their changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, time
from uuid import UUID

from campaigns.models import Action, Band, Entry, Kind
from campaigns.writes.row_changes import Fields, images_of
from leagues.league import League
from leagues.models import Fixture, Round


@dataclass(frozen=True)
class Appointment:
    # The fixture's. It stays the same through moves and swaps.
    id: UUID
    night: date
    # In the site's time zone. None if the season names no hour.
    starts_at: time | None
    # Blank if the round itself has gone.
    occasion: str
    scenario: str
    bands: list[Band]
    is_cancelled: bool
    # It only ever rises, even through an undo, and does so whenever anything above changes.
    revision: int


def appointments(league: League) -> list[Appointment]:
    """Every table of the season's rounds, with those forfeited or paired away as cancelled."""
    starts_at = league.season.starts_at
    revision = league.campaign.actions.values_list("pk", flat=True).last() or 0
    cancelled = {"forfeited", "open"} if league.season.concluded_on else {"forfeited"}
    found = []
    for match in league.matches:
        if match.round is None or match.night is None or match.fixture.is_bye:
            continue
        found.append(
            Appointment(
                id=match.fixture.pk,
                night=match.night,
                starts_at=starts_at,
                occasion=match.occasion,
                scenario=match.scenario,
                bands=match.bands,
                is_cancelled=match.status in cancelled,
                revision=revision,
            )
        )
    return found + list(_called_off(league, {each.id for each in found}, revision))


def _called_off(league: League, standing: set[UUID], revision: int) -> Iterator[Appointment]:
    """These have no rows any more, so they are read from the actions that made them."""
    tables, nights = _ever_arranged(league)
    rounds = {str(each.pk): each for each in league.rounds}
    for key, table in tables.items():
        bands = [league.band(band) for band in table["bands"] if band in league.entrants]
        if UUID(key) in standing or not bands:
            continue
        yield Appointment(
            id=UUID(key),
            night=date.fromisoformat(table["night"] or nights[table["round_id"]]),
            starts_at=league.season.starts_at,
            occasion=str(rounds.get(table["round_id"], "")),
            scenario="",
            bands=bands,
            is_cancelled=True,
            revision=revision,
        )


def _ever_arranged(league: League) -> tuple[dict[str, Fields], dict[str, str]]:
    """Each table as it last stood with two or more at it, and each round's last night."""
    entries = Entry.objects.filter(campaign=league.campaign, kind=Kind.SEASON, game=None)
    states: dict[str, Fields] = {}
    tables, nights = {}, {}
    for action in Action.objects.filter(pk__in=entries.values("action")):
        for image in images_of(action):
            after = image.after or {}
            if image.model == Round._meta.label_lower and "night" in after:
                nights[image.pk] = after["night"]
            elif image.model == Fixture._meta.label_lower:
                state = states[image.pk] = states.get(image.pk, {}) | after
                if state.get("season_id") == str(league.season.pk) and len(state["bands"]) > 1:
                    tables[image.pk] = state
    return tables, nights
