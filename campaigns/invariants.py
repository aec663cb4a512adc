"""What must hold in every campaign, after an undo as after an action."""

from collections.abc import Iterator

from django.db.models import F, Sum

from campaigns.models import Band, Campaign, Entry, Roll, Side
from campaigns.registry import INVARIANTS, Fault, system_of


def faults(campaign: Campaign) -> Iterator[Fault]:
    """Broken invariants of the play rows. Money is checked apart, by `overdrafts`."""
    yield from _post_games(campaign)
    for invariant in INVARIANTS[campaign.system]:
        yield from invariant(campaign)


def overdrafts(campaign: Campaign, change: dict[str, int] | None = None) -> Iterator[Fault]:
    """The bands whose money is below zero, or would be after the change."""
    entries = Entry.objects.filter(campaign=campaign).order_by()
    balances = dict(entries.values_list("band").annotate(Sum("amount")))
    for band in Band.objects.filter(campaign=campaign):
        balance = balances.get(band.pk, 0) + (change or {}).get(str(band.pk), 0)
        if balance < 0:
            yield Fault(f"{band} is {system_of(campaign).money(-balance)} short.", spender=band.pk)


def _post_games(campaign: Campaign) -> Iterator[Fault]:
    open_rolls = Roll.objects.filter(campaign=campaign, status__in=Roll.UNFINISHED)
    for roll in open_rolls.exclude(step=F("side__step")):
        yield Fault(f"{roll.side} has left a roll unfinished.", frozenset({roll.side_id}))
    if not system_of(campaign).steps:
        return
    unfinished = set()
    sides = Side.objects.filter(campaign=campaign).select_related("game", "band")
    for side in sides.order_by("game__number"):
        if side.step and (side.band_id in unfinished or not side.game.ended):
            yield Fault(f"The post-game of {side} is out of order.", frozenset({side.pk}))
        if not side.is_done:
            unfinished.add(side.band_id)
