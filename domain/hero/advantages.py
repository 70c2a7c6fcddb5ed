"""The Advantages and Limitations that the engine plays, and the Active Points that follow from them."""

from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from phasekeeper.domain.hero.mechanic import POWERS, SWITCHED_POWERS
from phasekeeper.domain.hero.model.abilities import GRADES
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.measures import end_at, end_for, round_down_half
from phasekeeper.domain.hero.model.sheet import Ability, Attack, ConstantPower, Edition

ARMOR_PIERCING = "armor piercing"
PENETRATING = "penetrating"
MORE_STUN = "increased stun multiplier"
NND = "nnd"
AVLD = "avld"
DOES_BODY = "does body"
AREA = "area"
EXPLOSION = "explosion"
DOUBLE_KNOCKBACK = "double knockback"
HALF_END = "half end"
ZERO_END = "zero end"
NO_RANGE_MODIFIER = "no range modifier"
BOOSTABLE = "boostable"
THROWN = "thrown"
LINE_OF_SIGHT = "line of sight"
HALF_RANGE_MODIFIER = "half range modifier"
CONSTANT = "constant"
UNCONTROLLED = "uncontrolled"
CUMULATIVE = "cumulative"
INDIRECT = "indirect"
PERSONAL_IMMUNITY = "personal immunity"
SELECTIVE = "selective"
NONSELECTIVE = "nonselective"
EXTRA_KNOCKBACK = "extra knockback"
DOES_KNOCKBACK = "does knockback"
ONE_DEFENSE = "one defense"

# Each one's value in quarters, in 5th and in 6th Edition.
ADVANTAGES: dict[str, tuple[int, int]] = {
    ARMOR_PIERCING: (2, 1),
    PENETRATING: (2, 2),
    MORE_STUN: (1, 1),
    NND: (4, 4),
    AVLD: (6, 4),
    DOES_BODY: (4, 4),
    AREA: (4, 2),
    EXPLOSION: (2, 1),
    DOUBLE_KNOCKBACK: (3, 2),
    HALF_END: (1, 1),
    ZERO_END: (2, 2),
    NO_RANGE_MODIFIER: (2, 2),
    BOOSTABLE: (0, 0),
    THROWN: (1, 1),
    LINE_OF_SIGHT: (2, 2),
    HALF_RANGE_MODIFIER: (1, 1),
    CONSTANT: (4, 2),
    UNCONTROLLED: (2, 2),
    CUMULATIVE: (2, 2),
    INDIRECT: (1, 1),
    PERSONAL_IMMUNITY: (1, 1),
    SELECTIVE: (1, 1),
    NONSELECTIVE: (-1, -1),
    EXTRA_KNOCKBACK: (2, 1),
    DOES_KNOCKBACK: (1, 1),
    ONE_DEFENSE: (0, 0),
}
_ON_END = (HALF_END, ZERO_END)
_ON_AIM = (NO_RANGE_MODIFIER, HALF_RANGE_MODIFIER, THROWN, LINE_OF_SIGHT, INDIRECT, PERSONAL_IMMUNITY)
_ON_DAMAGE = ADVANTAGES.keys() - {*_ON_END, *_ON_AIM}  # mechanics add others to the table

STUN_ONLY = "stun only"
NO_KNOCKBACK = "no knockback"
NO_RANGE = "no range"
NO_STR_BONUS = "no str bonus"
LESS_STUN = "decreased stun multiplier"
REDUCED_PENETRATION = "reduced penetration"
STANDARD_EFFECT = "standard effect"
BEAM = "beam"
ALL_OR_NOTHING = "all or nothing"
LOCKOUT = "lockout"
SELF_ONLY = "self only"
OTHERS_ONLY = "others only"
REDUCED_BY_RANGE = "reduced by range"
ONLY_RESTORES = "only restores"
LIMITATIONS = (
    *(STUN_ONLY, NO_KNOCKBACK, NO_RANGE, NO_STR_BONUS, LESS_STUN, REDUCED_PENETRATION, STANDARD_EFFECT, BEAM),
    *(ALL_OR_NOTHING, LOCKOUT, SELF_ONLY, OTHERS_ONLY, REDUCED_BY_RANGE, ONLY_RESTORES),
)


@lru_cache(maxsize=1024)
def is_area(attack: Attack) -> bool:
    by_nature = attack.power in POWERS and POWERS[attack.power].covers_area
    return bool(by_nature or attack.area or AREA in attack.advantages or EXPLOSION in attack.advantages)


def is_selective(attack: Attack) -> bool:
    """Whether an area is also rolled against each one in it."""
    return SELECTIVE in attack.advantages or NONSELECTIVE in attack.advantages


def is_exotic(attack: Attack) -> bool:
    """Whether it passes the usual defences by."""
    return bool(attack.has(NND) or attack.has(AVLD))


@lru_cache(maxsize=1024)
def does_body(form: Attack) -> bool:
    return not form.has(STUN_ONLY) and (bool(form.has(DOES_BODY)) or not (form.kind == "mental" or is_exotic(form)))


def quarters(attack: Attack, edition: Edition) -> int:
    """What a Damage Class costs, in quarters: four, and the Advantages that bear on damage."""
    if attack.advantage_quarters is not None:
        return 4 + attack.advantage_quarters
    named = [_value(name, edition) for name in attack.advantages if name in _ON_DAMAGE]
    return 4 + sum(named) + _autofire_value(attack.autofire)


def points_a_die(attack: Attack, edition: Edition) -> int:
    own = POWERS[attack.power].points if attack.power in POWERS else {}
    return own.get(edition, 10 if attack.kind == "mental" else 5)


def points_a_class(attack: Attack, edition: Edition) -> int:
    """5, unless a whole die costs less, as of a Dispel or of a Flash that spares sight."""
    spares_sight = attack.power == "flash" and attack.affects and "sight" not in attack.affects
    return 3 if spares_sight else min(5, points_a_die(attack, edition))


@lru_cache(maxsize=1024)
def classes_a_die(attack: Attack, edition: Edition) -> int:
    """How many Damage Classes make one of its dice."""
    points = 15 if attack.damage and attack.damage.killing else points_a_die(attack, edition)
    return 3 if points >= 15 else 2 if points >= 10 or is_exotic(attack) else 1


@lru_cache(maxsize=1024)
def active_points(attack: Attack, edition: Edition) -> int:
    if attack.active_points is not None:
        return attack.active_points
    others = sum([_value(name, edition) for name in attack.advantages if name not in _ON_DAMAGE])
    return round_down_half(base_points(attack, edition) * (quarters(attack, edition) + others), 4)


def points_paid_for(attack: Attack, edition: Edition) -> int:
    """Without Reduced Endurance, which costs no END itself."""
    return active_points(replace(attack, advantages=tuple(x for x in attack.advantages if x not in _ON_END)), edition)


def base_points(attack: Attack, edition: Edition) -> int:
    """Before Advantages."""
    points, die = 5 * attack.negative + 3 * attack.strength // 2, points_a_die(attack, edition)
    if (damage := attack.damage) and damage.killing:
        points += 5 * damage.classes
    elif damage:
        points += die * damage.dice + (die + 1) // 2 * damage.half + (3 if die > 6 else 2) * (damage.pips > 0)
    return points


def points_of(ability: Ability, edition: Edition) -> int:
    """The Active Points of any ability, or 0 if the sheet does not say."""
    if isinstance(ability, Attack):
        return active_points(ability, edition)
    if ability.active_points is None and isinstance(ability, ConstantPower):
        return SWITCHED_POWERS[ability.power].points(ability.levels, edition)
    return ability.active_points or 0


def at_points(attack: Attack, points: int, edition: Edition) -> Attack:
    """The attack as it would be with other Active Points."""
    full = active_points(attack, edition)
    if not full or points == full:
        return attack
    share, damage, end = Fraction(points, full), attack.damage, attack.end
    base = (2 * points + 1) * base_points(attack, edition) // (2 * full)  # the most whose price rounds to `points`
    if damage and damage.killing:
        damage = Damage.killing_of(base // 5)
    elif damage:
        dice, rest = divmod(base, die := points_a_die(attack, edition))
        damage = Damage(dice, half=2 * rest >= die)
    if end is None and attack.has(HALF_END) and attack.charges is None:
        end = end_for(end_for(round_down_half(points_paid_for(attack, edition) * share), 10), 2)
    elif end:
        end = end_at(end, points, full)
    return replace(
        attack,
        damage=damage,
        active_points=points,
        end=end,
        negative=int(attack.negative * share),
        strength=int(attack.strength * share),
        area_size=attack.area_size if damage else int(attack.area_size * share),
        changes=tuple((on, by if on in GRADES else int(by * share)) for on, by in attack.changes),
    )


def _value(name: str, edition: Edition) -> int:
    return ADVANTAGES.get(name, (0, 0))[edition - 5]


def _autofire_value(shots: int) -> int:
    return 0 if not shots else 1 if shots <= 3 else 2 + 2 * ((shots - 1) // 5).bit_length()
