"""Passing from one Phase to the next, and all that happens between them."""

from functools import partial
from itertools import groupby
from typing import ClassVar, Literal

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.actions import ACT_HOLD, lose_hold
from phasekeeper.domain.hero.adjustment import fade
from phasekeeper.domain.hero.conditions import (
    AWED,
    HESITANT,
    MOD_PRESENCE,
    MOD_SURPRISED,
    UNAWARE,
    UNTIL_HIS_PHASE,
    among,
)
from phasekeeper.domain.hero.defence import ABORT, is_surprised
from phasekeeper.domain.hero.effects import expire
from phasekeeper.domain.hero.haymaker import land_haymakers
from phasekeeper.domain.hero.health import KNOCKED_OUT, STUN_LOCK, STUNNING, bleed, disability
from phasekeeper.domain.hero.levels import switch_off
from phasekeeper.domain.hero.maneuver_rules import MAN_HAYMAKER
from phasekeeper.domain.hero.negative import pay_upkeep, release_all
from phasekeeper.domain.hero.options import LONG_HOLDS, NO_STUN_LOCK
from phasekeeper.domain.hero.phase import PhaseBegan, PhasePutOff, come_up, end_phase
from phasekeeper.domain.hero.recovery import (
    REC_OUT,
    REC_POST_12,
    RecoveryBegun,
    finish_recoveries,
    post_segment_12,
    recovers_in_phase,
)
from phasekeeper.domain.hero.sheet import FULL, HALF
from phasekeeper.domain.hero.speed import TIME_CHART, has_phase, in_order, place, roll_ties, take_up_speeds, yet_to_come
from phasekeeper.domain.hero.state import STUNNED, UNCONSCIOUS, Fighter, HeroEvent, HeroState, HeroTable
from phasekeeper.domain.hero.switches import drop_defenses

# With nobody able to act, `next` gives up after this many Segments, so that the GM can step in.
IDLE_SEGMENTS = 24


class SegmentBegan(HeroEvent, frozen=True):
    rule: ClassVar[str] = TIME_CHART
    turn: int
    segment: int

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        return replace(state, turn=self.turn, segment=self.segment, acting=None)


class TurnEnded(HeroEvent, frozen=True):
    rule: ClassVar[str] = REC_POST_12
    turn: int


class CameUp(HeroEvent, frozen=True):
    """Play stops for him. Minions begin their Phase together, and then come up one by one."""

    who: str

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        return replace(state, acting=state.combatants[self.who].name)


class PhaseLost(HeroEvent, frozen=True):
    who: str
    because: Literal["abort", "stunned", "stun-lock", "unconscious", "haymaker", "surprise", "awe", "hold"]
    rule: str

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        if self.because == "abort":
            return come_up(state, self.who, acted=state.tick, aborted=0)
        if self.because in ("haymaker", "hold"):
            return come_up(state, self.who)
        return come_up(state, self.who, stance=None, wary=False)


def start(table: HeroTable) -> None:
    _begin_segment(table, table.state.tick)
    for fighter in yet_to_come(table.state):
        if is_surprised(fighter):
            table.record(PhaseLost(fighter.name, "surprise", MOD_SURPRISED))
    pass_on(table)


def pass_on(table: HeroTable) -> None:
    if (who := table.state.acting) and (phase := table.state[who].phase) and not phase.held:
        end_phase(table, who)
    give_up = table.state.tick + IDLE_SEGMENTS
    while not (ready := in_phase(table.state)):
        if coming := yet_to_come(table.state):
            _, together = next(groupby(coming, partial(place, table.state)))
            for fighter in together:
                _begin_phase(table, fighter.name)
        elif table.state.tick >= give_up:
            return
        else:
            _end_segment(table)
            _begin_segment(table, _next_busy_tick(table.state))
    table.record(CameUp(ready[0].name))


def let_in(table: HeroTable, who: str) -> None:
    """Stop for someone who has just moved ahead of the one who is up, if that one has done nothing yet."""
    state = table.state
    acting = state[state.acting] if state.acting else None
    if acting and acting in in_phase(state) and acting.acted != state.tick and state[who] in yet_to_come(state):
        names = [each.name for each in in_order(state)]
        if names.index(who) < names.index(acting.name):
            _begin_phase(table, who)
            if table.state[who].phase:
                table.record(*(PhasePutOff(each.name) for each in in_phase(state) if _untouched(state, each)))
                table.record(CameUp(who))


def _untouched(state: HeroState, fighter: Fighter) -> bool:
    phase = fighter.phase
    whole = phase is not None and phase.left == FULL and not (phase.assigned or fighter.on_skill)
    return whole and fighter.acted != state.tick and fighter.came_up == state.tick


def in_phase(state: HeroState) -> list[Fighter]:
    """Those whose Phase has begun, and who have neither spent nor held it."""
    return [each for each in state.combatants.values() if each.phase and not each.phase.held]


def _begin_phase(table: HeroTable, who: str) -> None:
    if table.state[who].phase:
        lose_hold(table, who)
    state, fighter = table.state, table.state[who]
    if fighter.aborted:
        table.record(PhaseLost(who, "abort", ABORT))
        pay_upkeep(table, who)
    elif LONG_HOLDS in state.options and fighter.acted == state.tick:
        table.record(PhaseLost(who, "hold", ACT_HOLD))
    elif fighter.haymaker:
        table.record(PhaseLost(who, "haymaker", MAN_HAYMAKER))
        pay_upkeep(table, who)
    elif STUNNED in fighter.conditions:
        if fighter.hurt_stunned == state.tick and NO_STUN_LOCK not in state.options:
            table.record(PhaseLost(who, "stun-lock", STUN_LOCK))
        else:
            table.record(PhaseLost(who, "stunned", STUNNING))
            _end_unless_kept(table, fighter, STUNNED, STUNNING)
            pay_upkeep(table, who)
    elif UNCONSCIOUS in fighter.conditions:
        table.record(PhaseLost(who, "unconscious", KNOCKED_OUT))
        if recovers_in_phase(state, fighter):
            table.record(RecoveryBegun(who, REC_OUT))
    elif AWED in fighter.conditions:
        table.record(PhaseLost(who, "awe", MOD_PRESENCE))
        pay_upkeep(table, who)
    else:
        table.record(PhaseBegan(who, HALF if HESITANT in fighter.conditions else FULL))
    # One Phase cannot pay for both an Abort and awe.
    for over in among(fighter, UNTIL_HIS_PHASE if fighter.aborted else UNTIL_HIS_PHASE | {AWED: MOD_PRESENCE}):
        _end_unless_kept(table, fighter, over.label, over.rule)
    expire(table, who)


def _end_unless_kept(table: HeroTable, fighter: Fighter, condition: str, rule: str) -> None:
    """One that an effect gives lasts as long as the effect."""
    if not any(effect.on == condition and not effect.had_anyway for effect in fighter.effects):
        put_condition(table, fighter.name, condition, rule, on=False)


def _end_segment(table: HeroTable) -> None:
    land_haymakers(table)
    for who, fighter in table.state.combatants.items():
        if disability(fighter):
            switch_off(table, fighter)
            release_all(table, who)
            drop_defenses(table, who)
        if fighter.hurt == table.state.tick:
            put_condition(table, who, UNAWARE, MOD_SURPRISED, on=False)
        if fighter.effects:
            expire(table, who, segment_over=True)
    finish_recoveries(table)
    if table.state.segment == 12:
        table.record(TurnEnded(table.state.turn))
        bleed(table)
        post_segment_12(table)
        fade(table)
        take_up_speeds(table)


def _next_busy_tick(state: HeroState) -> int:
    """Segments in which nothing can happen are not recorded. Segment 12 always is, for what follows it."""
    tick = state.tick + 1
    while tick % 12 and not any(_is_busy(each, tick) for each in state.combatants.values()):
        tick += 1
    return tick


def _is_busy(fighter: Fighter, tick: int) -> bool:
    runs_out = any(effect.ends == "segment" and effect.at == tick for effect in fighter.effects)
    return has_phase(fighter, tick) or runs_out or fighter.haymaker is not None


def _begin_segment(table: HeroTable, tick: int) -> None:
    turn, segment = divmod(tick - 1, 12)
    table.record(SegmentBegan(turn + 1, segment + 1))
    for fighter in table.state.combatants.values():
        if fighter.phase and has_phase(fighter, tick) and LONG_HOLDS not in table.state.options:
            lose_hold(table, fighter.name)
    roll_ties(table)
