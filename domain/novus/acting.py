"""Carrying out the parts of a plan that need no attack roll, and what stands in the way of the rest."""

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.novus.actions import Action, Cast, Draw, Guard, Load, Run, Stand, is_rolled
from phasekeeper.domain.novus.expiry import relieve
from phasekeeper.domain.novus.needs import MOVE_NEEDS, unmet
from phasekeeper.domain.novus.plan import AP_COSTS, ActionGivenUp, ActionTaken
from phasekeeper.domain.novus.results import apply_results, source_of
from phasekeeper.domain.novus.spells import SPELL_POINTS, spell_points
from phasekeeper.domain.novus.state import LAME, PRONE, Fighter, NovusDecision, NovusState, Planned
from phasekeeper.domain.novus.values import ATTACK_CALLED
from phasekeeper.domain.novus.weapons import WEAPON_READY, handling
from phasekeeper.domain.rulebook import Breach


def obstacle(state: NovusState, fighter: Fighter, planned: Planned, action: Action | None = None) -> Breach | None:
    """What has come in the way since it was declared. `action` is as it has been changed since."""
    action = action or planned.action
    lost = fighter.grip_changed > planned.cause
    match action:
        case Run() if fighter.conditions.get(LAME, 0) > planned.cause:
            return ATTACK_CALLED, f"{fighter.name}'s leg is now useless."
        case Load(weapon) if lost and fighter.grip(weapon) != "in hand":
            return WEAPON_READY, f"{fighter.name}'s {weapon} is {fighter.grip(weapon)}."
        case Draw(weapon) if lost and fighter.grip(weapon) == "broken":
            return WEAPON_READY, f"{fighter.name}'s {weapon} is broken."
        case Cast(spell) if spell and fighter.sp < fighter.sp_declared:
            if (price := spell_points(fighter.sheet, action).total) > fighter.sp:
                return SPELL_POINTS, f"{spell} takes {price} in Spell Points, and {fighter.name} now has {fighter.sp}."
    need = None if planned.allowed else next(unmet(state, fighter, action), None)
    return (MOVE_NEEDS, need) if need else None


def carry_out(decision: NovusDecision, who: str, *, until: int | None = None) -> None:
    """Do what needs no roll, as far as the next thing that does. `until` is a place in the plan, whatever the wave."""
    for index, planned in enumerate(decision.state[who].plan[:until]):
        if planned.done or planned.owed:
            continue
        action, early = planned.action, until is None and planned.wave > decision.state[who].came_up
        if is_rolled(action) or early:
            return
        if breach := obstacle(decision.state, decision.state[who], planned):
            rule, fact = breach
            decision.record(ActionGivenUp(who, index, action, rule))
            decision.record(*([] if isinstance(action, Run) else [PointedOut(rule, fact)]))
            continue
        decision.record(ActionTaken(who, index, action), *handling(decision.state, decision.state[who], action))
        if isinstance(action, Stand):
            relieve(decision, who, PRONE, AP_COSTS)
        elif isinstance(action, Guard):
            apply_results(decision, source_of(who, action), "use")
