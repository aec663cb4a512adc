"""The set-up's front page, with the check before play; the trial; and the game as a file."""

from random import SystemRandom
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.house_rules.actions import can_edit_rules
from campaigns.models import Campaign
from campaigns.pages import downloads
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, Verb, show
from campaigns.registry import Panel
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from skirmish.rules.check import check
from skirmish.rules.game import SLUG, GameRules
from skirmish.set_up import actions, parts
from skirmish.set_up.forms.game_file import GameFileForm
from skirmish.set_up.game_file import example_game, write_game
from skirmish.set_up.trial import try_post_game
from skirmish.set_up.views.frame import Frame


def overview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Everyone may read it."""
    access = campaign_access(request, campaign_id, SLUG)
    campaign, game = access.campaign, GameRules(access.campaign.rules)

    def draw(page: Page) -> Context:
        progress = parts.progress(campaign, game)
        begun = [place for place, part in enumerate(progress) if part.is_begun]
        findings = [(each, parts.where_to_mend(campaign, each)) for each in check(game)]
        later = progress[max(begun, default=-1) + 1 :]
        return {
            "game": game,
            "parts": progress,
            "is_blank": not begun,
            "resume": later[0] if later else None,
            "findings": findings,
            "is_ready": not any(finding.is_fault for finding, _ in findings),
            "can_edit": can_edit_rules(access),
            "example": example_game().pieces["words", "words"],
            "file_form": page.form("load"),
        }

    file_form = GameFileForm.of(game, uploads=request.FILES, rule_set=campaign.rule_set)
    verbs = {
        "copy": Verb(_copy_example, then=lambda _: request.path),
        "load": Verb(actions.start_from, file_form, then=lambda _: request.path),
    }
    return show(request, access, "skirmish/set_up/overview.html", draw, verbs)


def _copy_example(act: Act) -> None:
    actions.start_from(act, example_game())


def trial(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """It takes the write lock for a moment, so only a POST plays one."""
    frame = Frame(request, campaign_id, "post-game")
    access = frame.access
    context: dict[str, object] = {"game": frame.game}
    if request.method == "POST" and access.member:
        try:
            context["stages"] = try_post_game(access.member, SystemRandom())
        except Refusal as refusal:
            context["hindrance"] = refusal.message
    return Page(request, access).render("skirmish/set_up/trial.html", context)


@require_safe
def download(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    rules = campaign_access(request, campaign_id, SLUG).campaign.rules
    name = f"{slugify(GameRules(rules).words.name)}-game.json".lstrip("-")
    return downloads.download(write_game(rules), name, "application/json")


def _unready(page: Page, campaign: Campaign) -> Context | None:
    faults = sum(finding.is_fault for finding in check(GameRules(campaign.rules)))
    return {"faults": faults, "can_edit": can_edit_rules(page.access)} if faults else None


UNREADY_PANEL = Panel("skirmish/set_up/unready.html", _unready, order=-1)
