"""Damage Classes: the dice that an attack does once STR and levels are added."""

from msgspec import Struct

from phasekeeper.domain.hero.damage import Damage
from phasekeeper.domain.hero.level_rules import CSL_DAMAGE
from phasekeeper.domain.hero.maneuvers import Maneuver
from phasekeeper.domain.hero.options import HEROIC
from phasekeeper.domain.hero.sheet import Attack
from phasekeeper.domain.hero.state import Fighter, HeroState
from phasekeeper.domain.hero.values import STR_MINIMUM, assigned, helps, strength_short
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Adding damage")
DC_BASE = _chapter.rule(
    "DC-BASE", "A Damage Class is 1d6 of Normal damage, or a third of a Killing die: +1, then ½d6, then 1d6."
)
DC_STR = _chapter.rule(
    "DC-STR",
    "STR does 1d6 for each 5 points, and ½d6 for 3 or 4 left over. It adds a Damage Class for each 5 to a HTH attack.",
)
DC_DOUBLE = _chapter.rule(
    "DC-DOUBLE",
    "All additions together can at most double an attack's own Damage Classes. In a superheroic "
    "campaign, STR added to a Normal attack is not held to this.",
)


class Force(Struct, frozen=True):
    damage: Damage
    classes: Sum
    idle: int  # levels on damage that add nothing


def force(state: HeroState, fighter: Fighter, attack: Attack, maneuver: Maneuver) -> Force | None:
    """What the attack would do, or None if it does no damage."""
    bought = attack.damage
    if bought is None:
        return None
    strength = _strength(fighter, attack)
    bare_handed = bought == Damage()
    classes = (
        sum_of("DC", strength) if bare_handed else sum_of("DC", Term(str(bought), bought.classes, DC_BASE), strength)
    )
    strength_is_base = bare_handed or not (bought.killing or HEROIC in state.options)
    ceiling = 2 * (max(classes.total, bought.classes) if strength_is_base else bought.classes)

    on_damage = [each for each in assigned(fighter, "damage") if helps(fighter, each[0], attack, maneuver)]
    levels = sum(count for _, count, _ in on_damage)
    useful = max(0, min(levels // 2, ceiling - classes.total))
    if on_damage:
        classes = classes.plus(Term(f"from {levels} levels", levels // 2, CSL_DAMAGE, on_damage[-1][2]))
    classes = classes.at_most(ceiling, "past double", DC_DOUBLE).at_least(0, STR_MINIMUM)

    odd_strength = attack.kind == "hth" and attack.str_min is None and max(fighter.sheet["str"], 0) % 5 >= 3
    with_half = odd_strength and (strength_is_base or classes.total < ceiling)
    return Force(_dice(bought, classes.total, strength_half=with_half), classes, levels - 2 * useful)


def _strength(fighter: Fighter, attack: Attack) -> Term:
    strength, cause = max(fighter.sheet["str"], 0), fighter.edited.get("str", 0)
    if short := strength_short(fighter, attack):
        return Term(f"STR {strength}, minimum {attack.str_min}", -short, STR_MINIMUM, cause)
    if attack.kind != "hth":
        return Term("STR", 0, DC_STR)
    if attack.str_min is None:
        return Term(f"from STR {strength}", strength // 5, DC_STR, cause)
    return Term(f"STR {strength}, minimum {attack.str_min}", (strength - attack.str_min) // 5, STR_MINIMUM, cause)


def _dice(bought: Damage, classes: int, *, strength_half: bool) -> Damage:
    if bought.killing:
        return bought if classes == bought.classes else Damage.killing_of(classes)
    extra, half = divmod(bought.half + strength_half, 2)
    return Damage(classes + extra, bool(half), bought.pips)
