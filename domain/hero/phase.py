"""Spending a Phase: who may act, how much is left, and what happens as it ends."""

from typing import Any, ClassVar

from msgspec.structs import replace

from phasekeeper.domain.common import FIGHT_START, NOT_BEGUN
from phasekeeper.domain.hero.effects import expire
from phasekeeper.domain.hero.health import require_able
from phasekeeper.domain.hero.level_faults import Deed
from phasekeeper.domain.hero.levels import lapse
from phasekeeper.domain.hero.negative import pay_upkeep
from phasekeeper.domain.hero.plan import Modifier
from phasekeeper.domain.hero.sheet import FULL
from phasekeeper.domain.hero.speed import TIME_CHART, next_action, segment_of, too_early
from phasekeeper.domain.hero.state import HeroDecision, HeroEvent, HeroState, Phase, Stance
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter

_chapter = Chapter("HERO", "Actions")
ACT_TURN = _chapter.rule("ACT-TURN", "A character acts only in his own Phase or with a held action.", excuses=True)
ACT_PHASE = _chapter.rule(
    "ACT-PHASE",
    "A Phase is two halves, and a Full Phase action takes both. An attack, a Block or a Dodge takes a "
    "half and ends it, so one may move and then attack, but not the other way round.",
    excuses=True,
)

NOTHING = Deed(None)


class PhaseBegan(HeroEvent, frozen=True):
    rule: ClassVar[str] = TIME_CHART
    who: str
    left: int = FULL

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        phase = Phase(self.left, stance_before=fighter.stance, wary_before=fighter.wary)
        return come_up(state, self.who, phase=phase, stance=None, wary=False)


class PhasePutOff(HeroEvent, frozen=True):
    """Someone has overtaken him before he did anything, so his Phase is still to come."""

    who: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        if fighter.phase is None:
            raise ValueError(f"{self.who}'s Phase had not begun")
        stance, wary = fighter.phase.stance_before, fighter.phase.wary_before
        return state.changing(self.who, phase=None, came_up=0, phases=fighter.phases - 1, stance=stance, wary=wary)


class TimeSpent(HeroEvent, frozen=True):
    rule: ClassVar[str] = ACT_PHASE
    who: str
    halves: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        phase = state.combatants[self.who].phase
        spent = phase and replace(phase, left=max(0, phase.left - self.halves))
        return state.changing(self.who, acted=state.tick, phase=spent)


class PhaseEnded(HeroEvent, frozen=True):
    who: str
    unused: tuple[str, ...] = ()  # the purchases that cover nothing that he did in it

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        phase = state.combatants[self.who].phase
        assigned = phase.assigned if phase else 0
        return state.changing(self.who, phase=None, last_assigned=assigned, unused=self.unused, flung=None)


class StanceTaken(HeroEvent, frozen=True):
    who: str
    maneuver: str
    rule: str
    dcv: int = 0
    halves_dcv: bool = False
    attack: str | None = None
    blocking: bool = False
    ward: str = ""
    grab_dcv: int = 0
    modifiers: tuple[Modifier, ...] = ()

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        stance = Stance(
            maneuver=self.maneuver,
            cause=entry,
            rule=self.rule,
            dcv=self.dcv,
            halves_dcv=self.halves_dcv,
            attack=self.attack,
            blocks=0 if self.blocking else None,
            ward=self.ward,
            tick=state.tick,
            grab_dcv=self.grab_dcv,
            modifiers=self.modifiers,
        )
        return state.changing(self.who, stance=stance)


def come_up(state: HeroState, who: str, **changes: Any) -> HeroState:
    """The state once a Phase of his has begun, or gone by."""
    return state.changing(who, came_up=state.tick, phases=state.combatants[who].phases + 1, on_skill=0, **changes)


def require_time(decision: HeroDecision, who: str, halves: int, deed: Deed | None = NOTHING) -> None:
    """`deed` is None for a hold, which is how someone who came up early waits."""
    state, fighter = decision.state, decision.state[who]
    if not state.started:
        decision.forbid(FIGHT_START, NOT_BEGUN)
    require_able(decision, who)
    if fighter.phase:
        if fighter.phase.left < halves == FULL:
            decision.forbid(ACT_PHASE, f"{who} has only a Half Phase left. Take a Half Phase action, or hold it.")
        if deed and (fault := too_early(state, fighter, deed.attack, deed.maneuvers)):
            decision.forbid(*fault)
    elif state.acting == who:
        decision.forbid(ACT_PHASE, f"{who}'s Phase is over. Type `next`, or `undo` the action that ended it.")
    elif state.started:
        tick = next_action(state, fighter)
        when = f"The next one is in Segment {segment_of(tick)}" if tick else "There is none to come"
        decision.forbid(ACT_TURN, f"It is not {who}'s Phase. {when}; until then only an Abort is possible.")


def spend_time(decision: HeroDecision, who: str, halves: int, deed: Deed = NOTHING) -> None:
    require_time(decision, who, halves, deed)
    decision.record(TimeSpent(who, halves))


def end_if_spent(decision: HeroDecision, who: str, deed: Deed = NOTHING) -> None:
    phase = decision.state[who].phase
    if phase and not phase.left:
        end_phase(decision, who, deed)


def end_phase(decision: HeroDecision, who: str, deed: Deed = NOTHING) -> None:
    if decision.state[who].phase:
        lapse(decision, who, deed)
        unused = tuple(each.name for each in decision.state[who].sheet.levels if not deed.suits(each))
        decision.record(PhaseEnded(who, unused))
        pay_upkeep(decision, who)
        expire(decision, who)
