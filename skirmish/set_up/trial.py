"""A trial post-game: the real actions on a made-up band, in a transaction that is rolled back."""

from dataclasses import dataclass, field
from random import Random
from uuid import uuid4

from django.db import transaction

from campaigns.bands.actions import stores as band_stores
from campaigns.games.actions import record_game
from campaigns.models import Kind, Member, Side
from campaigns.writes.unit_of_work import Act, Ticket, acting
from skirmish import autoplay
from skirmish.actions import stores
from skirmish.band import Company
from skirmish.models import Figure

_MOST_CLASSES = 6
_OBJECTIVES = 2


@dataclass
class Stage:
    title: str
    lines: list[str] = field(default_factory=list)


class _Transcript:
    """Files the action's entries under the step that made them."""

    def __init__(self, act: Act) -> None:
        self.act, self.read = act, len(act.entries)
        self.stages = {step.slug: Stage(step.title) for step in act.system.steps}

    def file_under(self, step: str) -> None:
        # What a step does as it opens is logged as the one before it is left.
        stage = self.stages.get(step) or list(self.stages.values())[-1]
        for entry in self.act.entries[self.read :]:
            is_routine = entry.kind == Kind.CLOSING or (entry.quiet and entry.kind == Kind.NOTE)
            if entry.kind == Kind.RESULT:
                self.stages["result"].lines.append(entry.text)
            elif not is_routine:
                stage.lines.append(entry.text)
        self.read = len(self.act.entries)


def try_post_game(member: Member, rng: Random) -> list[Stage]:
    with transaction.atomic():
        with acting(member, Ticket(confirmed=True, override_reason="A trial"), rng) as act:
            stages = _play(act)
        transaction.set_rollback(True)
    return stages


def _play(act: Act) -> list[Stage]:
    band = Company(stores.found(act, uuid4().hex), act.rules)
    act.update(band.band, name=f"The trial {act.system.band_word}")
    fallen = _enlist(act, band)
    side = record_game(act, [band.id], ending=band.id).sides.get()
    transcript = _Transcript(act)
    won = (
        f"It won, and held {_OBJECTIVES} objectives." if band.game.counts_objectives else "It won."
    )
    transcript.stages["result"].lines.append(won)
    for step in band.game.steps_that("reminder"):
        transcript.stages[step.slug].lines.append(f"To tick off: {step.text}")
    for step in band.game.steps_that("spend"):
        transcript.stages[step.slug].lines.append("The player hires, buys and sells.")
    autoplay.report(act, side.pk, fallen, _OBJECTIVES)
    while (open_step := act.get(Side, side.pk).step) != Side.DONE:
        autoplay.work_on_step(act, side.pk)
        transcript.file_under(open_step)
        autoplay.leave_step(act, side.pk)
    transcript.file_under(Side.DONE)
    return list(transcript.stages.values())


def _enlist(act: Act, band: Company) -> list[Figure]:
    """Two of each class, about to advance. Returns the one of each pair who is to fall."""
    rules, fallen = band.game.experience, []
    by_rank = {profile.rank: profile for profile in reversed(band.game.profiles)}
    for rank in band.game.ranks[:_MOST_CLASSES]:
        for _ in range(2):
            figure = band_stores.add_figure(act, band, band.as_hired(by_rank[rank]), "")
            ahead = [total for total in rules.totals_for(rank) if total > figure.experience]
            if ahead:
                act.update(figure, experience=ahead[0] - 1)
            elif rules.price and rules.paid_in == "experience" and rank not in rules.earns_none:
                act.update(figure, experience=rules.price)
        fallen.append(figure)
    return fallen
