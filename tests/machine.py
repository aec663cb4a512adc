"""The part of a random-play state machine that is the same for every game."""

from django.db import transaction
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from campaigns.audit import audit
from campaigns.invariants import faults, overdrafts
from campaigns.refusals import Refusal
from campaigns.undo import standing_actions, undo
from campaigns.writing import Ticket
from tests.cast import Cast, is_second_run

# Picks from a list that only exists at run time: see `pick`.
indices = st.integers(0, 1000)


def pick(options, index):
    options = list(options)
    return options[index % len(options)] if options else None


class PlayMachine(RuleBasedStateMachine):
    """A subclass names its `system`, and adds rules that call `attempt`."""

    system = ""
    options = {}

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.cast = Cast(self.system, **self.options)
        self.state = None
        self.first_action = None

    def begin(self):
        """Call it once the bands are founded: undo reaches back no further than this."""
        self.state = self.start = self.cast.state()
        self.first_action = self.cast.last_action().pk + 1

    def attempt(self, person, action, *arguments, take_back=False, **keywords):
        """A refusal changes nothing. With `take_back`, undo must restore the exact state."""
        before = self.state
        try:
            person.do(action, *arguments, **keywords)
        except Refusal:
            assert self.cast.state() == before
            return False
        campaign = self.cast.campaign
        assert [*faults(campaign), *overdrafts(campaign)] == []
        if take_back:
            self.cast.organiser.undo(person.last_action)
            assert self.cast.state() == before
        else:
            self.state = self.cast.state()
        return not take_back

    def standing(self):
        return standing_actions(self.cast.campaign, pk__gte=self.first_action)

    @rule(index=indices, recent=st.booleans())
    def undo_anything_with_whatever_is_in_its_way(self, index, recent):
        standing = self.standing()
        if action := pick(standing[-4:] if recent else standing, index):
            self.cast.organiser.undo(action, later_ones_too=True)
            self.state = self.cast.state()
            assert audit(self.cast.campaign) == []

    def teardown(self):
        try:
            if self.first_action:
                assert audit(self.cast.campaign) == []
                if standing := self.standing():
                    self.cast.organiser.do(undo, standing, "Undid it all.", ticket=Ticket())
                assert self.cast.state() == self.start
        finally:
            transaction.savepoint_rollback(self.savepoint)


def play(machine, *, games, moves, reached, wanted):
    """Play seeded games, and more if need be, until all that is `wanted` is in `reached`."""
    if is_second_run():
        games //= 2
    options = settings(max_examples=games, stateful_step_count=moves)
    for number in range(8):
        run_state_machine_as_test(seed(number)(machine), settings=options)
        if not (missed := set(wanted) - set(reached)):
            return
    raise AssertionError(f"Random play never reached {missed}.")
