"""One line that is a command for each of several combatants."""

from collections.abc import Sequence
from typing import Any

from phasekeeper.domain.decision import Decision, PointedOut, Unattended
from phasekeeper.domain.messages import Command, Event, subject
from phasekeeper.domain.rulebook import ANY_GAME, RULES, NothingToDo, Refusal
from phasekeeper.domain.ruleset import Option

HOLD_FIRE = "hold-fire"
HOLDING_FIRE = Option("When a group's target falls, those who have yet to attack keep their action.", usual=True)

GROUP_FIRE = ANY_GAME.rule(
    "GROUP-FIRE",
    "With the option hold-fire, once a group's attack has felled its target, the members who have yet to attack him "
    "keep their action.",
    reading="While a hit waits for the table's damage dice, the next member's attack on that target waits too.",
    firm=True,
)


class FireHeld(Event, frozen=True):
    rule = GROUP_FIRE
    who: str
    target: str


def play_together(decision: Decision[Any], commands: Sequence[Command]) -> dict[str, Refusal]:
    """Returns those who take no part, each with the reason."""
    excused: dict[str, Refusal] = {}
    state, ruleset = decision.state, decision.ruleset
    victims = (who for each in commands for who in each.victims) if HOLD_FIRE in state.options else ()
    standing = {who for who in victims if who in state.combatants and not ruleset.is_down(state, who)}
    for command in commands:
        decision.dice.owner, before = subject(command), len(decision.events)
        try:
            if not (standing and _keeps_action(decision, command, standing)):
                command.decide(decision)
        except Refusal as refusal:
            if RULES[refusal.rule].excuses and len(decision.events) == before:
                excused[subject(command)] = refusal
            elif not (isinstance(refusal, NothingToDo) and isinstance(decision, Unattended)):
                raise
    refusals = list(excused.values())
    if refusals and len(refusals) == len(commands):
        raise refusals[0]
    # That the fallen take no part goes without saying.
    if idle := [who for who in excused if decision.ruleset.gauges(decision.state, who)[0].now > 0]:
        reasons = {excused[who].message for who in idle}
        reason = f" {reasons.pop()}" if len(reasons) == 1 else ""
        decision.record(PointedOut(excused[idle[0]].rule, f"Taking no part: {', '.join(idle)}.{reason}"))
    return excused


def _keeps_action(decision: Decision[Any], command: Command, standing: set[str]) -> bool:
    """One who was down before the volley is attacked on purpose."""
    who, victims, ruleset = subject(command), command.victims, decision.ruleset
    if not victims or not standing.issuperset(victims):
        return False
    if all(ruleset.is_down(decision.state, each) for each in victims) and decision.trial(command):
        decision.record(FireHeld(who, victims[0]))
        return True
    return ruleset.puts_off(decision, command)
