"""The parts of the set-up that are filled in, not pasted."""

from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.pages.page import Context, Page, Verb
from skirmish.rules.check import check
from skirmish.rules.content import MOST_STATS
from skirmish.rules.outline import MOST_STEPS, ONCE_ONLY, StepRule
from skirmish.rules.wording import STEP_KINDS, step_in_words
from skirmish.set_up import actions
from skirmish.set_up.forms.base import GameForm
from skirmish.set_up.forms.stats import AddStatsForm, StatsForm
from skirmish.set_up.forms.steps import AddStepForm, FirstTablesForm, StepForm, WhichStepForm
from skirmish.set_up.views.frame import Frame


def one_form(
    request: HttpRequest, campaign_id: UUID, part: str, form: type[GameForm]
) -> HttpResponse:
    frame = Frame(request, campaign_id, part)
    save = Verb(partial(actions.save, what=part), form.of(frame.game), frame.onward)
    return frame.show(part, lambda page: {"form": page.form("save")}, {"save": save})


def stats(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    frame = Frame(request, campaign_id, "stats")
    save = partial(actions.save, what="stats")
    verbs = {
        "add": Verb(save, AddStatsForm.of(frame.game), frame.here),
        "save": Verb(save, StatsForm.of(frame.game), frame.onward),
    }

    def draw(page: Page) -> Context:
        has_room = len(frame.game.stats) < MOST_STATS
        return {"form": page.form("save"), "add_form": page.form("add") if has_room else None}

    return frame.show("stats", draw, verbs)


def tables(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    frame = Frame(request, campaign_id, "tables")
    return frame.show("tables", lambda page: {"tables": frame.game.rules.tables.values()}, {})


def post_game(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    frame = Frame(request, campaign_id, "post-game")
    game, steps = frame.game, frame.game.post_game.steps

    def opened(step: StepRule) -> str:
        return f"{frame.here()}?step={step.slug}#step-{step.slug}"

    verbs = {
        "add_step": Verb(actions.add_step, AddStepForm, opened),
        "tables": Verb(
            partial(actions.save, what="post-game"), FirstTablesForm.of(game), frame.here
        ),
        "move_up": Verb(actions.move_step_up, WhichStepForm, frame.here),
        "remove_step": Verb(actions.remove_step, WhichStepForm, frame.here),
    }
    for step in steps:
        form = StepForm.of(game, step=step)
        verbs[f"step-{step.slug}"] = Verb(actions.change_step, form, frame.here)

    def draw(page: Page) -> Context:
        findings = [each for each in check(game) if each.place == "post-game"]
        listed = [
            {
                "rule": step,
                "icon": STEP_KINDS[step.does][1],
                "summary": step_in_words(step, game),
                "faults": [each.text for each in findings if each.slug == step.slug],
                "verb": f"step-{step.slug}",
                "form": page.form(f"step-{step.slug}"),
            }
            for step in steps
        ]
        had = {step.does for step in steps}.intersection(ONCE_ONLY)
        offered = [(does, *kind[1:]) for does, kind in STEP_KINDS.items() if does not in had]
        return {
            "steps": listed,
            "tables_form": page.form("tables"),
            "offered": offered if len(steps) < MOST_STEPS else [],
        }

    return frame.show("post_game", draw, verbs)
