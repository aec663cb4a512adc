"""The counters at the table, which fill in the post-game."""

from uuid import UUID

from campaigns.bands.actions import table
from campaigns.bands.actions.stores import note_appearance
from campaigns.models import Kind
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.models import Figure, Outing
from frostgrave_captain.rules.post_game import MOST_DEEDS, counters
from frostgrave_captain.warband import Warband


def open_in_play(act: Act, game_id: UUID, figure: UUID) -> tuple[Warband, Figure, Outing]:
    warband, subject = table.open_figure(act, game_id, figure)
    table.require_playing(warband, subject)
    if warband.unsettled_niggle(subject):
        raise Refusal(f"Settle the fee for {subject} first.")
    return warband, subject, note_appearance(act, warband, subject)


def settle_fee(act: Act, game_id: UUID, figure: UUID, pays: bool) -> None:
    warband, subject = table.open_figure(act, game_id, figure)
    settle_niggle(act, warband, subject, pays=pays)


def settle_niggle(act: Act, warband: Warband, figure: Figure, *, pays: bool) -> None:
    niggle = warband.unsettled_niggle(figure)
    if niggle is None:
        raise outdated(f"{figure} has no fee to settle for this game.")
    note_appearance(act, warband, figure, fee_paid=pays, wounds=0 if pays else niggle.health)
    if pays:
        text = f"Paid {act.system.money(niggle.fee)} to treat the old injury of {figure}."
        act.pay(niggle.fee, Kind.RECOVERY, text, figure=figure.pk)
    else:
        text = f"{figure} went untreated, and began {niggle.health} Health down."
        act.log(Kind.NOTE, text, figure=figure.pk)


def change_health(
    act: Act, game_id: UUID, figure: UUID, change: int, to: int | None = None
) -> None:
    warband, subject, outing = open_in_play(act, game_id, figure)
    table.set_health(act, subject, outing, warband.full_health(subject), change, to, "Health")


def toggle_trick(act: Act, game_id: UUID, figure: UUID, trick: str) -> None:
    """Use a trick, or take back a mistaken tap."""
    warband, subject, outing = open_in_play(act, game_id, figure)
    build = warband.build(subject)
    known = next((each for each in build.tricks if each.slug == trick), None)
    if known is None:
        raise Refusal(f"{subject} does not know that trick.")
    if trick in outing.tricks_used:
        used, text = [each for each in outing.tricks_used if each != trick], "has yet to use"
    elif known.group_activation and not build.can_lead:
        raise Refusal(f"{subject} has lost Group Activation, even with {known.name}.")
    else:
        used, text = [*outing.tricks_used, trick], "used"
    act.update(outing, tricks_used=used)
    act.log(Kind.DEED, f"{subject} {text} {known.name}.", figure=figure, quiet=True)


def count_deed(
    act: Act, game_id: UUID, figure: UUID, deed: str, change: int, to: int | None = None
) -> None:
    warband, subject = table.open_figure(act, game_id, figure)
    counted = next((each for each in counters(act.rules, subject.role) if each.slug == deed), None)
    if counted is None:
        raise Refusal(f"{subject} earns no experience that way.")
    if counted.in_person:
        table.require_playing(warband, subject)
    outing = note_appearance(act, warband, subject)
    count = table.recounted(outing.tally.get(deed, 0), change, to, MOST_DEEDS)
    table.set_tally(act, subject, outing, counted, count)
