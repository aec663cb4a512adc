"""The figures that have served in a band, their stories, and those who fell."""

from dataclasses import dataclass, replace
from itertools import groupby
from uuid import UUID

from django.db.models import QuerySet
from django.utils.text import capfirst

from campaigns.history.entries import standing_of_kind
from campaigns.models import Band, Campaign, Entry, Game, Kind
from campaigns.registry import system_of
from campaigns.roster import Life
from campaigns.writes.row_changes import images_of


@dataclass(frozen=True)
class Stone:
    """One of the fallen, under their present name, with the entry that told of it."""

    life: Life
    band: Band
    # None if they fell before the band was brought in from another campaign.
    entry: Entry | None

    @property
    def words(self) -> str:
        if self.entry is None:
            return f"Fell before {self.band} came to this campaign."
        name_then = self.entry.data.get("name", self.life.name)
        return self.entry.text.replace(name_then, self.life.name, 1)

    @property
    def epitaph(self) -> str:
        """The same, under a heading that has named them already."""
        return capfirst(self.words.removeprefix(f"{self.life.name} "))


@dataclass(frozen=True)
class Chapter:
    # None between games.
    game: Game | None
    lines: list[str]


def closings_of(band: Band) -> QuerySet[Entry]:
    return standing_of_kind(band.campaign, Kind.CLOSING).filter(band=band)


def lives_of(band: Band) -> dict[str, Life]:
    """Everyone who has been in the band, as its sheet has them now."""
    system = system_of(band.campaign)
    lives = {life.id: life for life in system.lives(band.campaign, band)}
    roster = system.roster(band)
    # The roster has the fuller title, with a rank or level.
    for each in roster.figures if roster else ():
        life = lives.get(each.id) or Life(each.id, each.name, each.role, "serving", band.pk)
        lives[each.id] = replace(life, role=each.role)
    return lives


def worth_listing(band: Band) -> list[Life]:
    """Those who serve come first. Whoever was sent away before seeing a game is left out."""
    veterans: set[str] = set()
    for figures in closings_of(band).values_list("data__roster__figures", flat=True).iterator():
        veterans.update(each["id"] for each in figures)
    lives = [life for life in lives_of(band).values() if life.fate != "gone" or life.id in veterans]
    return sorted(lives, key=lambda life: life.fate != "serving")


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


def stones(campaign: Campaign) -> list[Stone]:
    """The latest first. Who has fallen is the sheet's word, so a correction shows here at once."""
    lives = system_of(campaign).lives(campaign)
    fallen = {UUID(life.id): life for life in lives if life.fate == "fallen"}
    about = Entry.objects.filter(campaign=campaign, figure__in=fallen).standing()
    corrections = about.filter(kind=Kind.CORRECTION).select_related("game", "action")
    deaths = about.filter(kind=Kind.DEATH).select_related("game")
    tellings = [*filter(_changes_fate, corrections), *deaths]
    told = {entry.figure: entry for entry in sorted(tellings, key=lambda entry: entry.pk)}
    bands = Band.objects.filter(campaign=campaign).in_bulk()
    found = [Stone(life, bands[life.band_id], told.get(pk)) for pk, life in fallen.items()]
    return sorted(found, key=lambda stone: -stone.entry.pk if stone.entry else 0)


def _changes_fate(correction: Entry) -> bool:
    for image in images_of(correction.action):
        if image.pk == str(correction.figure) and image.is_write and "status" in image.names:
            return True
    return False
