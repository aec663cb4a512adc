"""A player who joins by an open invitation may find a band already kept under their name."""

from collections.abc import Sequence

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
    found = []
    for member in members:
        if not member.user_id and (namesake := joined.get(member.name.casefold())):
            found += [(namesake, band) for band in member.bands.all()]
    return found
