"""The counters at the table, which fill in the post-game."""

from uuid import UUID

from campaigns.bands.actions import table
from campaigns.bands.actions.stores import note_appearance
from campaigns.bands.models import Part
from campaigns.models import Kind
from campaigns.writes.refusals import outdated
from campaigns.writes.unit_of_work import Act
from skirmish.actions.stores import open_report
from skirmish.band import Company
from skirmish.models import Appearance, Figure

MOST_COUNTED = 99


def full_health(band: Company, figure: Figure) -> tuple[str, int] | None:
    """The short name and the value of the figure's health, if they have such a stat."""
    build = band.build(figure)
    for stat in build.stats:
        if stat.is_health and (value := build.value(stat)) and value > 0:
            return stat.short, value
    return None


def _open(act: Act, game_id: UUID, figure: UUID) -> tuple[Company, Figure, Appearance]:
    band, subject = table.open_figure(act, game_id, figure)
    table.require_playing(band, subject)
    return band, subject, note_appearance(act, band, subject)


def change_health(
    act: Act, game_id: UUID, figure: UUID, change: int, to: int | None = None
) -> None:
    band, subject, appearance = _open(act, game_id, figure)
    if (health := full_health(band, subject)) is None:
        raise outdated(f"{subject} has no health to count.")
    table.set_health(act, subject, appearance, health[1], change, to, health[0])


def take_out(act: Act, game_id: UUID, figure: UUID, is_out: bool) -> None:
    """For a figure with no health to count. It also takes back a mistaken tap."""
    _, subject, appearance = _open(act, game_id, figure)
    if appearance.fell == is_out:
        raise outdated(f"{subject} is marked that way already.")
    act.update(appearance, part=Part.REMOVED if is_out else Part.FIELDED, wounds=0)
    text = f"{subject} was taken out." if is_out else f"{subject} is back in play."
    act.log(Kind.DEED, text, figure=figure)


def count_deed(
    act: Act, game_id: UUID, figure: UUID, deed: str, change: int, to: int | None = None
) -> None:
    band, subject, appearance = _open(act, game_id, figure)
    for each in band.game.experience.deeds:
        if each.slug == deed:
            count = table.recounted(appearance.tally.get(deed, 0), change, to, MOST_COUNTED)
            table.set_tally(act, subject, appearance, each, count)
            return
    raise outdated("The game no longer counts that.")


def count_objectives(
    act: Act, game_id: UUID, band: UUID, change: int, to: int | None = None
) -> None:
    company = table.open_side(act, game_id, band)
    report = open_report(act, company)
    act.update(report, objectives=table.recounted(report.objectives, change, to, MOST_COUNTED))
    act.log(Kind.DEED, f"{company}: objectives × {report.objectives}.", quiet=True)
