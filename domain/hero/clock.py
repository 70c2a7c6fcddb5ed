"""Passing from one Phase to the next, and all that happens between them."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.actions import lose_hold
from phasekeeper.domain.hero.defence import ABORT
from phasekeeper.domain.hero.health import KNOCKED_OUT, STUN_LOCK, STUNNING, bleed, disability
from phasekeeper.domain.hero.levels import switch_off
from phasekeeper.domain.hero.negative import pay_upkeep, release_all
from phasekeeper.domain.hero.options import NO_STUN_LOCK
from phasekeeper.domain.hero.phase import PhaseBegan, end_phase
from phasekeeper.domain.hero.recovery import (
    REC_OUT,
    REC_POST_12,
    RecoveryBegun,
    finish_recoveries,
    post_segment_12,
    recovers_in_phase,
)
from phasekeeper.domain.hero.speed import TIME_CHART, has_phase, place, roll_ties, yet_to_come
from phasekeeper.domain.hero.state import STUNNED, UNCONSCIOUS, Fighter, HeroEvent, HeroState, HeroTable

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
    to: Literal["abort", "stunned", "stun-lock", "unconscious"]
    rule: str

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        if self.to == "abort":
            return state.changing(self.who, came_up=state.tick, acted=state.tick, aborted=0, on_skill=0)
        return state.changing(self.who, came_up=state.tick, stance=None, on_skill=0)


def start(table: HeroTable) -> None:
    _begin_segment(table, table.state.tick)
    pass_on(table)


def pass_on(table: HeroTable) -> None:
    if (who := table.state.acting) and (phase := table.state[who].phase) and not phase.held:
        end_phase(table, who)
    give_up = table.state.tick + IDLE_SEGMENTS
    while not (ready := in_phase(table.state)):
        if coming := yet_to_come(table.state):
            for fighter in coming:
                if place(fighter) != place(coming[0]):
                    break
                _begin_phase(table, fighter)
        elif table.state.tick >= give_up:
            return
        else:
            _end_segment(table)
            _begin_segment(table, _next_busy_tick(table.state))
    table.record(CameUp(ready[0].name))


def in_phase(state: HeroState) -> list[Fighter]:
    """Those whose Phase has begun, and who have neither spent nor held it."""
    return [each for each in state.combatants.values() if each.phase and not each.phase.held]


def _begin_phase(table: HeroTable, fighter: Fighter) -> None:
    who, state = fighter.name, table.state
    if fighter.aborted:
        table.record(PhaseLost(who, "abort", ABORT))
        pay_upkeep(table, who, just_used=None)
    elif STUNNED in fighter.conditions:
        if fighter.hurt_stunned == state.tick and NO_STUN_LOCK not in state.options:
            table.record(PhaseLost(who, "stun-lock", STUN_LOCK))
        else:
            table.record(PhaseLost(who, "stunned", STUNNING))
            put_condition(table, who, STUNNED, STUNNING, on=False)
            if UNCONSCIOUS not in fighter.conditions:
                pay_upkeep(table, who, just_used=None)
    elif UNCONSCIOUS in fighter.conditions:
        table.record(PhaseLost(who, "unconscious", KNOCKED_OUT))
        if recovers_in_phase(state, fighter):
            table.record(RecoveryBegun(who, REC_OUT))
    else:
        table.record(PhaseBegan(who))


def _end_segment(table: HeroTable) -> None:
    for fighter in table.state.combatants.values():
        if disability(fighter):
            switch_off(table, fighter)
            release_all(table, fighter.name)
    finish_recoveries(table)
    if table.state.segment == 12:
        table.record(TurnEnded(table.state.turn))
        bleed(table)
        post_segment_12(table)


def _next_busy_tick(state: HeroState) -> int:
    """Segments in which nothing can happen are not recorded. Segment 12 always is, for what follows it."""
    tick = state.tick + 1
    while tick % 12 and not any(has_phase(each, tick) for each in state.combatants.values()):
        tick += 1
    return tick


def _begin_segment(table: HeroTable, tick: int) -> None:
    turn, segment = divmod(tick - 1, 12)
    table.record(SegmentBegan(turn + 1, segment + 1))
    for fighter in table.state.combatants.values():
        if fighter.phase and has_phase(fighter, tick):
            lose_hold(table, fighter.name)
    roll_ties(table)
