"""OCV and DCV. `decide`, `odds` and the CV projection all take their sums from here."""

from collections.abc import Iterator

from phasekeeper.domain.hero import level_rules as rules
from phasekeeper.domain.hero.characteristics import CHAR_BOUGHT, CHAR_CV, combat_value
from phasekeeper.domain.hero.coverage import covers, is_split, kinds_covered, kinds_defended
from phasekeeper.domain.hero.maneuver_rules import MAN_LASTS
from phasekeeper.domain.hero.maneuvers import MANEUVERS, Maneuver
from phasekeeper.domain.hero.rounding import round_up_half
from phasekeeper.domain.hero.sheet import PHYSICAL, Attack, Kind, Purchase
from phasekeeper.domain.hero.state import DEAD, PRONE, STUNNED, UNCONSCIOUS, Fighter, HeroState, Use
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Combat Values")
CV_HALVE = _chapter.rule(
    "CV-HALVE",
    "Levels and every other modifier are added first. Then the CV is halved, once, however many things "
    "halve it, and a half rounds up. Halving a negative CV makes it half as bad again.",
)
MOD_PRONE = _chapter.rule("MOD-PRONE", "Someone prone has half DCV.")
MOD_STUNNED = _chapter.rule("MOD-STUNNED", "Someone Stunned has half DCV and half DECV.")
MOD_OUT = _chapter.rule(
    "MOD-OUT",
    "Someone Knocked Out has every CV at 0, and STUN rolled against him is doubled before defences.",
)
MOD_RECOVERING = _chapter.rule(
    "MOD-RECOVERING",
    "Someone who takes a Recovery has half DCV.",
    reading="Like a maneuver's modifier, it lasts until his next Phase.",
)
RANGE = _chapter.rule("RANGE", 'A Ranged attack has no penalty to 4", then -2 OCV for each doubling of the distance.')
STR_MINIMUM = _chapter.rule(
    "STR-MINIMUM",
    "Each 5 STR, or part of 5, below a weapon's STR Minimum costs 1 OCV and 1 Damage Class. Each full 5 "
    "above it adds a Damage Class in HTH.",
    reading="It applies whenever the roster gives a minimum, as Heroic rosters do.",
)

RECOVERY = "Recovery"


def base_cv(fighter: Fighter, *, mental: bool, defending: bool = False) -> Term:
    if fighter.sheet.edition == 6:
        name = ("d" if defending else "o") + ("mcv" if mental else "cv")
        return Term("base", fighter.sheet[name], CHAR_BOUGHT, fighter.edited.get(name, 0))
    name = "ego" if mental else "dex"
    value = fighter.sheet[name]
    return Term(f"from {name.upper()} {value}", combat_value(value), CHAR_CV, fighter.edited.get(name, 0))


def assigned(fighter: Fighter, use: Use) -> Iterator[tuple[Purchase, int, int]]:
    """Each purchase with levels on this use: how many, and the entry that put them there."""
    for name, assignment in fighter.levels.items():
        if count := assignment.uses.get(use):
            yield fighter.sheet.purchase(name), count, assignment.cause


def helps(fighter: Fighter, purchase: Purchase, attack: Attack | None, maneuver: Maneuver) -> bool:
    """Whether levels on OCV, OECV or damage apply here.

    If the GM let them go on the other side of the mental divide, they cover nothing there, so apply to all.
    """
    if covers(purchase, attack, maneuver):
        return True
    side: tuple[Kind, ...] = ("mental",) if attack and attack.kind == "mental" else PHYSICAL
    kinds = kinds_covered(purchase, fighter.sheet)
    return bool(kinds) and kinds.isdisjoint(side)


def strength_short(fighter: Fighter, attack: Attack | None) -> int:
    """By how many steps of 5 STR he falls short of a weapon's minimum."""
    if attack is None or attack.str_min is None:
        return 0
    return max(0, -((fighter.sheet["str"] - attack.str_min) // 5))


def own_ocv(fighter: Fighter, attack: Attack | None, maneuver: Maneuver) -> Sum:
    """What a player counts for himself: his CV, levels, weapon and maneuver."""
    mental = attack is not None and attack.kind == "mental"
    use, rule = ("oecv", rules.CSL_MENTAL) if mental else ("ocv", rules.CSL_OCV)
    return sum_of(
        use.upper(),
        base_cv(fighter, mental=mental),
        *(
            Term(f"{purchase.name} levels", count, rule, cause)
            for purchase, count, cause in assigned(fighter, "oecv" if mental else "ocv")
            if helps(fighter, purchase, attack, maneuver)
        ),
        Term("below STR Minimum", -strength_short(fighter, attack), STR_MINIMUM),
        Term(maneuver.name, maneuver.ocv, maneuver.rule),
    )


def ocv(fighter: Fighter, attack: Attack | None, maneuver: Maneuver, *situation: Term) -> Sum:
    value = own_ocv(fighter, attack, maneuver).plus(*situation)
    if attack is None or attack.kind != "mental":
        value = value.plus(*_curses(fighter, "ocv"))
    return _zeroed(fighter, value) or value


def dcv(state: HeroState, fighter: Fighter, against: Kind) -> Sum:
    mental = against == "mental"
    value = sum_of(
        "DECV" if mental else "DCV",
        base_cv(fighter, mental=mental, defending=True),
        *_dcv_levels(state, fighter, against),
    )
    halvings = _conditions(fighter, {STUNNED: MOD_STUNNED})
    if not mental:
        value = value.plus(*_curses(fighter, "dcv"))
        halvings += _conditions(fighter, {PRONE: MOD_PRONE})
        if stance := fighter.stance:
            rule = _stance_rule(stance.maneuver)
            value = value.plus(Term(stance.maneuver, stance.dcv, rule, stance.cause))
            halvings += [Term(stance.maneuver, 0, rule, stance.cause)] * stance.halves_dcv
    return _zeroed(fighter, value) or _halved(value, halvings)


def range_modifier(attack: Attack, distance: int) -> Term:
    doublings = (max(distance - 1, 0) // 4).bit_length() if attack.kind == "ranged" else 0
    return Term(f'range {distance}"', -2 * doublings, RANGE)


def _dcv_levels(state: HeroState, fighter: Fighter, against: Kind) -> Iterator[Term]:
    for purchase, count, cause in assigned(fighter, "decv" if against == "mental" else "dcv"):
        if against == "mental":
            yield Term(f"{purchase.name} levels", count, rules.CSL_MENTAL, cause)
        elif against in kinds_defended(state, purchase, fighter.sheet):
            yield Term(f"{purchase.name} levels", count, rules.CSL_DCV, cause)
        elif is_split(state, purchase) and against in kinds_covered(purchase, fighter.sheet):
            # Shown and taken back, because this is the sum that a player will query.
            yield Term(f"{purchase.name} levels", count, rules.CSL_DCV, cause)
            yield Term("not against Ranged", -count, rules.CSL_SPLIT, cause)


def _curses(fighter: Fighter, lowers: str) -> list[Term]:
    return [
        Term(f"{curse.by}'s {curse.attack}", -curse.levels, rules.CSL_NEGATIVE, curse.cause)
        for curse in fighter.curses
        if curse.lowers == lowers
    ]


def _stance_rule(name: str) -> str:
    if name == RECOVERY:
        return MOD_RECOVERING
    return MANEUVERS[name].rule if name in MANEUVERS else MAN_LASTS


def _conditions(fighter: Fighter, table: dict[str, str]) -> list[Term]:
    return [Term(name, 0, rule, fighter.conditions[name]) for name, rule in table.items() if name in fighter.conditions]


def _zeroed(fighter: Fighter, value: Sum) -> Sum | None:
    for why in _conditions(fighter, {UNCONSCIOUS: MOD_OUT, DEAD: MOD_OUT}):
        return Sum(value.label, (*value.terms, Term(why.label, -value.total, why.rule, why.cause)))
    return None


def _halved(value: Sum, halvings: list[Term]) -> Sum:
    if not halvings:
        return value
    total, (first, *others) = value.total, halvings
    change = round_up_half(total, 2) - total if total >= 0 else round_up_half(total, 2)
    again = (Term(f"{why.label}, already halved", 0, CV_HALVE, why.cause) for why in others)
    return Sum(value.label, (*value.terms, Term(f"halved, {first.label}", change, first.rule, first.cause), *again))
