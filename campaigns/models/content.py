"""What a row holds, for a cache to be keyed by."""

from django.db.models import Model


def content_of(*rows: Model) -> str:
    """Equal for rows whose every field is equal, and for no others."""
    values = []
    for row in rows:
        values.append([getattr(row, each.attname) for each in row._meta.concrete_fields])
    return repr(values)
