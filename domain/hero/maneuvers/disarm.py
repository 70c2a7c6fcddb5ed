"""Disarm."""

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.maneuvers.escape import contest
from phasekeeper.domain.hero.maneuvers.strength import strength_of, wrestling_strength
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.conditions import Condition
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import MANEUVERS, PHYSICAL, Maneuver
from phasekeeper.domain.hero.model.state import HeroDecision
from phasekeeper.domain.terms import Term, sum_of

MAN_DISARM = MANEUVERS.rule(
    "MAN-DISARM",
    "Disarm: -2 OCV. On a hit both roll their STR dice and count the BODY; the attacker needs more.",
    reading="A tie goes to the holder.",
    gm="Which weapon it is, where it lands, and a further -2 if it is held in two hands.",
)

DISARMED = "disarmed"


class Disarming(Mechanic):
    called_by = ("disarm",)
    conditions = {DISARMED: Condition()}
    maneuvers = (Maneuver("Disarm", MAN_DISARM, ocv=-2, kinds=PHYSICAL, damage="none", effect="disarm"),)

    def strikes(self, decision: HeroDecision, prepared: PreparedAttack, target: str) -> None:
        if prepared.maneuver.effect != "disarm":
            return
        attack, strength = prepared.attack, wrestling_strength(prepared)
        if attack.kind == "ranged" and attack.damage:
            strength = sum_of("STR", Term(attack.name, 5 * attack.damage.classes, MAN_DISARM))
        if contest(
            decision, prepared.fighter.name, target, strength, strength_of(decision.state[target]), MAN_DISARM
        ).won:
            put_condition(decision, target, DISARMED, MAN_DISARM)
