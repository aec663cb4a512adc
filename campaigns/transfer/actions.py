"""A player asks to bring a band in, and an organiser answers.

A request is an entry in the chronicle that holds the file. So undo withdraws it, and undoing an
answer leaves it waiting again.
"""

from collections.abc import Sequence
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from campaigns.models import Band, Campaign, Entry, Kind, Member, Photo
from campaigns.models.prepared import prepared
from campaigns.roster import Roster
from campaigns.transfer.band_file import BandFile, admit, read_band_file
from campaigns.transfer.envelope import Part
from campaigns.transfer.keys import Key, with_new_keys
from campaigns.words import with_article
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from tables.engine.values import Name

MOST_WAITING_A_PLAYER = 3


class Arrival(Part):
    id: Key
    name: Name
    file: BandFile
    # The band as it would stand here, for the organiser to judge.
    roster: Roster | None


def requests_and_answers(campaign: UUID | OuterRef) -> QuerySet[Entry]:
    # Nearly all notes belong to a game, and the index passes over those without reading them.
    notes = Entry.objects.filter(campaign=campaign, kind=Kind.NOTE, game=None).standing()
    wanted = notes.filter(data__has_any_keys=["arrival", "answers"]).select_related("action")
    # To put them in order, SQLite would choose an index that has the campaign's every entry.
    return wanted.order_by()


_requests_and_answers = prepared(requests_and_answers)


def waiting(campaign: Campaign) -> list[tuple[Entry, Arrival]]:
    entries = sorted(_requests_and_answers(campaign=campaign.pk), key=lambda entry: entry.pk)
    answered = {entry.data.get("answers") for entry in entries}
    return [
        (entry, Arrival.model_validate(entry.data["arrival"]))
        for entry in entries
        if "arrival" in entry.data and entry.data["arrival"]["id"] not in answered
    ]


def who_has_asked(members: Sequence[Member]) -> set[UUID]:
    """Those who have ever asked or answered, in one query for any number of campaigns."""
    if not members:
        return set()
    theirs = requests_and_answers(OuterRef("campaign")).filter(action__member=OuterRef("pk"))
    found = Member.objects.filter(Exists(theirs), pk__in=[member.pk for member in members])
    return set(found.values_list("pk", flat=True))


def bring(
    act: Act, file: bytes | BandFile, name: str = "", owner: UUID | None = None
) -> Band | None:
    """An organiser's band is let in at once. A player's waits, and None is returned."""
    filed = file if isinstance(file, BandFile) else read_band_file(file)
    name = name or filed.name
    if act.member.is_organiser:
        return admit(act, filed, name, owner or act.member.pk)
    own = [entry for entry, _ in waiting(act.campaign) if entry.action.member_id == act.member.pk]
    if len(own) >= MOST_WAITING_A_PLAYER:
        raise Refusal(f"You already have {len(own)} requests waiting for an organiser.")
    arrival = Arrival(id=str(uuid4()), name=name, file=filed, roster=_rehearse(act, filed, name))
    # The request holds the file without its photos, which wait here for the answer.
    Photo.keep(act.campaign.pk, filed.checked_photos)
    act.log(
        Kind.NOTE,
        f"{act.member} asks an organiser to let in {name}, from {filed.campaign_name}.",
        data={"arrival": with_new_keys(arrival.model_dump(mode="json"), {})},
    )
    return None


def _rehearse(act: Act, file: BandFile, name: str) -> Roster | None:
    """Let the band in and roll that back, so that the player hears of any obstacle now."""
    with transaction.atomic():
        trial = Act(act.campaign, act.member, act.ticket, act.rng)
        roster = act.system.roster(admit(trial, file, name, act.member.pk))
        transaction.set_rollback(True)
    return roster.model_copy(update={"balance": file.balance}) if roster else None


def let_in(act: Act, arrival: UUID) -> Band:
    entry, asked = _open_request(act, arrival)
    band = admit(act, asked.file, asked.name, entry.action.member_id)
    act.log(Kind.NOTE, f"{act.member} let {band} in.", data={"answers": asked.id}, quiet=True)
    return band


def turn_away(act: Act, arrival: UUID) -> None:
    _, asked = _open_request(act, arrival)
    act.log(Kind.NOTE, f"{act.member} turned {asked.name} away.", data={"answers": asked.id})


def _open_request(act: Act, arrival: UUID) -> tuple[Entry, Arrival]:
    act.require_organiser(f"answer a request to bring in {with_article(act.system.band_word)}")
    for entry, asked in waiting(act.campaign):
        if asked.id == str(arrival):
            return entry, asked
    raise outdated("That request has been answered or withdrawn.")
