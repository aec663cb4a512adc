"""A player who joins by an open invitation may find a band already kept under their name."""

from collections.abc import Sequence

from django.db.models import prefetch_related_objects

from campaigns.models import Band, Member


def without_handed_over(members: Sequence[Member]) -> list[Member]:
    """Leaves out a place that only kept a band for someone who has since joined and taken it."""
    joined = _joined(members)
    return [
        each
        for each in members
        if each.user_id or each.name.casefold() not in joined or each.bands.all()
    ]


def _joined(members: Sequence[Member]) -> dict[str, Member]:
    return {each.name.casefold(): each for each in members if each.user_id and not each.has_left}


def namesakes(members: Sequence[Member]) -> list[tuple[Member, Band]]:
    """Of one campaign's members: who has joined, and each band that was kept under their name."""
    joined = _joined(members)
    kept_places = [each for each in members if not each.user_id and each.name.casefold() in joined]
    prefetch_related_objects(kept_places, "bands")
    found = []
    for place in kept_places:
        namesake = joined[place.name.casefold()]
        found += [(namesake, band) for band in place.bands.all()]
    return found
