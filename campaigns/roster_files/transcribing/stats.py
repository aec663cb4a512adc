"""Stats are typed as they stand on paper. Where the rules differ, the player says why."""

from collections.abc import Mapping
from typing import Any

from campaigns.bands.scribe import number_in
from campaigns.bands.terms import ADJUSTED, CHANGE, Mention, StatColumn, steps_of
from campaigns.roster_files import limits
from campaigns.roster_files.questions import AS_NOTE
from campaigns.roster_files.resolving import WantedFigure
from campaigns.roster_files.transcribing.job import Job
from campaigns.roster_files.transcribing.marks import hold
from campaigns.writes.refusals import Refusal

_RAISE, _BY_THE_RULES = "raise", "rules"
Ratings = Mapping[str, float | None]


class StatSettler:
    def __init__(self, job: Job, wanted: WantedFigure, figure: Any, numbers: list[Mention]) -> None:
        self.job, self.wanted, self.figure, self.numbers = job, wanted, figure, numbers
        self.place = wanted.line.key

    def settle(self, without_gear: Ratings) -> None:
        ratings = self._ratings()
        for stat in sorted(self.job.vocabulary.stats, key=lambda each: each.follows_others):
            paper, ruled = self._on_paper(stat), ratings[stat.key]
            if paper is None or paper == ruled:
                continue
            if ruled is None:
                self.job.questions.hint(self.place, f"This type has no {stat.label}.")
                continue
            self.job.count_steps(abs(paper - ruled))
            self._keep(stat, paper, self._ask(stat, paper, ruled, without_gear.get(stat.key)))
            ratings = self._ratings()

    def _ratings(self) -> Ratings:
        return self.job.scribe.ratings(self.job.band, self.figure)

    def _on_paper(self, stat: StatColumn) -> float | None:
        text = self.wanted.stats.get(stat.key, "")
        number = number_in(text)
        is_blank = not any(map(str.isalnum, text))
        if not is_blank and (number is None or abs(number) > limits.MOST_OF_ONE):
            problem = f"{stat.label} must be a number up to {limits.MOST_OF_ONE}, or be left empty."
            self.job.questions.errors[self.place].append(problem)
            return None
        return number

    def _ask(self, stat: StatColumn, paper: float, ruled: float, without_gear: float | None) -> str:
        change = paper - ruled
        options = []
        if (change < 0) == stat.lower_is_better:
            options.append(
                (_RAISE, f"Keep {paper:g}, as {'a raise' if abs(change) <= 1 else 'raises'}")
            )
        for term in self.job.vocabulary.things.terms:
            if term.stat == stat.key and term.amount * change > 0:
                options.append(
                    (f"{term.kind}={term.key}", f"Keep {paper:g}, as the injury {term.name}")
                )
        options.append((ADJUSTED, f"Keep {paper:g}, with no cause given"))
        by_the_rules = (_BY_THE_RULES, f"Make it {ruled:g}")
        text = f"{stat.label} is {paper:g} on the list, and {ruled:g} by the rules."
        # Many lists leave armour out of the stats.
        leaves_out_gear = paper == without_gear
        if leaves_out_gear:
            text += " The list may leave out the gear."
        elif self.job.is_new:
            self.job.shows_a_past = True
        if self.job.is_new:
            options = [by_the_rules, (AS_NOTE, f"Make it {ruled:g}, and note the {paper:g}")]
        else:
            options.insert(0 if leaves_out_gear else len(options), by_the_rules)
        return self.job.questions.ask(self.place, text, options, options[0][0])

    def _keep(self, stat: StatColumn, paper: float, answer: str) -> None:
        if answer == AS_NOTE:
            self.wanted.note(f"{stat.label} {paper:g} on the list.")
        if answer in (AS_NOTE, _BY_THE_RULES):
            return
        job, change = self.job, self.job.scribe.term(CHANGE, stat.key)
        terms = job.vocabulary.things.terms
        injury = next((term for term in terms if answer == f"{term.kind}={term.key}"), None)
        first_gap = self._gap(stat, paper)
        sign = 1 if first_gap > 0 else -1
        step = Mention(injury) if injury else Mention(change, sign)
        try:
            # A step at a time, since one may bring more with it.
            for _ in range(0 if answer == ADJUSTED else int(abs(first_gap) * 2) + 1):
                if sign * self._gap(stat, paper) >= abs(injury.amount if injury else 1):
                    job.scribe.add(job.act, job.band, self.figure, step)
                    hold(job, self.figure, self.numbers)
        except Refusal as refusal:
            job.questions.hint(self.place, f"{refusal.message} The rest has no cause given.")
        try:
            for rest in steps_of(change, self._gap(stat, paper), ADJUSTED):
                job.scribe.add(job.act, job.band, self.figure, rest)
        except Refusal as refusal:
            job.questions.errors[self.place].append(refusal.message)
        cause = f", with {injury.name}" if injury else ""
        job.changed(self.figure, f"has {stat.label} {paper:g}{cause}")

    def _gap(self, stat: StatColumn, paper: float) -> float:
        return paper - (self._ratings()[stat.key] or 0)
