"""Action Points: what each action costs, committing them, and carrying a plan out."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.actions import (
    Action,
    Attack,
    Cast,
    Draw,
    Guard,
    Load,
    Other,
    Run,
    Stand,
    Wait,
    Walk,
    is_rolled,
)
from phasekeeper.domain.novus.gear import UNARMED
from phasekeeper.domain.novus.initiative import ROUND_DELAY
from phasekeeper.domain.novus.moves import MOVE_DEF, MOVE_EFFECT, move_ap, usual_move
from phasekeeper.domain.novus.state import (
    LAME,
    PRONE,
    ROUND_AP,
    Boost,
    Fighter,
    NovusDecision,
    NovusEvent,
    NovusState,
    Planned,
)
from phasekeeper.domain.novus.values import AP_RUN, ATTACK_CALLED
from phasekeeper.domain.novus.weapons import handling
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("Novus", "Action Points")
AP_ROUND = _chapter.rule(
    "AP-ROUND", "Everyone has 5 Action Points a round.", reading="Those that are not used are lost.", excuses=True
)
AP_COSTS = _chapter.rule(
    "AP-COSTS",
    "Drawing or a Perception roll costs 1 AP, standing up 2, concentrating 3, and casting or using an item 4. "
    "Loading costs 3 for a bow or sling, 4 for two arrows, 5 for a light crossbow and 10 for a heavy one.",
    gm="The cost of anything else, declared with `act`.",
)
AP_SPAN = _chapter.rule(
    "AP-SPAN",
    "Only an action that has this whole round to itself may be finished with the next round's AP.",
    reading="It is resolved in the round that pays its last point, and is lost if its owner is struck down first.",
    excuses=True,
)
AP_SEVERAL = _chapter.rule(
    "AP-SEVERAL",
    "Several attacks in one round cost 5 AP together. The first is made in its owner's turn, and the others after "
    "everyone's first actions, again from the highest Initiative Point down.",
    reading="They take a weapon each, and the second is in the off hand unless it has its own AB. A Move that is "
    "slower than the Basic one adds the difference.",
    gm="Several attacks with one weapon, which high skill allows.",
)

LISTED_ACTIONS = {
    "look": Other(1, "Perception"),
    "concentrate": Other(3, "concentrates"),
    "use": Other(4, "uses an item"),
}


def cost(state: NovusState, fighter: Fighter, action: Action) -> Sum:
    sheet = fighter.sheet
    match action:
        case Attack() | Guard():
            return move_ap(state.move(action.move), sheet.weapon(action.weapon) if action.weapon else UNARMED)
        case Walk() | Run():
            term = Term("running" if isinstance(action, Run) else "moving", action.ap, AP_RUN)
        case Load():
            term = Term(f"loading {action.weapon}", sheet.weapon(action.weapon).load + action.arrows - 1, AP_COSTS)
        case Draw():
            term = Term("drawing", 1, AP_COSTS)
        case Stand():
            term = Term("standing up", 2, AP_COSTS)
        case Cast():
            term = Term("casting", 4, AP_COSTS)
        case Wait():
            term = Term("a declared delay", 0, ROUND_DELAY)
        case Other():
            term = Term("as the GM rules", action.ap, AP_COSTS)
    return sum_of("AP", term)


def costs(state: NovusState, fighter: Fighter, actions: Sequence[Action]) -> list[Sum]:
    """Of actions declared together. Among several attacks, the first pays for all."""
    found = [cost(state, fighter, action) for action in actions]
    attacks = [(index, action) for index, action in enumerate(actions) if isinstance(action, Attack)]
    for index, attack in attacks if attacks[1:] else ():
        weapon = fighter.sheet.weapon(attack.weapon)
        slower = found[index].total - move_ap(usual_move(weapon, attack.range), weapon).total
        share = Term("several attacks", ROUND_AP if index == attacks[0][0] else 0, AP_SEVERAL)
        found[index] = sum_of("AP", share, Term(attack.move, max(0, slower), AP_SEVERAL))
    return found


class ActionPointsCommitted(NovusEvent, frozen=True):
    rule: ClassVar[str] = AP_ROUND
    who: str
    planned: Planned
    cost: Sum
    defense: Sum | None = None  # what its Move does to DEF

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        fighter, planned = state.combatants[self.who], replace(self.planned, cause=entry)
        delay = planned.action.until if isinstance(planned.action, Wait) else fighter.delayed_to
        return state.changing(self.who, plan=(*fighter.plan, planned), delayed_to=delay)


def commit(decision: NovusDecision, who: str, planned: Planned, price: Sum) -> None:
    change = decision.state.move(planned.move).defense if planned.move else 0
    defense = sum_of("DEF modifier", Term(planned.move, change, MOVE_DEF)) if change else None
    decision.record(ActionPointsCommitted(who, planned, price, defense))


class AttackGranted(NovusEvent, frozen=True):
    """One more, to be made at once and for no AP."""

    who: str
    attack: Attack
    rule: str

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        extra = Planned(self.attack, 0, wave=state.wave, cause=entry, extra=True)
        plan = state.combatants[self.who].plan
        done = next((index for index, each in enumerate(plan) if not each.done), len(plan))
        return state.changing(self.who, plan=(*plan[:done], extra, *plan[done:]))


class ActionTaken(NovusEvent, frozen=True):
    who: str
    index: int
    action: Action

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing_plan(self.who, self.index, action=self.action, done=True, owed=0)


class ActionGivenUp(NovusEvent, frozen=True):
    """Its AP stay spent, and its Move's DEF stays for the round."""

    who: str
    index: int
    action: Action
    rule: str

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing_plan(self.who, self.index, done=True, owed=0)


class BoostGained(NovusEvent, frozen=True):
    who: str
    boost: Boost

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, boosts=(*state.combatants[self.who].boosts, replace(self.boost, cause=entry)))


def due(fighter: Fighter) -> Planned | None:
    """The attack or spell that he must roll or give up before play passes on."""
    if (index := fighter.next_roll) is None or fighter.disability:
        return None
    planned = fighter.plan[index]
    return planned if not planned.owed and (planned.extra or 0 < planned.wave <= fighter.came_up) else None


def carry_out(decision: NovusDecision, who: str, *, until: int | None = None) -> None:
    """Do what needs no roll, as far as the next thing that does. `until` is a place in the plan, whatever the wave."""
    for index, planned in enumerate(decision.state[who].plan[:until]):
        if planned.done or planned.owed:
            continue
        early = until is None and planned.wave > decision.state[who].came_up
        if is_rolled(planned.action) or early:
            return
        if isinstance(planned.action, Run) and decision.state[who].conditions.get(LAME, 0) > planned.cause:
            decision.record(ActionGivenUp(who, index, planned.action, ATTACK_CALLED))
            continue
        decision.record(
            ActionTaken(who, index, planned.action), *handling(decision.state, decision.state[who], planned.action)
        )
        if isinstance(planned.action, Stand):
            put_condition(decision, who, PRONE, AP_COSTS, on=False)


def show_effect(decision: NovusDecision, name: str) -> None:
    move = decision.state.move(name)
    if move.text:
        decision.record(PointedOut(MOVE_EFFECT, f"{move.name}: {move.text}"))
