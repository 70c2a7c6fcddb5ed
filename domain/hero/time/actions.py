"""Actions that need no roll: moving, standing, holding, and whatever the GM names."""

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.health.endurance import END_MOVE, end_for, spend_end
from phasekeeper.domain.hero.mechanic import Intent, announce
from phasekeeper.domain.hero.model.measures import length, one_hex
from phasekeeper.domain.hero.model.sheet import FULL, HALF, Edition
from phasekeeper.domain.hero.model.state import (
    PRONE,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
    Phase,
    Signal,
)
from phasekeeper.domain.hero.time.phase import ACT_PHASE, end_if_spent, end_phase, require_time, spend_time
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term

_chapter = Chapter("HERO", "Actions")
ACT_MOVE = _chapter.rule(
    "ACT-MOVE",
    "Moving up to half one's movement takes a Half Phase; moving further takes a Full Phase.",
    gm="Positions, and how far anyone can go.",
)
ACT_STAND = _chapter.rule("ACT-STAND", "Getting up takes a Half Phase.")
ACT_HOLD = _chapter.rule(
    "ACT-HOLD",
    "A Phase, or the half that is left of it, may be held and used later. It is lost when the Segment of "
    "the holder's next Phase begins.",
    reading="With the option long-holds it lasts until his DEX in that Segment, and using it there uses that Phase.",
)


class Moved(FighterEvent, frozen=True):
    rule = ACT_MOVE
    full: bool = False
    distance: int = 0
    edition: Edition = 5


class Acted(FighterEvent, frozen=True):
    rule = ACT_PHASE
    text: str
    full: bool = False


class ActionHeld(FighterEvent, frozen=True):
    rule = ACT_HOLD
    left: int
    awaits: str = ""

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        state = state.changing(self.who, phase=state.combatants[self.who].phase or Phase())
        return state.changing_phase(self.who, held=True, left=self.left, awaits=self.awaits)


class HoldLost(FighterEvent, frozen=True):
    rule = ACT_HOLD


class Move(FighterCommand, frozen=True):
    full: bool = False
    distance: int = 0

    def decide(self, decision: HeroDecision) -> None:
        spend_time(decision, Intent(self.who, moves=True), FULL if self.full else HALF)
        edition = decision.state.edition
        decision.record(Moved(self.who, self.full, self.distance, edition))
        announce(decision, Signal.MOVED, self.who)
        cost = end_for(self.distance, 5 * one_hex(edition))
        spend_end(decision, self.who, Term(f"for {length(self.distance, edition)}", cost, END_MOVE))
        end_if_spent(decision, Intent(self.who))


class Stand(FighterCommand, frozen=True):
    def decide(self, decision: HeroDecision) -> None:
        spend_time(decision, Intent(self.who), HALF)
        if PRONE not in decision.state[self.who].conditions:
            decision.forbid(ACT_STAND, f"{self.who} is not prone. Use the Half Phase for something else.")
        put_condition(decision, self.who, PRONE, ACT_STAND, on=False)
        end_if_spent(decision, Intent(self.who))


class Act(FighterCommand, frozen=True):
    text: str
    full: bool = False

    def decide(self, decision: HeroDecision) -> None:
        spend_time(decision, Intent(self.who), FULL if self.full else HALF)
        decision.record(Acted(self.who, self.text, self.full))
        end_if_spent(decision, Intent(self.who))


class Hold(FighterCommand, frozen=True):
    awaits: str = ""  # in the player's words

    def decide(self, decision: HeroDecision) -> None:
        require_time(decision, self.who, HALF, None)
        phase = decision.state[self.who].phase or Phase()
        if phase.held:
            decision.forbid(ACT_HOLD, f"{self.who} is already holding. Use it with `{self.who}: COMMAND`.")
        decision.record(ActionHeld(self.who, phase.left, self.awaits))


def lose_hold(decision: HeroDecision, who: str) -> None:
    decision.record(HoldLost(who))
    end_phase(decision, Intent(who))
