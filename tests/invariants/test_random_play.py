"""Random legal and illegal play, in each game. `--hypothesis-seed N` tries other fights."""

from random import Random

import pytest
from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from phasekeeper.domain.games import RULESETS
from phasekeeper.language.preview import preview
from tests.invariants import babble
from tests.invariants.referee import PERMISSION, Referee

# One number stands for all of a command's choices, which keeps a long fight within what Hypothesis will draw.
whims = st.integers(0, 2**32).map(Random)


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, rules):
        super().__init__()
        self.rules = rules
        self.referee = None

    @initialize(random=whims)
    def begin(self, random):
        options = [option for option in RULESETS[self.rules].options if random.random() < 0.4]
        self.referee = Referee(self.rules, options, random.randrange(1000), at_table=random.random() < 0.5)
        self.lenience = random.choice([0, 0.2, 0.7])
        note(f"options {options}")

    def line(self, random):
        line = babble.command(self.referee.history, random)
        return line + PERMISSION if random.random() < self.lenience else line

    @rule(random=whims)
    def play_a_few_phases(self, random):
        for _ in range(3):
            self.referee.move_on()
            for _ in range(random.randint(1, 4)):
                self.referee.send(self.line(random))

    @rule()
    def let_time_pass(self):
        self.referee.time_passes()

    @rule(random=whims)
    def mistype(self, random):
        for _ in range(3):
            line = babble.garbled(self.line(random), random)
            preview(self.referee.history, line[: random.randint(0, len(line))])
            self.referee.send(line)

    @rule(random=whims)
    def undo_restores_exactly(self, random):
        self.referee.undo_restores(self.line(random))

    @rule(back=st.integers(0, 40))
    def amending_an_entry_with_itself_changes_nothing(self, back):
        self.referee.amend_with_itself(back)

    def teardown(self):
        if self.referee:
            note("\n".join(self.referee.sent))
            self.referee.the_log_holds_it_all()


@pytest.mark.parametrize("rules", RULESETS)
def test_every_invariant_holds_whatever_is_played(rules, request):
    machine = seed(request.config.getoption("hypothesis_seed") or 0)(lambda: RandomPlay(rules))
    # Shrinking a fight takes minutes, and a failure lists its commands as it is.
    quick = settings(
        phases=[Phase.generate],
        max_examples=6,
        stateful_step_count=40,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=quick)
