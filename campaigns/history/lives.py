"""The figures that have served in a band, their stories, and those who fell."""

from dataclasses import dataclass
from itertools import groupby
from uuid import UUID

from django.db.models import QuerySet

from campaigns.history.entries import standing_of_kind
from campaigns.models import Band, Campaign, Entry, Game, Kind
from campaigns.registry import system_of


@dataclass(frozen=True)
class Life:
    id: str
    name: str
    role: str
    # "serving", "fallen" or "gone".
    fate: str


@dataclass(frozen=True)
class Chapter:
    # None between games.
    game: Game | None
    lines: list[str]


def closings_of(band: Band) -> QuerySet[Entry]:
    return standing_of_kind(band.campaign, Kind.CLOSING).filter(band=band)


def lives_of(band: Band) -> dict[str, Life]:
    """Everyone on a frozen roster, among the fallen or serving now, under their latest name."""
    lives = {}
    for figures in closings_of(band).values_list("data__roster__figures", flat=True).iterator():
        for each in figures:
            lives[each["id"]] = Life(each["id"], each["name"], each["role"], "gone")
    for death in _deaths(Entry.objects.filter(band=band).standing()):
        key = str(death.figure)
        lives[key] = Life(key, death.data["name"], death.data["role"], "fallen")
    return lives | _serving(band)


def story_of(band: Band, figure: UUID) -> list[Chapter]:
    """What was written of the figure, and each game in which it took the field."""
    entries = Entry.objects.filter(band=band, quiet=False).standing().select_related("game")
    about = entries.filter(figure=figure).exclude(kind__in=(Kind.ROLL, Kind.TRADE))
    lines = [(entry.pk, entry.game, entry.text) for entry in about]
    for result in entries.filter(kind=Kind.RESULT):
        if str(figure) in result.data.get("removed", ()):
            lines.append((result.pk, result.game, "Fought, and was removed from play."))
        elif str(figure) in result.data.get("fielded", ()):
            lines.append((result.pk, result.game, "Fought, and was standing at the end."))
    chapters = groupby(sorted(lines, key=lambda line: line[0]), key=lambda line: line[1])
    return [Chapter(game, [text for _, _, text in own]) for game, own in chapters]


def the_fallen(campaign: Campaign) -> list[Entry]:
    """Their deaths, newest first, without those who have since been brought back."""
    deaths = _deaths(Entry.objects.filter(campaign=campaign).standing())
    serving: set[str] = set()
    for band in {death.band for death in deaths}:
        band.campaign = campaign
        serving.update(_serving(band))
    fallen = (death for death in deaths if str(death.figure) not in serving)
    return sorted(fallen, key=lambda death: -death.pk)


def _deaths(entries: QuerySet[Entry]) -> list[Entry]:
    """Each figure's last. Whoever was dismissed later must have been brought back first."""
    ends = entries.filter(kind__in=(Kind.DEATH, Kind.DISMISSAL))
    last = {end.figure: end for end in ends.select_related("band", "game") if end.figure}
    return [end for end in last.values() if end.kind == Kind.DEATH]


def _serving(band: Band) -> dict[str, Life]:
    roster = system_of(band.campaign).roster(band)
    figures = roster.figures if roster else ()
    return {each.id: Life(each.id, each.name, each.role, "serving") for each in figures}
