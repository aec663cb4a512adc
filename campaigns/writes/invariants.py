"""What must hold in every campaign, after an undo as after an action."""

from collections.abc import Iterator, Set
from uuid import UUID

from django.db.models import F, Sum

from campaigns.models import Band, Campaign, Entry, Roll, Side
from campaigns.registry import Fault, invariants_for, system_of
from campaigns.writes.row_changes import play_models


def faults(campaign: Campaign, changed: Set[str] | None = None) -> Iterator[Fault]:
    """Broken invariants of the play rows. Money is checked apart, by `overdrafts`.

    Given the labels of the models that have `changed`, it checks only what they could break.
    """
    if changed is None or changed & {"campaigns.roll", "campaigns.side"}:
        yield from _unfinished_rolls(campaign)
    if changed is None or changed & {"campaigns.side", "campaigns.game"}:
        yield from _order_of_post_games(campaign)
    for invariant in invariants_for(campaign, changed):
        yield from invariant(campaign)


def overdrafts(campaign: Campaign, change: dict[str, int] | None = None) -> Iterator[Fault]:
    """The bands whose money is below zero, or would be after the change."""
    bands = Band.objects.filter(campaign=campaign)
    entries = Entry.objects.filter(band__in=bands.values("pk")).order_by()
    balances = dict(entries.values_list("band").annotate(Sum("amount")))
    for band in bands:
        balance = balances.get(band.pk, 0) + (change or {}).get(str(band.pk), 0)
        if balance < 0:
            yield Fault(f"{band} is {system_of(campaign).money(-balance)} short.", spender=band.pk)


def shared_names(campaign: Campaign, changed: Set[str] | None = None) -> Iterator[Fault]:
    """Undo must not give a name back that has since been taken.

    The audit lets these pass, because format 1 could store them and its files must still open.
    """
    for label, model in play_models().items():
        if not model.name_is_unique_in or (changed is not None and label not in changed):
            continue
        rows = model._default_manager.filter(campaign=campaign)
        holders: dict[tuple[UUID, str], UUID] = {}
        for pk, scope, name in rows.values_list("pk", model.name_is_unique_in, "name"):
            holder = holders.setdefault((scope, name.casefold()), pk)
            if holder != pk:
                both = frozenset({holder, pk})
                yield Fault(f"The name {name} is taken.", both, fields=frozenset({"name"}))


def _unfinished_rolls(campaign: Campaign) -> Iterator[Fault]:
    open_rolls = Roll.objects.filter(campaign=campaign, status__in=Roll.UNFINISHED)
    for roll in open_rolls.exclude(step=F("side__step")):
        yield Fault(f"{roll.side} has left a roll unfinished.", frozenset({roll.side_id}))


def _order_of_post_games(campaign: Campaign) -> Iterator[Fault]:
    if not system_of(campaign).steps:
        return
    unfinished = set()
    sides = Side.objects.filter(campaign=campaign).order_by("game__number")
    for pk, band, step, has_ended in sides.values_list("pk", "band", "step", "game__ended"):
        if step and (band in unfinished or not has_ended):
            yield Fault(f"The post-game of {sides.get(pk=pk)} is out of order.", frozenset({pk}))
        if step != Side.DONE:
            unfinished.add(band)
