"""What every page of the set-up has."""

from collections.abc import Callable, Mapping
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.house_rules.actions import editor_access
from campaigns.pages.access import Access
from campaigns.pages.page import Context, Page, Verb, show
from skirmish.rules.game import SLUG, GameRules
from skirmish.set_up import parts


class Frame:
    """One part's page. Every verb loads a page anew, since it outdates the request's rules."""

    def __init__(self, request: HttpRequest, campaign_id: UUID, part: str) -> None:
        self.request, self.part = request, part
        self.access: Access = editor_access(request, campaign_id)
        self.campaign = self.access.campaign
        if self.campaign.system != SLUG:
            raise Http404
        self.game = GameRules(self.campaign.rules)

    def here(self, _: object = None) -> str:
        return parts.url_of(self.campaign, self.part)

    def onward(self, _: object = None) -> str:
        return parts.url_after(self.campaign, self.part)

    def context(self) -> Context:
        return {
            "game": self.game,
            "title": parts.title_of(self.part, self.game),
            "number": list(parts.TITLES).index(self.part) + 1,
            "part_count": len(parts.TITLES),
            "part_url": self.here(),
            "next_url": self.onward(),
        }

    def show(
        self, template: str, draw: Callable[[Page], Context], verbs: Mapping[str, Verb]
    ) -> HttpResponse:
        def framed(page: Page) -> Context:
            return {**self.context(), **draw(page)}

        return show(self.request, self.access, f"skirmish/set_up/{template}.html", framed, verbs)
