"""What the players are told of the limits on HERO's powers, and of attacks that last."""

from phasekeeper.domain.hero.attack import costs
from phasekeeper.domain.hero.attack.apply import DamageRolled
from phasekeeper.domain.hero.powers import (
    ablative,
    charges,
    concentration,
    constant,
    damage_shield,
    extra_time,
    frameworks,
    over_time,
    required_rolls,
    reserves,
    weakness,
)
from phasekeeper.projections.players.sentences import confides, naming, tells, throws_for, withholds
from phasekeeper.projections.players.sight import Sight
from phasekeeper.projections.sentences import listed, sentence


def _strikes(who: str, attack: str, targets: tuple[str, ...], sight: Sight, verb: str = "strikes") -> str:
    seen = listed(filter(sight.sees, targets))
    return seen and f"{who}'s {naming(attack, who, sight) or 'power'} {verb} {seen}."


withholds(frameworks.SlotUsed, extra_time.SlowSwitchEnded, concentration.ConcentrationEnded, over_time.DosesChanged)
withholds(over_time.DosesBegan)  # its dice are the attacker's; the condition is told

confides(required_rolls.PowerLost)
confides(costs.Repaired)
confides(charges.ChargeBegan)
confides(charges.ChargeEnded)
confides(frameworks.PoolFilled)
confides(reserves.ReserveRefilled)
confides(ablative.DefenseWorn)
tells(weakness.WeaknessSought, lambda e, sight: sentence(e) if sight.shows(e.who) and sight.sees(e.target) else "")

# The DEX at which a foe's power goes off would give his own.
tells(extra_time.SlowAttackBegun, lambda e, sight: sentence(e) if sight.shows(e.who) else "It has yet to go off.")
confides(extra_time.SlowSwitchBegun)
confides(extra_time.SlowPowerLost)
tells(extra_time.SlowAttackLanded, lambda e, sight: _strikes(e.who, e.attack, e.targets, sight, "goes off at"))
confides(concentration.ConcentrationBegan, lambda e, _: f"{e.who} concentrates.")

confides(constant.ConstantBegan)
confides(constant.ConstantEnded)
tells(constant.ConstantStruck, lambda e, sight: _strikes(e.who, e.attack, (e.target,), sight))
tells(damage_shield.ShieldStruck, lambda e, sight: _strikes(e.who, e.attack, (e.target,), sight))
tells(over_time.DoseCame, lambda e, _: f"Another dose works on {e.who}." if e.dose > 1 else f"A dose works on {e.who}.")

throws_for(DamageRolled, "shield")
