"""Damage Shield."""

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.advantages import NO_KNOCKBACK, NO_STR_BONUS, active_points, at_points
from phasekeeper.domain.hero.attack.apply import deal
from phasekeeper.domain.hero.attack.odds import odds_against
from phasekeeper.domain.hero.attack.prepare import prepared_as
from phasekeeper.domain.hero.mechanic import SwitchedPower, can_touch, remark_on
from phasekeeper.domain.hero.model.abilities import LIMITS
from phasekeeper.domain.hero.model.attack import Declaration
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import STRIKE, Attack
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.hero.powers.switches import KeptOn, points_now

DAMAGE_SHIELD = LIMITS.rule(
    "DAMAGE-SHIELD",
    "While a Damage Shield is on, its attack strikes whoever hits or Grabs its owner in HTH, or is Grabbed by him, "
    "with no roll and no action. It strikes again in each Phase of the holder's while a hold lasts. An Offensive one "
    "also strikes whomever its owner hits.",
    basis="unconfirmed",
    reading="STR does not add to it, and it does no Knockback. A mental one answers mental attacks instead.",
    gm="A blow with a weapon, which the shield strikes in place of its wielder.",
)

OFFENSIVE = "offensive"
_DICE = "shield"


class ShieldStruck(FighterEvent, frozen=True):
    rule = DAMAGE_SHIELD
    is_blow = True
    target: str
    attack: str


class DamageShield(SwitchedPower):
    name, rule, has_attack, called_by = "damage shield", DAMAGE_SHIELD, True, ("damage shield", "hold")
    advantages = {OFFENSIVE: (1, 1)}
    dice = {_DICE: PointedOut(DAMAGE_SHIELD, "No Damage Shield was touched, so its dice are not used.")}

    def touches(self, decision: HeroDecision, prepared: PreparedAttack, target: str, *, wait: bool) -> None:
        who, attack = prepared.fighter.name, prepared.attack
        if who == target or prepared.helps or prepared.sure or prepared.held_back or prepared.strength:
            return
        for shield in _shields(decision.state, target):
            if attack.kind == ("mental" if shield.kind == "mental" else "hth"):
                if attack.str_min is None:
                    _strike(decision, target, shield, who, wait=wait)
                else:
                    text = f"For the GM: {target}'s {shield.name} strikes {who}'s {attack.name}."
                    decision.record(PointedOut(DAMAGE_SHIELD, text))
        for shield in _shields(decision.state, who) if attack.kind == "hth" and attack.str_min is None else ():
            if shield.kind != "mental" and (prepared.maneuver.effect == "grab" or shield.has(OFFENSIVE)):
                _strike(decision, who, shield, target, wait=wait)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        """Each of the two in a hold feels the other's."""
        holds = [each for each in decision.state.ongoing if each.by == who and each.touching]
        for hold in holds if signal is Signal.PHASE_CAME else ():
            for owner, other in ((hold.on, hold.by), (hold.by, hold.on)):
                for shield in _shields(decision.state, owner):
                    if shield.kind != "mental" and hold in decision.state.ongoing:
                        _strike(decision, owner, shield, other, wait=False)


def as_shield(attack: Attack) -> Attack:
    return replace(attack, limitations=(*attack.limitations, NO_STR_BONUS, NO_KNOCKBACK))


def _shields(state: HeroState, who: str) -> list[Attack]:
    """The attacks of those that he has on, as strong as they are."""
    fighter, found = state[who], []
    for power in (each.power for each in KeptOn.every(state, by=who) if each.power.attack):
        attack = next((each for each in fighter.sheet.attacks if each.name == power.attack), None)
        if attack and power.active_points and (points := points_now(fighter, power)) != power.active_points:
            attack = at_points(
                attack, active_points(attack, state.edition) * points // power.active_points, state.edition
            )
        found += [attack] if attack else []
    return found


def _strike(decision: HeroDecision, who: str, shield: Attack, target: str, *, wait: bool) -> None:
    state = decision.state
    if not can_touch(state, who, shield, target):
        return
    decision.record(ShieldStruck(who, target, shield.name), *[remark_on(shield)] * bool(shield.note))
    attack = as_shield(shield)
    prepared = prepared_as(state, state[who], attack, [STRIKE], Declaration(who, (target,), attack.name, STRIKE.name))
    if hit := odds_against(state, prepared, target).hit:
        deal(decision, replace(hit, ocv=None, never_doubled=True), wait=wait, purpose=_DICE)
