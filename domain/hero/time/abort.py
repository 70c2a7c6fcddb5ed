"""Who may Abort, and what it costs him."""

from typing import Literal

from phasekeeper.domain.hero.health.vitals import disability
from phasekeeper.domain.hero.model.conditions import SURPRISED, UNAWARE
from phasekeeper.domain.hero.model.state import Fighter, FighterEvent, HeroState
from phasekeeper.domain.hero.time.speed import phase_to_come
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter

_chapter = Chapter("HERO", "Actions")
ABORT = _chapter.rule(
    "ABORT",
    "An Abort buys a defence at once. Its price is his next Phase, which may be one still to "
    "come in this Segment. A holder gives up only the held action. The modifiers last until the next "
    "Phase that he does take.",
)
ABORT_WHEN = _chapter.rule(
    "ABORT-WHEN",
    "Nobody Aborts in a Segment in which he has already used his Phase, or again before the Phase that he "
    "gave up has gone by.",
    reading="A Phase that he let pass with no action, or spent recovering from being Stunned, is not used.",
    excuses=True,
)


class Aborted(FighterEvent, frozen=True):
    rule = ABORT
    costs: Literal["this", "held", "next"]  # which Phase
    segment: int = 0  # of that next Phase

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        if self.costs == "next":
            return state.changing(self.who, aborted=entry, stance=None, on_skill=0)
        return state.changing(self.who, acted=state.tick, stance=None)


def is_surprised(fighter: Fighter) -> bool:
    return SURPRISED in fighter.conditions or UNAWARE in fighter.conditions


def may_abort(state: HeroState, fighter: Fighter) -> bool:
    return state.started and not (disability(fighter) or is_surprised(fighter) or abort_fault(state, fighter))


def abort_fault(state: HeroState, fighter: Fighter) -> str | None:
    """Why he cannot Abort now, apart from being surprised, Stunned or worse."""
    if fighter.phase:
        return None
    if fighter.aborted:
        return f"{fighter.name} Aborted in entry {fighter.aborted}, and can again once that Phase has gone by."
    if fighter.acted == state.tick:
        return f"{fighter.name} has used a Phase in this Segment, and can Abort from the next Segment on."
    if phase_to_come(state, fighter) is None:
        return f"{fighter.name} has no Phase to give up. Raise SPD above 0 first."
    return None
