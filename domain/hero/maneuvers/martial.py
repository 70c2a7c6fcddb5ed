"""Martial maneuvers, and what any maneuver does that has dice of its own or brings someone down."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.advantages import NND
from phasekeeper.domain.hero.attack.classes import BARE, uses_strength
from phasekeeper.domain.hero.maneuvers.grab import SQUEEZE, Grip
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import HTH, MANEUVERS, Attack, HeroSheet, Maneuver
from phasekeeper.domain.hero.model.state import PRONE, Fighter, HeroDecision, HeroState
from phasekeeper.domain.rulebook import Breach

MAN_MARTIAL = MANEUVERS.rule(
    "MAN-MARTIAL",
    "A martial maneuver has its own OCV, DCV and effect, and costs no END beyond that of the STR it uses. One "
    "that allows a Full Move is made on the move, with its `velocity`. One that must follow a Grab needs the target "
    "held, and one that must follow a Block needs a Block that worked since his last Phase.",
    reading="The dice of a Hand-To-Hand Attack add nothing to one that does Killing damage.",
    gm="What a maneuver of the character's own does beyond its figures.",
)

_martial = partial(Maneuver, rule=MAN_MARTIAL, kinds=HTH, martial=True)


class MartialArts(Mechanic):
    called_by = ("nnd", "flash", "killing", "falls")
    maneuvers = (
        _martial("Choke Hold", ocv=-2, damage="nnd", dc=4, effect="grab"),
        _martial("Defensive Strike", ocv=1, dcv=3),
        _martial("Killing Strike", ocv=-2, damage="killing", dc=2),
        _martial("Legsweep", ocv=2, dcv=-1, dc=1, falls="target"),
        _martial("Martial Block", does="block", ocv=2, dcv=2),
        _martial("Martial Disarm", ocv=-1, dcv=1, damage="none", effect="disarm", strength=10),
        _martial("Martial Dodge", does="dodge", dcv=5),
        _martial("Martial Escape", does="escape", strength=15),
        _martial("Martial Grab", ocv=-1, dcv=-1, damage="none", effect="grab", strength=10),
        _martial("Martial Strike", dcv=2, dc=2),
        _martial("Martial Throw", dcv=1, velocity=5, falls="target"),
        _martial("Nerve Strike", ocv=-1, dcv=1, damage="nnd", dc=4),
        _martial("Offensive Strike", ocv=-2, dcv=1, dc=4),
        _martial("Sacrifice Throw", ocv=2, dcv=1, falls="both"),
    )

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        attack, maneuver = prepared.attack, prepared.maneuver
        if maneuver.damage == "nnd":
            dice = Damage(maneuver.dc // 2, half=bool(maneuver.dc % 2))
            prepared.form = Attack(attack.name, attack.kind, dice, advantages=(NND,), against=maneuver.name, end=0)
        elif maneuver.damage == "flash":
            dice = Damage(maneuver.dc)
            prepared.form = Attack(attack.name, attack.kind, dice, power="flash", affects=maneuver.affects, end=0)
        elif maneuver.damage == "killing" and _is_bare_handed(attack):
            prepared.attack = replace(attack, damage=BARE, end=0)
            prepared.form = replace(attack, damage=Damage.killing_of(maneuver.dc), end=0)
        else:
            return
        prepared.own_dice = True

    def strikes(self, decision: HeroDecision, prepared: PreparedAttack, target: str) -> None:
        maneuver = prepared.maneuver
        if maneuver.falls and prepared.form.damage is None:
            put_condition(decision, target, PRONE, maneuver.rule)
        if maneuver.falls == "both":
            put_condition(decision, prepared.fighter.name, PRONE, maneuver.rule)

    def aftermath(self, decision: HeroDecision, hit: Hit, who: str, rolled: tuple[int, int], flew: int | None) -> None:
        put_condition(decision, who, PRONE, MAN_MARTIAL)


class Following(Mechanic):
    called_by = (MAN_MARTIAL,)

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        fighter, maneuver = prepared.fighter, prepared.maneuver
        for target in prepared.declared.targets if maneuver.follows else ():
            if maneuver.follows == "grab" and not Grip.find(state, by=fighter.name, on=target):
                yield MAN_MARTIAL, f"{maneuver.name} must follow a Grab. Grab {target} first."
            elif maneuver.follows == "block" and not _has_blocked(fighter):
                yield MAN_MARTIAL, f"{maneuver.name} must follow a Block that worked. Choose another maneuver."


def _has_blocked(fighter: Fighter) -> bool:
    stance = fighter.phase.stance_before if fighter.phase else fighter.stance
    return bool(stance and stance.blocks)


def _is_bare_handed(attack: Attack) -> bool:
    """A Punch, or dice that only add to one."""
    adds = uses_strength(attack) and attack.str_min is None and not (attack.damage and attack.damage.killing)
    return attack.damage == BARE or adds


MARTIAL = tuple(each.name for each in MartialArts.maneuvers)


def usual_attack(sheet: HeroSheet, maneuver: Maneuver) -> str:
    """The first on the sheet that suits the maneuver. Wrestling and martial arts are done bare-handed."""
    alone = [attack for attack in sheet.every_attack if not attack.use.linked] or [*sheet.every_attack]
    suitable = [attack for attack in alone if attack.kind in maneuver.kinds] or alone
    bare_handed = maneuver.martial or maneuver.damage != "normal" or maneuver.falls or maneuver == SQUEEZE
    punches = (attack for attack in suitable if bare_handed and attack.name.casefold() == "punch")
    return next(punches, suitable[0]).name
