"""Passing from one Phase to the next, and all that happens between them."""

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.health.effects import expire
from phasekeeper.domain.hero.health.vitals import DISABLING, KNOCKED_OUT, STUN_LOCK, STUNNING, bleed
from phasekeeper.domain.hero.levels.lapsing import switch_off
from phasekeeper.domain.hero.mechanic import announce
from phasekeeper.domain.hero.model.conditions import AWED, HESITANT, MOD_PRESENCE, MOD_SURPRISED, UNAWARE, among
from phasekeeper.domain.hero.model.options import LONG_HOLDS, NO_STUN_LOCK
from phasekeeper.domain.hero.model.questions import Intent
from phasekeeper.domain.hero.model.sheet import FULL, HALF
from phasekeeper.domain.hero.model.state import (
    STUNNED,
    UNCONSCIOUS,
    Fighter,
    FighterEvent,
    HeroDecision,
    HeroEvent,
    HeroState,
    Signal,
)
from phasekeeper.domain.hero.time.abort import ABORT, is_surprised
from phasekeeper.domain.hero.time.actions import ACT_HOLD, lose_hold
from phasekeeper.domain.hero.time.phase import PhaseBegan, PhasePutOff, come_up, end_phase, pay_upkeep
from phasekeeper.domain.hero.time.recovery import (
    REC_OUT,
    REC_POST_12,
    RecoveryBegun,
    finish_recoveries,
    post_segment_12,
    recovers_in_phase,
)
from phasekeeper.domain.hero.time.speed import (
    TIME_CHART,
    has_phase,
    in_order,
    next_to_come,
    roll_ties,
    take_up_speeds,
    yet_to_come,
)
from phasekeeper.domain.messages import NO_ENTRY, EntryNumber

# With nobody able to act, `next` gives up after this many Segments, so that the GM can step in.
IDLE_SEGMENTS = 24


class SegmentBegan(HeroEvent, frozen=True):
    rule = TIME_CHART
    turn: int
    segment: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return replace(state, turn=self.turn, segment=self.segment, acting=None)


class TurnEnded(HeroEvent, frozen=True):
    rule = REC_POST_12
    turn: int


class CameUp(FighterEvent, frozen=True):
    """Play stops for him. Minions begin their Phase together, and then come up one by one."""

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return replace(state, acting=state.combatants[self.who].sheet.name)


class PhaseLost(FighterEvent, frozen=True):
    because: str  # a word of the clock's, or the kind of what is ongoing and takes the Phase
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        if self.because == "abort":
            return come_up(state, self.who, acted=state.tick, aborted=NO_ENTRY)
        if self.because in ("stunned", "stun-lock", "unconscious", "surprise", "awe"):
            return come_up(state, self.who, stance=None, wary=False)
        return come_up(state, self.who)


def start(decision: HeroDecision) -> None:
    _begin_segment(decision, decision.state.tick)
    for fighter in yet_to_come(decision.state):
        if is_surprised(fighter):
            decision.record(PhaseLost(fighter.name, "surprise", MOD_SURPRISED))
    pass_on(decision)


def pass_on(decision: HeroDecision) -> None:
    if (who := decision.state.acting) and (phase := decision.state[who].phase) and not phase.held:
        end_phase(decision, Intent(who))
    last = decision.state.tick + IDLE_SEGMENTS
    while not (ready := in_phase(decision.state)):
        if together := next_to_come(decision.state):
            for fighter in together:
                _begin_phase(decision, fighter.sheet.name)
        elif decision.state.tick >= last:
            return
        else:
            _end_segment(decision)
            _begin_segment(decision, _next_busy_tick(decision.state))
    decision.record(CameUp(ready[0].name))


def let_in(decision: HeroDecision, who: str) -> None:
    """Stop for someone who has just moved ahead of the one who is up, if that one has done nothing yet."""
    state = decision.state
    acting = state[state.acting] if state.acting else None
    if acting and acting in in_phase(state) and acting.acted != state.tick and state[who] in yet_to_come(state):
        names = [each.name for each in in_order(state)]
        if names.index(who) < names.index(acting.name):
            _begin_phase(decision, who)
            if decision.state[who].phase:
                decision.record(*(PhasePutOff(each.name) for each in in_phase(state) if _untouched(state, each)))
                decision.record(CameUp(who))


def _untouched(state: HeroState, fighter: Fighter) -> bool:
    phase = fighter.phase
    whole = phase is not None and phase.left == FULL and not (phase.assigned or fighter.on_skill)
    return whole and fighter.acted != state.tick and fighter.came_up == state.tick


def in_phase(state: HeroState) -> list[Fighter]:
    """Those whose Phase has begun, and who have neither spent nor held it."""
    return [each for each in state.combatants.values() if each.phase and not each.phase.held]


def _begin_phase(decision: HeroDecision, who: str) -> None:
    if decision.state.ongoing:
        announce(decision, Signal.PHASE_NEARS, who)
    if decision.state[who].phase:
        lose_hold(decision, who)
    state, fighter = decision.state, decision.state[who]
    if fighter.aborted:
        decision.record(PhaseLost(who, "abort", ABORT))
        pay_upkeep(decision, who)
    elif LONG_HOLDS in state.options and fighter.acted == state.tick:
        decision.record(PhaseLost(who, "hold", ACT_HOLD))
    elif state.ongoing and (busy := next((x for x in state.ongoing if x.takes_phase and x.by == who), None)):
        decision.record(PhaseLost(who, busy.kind, busy.takes_phase))
        pay_upkeep(decision, who)
    elif STUNNED in fighter.conditions:
        if fighter.hurt_stunned == state.tick and NO_STUN_LOCK not in state.options:
            decision.record(PhaseLost(who, "stun-lock", STUN_LOCK))
        else:
            decision.record(PhaseLost(who, "stunned", STUNNING))
            _end_unless_kept(decision, fighter, STUNNED, STUNNING)
            pay_upkeep(decision, who)
    elif UNCONSCIOUS in fighter.conditions:
        decision.record(PhaseLost(who, "unconscious", KNOCKED_OUT))
        if recovers_in_phase(state, fighter):
            decision.record(RecoveryBegun(who, REC_OUT))
    elif AWED in fighter.conditions:
        decision.record(PhaseLost(who, "awe", MOD_PRESENCE))
        pay_upkeep(decision, who)
    else:
        decision.record(PhaseBegan(who, HALF if HESITANT in fighter.conditions else FULL))
    for over in among(fighter, "until his Phase"):
        if over.label != AWED or not fighter.aborted:  # one Phase cannot pay for both an Abort and awe
            _end_unless_kept(decision, fighter, over.label, over.rule)
    expire(decision, who)
    announce(decision, Signal.PHASE_CAME, who)


def _end_unless_kept(decision: HeroDecision, fighter: Fighter, condition: str, rule: str) -> None:
    """One that an effect gives lasts as long as the effect."""
    if not any(effect.on == condition and not effect.had_anyway for effect in fighter.effects):
        put_condition(decision, fighter.name, condition, rule, on=False)


def _end_segment(decision: HeroDecision) -> None:
    announce(decision, Signal.SEGMENT_ENDS)
    tick = decision.state.tick
    for who, fighter in decision.state.combatants.items():
        if not DISABLING.isdisjoint(fighter.conditions):
            switch_off(decision, fighter)
            announce(decision, Signal.POWERS_OFF, who)
        if fighter.hurt == tick:
            put_condition(decision, who, UNAWARE, MOD_SURPRISED, on=False)
        if fighter.effects:
            expire(decision, who, segment_over=True)
    finish_recoveries(decision)
    if decision.state.segment == 12:
        decision.record(TurnEnded(decision.state.turn))
        bleed(decision)
        post_segment_12(decision)
        announce(decision, Signal.TURN_ENDS)
        take_up_speeds(decision)


def _next_busy_tick(state: HeroState) -> int:
    """Segments in which nothing can happen are not recorded. Segment 12 always is, for what follows it."""
    tick = state.tick + 1
    if any(each.takes_phase for each in state.ongoing):
        return tick
    due = {each.due for each in state.ongoing}
    while tick % 12 and tick not in due and not _is_busy(state, tick):
        tick += 1
    return tick


def _is_busy(state: HeroState, tick: int) -> bool:
    for fighter in state.combatants.values():
        runs_out = fighter.effects and any(each.ends == "segment" and each.at == tick for each in fighter.effects)
        if runs_out or has_phase(fighter, tick):
            return True
    return False


def _begin_segment(decision: HeroDecision, tick: int) -> None:
    turn, segment = divmod(tick - 1, 12)
    decision.record(SegmentBegan(turn + 1, segment + 1))
    for fighter in decision.state.combatants.values():
        if fighter.phase and has_phase(fighter, tick) and LONG_HOLDS not in decision.state.options:
            lose_hold(decision, fighter.name)
    roll_ties(decision)
