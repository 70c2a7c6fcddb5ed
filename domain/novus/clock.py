"""The round: declaring from the lowest initiative up, then resolving from the highest down."""

from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus import health
from phasekeeper.domain.novus.acting import carry_out, obstacle
from phasekeeper.domain.novus.actions import Action, Attack, Cast, Rolled, Run, Wait, target_of
from phasekeeper.domain.novus.attack import point_out_unspent, roll_action
from phasekeeper.domain.novus.effects import BoostGained, as_round_begins, expire
from phasekeeper.domain.novus.initiative import is_awaited, take_place, yet_to_come
from phasekeeper.domain.novus.plan import AP_SEVERAL, AP_SPAN, ActionGivenUp, due
from phasekeeper.domain.novus.state import (
    DECLARING,
    FIRST_WAVE,
    ROUND_AP,
    Boost,
    Fighter,
    NovusDecision,
    NovusEvent,
    NovusState,
    Planned,
)
from phasekeeper.domain.novus.values import AP_RUN, run_penalty
from phasekeeper.domain.novus.weapons import readiness_fault
from phasekeeper.domain.rulebook import Chapter

_chapter = Chapter("Novus", "The round")
ROUND_DECLARE = _chapter.rule(
    "ROUND-DECLARE",
    "Each round everyone declares his actions, from the lowest Initiative Point up.",
    reading="A declaration can be changed until the last one is made. Minions may declare as soon as one of their "
    "group does, and `next` declares nothing.",
)
ROUND_RESOLVE = _chapter.rule(
    "ROUND-RESOLVE",
    "The declared actions are resolved from the highest Initiative Point down.",
    reading="Minions who share a place may resolve together.",
    excuses=True,
)
ROUND_DUE = _chapter.rule(
    "ROUND-DUE",
    "Play does not pass on while an attack or a spell is due: it is rolled or given up. "
    "If an amendment makes one due that nobody rolled, the engine rolls it.",
    basis="engine",
)


class RoundBegan(NovusEvent, frozen=True):
    rule: ClassVar[str] = ROUND_DECLARE
    round: int

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        combatants = {name: self._afresh(fighter) for name, fighter in state.combatants.items()}
        return replace(state, round=self.round, wave=DECLARING, acting=None, blows={}, combatants=combatants)

    def _afresh(self, fighter: Fighter) -> Fighter:
        fresh = replace(fighter, plan=(), declared=False, came_up=0, delayed_to=None, blocked=False, most_ap=ROUND_AP)
        return as_round_begins(fresh, self.round) if fighter.effects else fresh


class ActionCarried(NovusEvent, frozen=True):
    rule: ClassVar[str] = AP_SPAN
    who: str
    planned: Planned

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, plan=(*state.combatants[self.who].plan, self.planned))


class WaveBegan(NovusEvent, frozen=True):
    wave: int
    rule: str

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return replace(state, wave=self.wave, acting=None, blows={})


class CameUp(NovusEvent, frozen=True):
    who: str
    wave: int
    in_group: bool = False  # in the middle of his group's one declaration

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return replace(state.changing(self.who, came_up=self.wave), acting=self.who, blows={})


class CameUpAlongside(NovusEvent, frozen=True):
    """A minion takes his turn within that of the one who is acting."""

    rule: ClassVar[str] = ROUND_RESOLVE
    who: str

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, came_up=state.wave)


class Declared(NovusEvent, frozen=True):
    rule: ClassVar[str] = ROUND_DECLARE
    who: str
    actions: tuple[Action, ...] = ()
    withdrawn: tuple[Planned, ...] = ()  # what he had declared before and not yet done

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        fighter = state.combatants[self.who]
        last = tuple(action for action in self.actions if not isinstance(action, Wait)) or fighter.last
        last_attack = last if any(isinstance(each, Attack) for each in last) else fighter.last_attack
        return state.changing(
            self.who, declared=True, plan=kept(fighter), delayed_to=None, last=last, last_attack=last_attack
        )


def kept(fighter: Fighter) -> tuple[Planned, ...]:
    """What a new declaration leaves of his plan."""
    return tuple(each for each in fighter.plan if each.carried or each.done)


def has_fallen(state: NovusState, name: str) -> bool:
    return name not in state.combatants or state[name].fallen


def lost_target(state: NovusState, planned: Planned) -> bool:
    """Whether an attack needs a new target."""
    target = target_of(planned.action)
    return bool(target) and (target not in state.combatants or (state[target].fallen and not planned.finishing))


def start(decision: NovusDecision) -> None:
    for fighter in decision.state.combatants.values():
        if fighter.initiative is None:
            take_place(decision, fighter.name)
    decision.record(RoundBegan(1))
    if first := yet_to_come(decision.state):
        decision.record(CameUp(first[0].name, DECLARING))


def pass_on(decision: NovusDecision) -> None:
    state = decision.state
    if state.wave == DECLARING and state.acting and is_awaited(state[state.acting], DECLARING):
        decision.record(Declared(state.acting))
    # When someone has just left, nobody is acting, and his fellows' attacks wait for the next `next`.
    while state.acting and (who := next((name for name, each in decision.state.combatants.items() if due(each)), None)):
        _settle(decision, who)
    for name in decision.state.blows:
        point_out_unspent(decision, name)
    advance(decision)


def _settle(decision: NovusDecision, who: str) -> None:
    fighter = decision.state[who]
    index = fighter.next_roll or 0
    planned, action = fighter.plan[index], fighter.plan[index].action
    what = "a spell" if isinstance(action, Cast) else "an attack" if isinstance(action, Attack) else "a Move"
    if not decision.insist(ROUND_DUE, f"{who} has {what} to roll. Type `resolve`, or `forgo` to give it up."):
        possible = not lost_target(decision.state, planned) and not readiness_fault(decision.state, fighter, action)
        if possible and isinstance(action, Rolled) and not obstacle(decision.state, fighter, planned):
            decision.record(PointedOut(ROUND_DUE, f"Nobody rolled for {who}, so the engine does."))
            roll_action(decision, who, index, action)
    if not decision.state[who].plan[index].done:
        decision.record(ActionGivenUp(who, index, action, ROUND_DUE))
    carry_out(decision, who)


def advance(decision: NovusDecision) -> None:
    """Go to the next stop. If nobody can act, that is the start of the next round."""
    began = decision.state.round
    while not (coming := yet_to_come(decision.state)):
        state = decision.state
        if state.round > began:
            return
        if state.wave == DECLARING:
            decision.record(WaveBegan(FIRST_WAVE, ROUND_RESOLVE))
        elif any(is_awaited(each, state.wave + 1) for each in state.combatants.values()):
            decision.record(WaveBegan(state.wave + 1, AP_SEVERAL))
        else:
            _turn_round(decision)
    last, group = decision.state.acting, coming[0].sheet.group
    in_group = bool(decision.in_group and group and last and decision.state[last].sheet.group == group)
    decision.record(CameUp(coming[0].name, decision.state.wave, in_group and decision.state.wave == DECLARING))
    if decision.state.wave != DECLARING:
        carry_out(decision, coming[0].name)


def _turn_round(decision: NovusDecision) -> None:
    played = decision.state
    for who in played.combatants:
        health.end_round(decision, who)
        expire(decision, who)
    ended = decision.state
    decision.record(RoundBegan(ended.round + 1))
    for who, fighter in ended.combatants.items():
        for planned in (each for each in fighter.plan if each.owed):
            if fighter.disability or not fighter.came_up:
                decision.record(PointedOut(AP_SPAN, f"{who} loses the action that was under way."))
            else:
                ap = min(planned.owed, decision.state[who].free)
                decision.record(ActionCarried(who, replace(planned, ap=ap, owed=planned.owed - ap, carried=True)))
        runs = [each.action for each in fighter.plan if each.done and isinstance(each.action, Run)]
        if runs and sum(run.ap for run in runs) >= played[who].round_ap:
            penalty = sum(run.ap * run_penalty(fighter.sheet, run) for run in runs)
            decision.record(BoostGained(who, Boost("ab", penalty, "last round's run", ended.round + 1, AP_RUN)))
