"""One attack's sums against one target, with no dice thrown. `decide`, `odds` and advice all take them from here."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.hero import conditions
from phasekeeper.domain.hero import maneuver_rules as rules
from phasekeeper.domain.hero.advantages import NO_RANGE_MODIFIER, is_area
from phasekeeper.domain.hero.classes import PUSHING, Force, force
from phasekeeper.domain.hero.defence import block_ocv, blocker_of
from phasekeeper.domain.hero.distance import length, one_hex
from phasekeeper.domain.hero.endurance import attack_cost, paid_already
from phasekeeper.domain.hero.locations import aiming
from phasekeeper.domain.hero.maneuvers import STRAFE, WRAPPERS, maneuver_called
from phasekeeper.domain.hero.options import RISING_SWEEP
from phasekeeper.domain.hero.plan import Plan, one_offs
from phasekeeper.domain.hero.sheet import Attack, Maneuver
from phasekeeper.domain.hero.state import Fighter, HeroState, Hit
from phasekeeper.domain.hero.to_hit import chance, needed
from phasekeeper.domain.hero.values import dcv, in_his_state, offset, own_ocv
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Hitting")
RANGE = _chapter.rule(
    "RANGE",
    'A Ranged attack has no penalty to 4", or 8 m in 6th Edition, then -2 OCV for each doubling of the distance.',
    gm="How far an attack reaches.",
)
HIT_AREA = _chapter.rule(
    "HIT-AREA",
    "An area attack is rolled once, against its hex: DCV 3, or 0 if the hex is the next one. Everyone named takes "
    "the same damage roll. Dodge and Block are no help; Dive For Cover is.",
    gm="Who is in the area, where a miss lands, and the dice that an Explosion loses with distance.",
)
HIT_AUTOFIRE = _chapter.rule(
    "HIT-AUTOFIRE",
    "Autofire at one target is one roll, with one more hit for each 2 that it is made by. At several, it is one "
    "shot and one roll for each, at -1 OCV for each hex fired into. Every shot is paid for, and every hit is "
    "rolled and defended against by itself.",
    reading="Unless `shots` says less, the whole burst is fired at a single target.",
)


class Assault(Struct, frozen=True):
    """A plan with its names looked up, and how many rolls and shots it comes to."""

    plan: Plan
    fighter: Fighter
    attack: Attack
    maneuver: Maneuver  # the one that says what the blow does
    also: tuple[Maneuver, ...]
    rolls: tuple[tuple[str, ...], ...]  # for each Attack Roll, whom it is against
    shots: int = 1  # how many times the attack is paid for
    burst: int = 1  # the most hits from one roll
    hexes: int = 0

    @property
    def maneuvers(self) -> tuple[Maneuver, ...]:
        return self.maneuver, *self.also

    def uses(self, rule: str) -> bool:
        return any(each.rule == rule for each in self.maneuvers)


class Odds(Struct, frozen=True):
    ocv: Sum
    dcv: Sum
    force: Force | None
    end: Sum
    block: Sum | None  # the OCV of a Block that it must get past first
    need: int
    own: int  # the part of the OCV that a player counts for himself
    hit: Hit | None  # what a hit would leave to be settled

    @property
    def chance(self) -> Fraction:
        """Of the Attack Roll itself."""
        return chance(self.need)

    @property
    def block_chance(self) -> Fraction:
        return chance(needed(self.block, self.ocv)) if self.block else Fraction(0)


def prepare(state: HeroState, plan: Plan) -> Assault:
    fighter, how, targets = state[plan.who], plan.how, plan.targets
    attack, names = fighter.sheet.attack(plan.attack), [plan.maneuver, *how.also]
    if (haste := fighter.haste) and haste.tick == state.tick and haste.how.istitle():
        names.append(haste.how)
    maneuvers = [maneuver_called(name, fighter.sheet) for name in dict.fromkeys(names)]
    main, *also = sorted(maneuvers, key=lambda each: each.rule in WRAPPERS)
    each_alone = tuple((target,) for target in targets)
    assault = Assault(plan, fighter, attack, main, tuple(also), (targets,) if is_area(attack) else each_alone)
    if assault.uses(rules.MAN_SWEEP) or assault.uses(rules.MAN_BLAZING):
        rolls = each_alone * (max(how.shots, 1) if len(targets) == 1 else 1)
        return replace(assault, rolls=rolls, shots=len(rolls))
    single = assault.uses(rules.MAN_HAYMAKER) or assault.uses(rules.MAN_COVER)
    shots = how.shots or (1 if single else max(attack.autofire, 1))
    if assault.uses(rules.MAN_SUPPRESS):
        return replace(assault, shots=shots, burst=shots, hexes=max(how.hexes, 1))
    if shots > 1 and (hexes := max(how.hexes, len(assault.rolls))) > 1:
        return replace(assault, shots=max(how.shots, hexes), hexes=hexes)
    return replace(assault, shots=shots, burst=shots)


def cost_of(state: HeroState, assault: Assault) -> Sum:
    once = attack_cost(state, assault.fighter, assault.attack, assault.maneuver)
    rule = HIT_AUTOFIRE if assault.burst > 1 or assault.hexes else rules.MAN_SWEEP
    push = assault.plan.how.push
    return once.plus(
        Term(f"for {assault.shots - 1} more", once.total * (assault.shots - 1), rule),
        Term("Pushing", push, PUSHING),
        paid_already(assault.fighter, once),
    )


def reckon(state: HeroState, assault: Assault, target: str, index: int = 0) -> Odds:
    """The sums of the assault's roll number `index`, counted from 0."""
    fighter, foe, attack, how = assault.fighter, state[target], assault.attack, assault.plan.how
    result = force(state, fighter, attack, assault.maneuver, assault.also, how, foe)
    own = own_ocv(fighter, attack, *assault.maneuvers).plus(*_own_penalties(state, assault, result, index))
    offense = in_his_state(fighter, attack, own.plus(*_situation(state, assault, foe)), foe)
    defence = _hex_dcv(state, assault) if is_area(attack) else dcv(state, foe, attack.kind, how)
    blocker = blocker_of(state, target) if attack.kind == "hth" and not is_area(attack) else None
    return Odds(
        ocv=offense,
        dcv=defence,
        force=result,
        end=cost_of(state, assault),
        block=block_ocv(blocker, target, *one_offs(how.modifiers, "block"), foe=fighter) if blocker else None,
        need=3 if assault.uses(rules.MAN_BLAZING) else needed(offense, defence),
        own=own.total,
        hit=_hit(assault, target, result, offense) if result else None,
    )


def dived(state: HeroState, foe: Fighter) -> bool | None:
    """Whether he made the roll of a Dive For Cover that the next attack meets; None if there is no such dive."""
    stance = foe.stance
    if stance and stance.rule == rules.MAN_DIVE and stance.tick == state.tick and not stance.spent:
        return stance.made
    return None


def _hit(assault: Assault, target: str, result: Force, offense: Sum) -> Hit:
    maneuver, how = assault.maneuver, assault.plan.how
    share = {rules.MAN_MOVE_BY: 3, rules.MAN_MOVE_THROUGH: 2}.get(maneuver.rule, 0)
    return Hit(
        who=assault.fighter.name,
        target=target,
        attack=assault.attack.name,
        damage=result.damage,
        classes=result.classes,
        form=result.form,
        ocv=offense,
        location=how.location,
        martial=maneuver.martial,
        pulled=assault.uses(rules.MAN_PULL),
        falls=bool(maneuver.falls),
        recoil=share if assault.attack.str_min is None else 0,
        coordinated=how.attackers > 1,
    )


def _own_penalties(state: HeroState, assault: Assault, result: Force | None, index: int) -> Iterator[Term]:
    """Those of his maneuvers that depend on how they are made."""
    how, count = assault.plan.how, len(assault.rolls)
    velocity = f"velocity {length(how.velocity, state.edition)}"
    if assault.uses(rules.MAN_SWEEP):
        extra = index if RISING_SWEEP in state.options else count - 1
        yield Term(f"{count} attacks", -2 * extra, rules.MAN_SWEEP)
        yield Term(
            "Two-Weapon Fighting", 2 * bool(extra and assault.fighter.sheet.two_weapon_fighting), rules.MAN_SWEEP
        )
    if assault.uses(rules.MAN_MOVE_BY):
        yield Term(f"{count} targets", -2 * (count - 1), rules.MAN_MOVE_BY)
    if assault.uses(rules.MAN_MOVE_THROUGH):
        yield Term(velocity, -(how.velocity // (5 * one_hex(state.edition))), rules.MAN_MOVE_THROUGH)
    if STRAFE in assault.maneuvers:
        yield Term(velocity, -(how.velocity // 6), STRAFE.rule)
    if assault.uses(rules.MAN_PULL) and result:
        yield Term(f"pulling {result.classes.total} DC", -(result.classes.total // 5), rules.MAN_PULL)


def _situation(state: HeroState, assault: Assault, foe: Fighter) -> Iterator[Term]:
    fighter, attack, how = assault.fighter, assault.attack, assault.plan.how

    def less_levels(against: str, *penalties: Term) -> Iterator[Term]:
        for penalty in penalties:
            yield from offset(fighter, against, penalty, attack, *assault.maneuvers)

    yield from less_levels("other", *one_offs(how.modifiers))
    yield Term(f"{assault.hexes} hexes", -assault.hexes, HIT_AUTOFIRE)
    if attack.kind == "mental":
        return
    if attack.kind == "ranged":
        yield from _range(state, assault)
        if fighter.aim and fighter.aim[0] == foe.name and not assault.uses(rules.MAN_SET):
            yield Term("Set", 1, rules.MAN_SET, fighter.aim[1])
    ambidextrous = fighter.sheet.two_weapon_fighting and assault.uses(rules.MAN_SWEEP)
    if (how.off_hand or conditions.OFF_HAND in fighter.conditions) and not ambidextrous:
        cause = fighter.conditions.get(conditions.OFF_HAND, 0)
        yield from less_levels("off hand", Term(conditions.OFF_HAND, -3, conditions.MOD_WEAPON, cause))
    yield from less_levels(
        "unfamiliar", *conditions.valued(fighter, {conditions.UNFAMILIAR: -3}, conditions.MOD_WEAPON)
    )
    if is_area(attack):
        return
    cover = [Term("cover", -how.cover, conditions.MOD_COVER)] if how.cover else []
    yield from less_levels("cover", *(cover or conditions.valued(foe, conditions.COVER, conditions.MOD_COVER)[:1]))
    yield from less_levels("size", *conditions.valued(foe, conditions.SIZE, conditions.MOD_SIZE)[:1])
    if how.location:
        yield from less_levels("location", aiming(how.location, foe))
    if foe.stance and dived(state, foe) is False:
        yield Term("failed Dive For Cover", 2, rules.MAN_DIVE, foe.stance.cause)


def _range(state: HeroState, assault: Assault) -> Iterator[Term]:
    attack, distance = assault.attack, assault.plan.range
    doublings = (max(distance - 1, 0) // (4 * one_hex(state.edition))).bit_length()
    if attack.has(NO_RANGE_MODIFIER) or not doublings:
        return
    penalty = Term(f"range {length(distance, state.edition)}", -2 * doublings, RANGE)
    terms = offset(assault.fighter, "range", penalty, attack, *assault.maneuvers)
    helpers = [(each.name, each.range_mod, each.rule) for each in assault.maneuvers]
    for label, bonus, rule in ((f"{attack.name} at range", attack.range_mod, RANGE), *helpers):
        terms.append(Term(label, min(bonus, -sum(term.value for term in terms)), rule))
    yield from terms


def _hex_dcv(state: HeroState, assault: Assault) -> Sum:
    adjacent = assault.attack.kind == "hth" or 0 < assault.plan.range <= one_hex(state.edition)
    base = Term("the next hex", 0, HIT_AREA) if adjacent else Term("the hex", 3, HIT_AREA)
    return sum_of("DCV", base, *one_offs(assault.plan.how.modifiers, "dcv"))
