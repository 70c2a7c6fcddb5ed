"""Action Points: what each action costs, and the plan that they are committed to."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.actions import (
    Action,
    Attack,
    Cast,
    Draw,
    Guard,
    Load,
    Other,
    Rolled,
    Run,
    Stand,
    Wait,
    Walk,
)
from phasekeeper.domain.novus.gear import UNARMED
from phasekeeper.domain.novus.initiative import ROUND_DELAY
from phasekeeper.domain.novus.moves import MOVE_DEF, move_ap, usual_move
from phasekeeper.domain.novus.state import ROUND_AP, Fighter, NovusDecision, NovusEvent, NovusState, Planned
from phasekeeper.domain.novus.values import AP_RUN, changes
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("Novus", "Action Points")
AP_ROUND = _chapter.rule(
    "AP-ROUND",
    "Everyone has 5 Action Points a round, unless an effect changes that.",
    reading="Those that are not used are lost.",
    excuses=True,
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
    "slower than the Basic one adds the difference. One weapon may make several attacks whose own prices fit into the "
    "round, each at its price, just as it may after finishing an attack from the round before.",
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


def round_ap(fighter: Fighter) -> Sum:
    return sum_of("AP", Term("a round's", ROUND_AP, AP_ROUND), *changes(fighter, "ap"))


def are_several(state: NovusState, fighter: Fighter, actions: Sequence[Action]) -> bool:
    """Whether its attacks are paid for together. One weapon's are not, if each can have its own price."""
    attacks = [action for action in actions if isinstance(action, Attack)]
    if len(attacks) < 2:
        return False
    one_weapon = all(each.weapon == attacks[0].weapon and not each.split for each in attacks)
    return not one_weapon or sum(cost(state, fighter, each).total for each in attacks) > fighter.round_ap


def costs(state: NovusState, fighter: Fighter, actions: Sequence[Action]) -> list[Sum]:
    """Of actions declared together. Among several attacks, the first pays for all."""
    found = [cost(state, fighter, action) for action in actions]
    attacks = [(index, action) for index, action in enumerate(actions) if isinstance(action, Attack)]
    for index, attack in attacks if are_several(state, fighter, actions) else ():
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
        sp = fighter.sp if isinstance(planned.action, Cast) else fighter.sp_declared
        return state.changing(self.who, plan=(*fighter.plan, planned), delayed_to=delay, sp_declared=sp)


def commit(decision: NovusDecision, who: str, planned: Planned, price: Sum) -> None:
    counted = {"", *(each.move for each in decision.state[who].plan)}
    change = 0 if planned.move in counted else decision.state.move(planned.move).round_def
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
        state = state.having(state.combatants[self.who].having_done(self.action))
        return state.changing_plan(self.who, self.index, action=self.action, done=True, owed=0)


class ActionGivenUp(NovusEvent, frozen=True):
    """Its AP stay spent, and its Move's DEF stays for the round."""

    who: str
    index: int
    action: Action
    rule: str

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing_plan(self.who, self.index, done=True, owed=0)


def due(fighter: Fighter) -> Planned | None:
    """The attack or spell that he must roll or give up before play passes on."""
    if (index := fighter.next_roll) is None or fighter.disability:
        return None
    planned = fighter.plan[index]
    return planned if not planned.owed and (planned.extra or 0 < planned.wave <= fighter.came_up) else None


def plain_attack(state: NovusState, who: str, action: Rolled, target: str) -> Attack:
    """A plain attack with the weapon just used."""
    sheet = state[who].sheet
    weapon = sheet.every_weapon[0] if isinstance(action, Cast) or not action.weapon else sheet.weapon(action.weapon)
    distance = action.range if isinstance(action, Attack) else 0
    off_hand = isinstance(action, Attack) and action.off_hand
    return Attack(target, weapon.name, usual_move(weapon, distance).name, distance, off_hand=off_hand)
