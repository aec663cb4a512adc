"""The ways in which history pages select from the chronicle."""

from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Action, Campaign, Entry, Kind
from campaigns.models.chronicle import with_actions


def standing_of_kind(campaign: Campaign | UUID, kind: Kind) -> QuerySet[Entry]:
    """Like `standing()`, but it looks up the few undone actions, not each entry's own."""
    undone = Action.objects.filter(undone_by__gt=0).values("pk")
    return Entry.objects.filter(campaign=campaign, kind=kind).exclude(action__in=undone)


def newest_first(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return with_actions(entries).reverse()
