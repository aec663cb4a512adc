"""Check a campaign's books, rows and invariants against its own history."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from campaigns.models import Action, Campaign, Entry, Kind, PlayModel, Roll
from campaigns.progress import Progress, counting, unreported
from campaigns.writes.invariants import faults, overdrafts
from campaigns.writes.row_changes import IMAGE_SCHEMA, Fields, capture, images_of, play_models
from campaigns.writes.snapshots import campaign_snapshot


def audit(campaign: Campaign, progress: Progress = unreported) -> list[str]:
    """Everything that is wrong, in sentences. It reads a snapshot, so play may go on."""
    with campaign_snapshot(campaign.pk) as campaign:
        progress("Reading the history")
        actions = list(Action.objects.filter(campaign=campaign))
        entries = Entry.objects.filter(campaign=campaign).iterator()
        rows = chain.from_iterable(
            model._default_manager.filter(campaign=campaign).iterator()
            for model in play_models().values()
        )
        found = history_faults(actions, entries, rows, progress)
        progress("Checking the rules")
        return [*found, *_frozen_tables(campaign), *_photos(campaign), *invariant_faults(campaign)]


def history_faults(
    actions: list[Action],
    entries: Iterable[Entry],
    rows: Iterable[PlayModel],
    progress: Progress = unreported,
) -> list[str]:
    """The slow half of the audit. It makes no query, so it can check what is not yet stored."""
    progress("Checking the books")
    return [*_books(actions, entries), *_rows(actions, rows, progress)]


def invariant_faults(campaign: Campaign) -> list[str]:
    return [fault.text for fault in (*overdrafts(campaign), *faults(campaign))]


def _frozen_tables(campaign: Campaign) -> Iterator[str]:
    """No image holds a frozen table, so its digest is what shows that it is as it was."""
    for frozen in campaign.frozen_tables.iterator():
        if not frozen.is_intact:
            yield f"The frozen table {frozen.pk} has changed since it was rolled on."
    rolls = Roll.objects.filter(campaign=campaign, frozen_table__isnull=False)
    for pk in rolls.exclude(frozen_table__campaign=campaign).values_list("pk", flat=True):
        yield f"The table of the roll {pk} is not among this campaign's frozen tables."


def _photos(campaign: Campaign) -> Iterator[str]:
    digests = {""}
    for photo in campaign.photos.defer("thumbnail").iterator(20):
        digests.add(photo.digest)
        if not photo.is_intact:
            yield f"The photo {photo.digest} has changed since it was stored."
    for model in play_models().values():
        if model.photo_field:
            rows = model._default_manager.filter(campaign=campaign)
            for pk, digest in rows.values_list("pk", model.photo_field):
                if digest not in digests:
                    yield f"The photo of the {model._meta.verbose_name} {pk} is missing."


def _books(actions: list[Action], entries: Iterable[Entry]) -> Iterator[str]:
    logged: dict[int, Counter[str]] = {}
    balances: Counter[str] = Counter()
    restated: dict[int, Entry] = {}
    for entry in entries:
        band = str(entry.band_id)
        logged.setdefault(entry.action_id, Counter())[band] += entry.amount
        balances[band] += entry.amount
        if entry.kind != Kind.CLOSING:
            continue
        if entry.data.get("restated"):
            restated[entry.action_id] = entry
        elif entry.data["roster"]["balance"] != balances[band]:
            yield f"The money frozen in “{entry}” is not the sum of the entries before it."
    yield from _restated_money(actions, restated)
    left_over: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for action in actions:
        if action.pk not in logged:
            yield f"“{action}” has no entry in the chronicle."
        elif logged[action.pk] != Counter(action.money):
            yield f"The entries of “{action}” do not add up to what it recorded."
        if undoing := action.pk if action.is_undo else action.undone_by_id:
            left_over[undoing].update(action.money)
    for action in actions:
        if any(left_over[action.pk].values()):
            yield f"“{action}” did not put back exactly the money that it should."


def _restated_money(actions: list[Action], restated: dict[int, Entry]) -> Iterator[str]:
    """A restated closing holds the money of the actions before it that still stand."""
    balances: Counter[str] = Counter()
    for action in actions:
        if action.undone_by_id or action.is_undo:
            continue
        balances.update(action.money)
        closing = restated.get(action.pk)
        if closing and closing.data["roster"]["balance"] != balances[str(closing.band_id)]:
            yield f"The money restated for “{action}” is not the sum of the actions before it."


def _rows(actions: list[Action], rows: Iterable[PlayModel], progress: Progress) -> Iterator[str]:
    """Replaying the standing actions must give exactly the rows that are there."""
    standing = [action for action in actions if not action.undone_by_id]
    if unreadable := [action for action in standing if action.image_schema != IMAGE_SCHEMA]:
        yield (
            f"The rows could not be checked against their history: “{unreadable[0]}” was "
            "recorded by a version of the app that stored things differently."
        )
        return
    expected: dict[tuple[str, str], Fields] = {}
    for action in counting(standing, len(standing), "Replaying the history", progress):
        for image in images_of(action):
            if image.after is None:
                expected.pop((image.model, image.pk), None)
            elif image.is_write:
                expected.setdefault((image.model, image.pk), {}).update(image.after)
    for row in counting(rows, len(expected), "Comparing the records", progress):
        fields = expected.pop((row._meta.label_lower, str(row.pk)), None)
        if fields is None:
            yield f"No action made the {row._meta.verbose_name} {row.pk}."
        elif wrong := _differences(row, fields):
            yield (
                f"The {row._meta.verbose_name} {row.pk} differs from its history "
                f"in {', '.join(wrong)}."
            )
    for label, pk in expected:
        yield f"The {label} {pk} is missing."


def _differences(row: PlayModel, recorded: Fields) -> list[str]:
    actual = capture(row)
    # A field that is newer than the row is in none of its images until an action changes it.
    if unrecorded := [name for name in actual if name not in recorded]:
        recorded = recorded | capture(type(row)(), unrecorded)
    return [name for name in recorded if actual.get(name) != recorded[name]]
