from datetime import timedelta
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.models import Game
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, Verb, show
from leagues.news import actions, forms
from leagues.news.latest import night_news, season_news
from leagues.news.models import Announcement, Webhook

MESSAGES_A_PAGE = 15
# While a message is this close to going, the page watches for Discord's answer.
_SOON = timedelta(seconds=10)

DISCORD_VERBS = {
    "connect_discord": Verb(actions.connect, forms.ConnectForm),
    "disconnect_discord": Verb(actions.disconnect, even_if_archived=True),
    "discord_topics": Verb(actions.choose_topics, forms.TopicsForm),
    "test_discord": Verb(actions.send_test),
    "send_now": Verb(actions.send_now, forms.AnnouncementForm),
    "hold_back": Verb(actions.drop, forms.AnnouncementForm, even_if_archived=True),
}


def news(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)
    campaign = access.campaign

    def draw(page: Page) -> Context:
        played = Game.objects.filter(campaign=campaign, ended=True)
        asked = forms.NightForm(request.GET)
        if asked.is_valid():
            played = played.filter(played_on__lte=asked.cleaned_data["night"])
        days = played.order_by("-played_on").values_list("played_on", flat=True).distinct()
        night, earlier, *_ = [*days[:2], None, None]
        found = [] if asked.is_valid() else season_news(campaign)
        if night:
            found += night_news(campaign, night)
        webhook = Webhook.objects.filter(campaign=campaign).first() if access.is_organiser else None
        may_post = webhook and not webhook.fault and access.can_play
        return {
            "stories": [(story, story.text(campaign)) for story in found],
            "earlier": earlier,
            "webhook": webhook and {"fault": webhook.fault},
            "postable": actions.POSTED_AT_WILL if may_post else (),
        }

    verbs = {"post_news": Verb(actions.post_latest, forms.PostForm)}
    return show(request, access, "leagues/news/news.html", draw, verbs)


@sensitive_post_parameters("webhook")
def discord(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)
    if not access.is_organiser:
        raise PermissionDenied("Only an organiser chooses what goes to Discord.")

    def draw(page: Page) -> Context:
        # The template is never handed the address.
        webhooks = Webhook.objects.filter(campaign=access.campaign)
        webhook = webhooks.values("topics", "fault", "resting_until").first()
        rows = Announcement.objects.filter(campaign=access.campaign)
        soon = timezone.now() + _SOON
        going = rows.pending().filter(due_at__lte=soon)
        if webhook and webhook["resting_until"] > soon:
            going = going.filter(status=Announcement.Status.SENDING)
        return {
            "webhook": webhook,
            "connect_form": page.form("connect_discord"),
            "topics_form": page.form("discord_topics", initial=webhook),
            "outbox": Paginator(rows.reverse(), MESSAGES_A_PAGE).get_page(request.GET.get("page")),
            "is_watching": going.exists(),
        }

    return show(request, access, "leagues/news/discord.html", draw, DISCORD_VERBS)
