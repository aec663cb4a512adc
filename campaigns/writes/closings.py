"""The roster that is frozen as a post-game closes, and restating it after an undo.

History and the chart read these. An undo can take away something that a frozen roster shows, and
entries never change, so a further entry is appended to the closing action. The last one counts.
"""

from collections.abc import Collection, Mapping
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Action, Band, Campaign, Entry, Kind, Member
from campaigns.models.prepared import prepared
from campaigns.registry import system_of
from campaigns.roster import Roster
from campaigns.writes.row_changes import Image, images_of, rewound
from tables import store


def closing_data(roster: Roster, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options go with it, so that a later ruling does not change a restated value."""
    return {"value": roster.value, "roster": roster.model_dump(mode="json"), "options": options}


def restate_closings(campaign: Campaign, undone: Collection[Action], author: Member) -> None:
    """Call it once the actions' rows are reverted."""
    first = min(action.pk for action in undone)
    bands, actions = {each.band_id for each in undone}, {each.pk for each in undone}
    latest = {}
    for closing in _closings_after(campaign=campaign.pk, action=first):
        if closing.band_id in bands and closing.action_id not in actions:
            latest[closing.action_id] = closing
    if not latest:
        return
    for band in Band.objects.filter(
        pk__in=[each.band_id for each in latest.values() if each.band_id]
    ):
        band.campaign = campaign
        standing = Action.objects.filter(band=band, undone_by=None, pk__gt=first)
        later: list[Image] = []
        for action in standing.exclude(pk__in=[each.pk for each in undone]).reverse():
            if action.pk in latest:
                _restate(band, latest[action.pk], later, undone, author)
            later += reversed(images_of(action))


@prepared
def _closings_after(campaign: UUID, action: int) -> QuerySet[Entry]:
    # By way of the few later actions. Otherwise SQLite reads every closing that the campaign has.
    later = Action.objects.filter(campaign=campaign, pk__gt=action, undone_by=None)
    return Entry.objects.filter(action__in=later.values("pk"), kind=Kind.CLOSING)


def _restate(
    band: Band, closing: Entry, later: list[Image], undone: Collection[Action], author: Member
) -> None:
    campaign = band.campaign
    options = closing.data.get("options", campaign.options)
    [band_then] = rewound(Band, [band], later)
    band_then.campaign = campaign
    rules = store.rulebook(campaign.rule_set, options)
    roster = system_of(campaign).past_roster(band_then, rules, later)
    if roster is None:
        return
    until_then = Entry.objects.filter(band=band, action__lte=closing.action_id)
    balance = until_then.exclude(action__in=undone).standing().total()
    data = closing_data(roster.model_copy(update={"balance": balance}), options)
    if data["roster"] != closing.data["roster"]:
        Entry.objects.create(
            campaign=campaign,
            action_id=closing.action_id,
            kind=Kind.CLOSING,
            text=f"After an undo, the roster of {band} at that time was worked out again.",
            quiet=True,
            author=author.name,
            at=timezone.now(),
            band=band,
            band_name=band_then.name,
            game_id=closing.game_id,
            data=data | {"restated": True},
        )
