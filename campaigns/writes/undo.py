"""Undo any action: work out what stands in its way, who may do it, and put the money back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from http import HTTPStatus
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from campaigns.models import Action, Band, Campaign, Kind, Member, Side
from campaigns.models.lookups import rows_of
from campaigns.models.prepared import prepared
from campaigns.registry import Fault
from campaigns.writes.closings import restate_closings
from campaigns.writes.game_events import announce_undone
from campaigns.writes.invariants import faults, overdrafts, shared_names
from campaigns.writes.refusals import Offer, Refusal, forbidden, outdated
from campaigns.writes.reverting import Clash, revert
from campaigns.writes.row_changes import Image, images_of
from campaigns.writes.unit_of_work import Act, Ticket


def standing_actions(campaign: Campaign, **filters: object) -> list[Action]:
    """The actions that can still be undone, oldest first."""
    actions = Action.objects.filter(campaign=campaign, undone_by=None, **filters)
    return [action for action in actions.select_related("member") if action.can_be_undone]


def undo_action(act: Act, action: int) -> None:
    targets = standing_actions(act.campaign, pk=action)
    if not targets:
        raise outdated("That has already been undone.")
    undo(act, targets, f"Undid: {targets[0]}")


def undo(act: Act, targets: Sequence[Action], text: str) -> None:
    """Undo the targets, and with the player's consent their own later actions built on them."""
    rights = Rights(act.campaign, act.member)
    for target in targets:
        if reason := rights.objection(target):
            raise forbidden(reason)
    bands = {str(band.pk): band for band in rows_of(Band, campaign=act.campaign)}
    undone = _take_back(act.campaign, targets)
    _require_no_undo_built_on(act.campaign, undone)
    if blockers := [action for action in undone if action not in targets]:
        names = [f"{action} ({action.member})" for action in blockers]
        if any(rights.objection(action) for action in blockers):
            raise Refusal(
                "Later actions stand in the way, and not all are yours to undo. Ask an organiser.",
                details=names,
                status=HTTPStatus.CONFLICT,
            )
        if not _has_consent(act.ticket, blockers):
            raise Refusal(
                "Later actions stand in the way:",
                details=names,
                offer=Offer("Undo those too"),
                status=HTTPStatus.CONFLICT,
            )
        text += f" Also undone: {' '.join(action.summary for action in blockers)}"
    restate_closings(act.campaign, undone, act.member)
    act.undoes = undone
    act.band = bands.get(str(targets[0].band_id))
    change = _reversed_money(undone)
    act.log(Kind.UNDO, text, amount=change.pop(str(targets[0].band_id), 0))
    for band_id, amount in change.items():
        if amount:
            band = bands[band_id]
            words = "got back" if amount > 0 else "gave back"
            line = f"With that undo, {band} {words} {act.system.money(abs(amount))}."
            act.log(Kind.UNDO, line, amount=amount, band=band)
    for entry in act.entries:
        entry.game_id = targets[0].game_id
    announce_undone(act, undone)


def _require_no_undo_built_on(campaign: Campaign, undone: list[Action]) -> None:
    """A listener may change rows within an undo. That is final, as the undo itself is."""
    for undoing in _undos_after(campaign=campaign.pk, action=undone[0].pk):
        writes = [image for image in images_of(undoing) if image.is_write]
        if not writes:
            continue
        earlier = [image for each in undone if each.pk < undoing.pk for image in images_of(each)]
        if any(write.is_built_on(image) for write in writes for image in earlier):
            raise outdated(f"That cannot be undone, because this was built on it: {undoing}")


@prepared
def _undos_after(campaign: UUID, action: int) -> QuerySet[Action]:
    later = Action.objects.filter(campaign=campaign, pk__gt=action, undid__isnull=False)
    return Action.objects.filter(pk__in=later.values("pk"))


def _reversed_money(undone: list[Action]) -> Counter[str]:
    """Each band's net change of money, once these actions are taken back."""
    change: Counter[str] = Counter()
    for action in undone:
        change.subtract(action.money)
    return change


def _has_consent(ticket: Ticket, blockers: list[Action]) -> bool:
    """Nobody agrees to undo what was done after they were asked."""
    asked_after = ticket.asked_after
    return ticket.confirmed and (asked_after is None or blockers[-1].pk <= asked_after)


class Rights:
    """Which actions a member may undo."""

    def __init__(self, campaign: Campaign, member: Member) -> None:
        self.campaign, self.member = campaign, member

    @cached_property
    def bands(self) -> set[UUID]:
        return {band.pk for band in rows_of(Band, owner=self.member)}

    @cached_property
    def games(self) -> set[UUID]:
        return set(Side.objects.filter(band__owner=self.member).values_list("game", flat=True))

    def objection(self, action: Action) -> str:
        if self.member.is_organiser:
            return ""
        if action.band_id:
            is_theirs = action.band_id in self.bands
        else:
            is_theirs = action.member_id == self.member.pk or action.game_id in self.games
        if not is_theirs:
            return "That is another player's action, so only they or an organiser may undo it."
        return kept_to_organisers(self.campaign, action)


def kept_to_organisers(campaign: Campaign, action: Action) -> str:
    """Why the campaign's settings let no player undo this action, or nothing if they do."""
    if campaign.only_organisers_undo_rolls and Kind.ROLL in action.kinds:
        return "In this campaign only an organiser may undo a roll."
    if campaign.only_organisers_correct and Kind.CORRECTION in action.kinds:
        return "In this campaign only an organiser may undo a correction."
    # Undoing a game, or its end, and recording it afresh would be a correction by another road.
    if campaign.only_organisers_correct and Kind.GAME in action.kinds:
        return "In this campaign only an organiser may undo a game or its result."
    return ""


def _take_back(campaign: Campaign, targets: Sequence[Action]) -> list[Action]:
    """Revert the targets and whatever must go with them, and return all that was reverted."""
    history = standing_actions(campaign, pk__gte=min(target.pk for target in targets))
    images = {action: images_of(action) for action in history}
    known: set[str] = set()
    chosen = set(targets)
    while True:
        undone = _with_dependants(chosen, images)
        fault = _attempt(campaign, undone, known)
        if fault is None:
            return undone
        # What was broken already is not this undo's doing. It is rare, so it is looked for late.
        known = known or {each.text for each in _broken(campaign)}
        if fault.text in known:
            continue
        remaining = (action for action in reversed(history) if action not in undone)
        cause = next((a for a in remaining if _may_cause(fault, a, images[a])), None)
        if cause is None:
            raise outdated(f"That cannot be undone. {fault.text}")
        chosen.add(cause)


def _with_dependants(chosen: set[Action], images: dict[Action, list[Image]]) -> list[Action]:
    undone: list[Action] = []
    # Indexed by the keys that each image has or holds, so a long history stays quick.
    earlier: dict[str, list[Image]] = {}
    for action, own in images.items():
        if action in chosen or any(
            image.is_built_on(other)
            for image in own
            for key in (image.pk, *image.pointers)
            for other in earlier.get(key, ())
        ):
            undone.append(action)
            for image in own:
                for key in (image.pk, *image.pointers):
                    earlier.setdefault(key, []).append(image)
    return undone


def _attempt(campaign: Campaign, undone: list[Action], known: set[str]) -> Fault | None:
    """Revert in a savepoint, which is kept only if that breaks nothing."""
    with transaction.atomic():
        found: Iterable[Fault]
        try:
            for action in reversed(undone):
                revert(campaign, action)
            found = _broken_by(campaign, undone)
        except Clash as clash:
            found = [clash.fault]
        fault = next((each for each in found if each.text not in known), None)
        transaction.set_rollback(fault is not None)
    return fault


def _broken(campaign: Campaign) -> list[Fault]:
    return [*faults(campaign), *shared_names(campaign), *overdrafts(campaign)]


def _broken_by(campaign: Campaign, undone: list[Action]) -> list[Fault]:
    """Only what reverting these could have broken, so that an undo does not slow with the data."""
    changed = {image.model for action in undone for image in images_of(action) if image.is_write}
    found = [*faults(campaign, changed), *shared_names(campaign, changed)]
    money_change = _reversed_money(undone)
    if any(amount < 0 for amount in money_change.values()):
        found += overdrafts(campaign, money_change)
    return found


def _may_cause(fault: Fault, action: Action, images: list[Image]) -> bool:
    if fault.spender:
        return bool(action.money.get(str(fault.spender), 0) < 0)
    return any(
        image.is_write
        and UUID(image.pk) in fault.rows
        and (not fault.fields or bool(fault.fields & image.names))
        for image in images
    )
