"""Actions that need no roll: moving, standing, holding, and whatever the GM names."""

from typing import ClassVar

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.commitments import moved_away
from phasekeeper.domain.hero.conditions import ENTANGLED, MOD_ENTANGLED
from phasekeeper.domain.hero.distance import length, one_hex
from phasekeeper.domain.hero.endurance import END_MOVE, end_for, spend_end
from phasekeeper.domain.hero.phase import ACT_PHASE, end_if_spent, end_phase, require_time, spend_time
from phasekeeper.domain.hero.sheet import FULL, HALF, Edition
from phasekeeper.domain.hero.state import PRONE, HeroCommand, HeroEvent, HeroState, HeroTable, Phase
from phasekeeper.domain.hero.values import DEFENSE_MANEUVER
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

    def evolve(self, state: HeroState, entry: int) -> HeroState:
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

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        state = state.changing(self.who, phase=state.combatants[self.who].phase or Phase())
        return state.changing_phase(self.who, held=True, left=self.left)


class HoldLost(HeroEvent, frozen=True):
    rule: ClassVar[str] = ACT_HOLD
    who: str


class Move(HeroCommand, frozen=True):
    who: str
    full: bool = False
    distance: int = 0

    def decide(self, table: HeroTable) -> None:
        spend_time(table, self.who, FULL if self.full else HALF)
        edition = table.state.edition
        if ENTANGLED in table.state[self.who].conditions:
            table.forbid(MOD_ENTANGLED, f"{self.who} is entangled and cannot move. Type `escape` first.")
        table.record(Moved(self.who, self.full, self.distance, edition))
        moved_away(table, self.who)
        cost = end_for(self.distance, 5 * one_hex(edition))
        spend_end(table, self.who, Term(f"for {length(self.distance, edition)}", cost, END_MOVE))
        end_if_spent(table, self.who)


class MakeDefenseManeuver(HeroCommand, frozen=True):
    who: str

    def decide(self, table: HeroTable) -> None:
        level = table.state[self.who].sheet.defense_maneuver
        spend_time(table, self.who, 0 if level >= 4 else HALF)
        if not level:
            table.forbid(DEFENSE_MANEUVER, f"{self.who} has no Defense Maneuver. Dodge or Block instead.")
        table.record(DefenseManeuverMade(self.who))
        end_if_spent(table, self.who)


class Stand(HeroCommand, frozen=True):
    who: str

    def decide(self, table: HeroTable) -> None:
        spend_time(table, self.who, HALF)
        if PRONE not in table.state[self.who].conditions:
            table.forbid(ACT_STAND, f"{self.who} is not prone. Use the Half Phase for something else.")
        put_condition(table, self.who, PRONE, ACT_STAND, on=False)
        end_if_spent(table, self.who)


class Act(HeroCommand, frozen=True):
    who: str
    text: str
    full: bool = False

    def decide(self, table: HeroTable) -> None:
        spend_time(table, self.who, FULL if self.full else HALF)
        table.record(Acted(self.who, self.text, self.full))
        end_if_spent(table, self.who)


class Hold(HeroCommand, frozen=True):
    who: str

    def decide(self, table: HeroTable) -> None:
        require_time(table, self.who, HALF, None)
        phase = table.state[self.who].phase or Phase()
        if phase.held:
            table.forbid(ACT_HOLD, f"{self.who} is already holding. Use it with `{self.who}: COMMAND`.")
        table.record(ActionHeld(self.who, phase.left))


def lose_hold(table: HeroTable, who: str) -> None:
    table.record(HoldLost(who))
    end_phase(table, who)
