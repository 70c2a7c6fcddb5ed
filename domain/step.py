"""`decide` and `evolve`: one order becomes one step, and a step's events become the next state."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.common import Next
from phasekeeper.domain.dice import Dice, Roll
from phasekeeper.domain.games import RULESETS, AnyCommand, AnyEvent, AnyState
from phasekeeper.domain.messages import Impossible, subject
from phasekeeper.domain.rulebook import RULES, BadInput, Refusal
from phasekeeper.domain.state import Moment
from phasekeeper.domain.table import PointedOut, Table

MOST_STOPS = 2000  # for one replayed `next`; an imported log could name a time that never comes

# How a forged command or event fails: it decodes, but does not fit the state that it meets.
_NONSENSE = (Impossible, LookupError, AttributeError, TypeError, ValueError)


class Order(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One line from the GM, understood: a command, or one for each member of a group."""

    commands: tuple[AnyCommand, ...]
    dice: tuple[Roll, ...] = ()  # the table's
    reason: str = ""  # the GM's permission
    text: str = ""  # as typed, for people to read
    actor: str = ""  # who was named before the colon; a replacement for this order is his too


class Step(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An order with its outcome, and all that is needed to decide it again."""

    number: int  # the entry that people know it by, which an amendment does not change
    order: Order
    events: tuple[AnyEvent, ...] = ()
    rolled: tuple[Roll, ...] = ()  # the engine's dice
    lifted: tuple[str, ...] = ()  # the rules that the order's permission is for
    went: Moment | None = None  # where a `next` first stopped
    origin: str = ""  # stands for `number` in the hash of an inserted step's dice

    @property
    def routine(self) -> bool:
        """It only passes play on."""
        return self.went is not None and not any(event.is_blow for event in self.events)


class Decided(Struct, frozen=True):
    step: Step
    state: AnyState


def decide(state: AnyState, draft: Step, seed: str, *, kept: Iterable[Roll] = ()) -> Decided:
    """Decide a step that has only its number and order. `kept` are dice from a step that it replaces."""
    dice = Dice(seed, draft.origin or str(draft.number), draft.order.dice, kept)
    return _play(Table(RULESETS[state.rules], state, draft.number, dice, reason=draft.order.reason), draft)


def decide_again(state: AnyState, step: Step, seed: str, *, allow: str = "") -> Decided:
    """Decide a step on its own dice, lifting the rules it lifted and, unless `allow`ed, no others."""
    step = replace(step, order=replace(step.order, reason=allow or step.order.reason))
    dice = Dice(seed, step.origin or str(step.number), (), step.order.dice)
    only = None if allow else step.lifted
    table = Table(RULESETS[state.rules], state, step.number, dice, reason=step.order.reason, only=only, rerun=True)
    try:
        return _play(table, step)
    except _NONSENSE as error:
        raise BadInput(f"Entry {step.number} holds no command that could have been given ({error!r}).") from error


def evolve(state: AnyState, steps: Iterable[Step]) -> AnyState:
    for step in steps:
        try:
            for event in step.events:
                state = event.evolve(state, step.number)
        except _NONSENSE as error:
            raise Impossible(f"entry {step.number} records something impossible ({error!r})") from error
    return state


def _play(table: Table[Any], step: Step) -> Decided:
    commands = step.order.commands
    went = step.went
    if commands:
        # What an amendment left unsettled must not use up this command's dice.
        table.dice.owner = "left over"
        table.ruleset.admit(table, commands[0])
        table.dice.owner = ""
    if len(commands) != 1:
        _play_group(table, step.order)
    elif not isinstance(commands[0], Next):
        commands[0].decide(table)
    elif went is None:
        commands[0].decide(table)
        went = table.ruleset.moment(table.state)
    else:
        _pass_on_to(table, went)
    decided = replace(
        step,
        order=replace(step.order, dice=table.dice.given),
        events=tuple(table.events),
        rolled=table.dice.rolled,
        lifted=tuple(dict.fromkeys((*step.lifted, *table.lifted))),
        went=went,
    )
    return Decided(decided, table.state)


def _play_group(table: Table[Any], order: Order) -> None:
    excused: dict[str, Refusal] = {}
    for command in order.commands:
        table.dice.owner, before = subject(command), len(table.events)
        try:
            command.decide(table)
        except Refusal as refusal:
            if not RULES[refusal.rule].excuses or len(table.events) != before:
                raise
            excused[subject(command)] = refusal
    refusals = list(excused.values())
    if refusals and len(refusals) == len(order.commands):
        raise refusals[0]
    # That the fallen take no part goes without saying.
    if idle := [who for who in excused if table.ruleset.gauges(table.state, who)[0].now > 0]:
        table.record(PointedOut(excused[idle[0]].rule, f"Taking no part: {', '.join(idle)}."))


def _pass_on_to(table: Table[Any], goal: Moment) -> None:
    for _ in range(MOST_STOPS):
        if _reached(table, goal):
            return
        Next().decide(table)  # one stop at a time, since `next group` could pass the goal
    raise BadInput(f"This `next` would have to pass more than {MOST_STOPS} stops to get where it first went. Drop it.")


def _reached(table: Table[Any], goal: Moment) -> bool:
    """Whether play has come to `goal`, or past it because that Phase no longer happens."""
    now = table.ruleset.moment(table.state)
    if now.time != goal.time:
        return now.time > goal.time
    return now.who == goal.who or goal.who not in table.ruleset.waiting(table.state)
