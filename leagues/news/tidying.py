from uuid import UUID

from leagues.news.models import About, Announcement


def tidy(campaign_id: UUID, about: About) -> Announcement | None:
    """Leave only the newest unsent message about this, and only if it is news. Returns it."""
    rows = Announcement.objects.filter(campaign=campaign_id).about(about)
    unsent = list(rows.unsent())
    if not unsent:
        return None
    *older, newest = unsent
    told = rows.told().last()
    told_facts = told.facts if told else ""
    if newest.facts == told_facts:
        rows.unsent().delete()
        return None
    for row in older:
        newest.causes = [*row.causes, *newest.causes]
        row.delete()
    # There is nothing to correct if the channel was told nothing, or told to disregard it.
    newest.is_correction = newest.is_correction and bool(told_facts)
    newest.save(update_fields=["causes", "is_correction"])
    return newest
