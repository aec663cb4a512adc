"""The ways in which history pages select from the chronicle."""

from django.db.models import QuerySet

from campaigns.models import Action, Campaign, Entry, Kind


def standing_of_kind(campaign: Campaign, kind: Kind) -> QuerySet[Entry]:
    """Like `standing()`, but it looks up the few undone actions, not each entry's own."""
    undone = Action.objects.filter(undone_by__gt=0).values("pk")
    return Entry.objects.filter(campaign=campaign, kind=kind).exclude(action__in=undone)


def with_actions(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """For `components/entries.html`, which needs each action but not its bulky images."""
    return entries.select_related("action").defer("action__images")


def newest_first(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return with_actions(entries).reverse()
