"""Roll a table and its follow-ups outside a post-game: for the chronicle, or as a trial."""

from functools import partial
from random import Random
from uuid import UUID

from campaigns.models import Entry, Kind, Roll
from campaigns.registry import SYSTEMS
from campaigns.rolls import throws
from campaigns.rolls.chains import LoggedList
from campaigns.rolls.throws import RollRecord, Throw
from campaigns.wizard.display import MadeRoll
from campaigns.writes.refusals import outdated
from campaigns.writes.unit_of_work import Act
from tables.engine import resolve
from tables.engine.chains import found_in, play_out
from tables.engine.effects import Effect
from tables.engine.resolve import Answer, PendingRoll, Step, Taken
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Table
from tables.engine.sentences import sentence
from tables.engine.values import Value


class Link(Value):
    # None for a table that was passed over.
    record: RollRecord | None
    is_follow_up: bool
    outcome: tuple[str, ...]


class Chain(Value):
    """The rolls made and those still owed. A quiet entry keeps it between real dice."""

    table: str
    links: tuple[Link, ...] = ()
    waiting: tuple[PendingRoll, ...] = ()
    # The unique results so far, which later rolls of the chain must re-roll.
    found: dict[str, str] = {}

    @classmethod
    def start(cls, table: Table) -> "Chain":
        return cls(table=table.slug, waiting=(PendingRoll(table=table),))

    def after(self, rules: Rulebook, step: Step) -> "Chain":
        """The chain once its next roll has come to `step`."""
        pending, *rest = self.waiting
        record = throws.roll_record(pending, step.result) if step.result else None
        said = [*(f"{sentence(rules, effect)}." for effect in step.effects), *step.notes]
        link = Link(
            record=record,
            is_follow_up=pending.allowance < resolve.LONGEST_CHAIN,
            outcome=(record.reroll_reason,) if record and record.reroll_reason else tuple(said),
        )
        return Chain(
            table=self.table,
            links=(*self.links, link),
            waiting=(*step.pending, *rest),
            found={**self.found, **found_in(step, partial(_is_unique, rules))},
        )

    @property
    def made(self) -> list[MadeRoll]:
        """As the wizard shows its rolls. These rows are never saved."""
        return [MadeRoll(_as_roll(link), link.record) for link in self.links]


def _as_roll(link: Link) -> Roll:
    stands = not (link.record and link.record.reroll_reason)
    return Roll(
        status=Roll.Status.APPLIED if stands else Roll.Status.SET_ASIDE,
        place=[1, 1] if link.is_follow_up else [1],
        outcome=link.outcome,
    )


def _is_unique(rules: Rulebook, effect: Effect) -> bool:
    prize = SYSTEMS[rules.game].prize_of(rules, effect)
    return prize is not None and prize.is_unique


def trial(rules: Rulebook, table: Table, rng: Random) -> Chain:
    chain = Chain.start(table)

    def answer(pending: PendingRoll) -> Answer:
        return resolve.app_answer(pending, chain.found, rng)

    is_unique = partial(_is_unique, rules)
    for _, step in play_out(rules, {}, chain.waiting[0], answer, is_unique=is_unique):
        chain = chain.after(rules, step)
    return chain


class _ForTheChronicle(LoggedList):
    """It belongs to no band, so every effect is left to the players."""

    def __init__(self, act: Act, chain: Chain) -> None:
        super().__init__(act, chain.waiting)
        self.chain = chain

    def taken(self) -> Taken:
        return self.chain.found

    def settle(self, step: Step) -> None:
        super().settle(step)
        self.chain = self.chain.after(self.rules, step)


def latest_chain(campaign_id: UUID, member_id: UUID, slug: str) -> Chain | None:
    entries = Entry.objects.filter(campaign=campaign_id, kind=Kind.NOTE, action__member=member_id)
    entry = entries.filter(data__chain__table=slug).standing().last()
    return Chain.model_validate(entry.data["chain"]) if entry else None


def roll_table(act: Act, slug: str, throw: Throw) -> None:
    """Go on with the member's chain, or start one. The app's dice roll it to its end."""
    chain = latest_chain(act.campaign.pk, act.member.pk, slug)
    if chain is None or not chain.waiting:
        if slug not in act.rules.tables:
            raise outdated("That table is no longer in the rules.")
        chain = Chain.start(act.rules.tables[slug])
    rolling = _ForTheChronicle(act, chain)
    rolling.run(throw)
    chain = rolling.chain
    text = f"Next: {chain.waiting[0].table.name}." if chain.waiting else "No roll is left to make."
    act.log(Kind.NOTE, text, quiet=True, data={"chain": chain.model_dump(mode="json")})
