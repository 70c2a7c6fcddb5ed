"""Actions that need no roll: moving, standing, holding, and whatever the GM names."""

from fractions import Fraction
from math import ceil

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.health.endurance import END_MOVE, pay_for, spend_end
from phasekeeper.domain.hero.mechanic import announce, barred, comes_off, remark_on
from phasekeeper.domain.hero.model.abilities import Movement
from phasekeeper.domain.hero.model.conditions import NONCOMBAT
from phasekeeper.domain.hero.model.measures import end_for, length, one_hex, round_up_half, scaled_end
from phasekeeper.domain.hero.model.questions import Intent, Usage
from phasekeeper.domain.hero.model.sheet import FULL, HALF, Edition
from phasekeeper.domain.hero.model.state import (
    PRONE,
    Fighter,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
    Phase,
    Signal,
)
from phasekeeper.domain.hero.time.phase import ACT_PHASE, end_if_spent, end_phase, require_time, spend_time
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.terms import Term

_chapter = Chapter("HERO", "Actions")
ACT_MOVE = _chapter.rule(
    "ACT-MOVE",
    "Moving up to half one's movement takes a Half Phase; moving further takes a Full Phase.",
    gm="Positions.",
)
MOVE_LIMIT = _chapter.rule(
    "MOVE-LIMIT",
    "Where the sheet gives his movement, a Full Move goes no further than that, and a Half Move half as far. "
    "At `noncombat` speed both are doubled. A Dive For Cover goes no further than his best Half Move.",
    reading="A half rounds up. He runs unless another way is named. Gliding costs no END.",
    gm="Turning, climbing in flight, and the way that a leap goes.",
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
    mode: str = ""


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
    by: str = ""  # one of his ways of moving

    @property
    def attempt(self) -> None:
        return None

    def decide(self, decision: HeroDecision) -> None:
        who, edition = self.who, decision.state.edition
        way = way_of_moving(decision.state[who], self.by)
        full = self.full or bool(way and way.use.extra_time)
        spend_time(decision, Intent(who, moves=True, distance=self.distance), FULL if full else HALF)
        cost = Term(f"for {length(self.distance, edition)}", _move_end(way, self.distance, edition), END_MOVE)
        if way is None or self._sets_off(decision, way, cost.value):
            decision.record(Moved(who, self.full, self.distance, edition, self.by))
            announce(decision, Signal.MOVED, who)
        if way:
            pay_for(decision, who, way, cost)
        else:
            spend_end(decision, who, cost)
        end_if_spent(decision, Intent(who))

    def _sets_off(self, decision: HeroDecision, way: Movement, end: int) -> bool:
        fighter, edition = decision.state[self.who], decision.state.edition
        whole = full_move(fighter, way) * (1 + (NONCOMBAT in fighter.conditions))
        most = whole if self.full else round_up_half(whole, 2)
        if self.distance > most:
            advice = "`move full`" if self.distance <= whole else "move less far"
            what = f"{self.who}'s {'Full' if self.full else 'Half'} Move by {way.name}"
            decision.forbid(MOVE_LIMIT, f"{what} is {length(most, edition)}. Name another way with `by`, or {advice}.")
        share = min(Fraction(self.distance, most), Fraction(1)) if self.distance and most else 1
        usage = Usage(way, ceil((way.active_points or 0) * share), end)
        for rule, message in barred(decision.state, self.who, usage):
            decision.forbid(rule, message)
        decision.record(*([remark_on(way)] if way.note else []))
        return comes_off(decision, self.who, usage)


def way_of_moving(fighter: Fighter, name: str = "") -> Movement | None:
    """By its name or its mode. Of several in one mode, one that nothing limits comes first, and then the fastest."""
    ways = fighter.sheet.movement
    named = [each for each in ways if each.name == name] or [each for each in ways if each.mode == (name or "running")]
    if name and not named:
        raise BadInput(f"{fighter.name} has no way of moving called {name}.")
    return max(named, key=lambda each: (not each.use.calls and each.charges is None, each.distance), default=None)


def full_move(fighter: Fighter, way: Movement) -> int:
    full = way.active_points
    distance = way.distance * fighter.points_in(way.name, full) // full if full else way.distance
    return max(0, distance + fighter[way.mode])


def _move_end(way: Movement | None, distance: int, edition: Edition) -> int:
    if way and way.end is not None:
        return scaled_end(way.end, min(distance, whole := max(way.distance, 1)), whole)
    return 0 if way and (way.mode == "gliding" or way.charges is not None) else end_for(distance, 5 * one_hex(edition))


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
