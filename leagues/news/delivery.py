"""Send what is due: claim a message under the lock, post it with no lock, and note the answer.

A claim rests the webhook, so one worker at a time posts to a channel, and in order.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Min, OuterRef, Subquery
from django.db.models.functions import Greatest
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.writes.unit_of_work import lock_campaign
from leagues.news import discord
from leagues.news.discord import Answer, Outcome
from leagues.news.models import Announcement, Webhook
from leagues.news.tidying import tidy

Status = Announcement.Status

# Far longer than a request may take. A claim that outlasts it was a dead worker's.
LEASE = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(minutes=15)
_MOST_DOUBLINGS = 10


@dataclass(frozen=True)
class Claim:
    webhook: Webhook
    announcement: Announcement
    messages: list[str]


def send_due() -> datetime | None:
    """Returns when there will next be something to do, or None if the outbox is empty."""
    while turn := _next_turn():
        campaign_id, due_at = turn
        if due_at > timezone.now():
            return due_at
        try:
            if claim := _claim(campaign_id):
                content = claim.messages[claim.announcement.parts_sent]
                _settle(claim, discord.post(claim.webhook, content))
        except Campaign.DoesNotExist:
            continue
    return None


def _next_turn() -> tuple[UUID, datetime] | None:
    """It only reads, so a look at the outbox keeps no player waiting."""
    pending = Announcement.objects.pending().filter(campaign=OuterRef("campaign")).order_by()
    earliest = pending.values("campaign").annotate(due=Min("due_at")).values("due")
    webhooks = Webhook.objects.filter(fault="").annotate(due=Subquery(earliest))
    turns = webhooks.filter(due__isnull=False).annotate(turn=Greatest("due", "resting_until"))
    return turns.order_by("turn").values_list("campaign", "turn").first()


@transaction.atomic
def _claim(campaign_id: UUID) -> Claim | None:
    lock_campaign(campaign_id)
    now = timezone.now()
    webhook = Webhook.objects.filter(campaign=campaign_id, fault="", resting_until__lte=now).first()
    if webhook is None:
        return None
    rows = Announcement.objects.filter(campaign=campaign_id)
    rows.filter(status=Status.SENDING).update(status=Status.UNSURE, note=discord.NO_ANSWER.note)
    due = rows.filter(status=Status.WAITING, due_at__lte=now)
    row = due.order_by("-parts_sent", "due_at", "pk").first()
    if row is None:
        return None
    row.status, webhook.resting_until = Status.SENDING, now + LEASE
    row.save(update_fields=["status"])
    webhook.save(update_fields=["resting_until"])
    return Claim(webhook, row, discord.messages_for(row.full_text))


@transaction.atomic
def _settle(claim: Claim, answer: Answer) -> None:
    row = claim.announcement
    lock_campaign(row.campaign_id)
    pause = timedelta(seconds=answer.pause_seconds)
    row.status, row.note = Status.WAITING, answer.note
    if answer.outcome == Outcome.POSTED:
        row.parts_sent += 1
        if row.parts_sent == len(claim.messages):
            row.status = Status.SENT
    elif answer.outcome == Outcome.UNREACHABLE:
        pause = min(FIRST_RETRY * 2 ** min(row.failures, _MOST_DOUBLINGS), LONGEST_RETRY)
        row.failures += 1
    elif answer.outcome == Outcome.UNSURE:
        row.status = Status.UNSURE
    elif answer.outcome == Outcome.REFUSED:
        row.status = Status.FAILED
    # Meanwhile an organiser may have replaced the webhook, or removed it with its messages.
    rows = Announcement.objects.filter(campaign=row.campaign_id)
    webhook = Webhook.objects.filter(pk=claim.webhook.pk)
    rows.filter(pk=row.pk).update(
        status=row.status, note=row.note, parts_sent=row.parts_sent, failures=row.failures
    )
    webhook.update(resting_until=timezone.now() + pause)
    if answer.outcome == Outcome.WEBHOOK_GONE and webhook.update(fault=answer.note):
        rows.pending().update(status=Status.FAILED, note=answer.note)
    # An undo during the request queued a correction, which is needless if nothing was posted.
    tidy(row.campaign_id, row.about)


def hold_back_after_restore(database: str) -> None:
    """What was waiting when a backup was made has most likely been posted since."""
    note = "It was waiting in a backup that has been restored. Look in the channel."
    Announcement.objects.using(database).pending().update(status=Status.UNSURE, note=note)
