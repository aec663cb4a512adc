"""Lists such as "Rope 2+, Tar 4+", in which each thing has a roll of its own to beat."""

from tables.importing.drafts import Found, quoted
from tables.importing.rolls import read_roll


def is_target_list(found: Found) -> bool:
    """Of a table's rows only the last is open above. Here most are."""
    spans = [span for row in found.rows for span in read_roll(row.roll)]
    targets = sum(span.high is None for span in spans)
    return targets > 1 and 2 * targets > len(spans)


def without_target_lists(tables: list[Found]) -> list[Found]:
    """Where there is nothing else they are kept, so that their owner can correct the rolls."""
    kept = [found for found in tables if not is_target_list(found)]
    for found in filter(is_target_list, tables):
        first = found.rows[0]
        cause = (
            f"{quoted(found.name or first.label)} gives each thing a roll to beat, such as "
            f"{quoted(first.roll)}, so one roll does not pick one row."
        )
        if kept:
            kept[0].findings.repairs.append(f"{cause} It was left out.")
        else:
            found.findings.repairs.append(cause)
    return kept or tables
