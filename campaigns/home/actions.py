"""What a person can do on a campaign's front page."""

from campaigns.models import Kind, Member
from campaigns.writes.unit_of_work import Act


def dismiss_checklist(act: Act) -> None:
    act.require_organiser("dismiss the checklist")
    Member.objects.filter(pk=act.member.pk).update(hides_checklist=True)
    act.log(Kind.NOTE, f"{act.member} put the organiser's checklist away.", quiet=True)
