"""Spending a Phase: who may act, how much is left, and what happens as it ends."""

from typing import Any

from msgspec.structs import replace

from phasekeeper.domain.common import FIGHT_START, NOT_BEGUN
from phasekeeper.domain.hero.health.effects import expire
from phasekeeper.domain.hero.health.endurance import spend_end
from phasekeeper.domain.hero.health.vitals import require_able
from phasekeeper.domain.hero.levels.coverage import suits
from phasekeeper.domain.hero.levels.lapsing import lapse
from phasekeeper.domain.hero.mechanic import announce, in_play, permit
from phasekeeper.domain.hero.model.questions import Intent
from phasekeeper.domain.hero.model.sheet import FULL
from phasekeeper.domain.hero.model.state import NEVER, FighterEvent, HeroDecision, HeroState, Phase, Signal
from phasekeeper.domain.hero.time.speed import TIME_CHART, next_action, segment_of, too_early
from phasekeeper.domain.messages import NO_ENTRY, EntryNumber
from phasekeeper.domain.rulebook import Chapter

_chapter = Chapter("HERO", "Actions")
ACT_TURN = _chapter.rule("ACT-TURN", "A character acts only in his own Phase or with a held action.", excuses=True)
ACT_PHASE = _chapter.rule(
    "ACT-PHASE",
    "A Phase is two halves, and a Full Phase action takes both. An attack or a defensive maneuver takes a "
    "half and ends it, so one may move and then attack, but not the other way round.",
    excuses=True,
)


class PhaseBegan(FighterEvent, frozen=True):
    rule = TIME_CHART
    left: int = FULL

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        phase = Phase(self.left, stance_before=fighter.stance, wary_before=fighter.wary)
        now, phases = state.tick, fighter.phases + 1  # as `come_up` has them, which would take twice as long
        return state.having(
            replace(fighter, came_up=now, phases=phases, on_skill=0, phase=phase, stance=None, wary=False)
        )


class PhasePutOff(FighterEvent, frozen=True):
    """Someone has overtaken him before he did anything, so his Phase is still to come."""

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        if fighter.phase is None:
            raise ValueError(f"{self.who}'s Phase had not begun")
        stance, wary = fighter.phase.stance_before, fighter.phase.wary_before
        return state.changing(self.who, phase=None, came_up=NEVER, phases=fighter.phases - 1, stance=stance, wary=wary)


class TimeSpent(FighterEvent, frozen=True):
    rule = ACT_PHASE
    halves: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        if phase := fighter.phase:
            phase = replace(phase, left=phase.left - self.halves if phase.left > self.halves else 0)
        return state.having(replace(fighter, acted=state.tick, phase=phase))


class PhaseEnded(FighterEvent, frozen=True):
    unused: tuple[str, ...] = ()  # the purchases that cover nothing that he did in it

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        assigned = fighter.phase.assigned if fighter.phase else NO_ENTRY
        return state.having(replace(fighter, phase=None, last_assigned=assigned, unused=self.unused, flung=None))


def come_up(state: HeroState, who: str, **changes: Any) -> HeroState:
    """The state once a Phase of his has begun, or gone by."""
    fighter = state.combatants[who]
    return state.having(replace(fighter, came_up=state.tick, phases=fighter.phases + 1, on_skill=0, **changes))


def require_time(decision: HeroDecision, who: str, halves: int, intent: Intent | None) -> None:
    """`intent` is None for a hold, which is how someone who came up early waits."""
    if decision.state.ongoing:
        announce(decision, Signal.ACTS, who)
    state, fighter = decision.state, decision.state[who]
    if not state.started:
        decision.forbid(FIGHT_START, NOT_BEGUN)
    require_able(decision, who)
    if fighter.phase:
        if fighter.phase.left < halves == FULL:
            decision.forbid(ACT_PHASE, f"{who} has only a Half Phase left. Take a Half Phase action, or hold it.")
        if intent and (fault := too_early(state, fighter, intent)):
            decision.forbid(*fault)
    elif state.acting == who:
        decision.forbid(ACT_PHASE, f"{who}'s Phase is over. Type `next`, or `undo` the action that ended it.")
    elif state.started:
        tick = next_action(state, fighter)
        when = f"The next one is in Segment {segment_of(tick)}" if tick else "There is none to come"
        decision.forbid(ACT_TURN, f"It is not {who}'s Phase. {when}; until then only an Abort is possible.")


def spend_time(decision: HeroDecision, intent: Intent, halves: int) -> None:
    require_time(decision, intent.who, halves, intent)
    decision.record(TimeSpent(intent.who, halves))
    permit(decision, intent)


def end_if_spent(decision: HeroDecision, intent: Intent) -> None:
    phase = decision.state[intent.who].phase
    if phase and not phase.left:
        end_phase(decision, intent)


def end_phase(decision: HeroDecision, intent: Intent) -> None:
    who = intent.who
    if decision.state.ongoing and decision.state[who].phase:
        announce(decision, Signal.PHASE_ENDS, who)
    if (fighter := decision.state[who]).phase:
        lapse(decision, intent)
        decision.record(PhaseEnded(who, tuple([each.name for each in fighter.sheet.levels if not suits(each, intent)])))
        pay_upkeep(decision, who)
        expire(decision, who)


def pay_upkeep(decision: HeroDecision, who: str) -> None:
    if mechanics := in_play(decision.state, decision.state[who]):
        spend_end(decision, who, *(term for each in mechanics for term in each.upkeep(decision, who)))
