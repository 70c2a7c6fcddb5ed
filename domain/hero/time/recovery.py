"""Recoveries: as an action, after Segment 12, and while Knocked Out."""

from phasekeeper.domain.hero.health.vitals import stays_down, update_conditions
from phasekeeper.domain.hero.mechanic import announce
from phasekeeper.domain.hero.model.abilities import MINUTE
from phasekeeper.domain.hero.model.conditions import BREATHLESS, MOD_RECOVERING, among
from phasekeeper.domain.hero.model.questions import Intent
from phasekeeper.domain.hero.model.sheet import FULL
from phasekeeper.domain.hero.model.stance import StanceTaken
from phasekeeper.domain.hero.model.state import (
    DEAD,
    UNCONSCIOUS,
    Fighter,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
    Signal,
)
from phasekeeper.domain.hero.time.phase import end_phase, spend_time
from phasekeeper.domain.hero.values import RECOVERY
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter

_chapter = Chapter("HERO", "Recovery")
REC_ACTION = _chapter.rule(
    "REC-ACTION",
    "A Recovery gives back lost STUN and lost END, as much as REC of each. As an action it takes a Full "
    "Phase with no Constant power kept up, and comes as the Segment ends. Any damage that gets past his "
    "defences in that Segment cancels it.",
)
REC_POST_12 = _chapter.rule(
    "REC-POST-12",
    "After every Segment 12, the first included, everyone has a free Recovery, unless he is `holding breath`.",
)
REC_OUT = _chapter.rule(
    "REC-OUT",
    "Someone Knocked Out recovers in each Phase and after Segment 12 down to -10 STUN, only after Segment "
    "12 down to -20, and once a minute down to -30; never in the Segment in which he fell.",
    reading="The minute is counted from when he fell, and its Recovery comes after Segment 12.",
    gm="When anyone below -30 STUN recovers.",
)


class RecoveryBegun(FighterEvent, frozen=True):
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, resting=True)


class Recovered(FighterEvent, frozen=True):
    stun: int
    end: int
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        return state.changing(self.who, stun=fighter.stun + self.stun, end=fighter.end + self.end, resting=False)


class RecoverySpoiled(FighterEvent, frozen=True):
    rule = REC_ACTION

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, resting=False)


class Recover(FighterCommand, frozen=True):
    def decide(self, decision: HeroDecision) -> None:
        spend_time(decision, Intent(self.who, rests=True), FULL)
        if BREATHLESS in decision.state[self.who].conditions:
            decision.forbid(REC_ACTION, f"{self.who} is holding breath. `unmark` that once there is air.")
        decision.record(
            RecoveryBegun(self.who, REC_ACTION), StanceTaken(self.who, RECOVERY, MOD_RECOVERING, halves_dcv=True)
        )
        announce(decision, Signal.RESTED, self.who)
        end_phase(decision, Intent(self.who))


def recovers_in_phase(state: HeroState, fighter: Fighter) -> bool:
    """Whether someone Knocked Out has a Recovery in this Phase."""
    return fighter.stun >= -10 and fighter.fell != state.tick and _can_recover(fighter)


def _can_recover(fighter: Fighter) -> bool:
    return DEAD not in fighter.conditions and BREATHLESS not in fighter.conditions and not stays_down(fighter)


def finish_recoveries(decision: HeroDecision) -> None:
    for fighter in decision.state.combatants.values():
        if fighter.resting and (fighter.hurt == decision.state.tick or DEAD in fighter.conditions):
            decision.record(RecoverySpoiled(fighter.name))
        elif fighter.resting:
            decision.record(_recovery(fighter, REC_OUT if UNCONSCIOUS in fighter.conditions else REC_ACTION))
            update_conditions(decision, fighter)


def post_segment_12(decision: HeroDecision) -> None:
    for fighter in decision.state.combatants.values():
        out_for = decision.state.tick - fighter.fell
        minute_is_up = out_for >= MINUTE and out_for % MINUTE < 12
        if (
            _can_recover(fighter)
            and fighter.stun >= (-30 if minute_is_up else -20)
            and not among(fighter, "no free Recovery")
        ):
            recovery = _recovery(fighter, REC_POST_12 if fighter.stun >= -20 else REC_OUT)
            if recovery.stun or recovery.end:
                decision.record(recovery)
                update_conditions(decision, fighter)


def _recovery(fighter: Fighter, rule: str) -> Recovered:
    rec = fighter["rec"]
    stun, end = max(0, min(rec, fighter["stun"] - fighter.stun)), max(0, min(rec, fighter["end"] - fighter.end))
    return Recovered(fighter.name, stun, 0 if UNCONSCIOUS in fighter.conditions else end, rule)
