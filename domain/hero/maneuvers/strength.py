"""STR against STR, which several maneuvers call for."""

from phasekeeper.domain.hero.attack.classes import DC_MANEUVER, DC_STR, PUSHING
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import Maneuver
from phasekeeper.domain.hero.model.state import Fighter, HeroDecision
from phasekeeper.domain.terms import Sum, Term, sum_of


def strength_of(fighter: Fighter, maneuver: Maneuver | None = None) -> Sum:
    strength = sum_of("STR", Term(f"{fighter.name}'s STR", fighter["str"], DC_STR, fighter.cause("str")))
    if maneuver is None:
        return strength
    return strength.plus(
        Term(maneuver.name, maneuver.strength, maneuver.rule),
        Term("Extra DCs", 5 * fighter.sheet.extra_dc * maneuver.martial, DC_MANEUVER),
    )


def wrestling_strength(prepared: PreparedAttack) -> Sum:
    maneuver, how = prepared.maneuver, prepared.how
    speed = Term("velocity", how.velocity // maneuver.velocity if maneuver.velocity else 0, maneuver.rule)
    own = sum_of("STR", prepared.strength) if prepared.strength else strength_of(prepared.fighter, maneuver)
    return own.plus(speed, Term("Pushed", how.push, PUSHING))


def body_of(decision: HeroDecision, damage: Damage, purpose: str) -> int:
    throw, count = decision.dice.throw(purpose), damage.total if damage.killing else damage.normal_body
    given = throw.called("body", str(damage), count((1,) * damage.thrown), count((6,) * damage.thrown))
    return count(throw.faces(damage.thrown)) if given is None else given
