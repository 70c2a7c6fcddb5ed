"""Later play in the order in which it is decided again: each combatant's steps go where his turn now comes."""

from collections import deque
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.state import Moment
from phasekeeper.domain.step import Step, evolve, has_reached


class Later(Struct, frozen=True):
    """A step that stood after the change."""

    stood: Step
    was: AnyState  # before it, on the course that stood
    index: int  # its place in that course
    step: Step  # as it is to be decided: a `next` may have somewhere else to go
    stops: frozenset[Moment] = frozenset()  # turns that a `next` must not pass, as their steps are still to come


class _Turn(Struct):
    """The steps between one stop and the next."""

    moment: Moment
    steps: deque[Later]
    begun: bool = False

    @property
    def passes_on(self) -> bool:
        return bool(self.steps and self.steps[-1].stood.went)


class Turns:
    """Reads the old course only as far ahead as the order of play can matter, which is to the next change of time."""

    def __init__(self, was: AnyState, steps: Iterable[Step]) -> None:
        self._ruleset = RULESETS[was.rules]
        self._source = self._read(was, steps)
        self._turns: deque[_Turn] = deque()
        self._reordered: set[tuple[int, int]] = set()
        self._salts: dict[tuple[int, int], str] = {}  # of the step that ended each time, and so rolled for the next
        self._last: _Turn | None = None  # the turn that play is still in, once it has been read
        self._last_is_over = False
        self._unplayed: list[Moment] = []  # the turns after it, at the same time

    def take(self, state: AnyState) -> Later | None:
        """The step that comes next after this state of the new course."""
        while self._read_ahead():
            if not self._turns[0].begun:
                self._give_way(self._ruleset.moment(state), state)
            turn = self._turns[0]
            turn.begun = True
            if not turn.steps:
                self._turns.popleft()
                continue
            closing = len(turn.steps) == 1 and turn.passes_on and len(self._turns) > 1
            later = turn.steps.popleft()
            return self._directed(later, turn.moment, state) if closing else later
        return None

    def _directed(self, later: Later, moment: Moment, state: AnyState) -> Later:
        _, following, *others = self._turns
        step = replace(later.step, went=following.moment) if moment.time in self._reordered else later.step
        is_lost = self._ruleset.moment(state) == moment and has_reached(state, following.moment)
        if is_lost and following is self._last and not following.steps:  # he who passed on must not be left up
            step = replace(step, went=None)
        if (salt := self._salts.get(moment.time, "")) not in ("", step.clock_salt or step.salt):
            step = replace(step, clock_salt=salt)
        to_come = (*(each.moment for each in others), *self._unplayed)
        return replace(later, step=step, stops=frozenset(at for at in to_come if at.time == following.moment.time))

    def _give_way(self, now: Moment, state: AnyState) -> None:
        """If somebody else is up first, and his turn is among those to come, it is played first."""
        turns = self._turns
        first = turns[0].moment
        if now == first or now.time != first.time or first.who not in self._ruleset.waiting(state):
            return
        at = next((at for at, turn in enumerate(turns) if turn.moment == now), None)
        if at is None:
            return
        turn = turns[at]
        if turn is self._last:
            # Nobody has passed on from it, so it takes the `next` that led to it. One who has yet to act is not passed.
            if not (self._last_is_over and turns[at - 1].passes_on):
                return
            self._last = turns[at - 1]
            turn.steps.append(self._last.steps.pop())
        del turns[at]
        turns.appendleft(turn)
        self._reordered.add(now.time)

    def _read_ahead(self) -> bool:
        turns = self._turns
        while len(turns) < 3 or turns[-1].moment.time == turns[1].moment.time:
            if (turn := next(self._source, None)) is None:
                break
            turns.append(turn)
        return bool(turns)

    def _read(self, was: AnyState, steps: Iterable[Step]) -> Iterator[_Turn]:
        turn = _Turn(self._ruleset.moment(was), deque())
        for index, step in enumerate(steps):
            turn.steps.append(Later(step, was, index, step))
            was = evolve(was, step)
            if (now := self._ruleset.moment(was)) != turn.moment:
                if now.time != turn.moment.time and step.rolled:
                    self._salts[turn.moment.time] = step.clock_salt or step.salt
                yield turn
                turn = _Turn(now, deque())
        self._last, self._last_is_over = turn, self._ruleset.has_acted(was)
        self._unplayed = [Moment(turn.moment.time, who) for who in self._ruleset.waiting(was)]
        yield turn
