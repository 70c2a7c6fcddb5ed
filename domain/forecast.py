"""Playing the rest of a fight by the game's tactic, through the same `decide` as at the table."""

from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.common import Next, Start
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Command, EntryNumber
from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.domain.state import GameState, Moment
from phasekeeper.domain.step import Instruction, Step, decide
from phasekeeper.domain.tactic import require_sides, sides_in

MOST_TRIES = 200  # of one kind of command at one stop, in case Moves grant each other attacks without end

_NEXT = Next()


class Setup(Struct, Generic[GameState], frozen=True):
    """All that a forecast's fights depend on."""

    state: GameState
    next_entry: int  # the rules compare entries, to tell what happened first
    seed: int = 1
    spread: tuple[str, ...] = ()  # the sides that spread their fire

    def check(self) -> None:
        require_sides(self.state)
        for side in set(self.spread) - set(sides := sides_in(self.state)):
            raise BadInput(f"There is no side called {side}. Choose from {', '.join(sides)}.")


class Outcome(Struct, frozen=True, array_like=True, gc=False):
    """How one fight ended."""

    winner: str | None
    length: float  # in Turns or rounds
    fell: tuple[str, ...]  # at any time, whether or not he got up again
    died: tuple[str, ...]
    lost: dict[str, tuple[int, ...]]  # by each side, of each gauge
    used: tuple[tuple[str, str], ...]  # who used which ability; one name stands for all with the same sheet


class Trial:
    """One fight. Its dice come from the forecast's seed and its own number, and never from the real fight's."""

    def __init__(self, setup: Setup, number: int, steps: list[Step] | None = None) -> None:
        self.state = setup.state
        self.used: set[tuple[str, tuple[str, ...]]] = set()
        self._seed = f"forecast {setup.seed}/{number}"
        self._entry = setup.next_entry
        self._steps = steps
        self._stop = ""
        self._tries: dict[str, int] = {}

    def come_to(self, moment: Moment) -> None:
        self._stop = f"{moment.time[0]} {moment.time[1]} {moment.who}"

    def attempt(self, command: Command) -> bool:
        # Dice go by the stop and the kind of command, so two fights that differ a little still share most of them.
        origin = f"{self._stop} {type(command).__name__}"
        tries = self._tries[origin] = self._tries.get(origin, 0) + 1
        if tries > MOST_TRIES:
            return False
        draft = Step(EntryNumber(self._entry), Instruction((command,)), origin=f"{origin} {tries}")
        try:
            decided = decide(self.state, draft, self._seed)
        except Refusal:
            return False
        self.state, self._entry = decided.state, self._entry + 1
        if self._steps is not None:
            self._steps.append(decided.step)
        return True

    def note(self, who: str, *abilities: str) -> None:
        self.used.add((who, abilities))


class Forecaster:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._ruleset = setup, RULESETS[setup.state.rules]
        self.tactic = self._ruleset.tactic(setup.state, setup.spread)
        self._had = self._gauges(setup.state)

    def play(self, number: int, steps: list[Step] | None = None) -> Outcome:
        """The fight of this number. Its steps are added to `steps`."""
        tactic, trial, fell = self.tactic, Trial(self._setup, number, steps), set[str]()
        tactic.begin(number)
        if not trial.state.started:
            trial.attempt(Start())
        began, period = tactic.clock(trial.state), -1
        moment = None
        while len(standing := self._standing(trial.state, fell)) > 1:
            if (now := self._ruleset.moment(trial.state)) == moment:
                if not trial.attempt(_NEXT):
                    break
                now = self._ruleset.moment(trial.state)
            if (passed := (tactic.clock(trial.state) - began) // tactic.ticks) != period:
                period = passed
                if not self._could_end(trial.state, tactic.limit - period):
                    standing = self._standing(trial.state, fell)
                    break
            moment = now
            trial.come_to(moment)
            tactic.act(trial)
        state, has = trial.state, self._gauges(trial.state)
        return Outcome(
            winner=standing.pop() if len(standing) == 1 else None,
            length=(tactic.clock(state) - began + (state is not self._setup.state)) / tactic.ticks,
            fell=tuple(sorted(fell)),
            died=tuple(who for who, each in state.combatants.items() if tactic.is_dead(each)),
            lost={side: tuple(map(int.__sub__, had, has[side])) for side, had in self._had.items()},
            used=tuple(sorted({(tactic.twins[who], name) for who, names in trial.used for name in names})),
        )

    def instructions(self, number: int) -> list[Instruction]:
        """What plays the same fight in any log. Its dice are given as the table's, so no other seed touches them."""
        steps: list[Step] = []
        self.play(number, steps)
        return [replace(step.instruction, dice=step.rolled) for step in steps]

    def _standing(self, state: AnyState, fell: set[str]) -> set[str]:
        """The sides that have someone up. Those who are down are added to `fell`."""
        sides, is_down, standing = self.tactic.sides, self.tactic.is_down, set()
        for who, each in state.combatants.items():
            if each.conditions and is_down(each):
                fell.add(who)
            else:
                standing.add(sides[who])
        return standing

    def _could_end(self, state: AnyState, periods: int) -> bool:
        standing = (who for who, each in state.combatants.items() if not self.tactic.is_down(each))
        return periods > 0 and any(self.tactic.could_fall(state, who, periods) for who in standing)

    def _gauges(self, state: AnyState) -> dict[str, list[int]]:
        """Each side's totals. Nobody counts for less than nothing."""
        values: dict[str, list[list[int]]] = {}
        for who, side in self.tactic.sides.items():
            values.setdefault(side, []).append([max(0, each.now) for each in self._ruleset.gauges(state, who)])
        return {side: [*map(sum, zip(*rows, strict=True))] for side, rows in values.items()}
