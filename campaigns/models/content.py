"""What a row holds, for a cache to be keyed by."""

from django.db.models import Model


def content_of(*rows: Model, but_for: str = "") -> str:
    """Equal for rows whose every field is equal, and for no others. `but_for` leaves one out."""
    values = []
    for row in rows:
        fields = row._meta.concrete_fields
        values.append([getattr(row, each.attname) for each in fields if each.name != but_for])
    return repr(values)


def looks_of(*rows: Model) -> str:
    """For markup that holds no form. Only a form shows a version, which every action moves on."""
    return content_of(*rows, but_for="version")
