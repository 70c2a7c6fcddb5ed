"""OCV and DCV. `decide`, `odds` and the CV projection all take their sums from here."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from phasekeeper.domain.hero.levels.coverage import covers, is_split, kinds_covered, kinds_defended, names_any
from phasekeeper.domain.hero.levels.rules import CSL_DCV, CSL_MENTAL, CSL_NEGATIVE, CSL_OCV, CSL_SPLIT
from phasekeeper.domain.hero.mechanic import ask, in_play
from phasekeeper.domain.hero.model.attack import PLAIN, Details, one_offs
from phasekeeper.domain.hero.model.characteristics import CHAR_BOUGHT, CHAR_CV, combat_value
from phasekeeper.domain.hero.model.conditions import (
    BLINDED,
    MOD_ATTACKERS,
    MOD_BLIND,
    MOD_SURPRISED,
    SENSING,
    SIGHT,
    UNAWARE,
    among,
    having,
    without,
)
from phasekeeper.domain.hero.model.measures import round_up_half
from phasekeeper.domain.hero.model.questions import PreparedAttack, Query
from phasekeeper.domain.hero.model.sheet import PHYSICAL, STRIKE, Attack, Kind, Maneuver, Purchase
from phasekeeper.domain.hero.model.state import STUNNED, Fighter, HeroState, Use
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term

_chapter = Chapter("HERO", "Combat Values")
CV_HALVE = _chapter.rule(
    "CV-HALVE",
    "Levels and every other modifier are added first. Then the CV is halved, once, however many things "
    "halve it, and a half rounds up. Halving a negative CV makes it half as bad again.",
)
CV_GEAR = _chapter.rule("CV-GEAR", "A weapon's own OCV and a shield's DCV are added like any other modifier.")
CV_ALTERNATE = _chapter.rule(
    "CV-ALTERNATE",
    "An attack with an Alternate Combat Value is rolled with, or against, the other kind of CV. It meets the same "
    "defences as before.",
    reading="The attacker's levels and conditions count as they do for any attack of its kind.",
)
SENSES = _chapter.rule(
    "SENSES",
    "Sight is a Targeting Sense, and so is any other on the sheet. Against a foe whom none of his Targeting Senses "
    "can find, someone fights as if he were `blinded`.",
    basis="unconfirmed",
)
STR_MINIMUM = _chapter.rule(
    "STR-MINIMUM",
    "Each 5 STR, or part of 5, below a weapon's STR Minimum costs 1 OCV and 1 Damage Class. Each full 5 "
    "above it adds a Damage Class in HTH.",
    reading="It applies whenever the roster gives a minimum, as Heroic rosters do.",
)
PENALTY_LEVELS = _chapter.rule(
    "PENALTY-LEVELS",
    "A Penalty Skill Level cancels 1 point of one named OCV penalty, and never gives a bonus. It cannot offset "
    "a maneuver's own penalty. It can offset repeated Blocks, but not in 6th Edition. A defensive one does "
    "the same for a DCV penalty, and is no help against a halving.",
    reading="They need no assigning. One against `other` offsets a `mod` that has its name for a label. One "
    "against `dcv` offsets an effect, a `mod` or armour whose label holds its name, or a word in its `with`.",
)
DEFENSE_MANEUVER = _chapter.rule(
    "DEFENSE-MANEUVER",
    "Defense Maneuver takes a Half Phase and lasts until the next Phase. With I, nobody he can perceive counts "
    "as behind him; with II, such attackers gain nothing by their number; with III, that holds even if he is "
    "blinded; with IV it takes no time and is always on.",
)

RECOVERY = "Recovery"

_HALVED = "halved, "  # part of the stored format: release 1's sums have no other mark of a halving
_FROM_LEVELS = (CSL_OCV, CSL_DCV, CSL_MENTAL, CSL_SPLIT)


def base_cv(fighter: Fighter, *, mental: bool, defending: bool = False) -> Term:
    if fighter.sheet.edition == 6:
        name = ("d" if defending else "o") + ("mcv" if mental else "cv")
        return Term("base", fighter.sheet[name], CHAR_BOUGHT, fighter.edited.get(name, 0))
    name = "ego" if mental else "dex"
    return _figured(name, fighter[name], fighter.cause(name))


@lru_cache(maxsize=1024)
def _figured(name: str, value: int, cause: int) -> Term:
    return Term(f"from {name.upper()} {value}", combat_value(value), CHAR_CV, cause)


def _alternate(fighter: Fighter, name: str) -> Term:
    base = base_cv(fighter, mental=name == "omcv")
    return Term(f"his {_mental_name(fighter, 'O') if name == 'omcv' else 'OCV'}", base.value, CV_ALTERNATE, base.cause)


def assigned(fighter: Fighter, use: Use) -> list[tuple[Purchase, int, int]]:
    """Each purchase with levels on this use: how many, and the entry that put them there."""
    found: list[tuple[Purchase, int, int]] = []
    for name, assignment in fighter.levels.items():
        if count := assignment.uses.get(use):
            found.append((fighter.sheet.purchase(name), count, assignment.cause))
    return found


def helps(fighter: Fighter, purchase: Purchase, attack: Attack | None, *maneuvers: Maneuver) -> bool:
    """Whether levels on OCV, OECV or damage apply here.

    If the GM let them go on the other side of the mental divide, they cover nothing there, so apply to all.
    """
    for maneuver in maneuvers:
        if covers(purchase, attack, maneuver):
            return True
    side: tuple[Kind, ...] = ("mental",) if attack and attack.kind == "mental" else PHYSICAL
    kinds = kinds_covered(purchase, fighter.sheet)
    return bool(kinds) and kinds.isdisjoint(side)


def strength_short(strength: int, attack: Attack | None) -> int:
    """By how many steps of 5 STR he falls short of a weapon's minimum."""
    if attack is None or attack.str_min is None:
        return 0
    return max(0, -((strength - attack.str_min) // 5))


def own_ocv(fighter: Fighter, attack: Attack | None, *maneuvers: Maneuver) -> Sum:
    """What a player counts for himself: his CV, levels, weapon and maneuver."""
    mental = attack is not None and attack.kind == "mental"
    use, rule = (_mental_name(fighter, "O"), CSL_MENTAL) if mental else ("OCV", CSL_OCV)
    terms = [_alternate(fighter, attack.offense) if attack and attack.offense else base_cv(fighter, mental=mental)]
    for purchase, count, cause in assigned(fighter, "oecv" if mental else "ocv"):
        if helps(fighter, purchase, attack, *maneuvers):
            terms.append(Term(f"{purchase.name} levels", count, rule, cause))
    return Sum(use, (*terms, *_from_means(fighter["str"], attack, maneuvers)))


@lru_cache(maxsize=1024)
def _from_means(strength: int, attack: Attack | None, maneuvers: tuple[Maneuver, ...]) -> tuple[Term, ...]:
    """What his weapon and his maneuvers do to OCV."""
    terms = [Term(attack.name, attack.ocv, CV_GEAR)] if attack else []
    terms.append(Term("below STR Minimum", -strength_short(strength, attack), STR_MINIMUM))
    return Sum("OCV", ()).plus(*terms, *(Term(each.name, each.ocv, each.rule) for each in maneuvers)).terms


def ocv(state: HeroState, fighter: Fighter, attack: Attack | None) -> Sum:
    return in_his_state(state, fighter, attack, own_ocv(fighter, attack, STRIKE))


def in_his_state(
    state: HeroState,
    fighter: Fighter,
    attack: Attack | None,
    value: Sum,
    foe: Fighter | None = None,
    attacking: PreparedAttack | None = None,
) -> Sum:
    """An OCV once his effects and conditions are in. With no `foe`, it is against whoever he is locked with."""
    if attack and attack.kind == "mental":
        return _settled(value.plus(*fighter.changes(attack.offense or "omcv")), among(fighter, "no ECV"), [])
    if not (fighter.conditions or fighter.effects or in_play(state, fighter, foe)):
        return value
    if foe and SENSING in fighter.conditions:
        fighter = _as_against(fighter, foe)
    zeroes, halvings = among(fighter, "no OCV"), among(fighter, "half OCV")
    query = ask(state, Query("ocv", fighter, attack, foe, attacking))
    (zeroes if attack and attack.kind == "ranged" else halvings).extend(_blindness(query))
    changes = fighter.changes((attack and attack.offense) or "ocv")
    return _settled(value.plus(*query.terms, *changes), zeroes, halvings + query.halvings)


def _as_against(fighter: Fighter, foe: Fighter) -> Fighter:
    """He is not `sensing`, if it was someone else that his PER Roll found."""
    since = fighter.conditions[SENSING]
    found = [each.name for each in fighter.counts if each.rule == MOD_BLIND and each.cause >= since]
    if not found or foe.name in found:
        return fighter
    return replace(fighter, conditions={name: cause for name, cause in fighter.conditions.items() if name != SENSING})


def _blindness(query: Query) -> list[Term]:
    """Why he cannot see the foe, unless another sense makes up for it."""
    fighter = query.fighter
    if SENSING in fighter.conditions or not (query.unseen or BLINDED in fighter.conditions):
        return []
    if any(each not in query.unseen and without(each) not in fighter.conditions for each in fighter.sheet.senses):
        return []
    return having(fighter, BLINDED) or [why for sense, why in query.unseen.items() if sense == SIGHT]


def dcv(state: HeroState, fighter: Fighter, against: Kind, how: Details = PLAIN, foe: Fighter | None = None) -> Sum:
    mental = against == "mental"
    terms = (base_cv(fighter, mental=mental, defending=True), *_dcv_levels(state, fighter, against))
    value = Sum(_mental_name(fighter, "D") if mental else "DCV", terms)
    if how == PLAIN and not (fighter.conditions or fighter.effects or fighter.stance or in_play(state, fighter, foe)):
        return value
    value = value.plus(*fighter.changes("dmcv" if mental else "dcv"), *one_offs(how.modifiers, "dcv"))
    if mental:
        return _settled(value, among(fighter, "no ECV"), having(fighter, STUNNED))
    if foe and SENSING in fighter.conditions:
        fighter = _as_against(fighter, foe)
    stance, halvings = fighter.stance, [*having(fighter, STUNNED), *among(fighter, "half DCV")]
    if stance and stance.halves_dcv:
        halvings.append(Term(stance.maneuver, 0, stance.rule, stance.cause))
    query = ask(state, Query("dcv", fighter, foe=foe, halvings=halvings, stance=stance.dcv if stance else 0))
    if stance:
        query.terms.append(Term(stance.maneuver, query.stance, stance.rule, stance.cause))
    value = value.plus(*query.terms, *having(fighter, SENSING, -(against == "hth")))
    halvings += _blindness(query)
    if fighter.sheet.penalty_levels:
        value = value.plus(*_offset_dcv(fighter, value))
    if how.attackers > 1:
        loss = min(how.attackers - 1, max(value.total, 0) // 2)
        value = value.plus(Term(f"{how.attackers} attackers", -loss, MOD_ATTACKERS))
        value = value.plus(Term("Defense Maneuver", loss * _is_wary(fighter, 2), DEFENSE_MANEUVER))
    if how.behind and _is_wary(fighter, 1):
        value = Sum(value.label, (*value.terms, Term("nobody is behind him", 0, DEFENSE_MANEUVER)))
    elif how.behind:
        halvings.append(Term("from behind", 0, MOD_SURPRISED))
    return _settled(value, among(fighter, "no DCV") + query.zeroes, halvings)


def offset(fighter: Fighter, against: str, penalty: Term, attack: Attack | None, *maneuvers: Maneuver) -> list[Term]:
    """A penalty, and the Penalty Skill Levels that cancel it."""
    terms, left = [penalty], max(0, -penalty.value)
    for each in fighter.sheet.penalty_levels:
        named = against != "other" or each.name.casefold() == penalty.label.casefold()
        if each.against == against and named and (not each.names or names_any(each.names, attack, maneuvers)):
            terms.append(Term(f"{each.name} levels", min(left, each.count), PENALTY_LEVELS))
            left -= terms[-1].value
    return terms


def _offset_dcv(fighter: Fighter, value: Sum) -> Iterator[Term]:
    """What defensive Penalty Skill Levels give back. No point of a penalty is cancelled twice."""
    beyond = (CSL_NEGATIVE, CSL_SPLIT, fighter.stance and fighter.stance.rule)
    left = {index: -term.value for index, term in enumerate(value.terms) if term.value < 0 and term.rule not in beyond}
    for each in (each for each in fighter.sheet.penalty_levels if each.against == "dcv"):
        spare = each.count
        for index in left:
            if any(name.casefold() in value.terms[index].label.casefold() for name in each.names or (each.name,)):
                used = min(spare, left[index])
                spare, left[index] = spare - used, left[index] - used
        yield Term(f"{each.name} levels", each.count - spare, PENALTY_LEVELS)


def _is_wary(fighter: Fighter, needed: int) -> bool:
    level = fighter.sheet.defense_maneuver
    return (fighter.wary or level >= 4) and level >= (3 if BLINDED in fighter.conditions else needed)


def _mental_name(fighter: Fighter, side: str) -> str:
    return f"{side}{'E' if fighter.sheet.edition == 5 else 'M'}CV"


def _dcv_levels(state: HeroState, fighter: Fighter, against: Kind) -> Iterator[Term]:
    if UNAWARE in fighter.conditions and fighter.sheet.defense_maneuver < 4:
        return
    for purchase, count, cause in assigned(fighter, "decv" if against == "mental" else "dcv"):
        if against == "mental":
            yield Term(f"{purchase.name} levels", count, CSL_MENTAL, cause)
        elif against in kinds_defended(state, purchase, fighter.sheet):
            yield Term(f"{purchase.name} levels", count, CSL_DCV, cause)
        elif is_split(state, purchase) and against in kinds_covered(purchase, fighter.sheet):
            # Shown and taken back, because this is the sum that a player will query.
            yield Term(f"{purchase.name} levels", count, CSL_DCV, cause)
            yield Term("not against Ranged", -count, CSL_SPLIT, cause)


def _settled(value: Sum, zeroes: Sequence[Term], halvings: Sequence[Term]) -> Sum:
    if zeroes:
        return Sum(value.label, (*value.terms, replace(zeroes[0], value=-value.total)))
    if not halvings:
        return value
    total, (first, *others) = value.total, halvings
    change = round_up_half(total, 2) - total if total >= 0 else round_up_half(total, 2)
    again = (Term(f"{why.label}, already halved", 0, CV_HALVE, why.cause) for why in others)
    return Sum(value.label, (*value.terms, Term(f"{_HALVED}{first.label}", change, first.rule, first.cause), *again))


def levels_in(value: Sum) -> int:
    """What levels added to a CV, less their share of any halving."""
    levels = sum(term.value for term in value.terms if term.rule in _FROM_LEVELS)
    unhalved = sum(term.value for term in value.terms if not term.label.startswith(_HALVED))
    if unhalved == value.total:
        return min(levels, max(value.total, 0))
    return value.total - round_up_half(unhalved - levels, 2)
