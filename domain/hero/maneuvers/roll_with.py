"""Roll With A Punch."""

from fractions import Fraction

from phasekeeper.domain.hero.attack.defences import multiplied
from phasekeeper.domain.hero.health.vitals import disability
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.attack import Hit, one_offs
from phasekeeper.domain.hero.model.questions import Counted, Query
from phasekeeper.domain.hero.model.sheet import HTH, MANEUVERS, Attack, Maneuver
from phasekeeper.domain.hero.model.state import Fighter, FighterEvent, HeroDecision, HeroState, Stance
from phasekeeper.domain.hero.rolls import needed, succeeds
from phasekeeper.domain.hero.values import in_his_state, own_ocv
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.terms import Sum, Term

MAN_ROLL = MANEUVERS.rule(
    "MAN-ROLL",
    "Roll With A Punch: -2 OCV and -2 DCV. After a HTH hit and before its damage, he Aborts and rolls as "
    "for a Block. Success halves the STUN and BODY that pass his defences, and takes a die off the "
    "Knockback roll. It works on one hit.",
)

ROLL = Maneuver("Roll With A Punch", MAN_ROLL, "roll", ocv=-2, dcv=-2, kinds=HTH)


class PunchRolledWith(FighterEvent, frozen=True):
    rule = MAN_ROLL
    ocv: Sum
    against: Sum
    need: int
    roll: int
    made: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing_stance(self.who, made=self.made, cushioned=self.made)


class RollingWithAPunch(Mechanic):
    called_by = (MAN_ROLL,)
    maneuvers = (ROLL,)

    def terms(self, state: HeroState, query: Query) -> None:
        if query.of == "dcv" and _to_roll(query.fighter):
            query.stance = 0  # it comes after the hit
        elif query.of == "knockback dice" and _is_rolling(query.fighter, query.attack):
            query.terms.append(Term("rolled with it", -1, MAN_ROLL))

    def meets(self, decision: HeroDecision, hit: Hit) -> None:
        fighter = decision.state[hit.target]
        if (stance := _to_roll(fighter)) and hit.ocv and hit.form.kind == "hth" and not disability(fighter):
            own = own_ocv(fighter, None, ROLL).plus(*one_offs(stance.modifiers))
            own = in_his_state(decision.state, fighter, None, own)
            need, roll = needed(own, hit.ocv), decision.dice.throw("block").total(3)
            decision.record(PunchRolledWith(fighter.name, own, hit.ocv, need, roll, succeeds(roll, need)))

    def softens(self, state: HeroState, hit: Hit, target: Fighter, damage: Sum, of: Counted, *, defended: bool) -> Sum:
        rolling = defended and _is_rolling(target, hit.form)
        return multiplied(damage, Fraction(1, 2), "rolled with it", MAN_ROLL) if rolling else damage


def _to_roll(fighter: Fighter) -> Stance | None:
    stance = fighter.stance
    return stance if stance and stance.rule == MAN_ROLL and stance.made is None else None


def _is_rolling(fighter: Fighter, attack: Attack | None) -> bool:
    return bool(fighter.stance and fighter.stance.cushioned and attack and attack.kind == "hth")
