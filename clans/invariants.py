"""What must hold of a campaign's clans, after an undo or an import as after an action."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.fields.json import KT

from campaigns.bands.system import stray_items
from campaigns.models import Band, Campaign
from campaigns.models.prepared import prepared
from campaigns.registry import Fault
from clans.clan import Clan
from clans.models import ClanItem, TreasureHall, Warrior


@prepared
def _marks_of_legend(campaign: UUID) -> QuerySet[ClanItem, Any]:
    items = ClanItem.objects.filter(campaign=campaign)
    suspects = items.filter(~Q(legend="") | Q(gear_data__group="legendary"))
    return suspects.values_list("pk", "legend", "gear_data__group", KT("gear_data__slug"))


def item_faults(campaign: Campaign) -> Iterator[Fault]:
    yield from stray_items(Clan, campaign)
    for pk, legend, group, slug in _marks_of_legend(campaign=campaign.pk):
        # The constraint on `legend` is what keeps each Legendary Item one of a kind.
        if legend != (slug if group == "legendary" else ""):
            yield Fault(f"The item {slug} is wrongly marked as Legendary or not.", frozenset({pk}))


def leader_faults(campaign: Campaign) -> Iterator[Fault]:
    heads: dict[UUID, Warrior] = {}
    warriors = Warrior.objects.filter(campaign=campaign, status=Warrior.Status.ACTIVE)
    for head in warriors.filter(Q(is_jarl=True) | Q(leads=True)):
        if (other := heads.setdefault(head.clan_id, head)) != head:
            yield Fault(
                f"{other} and {head} both lead one clan.",
                rows=frozenset({other.pk, head.pk}),
                fields=frozenset({"leads", "status"}),
            )


def hall_faults(campaign: Campaign) -> Iterator[Fault]:
    halls = TreasureHall.objects.filter(campaign=campaign).values("pk")
    for band in Band.objects.filter(campaign=campaign).exclude(pk__in=halls):
        yield Fault(f"{band} has no Treasure Hall.", frozenset({band.pk}))


# Each with the models that it reads.
INVARIANTS = {
    item_faults: (ClanItem, Warrior),
    leader_faults: (Warrior,),
    hall_faults: (Band, TreasureHall),
}
