"""Keep the outbox in step with the campaign, within the action's transaction.

Nothing here reverses an action. It compares what is so now with what the channel was last told,
so an undo, a correction and a change of plan all come out the same way.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.writes.unit_of_work import Act
from leagues.news import courier
from leagues.news.models import About, Announcement, Topic, Webhook
from leagues.news.stories import Story
from leagues.news.tidying import tidy

# Time for a slip of the thumb to be undone.
HOLD = timedelta(minutes=1)
# Each result starts it again, so that a night's games post one table.
HOLD_FOR_A_RUNNING_TABLE = timedelta(hours=1)
_MOST_LINES_QUOTED = 6
_TAKEN_BACK = "Taken back: "


def working_webhook(act: Act) -> Webhook | None:
    return Webhook.objects.filter(campaign=act.campaign, fault="").first()


def tell(act: Act, story: Story, *, at_once: bool = False) -> Announcement | None:
    """Queue news. Returns None if the channel already has it."""
    is_running = story.about.is_running_table
    hold = HOLD_FOR_A_RUNNING_TABLE if is_running else HOLD
    text = story.text(act.campaign)
    wait = timedelta() if at_once else hold
    return _queue(act, story.about, text, story.digest, wait, is_correction=not is_running)


def revise(act: Act, about: About, story: Story | None) -> None:
    """Bring what is queued or was posted into line with the story, or with there being none."""
    rows = Announcement.objects.filter(campaign=act.campaign).about(about)
    told = rows.told().last()
    if story:
        text, facts = story.text(act.campaign), story.digest
        if about.topic == Topic.FATES and told and told.facts:
            text = "\n".join([text, *_no_longer_so(told, text)])
    else:
        text, facts = _taking_back(told) if told else "", ""
    if rows.unsent().update(text=text, facts=facts):
        tidy(act.campaign.pk, about)
    elif told and told.facts != facts:
        _queue(act, about, text, facts, HOLD, is_correction=True)


def forget_undone(act: Act) -> None:
    """Drop what was queued only by actions that this one has undone."""
    undone = {action.key for action in act.undoes}
    for row in Announcement.objects.filter(campaign=act.campaign).unsent():
        if undone.isdisjoint(row.causes):
            continue
        row.causes = [key for key in row.causes if key not in undone]
        if row.causes:
            row.save(update_fields=["causes"])
        else:
            row.delete()


def _queue(
    act: Act, about: About, text: str, facts: str, wait: timedelta, *, is_correction: bool
) -> Announcement | None:
    Announcement.objects.create(
        campaign=act.campaign,
        **about._asdict(),
        text=text,
        facts=facts,
        is_correction=is_correction,
        causes=[act.ticket.key],
        due_at=timezone.now() + wait,
    )
    wake_the_courier()
    return tidy(act.campaign.pk, about)


def wake_the_courier() -> None:
    transaction.on_commit(courier.wake)


def _no_longer_so(told: Announcement, text: str) -> list[str]:
    """Nobody would notice that a death was merely missing from a list."""
    _, *before = told.text.split("\n")
    gone = [line for line in before if line not in text.split("\n")]
    return [_TAKEN_BACK + line for line in gone if not line.startswith(_TAKEN_BACK)]


def _taking_back(told: Announcement) -> str:
    heading, *lines = told.text.split("\n")
    if len(lines) > _MOST_LINES_QUOTED:
        return f"{heading}\nThat message was taken back, and no longer holds."
    return "\n".join([heading, "This was taken back, and no longer holds:", *lines])
