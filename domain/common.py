"""Commands and events that every game has."""

from typing import Any, ClassVar

from msgspec.structs import replace

from phasekeeper.domain.decision import Decision
from phasekeeper.domain.messages import Command, EntryNumber, Event, Impossible
from phasekeeper.domain.rulebook import ANY_GAME, TITLES, BadInput, Refusal
from phasekeeper.domain.state import State

MOST_COMBATANTS = 500
NOT_BEGUN = "The fight has not begun. Type `start` first."

FIGHT_START = ANY_GAME.rule(
    "FIGHT-START",
    "A fight starts once, with somebody in it, and nobody acts before that.",
    reading="The GM may allow a HERO action beforehand. Any other command that is allowed then starts the fight.",
)
GM_WORD = ANY_GAME.rule(
    "GM-WORD",
    "The GM may set any value, mark any condition and change any option. It goes on the record, "
    "and what follows from it happens as it would in play.",
)


def require_started(state: State[Any]) -> None:
    if not state.started:
        raise Refusal(FIGHT_START, NOT_BEGUN)


def ensure_started(decision: Decision[Any]) -> None:
    """For a command that means nothing without the clock: if the GM allows it before the start, the fight starts."""
    if not decision.state.started:
        decision.forbid(FIGHT_START, NOT_BEGUN)
        Start().decide(decision)


def require_place(state: State[Any], name: str, *, again: bool) -> None:
    """Check that a sheet can join under this name or, `again`, replace the one that has it."""
    if again:
        _ = state[name]
    elif name.casefold() in {other.casefold() for other in state.combatants}:
        raise BadInput(f"There is already a combatant called {name}. Give this one another name.")
    elif len(state.combatants) >= MOST_COMBATANTS:
        raise BadInput(f"A fight holds at most {MOST_COMBATANTS} combatants.")


class FightStarted(Event, frozen=True):
    rule: ClassVar[str] = FIGHT_START

    def evolve(self, state: State[Any], entry: EntryNumber) -> State[Any]:
        if state.started:
            raise Impossible("the fight had already started")
        return replace(state, started=True)


class Start(Command, frozen=True):
    def decide(self, decision: Decision[Any]) -> None:
        if decision.state.started:
            decision.forbid(FIGHT_START, "The fight is already under way. Type `next` to pass on.")
        elif not decision.state.combatants:
            decision.forbid(FIGHT_START, "Nobody is here to fight. Bring someone in with `add NAME` or `join ROSTER`.")
        else:
            decision.record(FightStarted())
            decision.ruleset.start(decision)


class Next(Command, frozen=True):
    group: bool = False  # also pass the rest of the acting minion's group

    def decide(self, decision: Decision[Any]) -> None:
        if not decision.state.started:
            ensure_started(decision)
            return
        time, group = decision.ruleset.moment(decision.state).time, _acting_group(decision.state)
        decision.ruleset.pass_on(decision)
        while (
            self.group
            and group
            and _acting_group(decision.state) == group
            and decision.ruleset.moment(decision.state).time == time
        ):
            decision.ruleset.pass_on(decision)


def _acting_group(state: State[Any]) -> str:
    return state[state.acting].sheet.group if state.acting else ""


class CombatantLeft(Event, frozen=True):
    who: str

    def evolve(self, state: State[Any], entry: EntryNumber) -> State[Any]:
        return state.without(self.who)


class Leave(Command, frozen=True):
    discretion = "cast"
    who: str

    def decide(self, decision: Decision[Any]) -> None:
        was_acting = decision.state[self.who].name == decision.state.acting
        decision.ruleset.leave(decision, self.who)
        decision.record(CombatantLeft(self.who))
        if was_acting and decision.state.combatants:
            decision.ruleset.pass_on(decision)


class OptionSwitched(Event, frozen=True):
    rule: ClassVar[str] = GM_WORD
    option: str
    on: bool

    def evolve(self, state: State[Any], entry: EntryNumber) -> State[Any]:
        others = set(state.options) - {self.option}
        return replace(state, options=tuple(sorted(others | {self.option} if self.on else others)))


class SwitchOption(Command, frozen=True):
    discretion = "correction"
    option: str
    on: bool

    def decide(self, decision: Decision[Any]) -> None:
        if self.option not in decision.ruleset.options:
            known = ", ".join(decision.ruleset.options) or "none"
            raise BadInput(f"{TITLES[decision.ruleset.name]} has no option {self.option}. Its options: {known}.")
        decision.record(OptionSwitched(self.option, self.on))


class SetValue(Command, frozen=True):
    discretion = "correction"
    who: str
    field: str
    value: int
    relative: bool = False

    def decide(self, decision: Decision[Any]) -> None:
        now = decision.ruleset.value(decision.state, self.who, self.field)
        decision.ruleset.set_value(decision, self.who, self.field, now + self.value if self.relative else self.value)


class Refill(Command, frozen=True):
    discretion = "correction"
    who: str
    field: str

    def decide(self, decision: Decision[Any]) -> None:
        if (full := decision.ruleset.full_value(decision.state, self.who, self.field)) is None:
            raise BadInput(f"`max` is for what play wears down, and {self.field} has no full value. Give a number.")
        decision.ruleset.set_value(decision, self.who, self.field, full)


class ConditionGained(Event, frozen=True):
    who: str
    condition: str
    rule: str

    def evolve(self, state: State[Any], entry: EntryNumber) -> State[Any]:
        conditions = state.combatants[self.who].conditions
        return state.changing(self.who, conditions={**conditions, self.condition: entry})


class ConditionEnded(Event, frozen=True):
    who: str
    condition: str
    rule: str

    def evolve(self, state: State[Any], entry: EntryNumber) -> State[Any]:
        conditions = dict(state.combatants[self.who].conditions)
        del conditions[self.condition]
        return state.changing(self.who, conditions=conditions)


def put_condition(decision: Decision[Any], who: str, condition: str, rule: str, *, on: bool = True) -> None:
    """Record a condition's start or end, unless things already stand that way."""
    if on != (condition in decision.state[who].conditions):
        decision.record((ConditionGained if on else ConditionEnded)(who, condition, rule))


class Mark(Command, frozen=True):
    discretion = "correction"
    who: str
    condition: str
    on: bool = True

    def decide(self, decision: Decision[Any]) -> None:
        decision.ruleset.mark(decision, self.who, self.condition, on=self.on)


class VisibilityChanged(Event, frozen=True):
    who: str
    hidden: bool

    def evolve(self, state: State[Any], entry: EntryNumber) -> State[Any]:
        return state.changing(self.who, sheet=replace(state.combatants[self.who].sheet, hidden=self.hidden))


class Hide(Command, frozen=True):
    discretion = "cast"
    who: str
    hidden: bool = True

    def decide(self, decision: Decision[Any]) -> None:
        decision.record(VisibilityChanged(decision.state[self.who].name, self.hidden))


class NoteTaken(Event, frozen=True):
    text: str


class Note(Command, frozen=True):
    text: str

    def decide(self, decision: Decision[Any]) -> None:
        decision.record(NoteTaken(self.text))
