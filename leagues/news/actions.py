"""An organiser's say over Discord. Like invitations, these are chronicled and cannot be undone."""

from collections.abc import Sequence

from django.utils import timezone

from campaigns.models import Kind
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from leagues.news import outbox
from leagues.news.discord import Address
from leagues.news.latest import season_news
from leagues.news.models import Announcement, AnnouncementQuerySet, Topic, Webhook
from leagues.news.stories import Reporter

Status = Announcement.Status
_RIGHT = "choose what goes to Discord"
# Results and deaths are posted only as they happen.
POSTED_AT_WILL = (Topic.PAIRINGS, Topic.STANDINGS, Topic.CHAMPION)


def connect(act: Act, webhook: Address) -> None:
    """A new address keeps the old one's topics, and whatever was waiting."""
    act.require_organiser(_RIGHT)
    topics = list(Topic.values)
    if old := Webhook.objects.filter(campaign=act.campaign).first():
        if old.fault and (old.number, old.token) == (webhook.number, webhook.token):
            raise Refusal(f"{old.fault} Make a new one, and paste its address.", field="webhook")
        topics = old.topics
        old.delete()
    Webhook.objects.create(
        campaign=act.campaign,
        number=webhook.number,
        token=webhook.token,
        thread=webhook.thread,
        topics=topics,
    )
    outbox.wake_the_courier()
    act.log(Kind.PEOPLE, "The campaign's news now goes to a Discord channel.")


def disconnect(act: Act) -> None:
    act.require_organiser(_RIGHT)
    deleted, _ = Webhook.objects.filter(campaign=act.campaign).delete()
    if not deleted:
        raise outdated("Discord is already disconnected.")
    _rows(act).delete()
    act.log(Kind.PEOPLE, "The campaign's news no longer goes to Discord.")


def choose_topics(act: Act, topics: Sequence[str]) -> None:
    webhook = _webhook(act)
    if set(topics) == set(webhook.topics):
        raise Refusal("That would change nothing.")
    switched_off = set(webhook.topics) - set(topics)
    _rows(act).unsent().filter(topic__in=switched_off, is_correction=False).delete()
    webhook.topics = list(topics)
    webhook.save(update_fields=["topics"])
    act.log(Kind.PEOPLE, "Chose what is posted to Discord.", quiet=True)


def send_test(act: Act) -> None:
    _webhook(act)
    if _rows(act).pending().filter(topic="").exists():
        raise outdated("A test is already on its way.")
    Announcement.objects.create(
        campaign=act.campaign,
        scope=act.campaign.pk,
        part=act.ticket.key[:32],
        text=f"{act.campaign} · A test\n{act.member} has set this channel to get its news.",
        facts="test",
        due_at=timezone.now(),
    )
    outbox.wake_the_courier()
    act.log(Kind.PEOPLE, "A test is on its way to Discord.", quiet=True)


def post_latest(act: Act, topic: str, part: str = "") -> None:
    """For what happened before Discord was connected, or a table in the middle of a round."""
    _webhook(act)
    latest = {(each.about.topic, each.about.part): each for each in season_news(act.campaign)}
    story = latest.get((topic, part))
    if story is None:
        raise outdated("That is no longer news.")
    if outbox.tell(act, story, at_once=True) is None:
        raise Refusal("That has already been posted to Discord.")
    act.log(Kind.PEOPLE, f"On its way to Discord: {story.title}.", quiet=True)


def send_now(act: Act, announcement: int) -> None:
    """One that is waiting, or one that went wrong, if what it says is still so."""
    _webhook(act)
    row = _rows(act).filter(pk=announcement).first()
    if row is None or not (row.is_unsent or row.has_gone_wrong):
        raise outdated("That message has already gone.")
    if row.has_gone_wrong and row.topic:
        story = Reporter(act.campaign).story(row.about)
        is_replaced = _rows(act).about(row.about).filter(pk__gt=row.pk).exists()
        if is_replaced or row.facts != (story.digest if story else ""):
            raise outdated("Things have changed since that message, so it was not sent.")
    row.status, row.due_at, row.note = Status.WAITING, timezone.now(), ""
    row.save(update_fields=["status", "due_at", "note"])
    outbox.wake_the_courier()
    act.log(Kind.PEOPLE, "The message is on its way to Discord.", quiet=True)


def drop(act: Act, announcement: int) -> None:
    act.require_organiser(_RIGHT)
    unsent = _rows(act).unsent().filter(pk=announcement)
    if not unsent.update(status=Status.FAILED, note="An organiser held it back."):
        raise outdated("That message has already gone.")
    act.log(Kind.PEOPLE, "Held a message back from Discord.", quiet=True)


def _webhook(act: Act) -> Webhook:
    act.require_organiser(_RIGHT)
    webhook = outbox.working_webhook(act)
    if webhook is None:
        raise outdated("Discord is not connected. Paste a webhook's address first.")
    return webhook


def _rows(act: Act) -> AnnouncementQuerySet:
    return Announcement.objects.filter(campaign=act.campaign)
