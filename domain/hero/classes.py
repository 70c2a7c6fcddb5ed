"""Damage Classes: the dice that an attack does once STR, maneuvers and levels are added."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import AVLD, NND, NO_KNOCKBACK, NO_STR_BONUS, dilution, points_a_die
from phasekeeper.domain.hero.damage import MOST_DICE, Damage
from phasekeeper.domain.hero.distance import length
from phasekeeper.domain.hero.level_rules import CSL_DAMAGE
from phasekeeper.domain.hero.maneuver_rules import GRAB_HOLD, MAN_CLUB, MAN_MOVE_BY
from phasekeeper.domain.hero.options import DOUBLING_CAP, HEROIC
from phasekeeper.domain.hero.plan import PLAIN, Manner, one_offs
from phasekeeper.domain.hero.protection import negation
from phasekeeper.domain.hero.rounding import round_up_half
from phasekeeper.domain.hero.sheet import Attack, Maneuver
from phasekeeper.domain.hero.state import Fighter, HeroState
from phasekeeper.domain.hero.values import STR_MINIMUM, assigned, helps, strength_short
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Adding damage")
DC_BASE = _chapter.rule(
    "DC-BASE",
    "A Damage Class is 1d6 of Normal damage, ½d6 of a mental attack, an NND, a Drain or an Entangle, or a third "
    "of a Killing die: +1, then ½d6, then 1d6.",
)
DC_STR = _chapter.rule(
    "DC-STR",
    "STR does 1d6 for each 5 points, and ½d6 for 3 or 4 left over. It adds a Damage Class for each 5 to a HTH "
    "attack, but never to an NND.",
)
DC_DOUBLE = _chapter.rule(
    "DC-DOUBLE",
    "All additions together can at most double an attack's own Damage Classes, or those of STR when he is "
    "unarmed. Velocity added to Normal damage is not held to this, nor is a Normal HTH weapon in a superheroic "
    "campaign. In 6th Edition it applies only with the option doubling-cap.",
)
DC_MANEUVER = _chapter.rule(
    "DC-MANEUVER",
    "A maneuver's Damage Classes, and Extra DCs with a martial one, count half on a Killing attack, except in "
    "6th Edition. Unarmed, Extra DCs are part of the base. Each adds 5 STR to a Disarm, Grab or Escape.",
)
DC_ADVANTAGE = _chapter.rule(
    "DC-ADVANTAGE",
    "Advantages make each Damage Class dearer: at +½ it takes 7½ STR to add one. In 6th Edition every "
    "addition is thinned in the same way.",
)
DC_BOOST = _chapter.rule("DC-BOOST", "Each extra Boostable Charge adds a Damage Class, up to 4.")
PUSHING = _chapter.rule(
    "PUSHING",
    "Pushing adds points to STR or to a power that costs END, for 1 END each: up to 10. In a Heroic campaign "
    "it takes an EGO Roll, and adds up to 5 and what the roll was made by.",
    gm="Whether the moment is desperate enough.",
)

MOST_BOOST = 4


class Force(Struct, frozen=True):
    damage: Damage
    classes: Sum
    idle: int  # levels on damage that add nothing
    form: Attack  # the attack as the maneuver makes it


def force(
    state: HeroState,
    fighter: Fighter,
    attack: Attack,
    maneuver: Maneuver,
    also: Sequence[Maneuver] = (),
    how: Manner = PLAIN,
    foe: Fighter | None = None,
) -> Force | None:
    """What the attack would do, or None if it has no dice."""
    form = shaped(attack, maneuver, also)
    if form.damage is None:
        return None
    bought, maneuvers, bare = form.damage, (maneuver, *also), form.damage == Damage()
    thinning = _thinning(state, form)
    strength, odd_strength = _strength(fighter, form, maneuver, how.push, thinning)
    base = Sum("DC", (strength[0],)).plus(*strength[1:]) if bare else _bought(state, attack, form, maneuver)
    base = base.plus(*_base_extras(fighter, attack, form, maneuver, int(how.push / (5 * thinning))))
    on_damage, from_levels = _levels(fighter, attack, maneuvers)
    added = (*_additions(fighter, attack, form, maneuvers, how), from_levels)
    speed = Term(
        f"velocity {length(how.velocity, state.edition)}",
        how.velocity // maneuver.velocity if maneuver.velocity else 0,
        maneuver.rule,
    )

    classes = base.plus(*(() if bare else strength), *added)
    if state.edition == 6:
        total = sum(term.value for term in (*added, speed))
        classes = classes.plus(Term("thinned by Advantages", int(total / thinning) - total, DC_ADVANTAGE))
    classes = classes.plus(speed) if bought.killing else classes
    ceiling = _ceiling(state, form, max(base.total, 0), unarmed=attack.damage == Damage())
    over = 0 if ceiling is None else max(0, classes.total - ceiling)
    classes = classes.plus(Term("past double", -over, DC_DOUBLE))
    with_half = odd_strength and (bare or ceiling is None or classes.total < ceiling)

    classes = classes if bought.killing else classes.plus(speed)
    classes = classes.plus(*fighter.changes("dc"), *one_offs(how.modifiers, "dc"), *negation(foe, form))
    classes = classes.at_least(0, STR_MINIMUM).at_most(3 * MOST_DICE, "past the limit", DC_BASE)
    dice = _dice(bought, classes.total, by_halves=_by_halves(form, state), strength_half=with_half)
    return Force(dice, classes, on_damage - 2 * max(0, from_levels.value - over), form)


def shaped(attack: Attack, maneuver: Maneuver, also: Sequence[Maneuver] = ()) -> Attack:
    """The attack with the kind of damage that its maneuvers give it."""
    if maneuver.damage == "none":
        return replace(attack, damage=None)
    if maneuver.damage == "nnd":
        dice = Damage(maneuver.dc // 2, half=bool(maneuver.dc % 2))
        return Attack(attack.name, attack.kind, dice, advantages=(NND,), against=maneuver.name, end=0)
    if maneuver.damage == "flash":
        return Attack(attack.name, attack.kind, Damage(maneuver.dc), power="flash", end=0)
    if maneuver.rule == GRAB_HOLD:
        return replace(attack, limitations=(*attack.limitations, NO_KNOCKBACK))
    if _has_own_dice(attack, maneuver):
        return replace(attack, damage=Damage.killing_of(maneuver.dc), end=0)
    if attack.damage and attack.damage.killing and any(each.rule == MAN_CLUB for each in (maneuver, *also)):
        return replace(attack, damage=Damage(attack.damage.classes))
    return attack


def uses_strength(form: Attack) -> bool:
    """Whether STR adds to its dice."""
    exotic = form.has(NND) or form.has(AVLD) or form.has(NO_STR_BONUS)
    return form.kind == "hth" and form.power == "damage" and form.damage is not None and not exotic


def strength_dice(strength: int) -> Damage:
    return Damage(max(strength, 0) // 5, half=max(strength, 0) % 5 >= 3)


def _has_own_dice(attack: Attack, maneuver: Maneuver) -> bool:
    return maneuver.damage in ("nnd", "flash") or (maneuver.damage == "killing" and attack.damage == Damage())


def _by_halves(form: Attack, state: HeroState) -> bool:
    dear = points_a_die(form, state.edition) >= 10 or form.has(NND) or form.has(AVLD)
    return bool(dear and form.damage and not form.damage.killing)


def _thinning(state: HeroState, form: Attack) -> Fraction:
    """Counting by half dice has already paid for the +1 of an NND."""
    return max(Fraction(1), dilution(form, state.edition) / (2 if form.has(NND) or form.has(AVLD) else 1))


def _bought(state: HeroState, attack: Attack, form: Attack, maneuver: Maneuver) -> Sum:
    dice = form.damage or Damage()
    count = 2 * dice.dice + dice.half if _by_halves(form, state) else dice.classes
    return sum_of("DC", Term(maneuver.name if _has_own_dice(attack, maneuver) else str(dice), count, DC_BASE))


def _base_extras(fighter: Fighter, attack: Attack, form: Attack, maneuver: Maneuver, pushed: int) -> Iterator[Term]:
    """What raises the doubling cap with the damage."""
    if attack.damage == Damage():
        yield from _trained(fighter, form, [_extra_dcs(fighter, attack, maneuver)])
    if not uses_strength(form):
        yield Term("Pushed", pushed, PUSHING)


def _additions(
    fighter: Fighter, attack: Attack, form: Attack, maneuvers: Sequence[Maneuver], how: Manner
) -> Iterator[Term]:
    main = maneuvers[0]
    trained = [] if attack.damage == Damage() else [_extra_dcs(fighter, attack, main)]
    trained += [Term(each.name, each.dc, each.rule) for each in maneuvers if each.damage == "normal"]
    yield from _trained(fighter, form, trained)
    if main.damage == "killing" and not _has_own_dice(attack, main):
        yield Term(main.name, main.dc, main.rule)
    yield Term("extra Charges", min(how.boost, MOST_BOOST), DC_BOOST)


def _extra_dcs(fighter: Fighter, attack: Attack, maneuver: Maneuver) -> Term:
    count = fighter.sheet.ranged_dc if attack.kind == "ranged" else fighter.sheet.extra_dc
    return Term("Extra DCs", count * maneuver.martial, DC_MANEUVER)


def _trained(fighter: Fighter, form: Attack, terms: list[Term]) -> Iterator[Term]:
    yield from terms
    if form.damage and form.damage.killing and fighter.sheet.edition == 5:
        total = sum(term.value for term in terms)
        yield Term("halved for Killing", total // 2 - total, DC_MANEUVER)


def _levels(fighter: Fighter, attack: Attack, maneuvers: Sequence[Maneuver]) -> tuple[int, Term]:
    """How many levels on damage apply, and what they add."""
    physical = assigned(fighter, "damage") if attack.kind != "mental" else ()
    helping = [(count, cause) for purchase, count, cause in physical if helps(fighter, purchase, attack, *maneuvers)]
    levels = sum(count for count, _ in helping)
    return levels, Term(f"from {levels} levels", levels // 2, CSL_DAMAGE, helping[-1][1] if helping else 0)


def _strength(
    fighter: Fighter, form: Attack, maneuver: Maneuver, push: int, thinning: Fraction
) -> tuple[list[Term], bool]:
    """What STR adds, and whether half a die is left over."""
    strength, cause = max(fighter["str"], 0), fighter.cause("str")
    if short := strength_short(fighter, form):
        return [Term(f"STR {strength}, minimum {form.str_min}", -short, STR_MINIMUM, cause)], False
    if not uses_strength(form):
        return [Term("STR", 0, DC_STR)], False
    spare = strength - (form.str_min or 0)
    label = f"from STR {strength}" if form.str_min is None else f"STR {strength}, minimum {form.str_min}"
    used = round_up_half(spare + push, 2) if maneuver.rule == MAN_MOVE_BY else spare + push
    terms = [
        Term(label, spare // 5, DC_STR if form.str_min is None else STR_MINIMUM, cause),
        Term(f"Pushed by {push}", (spare + push) // 5 - spare // 5, PUSHING),
        Term("half STR", used // 5 - (spare + push) // 5, MAN_MOVE_BY),
        Term("thinned by Advantages", int(used / (5 * thinning)) - used // 5, DC_ADVANTAGE),
    ]
    return terms, form.str_min is None and thinning == 1 and used % 5 >= 3


def _ceiling(state: HeroState, form: Attack, base: int, *, unarmed: bool) -> int | None:
    if state.edition == 6:
        return 2 * base if DOUBLING_CAP in state.options else None
    normal_weapon = uses_strength(form) and not unarmed and form.damage and not form.damage.killing
    return None if normal_weapon and HEROIC not in state.options else 2 * base


def _dice(bought: Damage, classes: int, *, by_halves: bool, strength_half: bool) -> Damage:
    if bought.killing:
        return bought if classes == bought.classes else Damage.killing_of(classes)
    if by_halves:
        return Damage(classes // 2, bool(classes % 2), bought.pips)
    extra, half = divmod(bought.half + strength_half, 2)
    return Damage(classes + extra, bool(half), bought.pips)
