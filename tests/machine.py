"""The part of a random-play state machine that is the same for every game."""

from django.db import transaction
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from campaigns.games.corrections import undo_game
from campaigns.models import Band, Kind
from campaigns.registry import system_of
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.wizard.flow import undo_from
from campaigns.writes.audit import audit
from campaigns.writes.invariants import faults, overdrafts, shared_names
from campaigns.writes.refusals import Refusal
from campaigns.writes.undo import standing_actions, undo, undo_action
from campaigns.writes.unit_of_work import Ticket
from tests.cast import Cast
from tests.transfer.files import without_keys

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
            self.take_back(undo_action, action.pk)

    @rule(index=indices, step=indices)
    def go_back_in_a_post_game(self, index, step):
        worked = [action for action in self.standing() if action.step]
        if action := pick(worked[-6:], index):
            steps = [each.step for each in worked if each.side_id == action.side_id]
            self.take_back(undo_from, action.side_id, pick(steps, step))

    @rule(index=indices)
    def undo_a_whole_game(self, index):
        recordings = [action for action in self.standing() if Kind.GAME in action.kinds]
        if action := pick(recordings[-2:], index):
            self.take_back(undo_game, action.game_id)

    def take_back(self, way, *arguments):
        self.cast.organiser.do(way, *arguments, ticket=Ticket(confirmed=True))
        self.state = self.cast.state()
        assert audit(self.cast.campaign) == []
        assert list(shared_names(self.cast.campaign)) == []
        self.assert_history_agrees_with_the_sheets()

    def assert_history_agrees_with_the_sheets(self):
        """For each band that has done nothing since it finished a post-game."""
        campaign = self.cast.campaign
        last_actions = {action.band_id: action for action in standing_actions(campaign)}
        for band in Band.objects.filter(campaign=campaign, pk__in=last_actions):
            band.campaign = campaign
            if closing := last_actions[band.pk].entries.filter(kind=Kind.CLOSING).last():
                sheet = system_of(campaign).roster(band)
                assert closing.data["roster"] == sheet.model_dump(mode="json")

    def assert_it_can_be_moved(self):
        data = export_campaign(self.cast.campaign_id)
        with transaction.atomic():
            copy = import_campaign(data, self.cast.organiser.user)
            assert without_keys(export_campaign(copy.pk)) == without_keys(data)
            transaction.set_rollback(True)

    def teardown(self):
        try:
            if self.first_action:
                assert audit(self.cast.campaign) == []
                self.assert_it_can_be_moved()
                if standing := self.standing():
                    self.cast.organiser.do(undo, standing, "Undid it all.", ticket=Ticket())
                assert self.cast.state() == self.start
                self.assert_it_can_be_moved()
        finally:
            transaction.savepoint_rollback(self.savepoint)


def play(machine, *, games, moves, reached, wanted):
    """Play seeded games, and more if need be, until all that is `wanted` is in `reached`."""
    options = settings(max_examples=games, stateful_step_count=moves)
    for number in range(8):
        run_state_machine_as_test(seed(number)(machine), settings=options)
        if not (missed := set(wanted) - set(reached)):
            return
    raise AssertionError(f"Random play never reached {missed}.")
