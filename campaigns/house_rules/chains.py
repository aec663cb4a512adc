"""Roll a table and its follow-ups outside a post-game: for the chronicle, or as a trial."""

from random import Random
from uuid import UUID

from campaigns.models import Entry, Kind, Roll
from campaigns.rolls import throws
from campaigns.rolls.throws import RollRecord, Throw
from campaigns.wizard.display import MadeRoll
from campaigns.writes.refusals import outdated
from campaigns.writes.unit_of_work import Act
from tables.engine import resolve
from tables.engine.resolve import PendingRoll, Step
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Table
from tables.engine.values import Value
from tables.wording import describe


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

    @classmethod
    def start(cls, table: Table) -> "Chain":
        return cls(table=table.slug, waiting=(PendingRoll(table=table),))

    def after(self, rules: Rulebook, step: Step) -> "Chain":
        """The chain once its next roll has come to `step`."""
        pending, *rest = self.waiting
        record = throws.roll_record(pending, step.result) if step.result else None
        said = [*(describe(rules, effect) for effect in step.effects), *step.notes]
        link = Link(
            record=record,
            is_follow_up=pending.allowance < resolve.LONGEST_CHAIN,
            outcome=(record.reroll_reason,) if record and record.reroll_reason else tuple(said),
        )
        return Chain(table=self.table, links=(*self.links, link), waiting=(*step.pending, *rest))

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


def trial(rules: Rulebook, table: Table, rng: Random) -> Chain:
    chain = Chain.start(table)
    first = chain.waiting[0]
    for _, step in resolve.play_out(rules, {}, first, lambda p: resolve.app_answer(p, {}, rng)):
        chain = chain.after(rules, step)
    return chain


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
    is_answered = False
    while chain.waiting:
        pending = chain.waiting[0]
        if resolve.is_exhausted(pending, {}):
            step = resolve.pass_over(act.rules, pending)
        elif is_answered and throw.method in ("real", "picked"):
            break
        else:
            answer = throws.answer(act, pending, throws.APP_DICE if is_answered else throw, {})
            step, is_answered = resolve.step(act.rules, {}, pending, answer), True
            assert step.result is not None
            throws.log_roll(act, pending, step.result)
        for note in step.notes:
            act.log(Kind.NOTE, note)
        chain = chain.after(act.rules, step)
    text = f"Next: {chain.waiting[0].table.name}." if chain.waiting else "No roll is left to make."
    act.log(Kind.NOTE, text, quiet=True, data={"chain": chain.model_dump(mode="json")})
