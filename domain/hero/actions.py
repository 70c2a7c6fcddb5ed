"""Actions that need no roll: moving, standing, holding, and whatever the GM names."""

from typing import ClassVar

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.commitments import moved_away
from phasekeeper.domain.hero.conditions import ENTANGLED, MOD_ENTANGLED
from phasekeeper.domain.hero.distance import length, one_hex
from phasekeeper.domain.hero.endurance import END_MOVE, end_for, spend_end
from phasekeeper.domain.hero.phase import ACT_PHASE, end_if_spent, end_phase, require_time, spend_time
from phasekeeper.domain.hero.sheet import FULL, HALF, Edition
from phasekeeper.domain.hero.state import PRONE, HeroCommand, HeroDecision, HeroEvent, HeroState, Phase
from phasekeeper.domain.hero.values import DEFENSE_MANEUVER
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


class Moved(HeroEvent, frozen=True):
    rule: ClassVar[str] = ACT_MOVE
    who: str
    full: bool = False
    distance: int = 0
    edition: Edition = 5


class DefenseManeuverMade(HeroEvent, frozen=True):
    rule: ClassVar[str] = DEFENSE_MANEUVER
    who: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, wary=True)


class Acted(HeroEvent, frozen=True):
    rule: ClassVar[str] = ACT_PHASE
    who: str
    text: str
    full: bool = False


class ActionHeld(HeroEvent, frozen=True):
    rule: ClassVar[str] = ACT_HOLD
    who: str
    left: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        state = state.changing(self.who, phase=state.combatants[self.who].phase or Phase())
        return state.changing_phase(self.who, held=True, left=self.left)


class HoldLost(HeroEvent, frozen=True):
    rule: ClassVar[str] = ACT_HOLD
    who: str


class Move(HeroCommand, frozen=True):
    who: str
    full: bool = False
    distance: int = 0

    def decide(self, decision: HeroDecision) -> None:
        spend_time(decision, self.who, FULL if self.full else HALF)
        edition = decision.state.edition
        if ENTANGLED in decision.state[self.who].conditions:
            decision.forbid(MOD_ENTANGLED, f"{self.who} is entangled and cannot move. Type `escape` first.")
        decision.record(Moved(self.who, self.full, self.distance, edition))
        moved_away(decision, self.who)
        cost = end_for(self.distance, 5 * one_hex(edition))
        spend_end(decision, self.who, Term(f"for {length(self.distance, edition)}", cost, END_MOVE))
        end_if_spent(decision, self.who)


class MakeDefenseManeuver(HeroCommand, frozen=True):
    who: str

    def decide(self, decision: HeroDecision) -> None:
        level = decision.state[self.who].sheet.defense_maneuver
        spend_time(decision, self.who, 0 if level >= 4 else HALF)
        if not level:
            decision.forbid(DEFENSE_MANEUVER, f"{self.who} has no Defense Maneuver. Dodge or Block instead.")
        decision.record(DefenseManeuverMade(self.who))
        end_if_spent(decision, self.who)


class Stand(HeroCommand, frozen=True):
    who: str

    def decide(self, decision: HeroDecision) -> None:
        spend_time(decision, self.who, HALF)
        if PRONE not in decision.state[self.who].conditions:
            decision.forbid(ACT_STAND, f"{self.who} is not prone. Use the Half Phase for something else.")
        put_condition(decision, self.who, PRONE, ACT_STAND, on=False)
        end_if_spent(decision, self.who)


class Act(HeroCommand, frozen=True):
    who: str
    text: str
    full: bool = False

    def decide(self, decision: HeroDecision) -> None:
        spend_time(decision, self.who, FULL if self.full else HALF)
        decision.record(Acted(self.who, self.text, self.full))
        end_if_spent(decision, self.who)


class Hold(HeroCommand, frozen=True):
    who: str

    def decide(self, decision: HeroDecision) -> None:
        require_time(decision, self.who, HALF, None)
        phase = decision.state[self.who].phase or Phase()
        if phase.held:
            decision.forbid(ACT_HOLD, f"{self.who} is already holding. Use it with `{self.who}: COMMAND`.")
        decision.record(ActionHeld(self.who, phase.left))


def lose_hold(decision: HeroDecision, who: str) -> None:
    decision.record(HoldLost(who))
    end_phase(decision, who)
