"""Area attacks: their size, where a miss lands, and how much of one roll reaches each target."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import AREA, EXPLOSION, NONSELECTIVE, SELECTIVE, active_points, classes_a_die
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.measures import length, one_hex, round_up_half
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import Attack, Edition
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision
from phasekeeper.domain.rulebook import BadInput, Breach, Chapter

_chapter = Chapter("HERO", "Areas")
HIT_AREA = _chapter.rule(
    "HIT-AREA",
    "An area attack is rolled once, against its hex: DCV 3, or 0 if the hex is the next one or it has No Range. "
    "Everyone named takes the same damage roll. Only getting out of the area avoids it. A Selective or Nonselective "
    "one is then rolled against each target's own DCV as well. Personal Immunity spares its maker, and so does a "
    "No Range cone or line.",
    gm="Who is in the area.",
)
AREA_SIZE = _chapter.rule(
    "AREA-SIZE",
    'In 5th Edition an area goes by the Active Points without that Advantage: a radius of 1" for each 10, a cone of '
    '1" and 1" more for each 5, a line of 2" for each 5, or a hex of any shape for each 10. In 6th Edition its '
    "size is bought. The centre hex is the first inch of a radius.",
    reading="With `distances`, whoever is beyond it is left out. Its shape must be on the sheet.",
)
AREA_MISS = _chapter.rule(
    "AREA-MISS",
    'An area attack that misses lands 1" or 2 m off for each point that it missed by, but no more than half the range. '
    "1d6 gives the direction.",
    reading="1 is straight on, and the rest go clockwise. With no range given, nothing is said.",
    gm="Whom it catches there: `hurt` deals the damage.",
)
AREA_SHARE = _chapter.rule(
    "AREA-SHARE",
    "Someone in an area whose Damage Negation leaves him fewer dice takes the first of those that were rolled.",
    basis="engine",
    reading="If totals were called, he takes the next lot that is given, or else a share in proportion to his dice.",
)
AREA_EXPLOSION = _chapter.rule(
    "AREA-EXPLOSION",
    'An Explosion is rolled once. It loses a Damage Class for each 1" from its centre, or 2" in a cone and 3" in a '
    "line. In 6th Edition it is full to 2 m, loses one for each further 2 m or part, and ends at its radius. The "
    "highest dice go first.",
    reading="Only whole dice are lost. If totals were called, they shrink in proportion to the dice.",
)

_FIFTH_FALLOFF = {"cone": 2, "line": 3}


class AreaStrayed(FighterEvent, frozen=True):
    rule = AREA_MISS
    distance: int
    direction: int
    edition: Edition


class ShareMet(FighterEvent, frozen=True):
    """Less of an area's roll reaches him than was rolled."""

    damage: Damage
    rule: str
    in_proportion: bool = False


class Share(Struct, frozen=True):
    damage: Damage
    faces: tuple[int, ...]  # none if the totals were called
    rule: str


def area_size(attack: Attack, edition: Edition) -> int:
    """0 if it is not known."""
    if attack.area_size or edition == 6 or attack.has(EXPLOSION):
        return attack.area_size
    others = tuple(each for each in attack.advantages if each not in (AREA, SELECTIVE, NONSELECTIVE))
    points = active_points(replace(attack, advantages=others, active_points=None, advantage_quarters=None), edition)
    tenth = max(1, round_up_half(points, 10))
    sizes = {"radius": tenth, "any": tenth, "cone": 1 + round_up_half(points, 5), "line": round_up_half(2 * points, 5)}
    return sizes.get(attack.area or "", 0)


def area_words(attack: Attack, edition: Edition) -> str:
    """Its shape and size, as far as they are known."""
    size, shape = area_size(attack, edition), attack.area or "radius"
    if not size:
        return "one hex" if attack.area == "hex" else attack.area or ""
    if shape in ("any", "surface"):
        return f"any {size} {'hexes' if edition == 5 else 'areas of 2 m'}"
    return f"{length(size, edition)} {'radius' if shape == 'hex' else shape}"


def area_faults(prepared: PreparedAttack) -> Iterator[Breach]:
    distances, targets = prepared.how.distances, prepared.declared.targets
    if distances and len(distances) != len(targets):
        raise BadInput(f"`distances` takes one for each target: {len(targets)}, not {len(distances)}.")
    edition, attack = prepared.fighter.sheet.edition, prepared.attack
    if distances and not (attack.has(EXPLOSION) or extent(attack, edition)):
        yield AREA_EXPLOSION, f"{attack.name} is no Explosion, nor an area of known size. Leave `distances` out."


def extent(attack: Attack, edition: Edition) -> int:
    """How far from its centre or its tip a plain area reaches; 0 if that is not known."""
    return 0 if attack.has(EXPLOSION) or attack.area in ("any", "surface") else area_size(attack, edition)


def is_outside(prepared: PreparedAttack, target: str) -> bool:
    edition, distances = prepared.fighter.sheet.edition, prepared.how.distances
    if not distances or not (most := extent(prepared.attack, edition)):
        return False
    distance = dict(zip(prepared.declared.targets, distances, strict=False)).get(target, 0)
    # In 5th Edition the centre hex is the first inch of a radius.
    return distance >= most if edition == 5 and prepared.attack.area in (None, "hex", "radius") else distance > most


def stray(decision: HeroDecision, prepared: PreparedAttack, missed_by: int) -> None:
    edition = decision.state.edition
    if distance := min(missed_by * one_hex(edition), prepared.declared.range // 2):
        direction = decision.dice.throw("scatter").total(1)
        decision.record(AreaStrayed(prepared.fighter.name, distance, direction, edition))


def one_roll(hits: list[Hit]) -> Hit:
    """The hits of one area, as the one whose dice serve them all."""
    most = max(hits, key=lambda each: (each.damage.total((6,) * each.damage.thrown), each.damage.thrown))
    return replace(
        most,
        others=tuple(each.target for each in hits if each is not most),
        weakness=tuple(found for each in hits for found in each.weakness),
        lesser=tuple((each.target, each.damage) for each in hits if each.damage != most.damage),
    )


def share_of(hit: Hit, who: str, faces: tuple[int, ...], edition: Edition) -> Share | None:
    """What reaches him, if it is less than all."""
    damage, lost = dict(hit.lesser).get(who, hit.damage), _dice_lost(hit, dict(hit.distances).get(who, 0), edition)
    if damage == hit.damage and not lost:
        return None
    whole, half = faces[: damage.dice], faces[damage.dice : damage.thrown]
    if not lost:
        return Share(damage, whole + half, AREA_SHARE)
    if lost >= damage.thrown:
        return Share(Damage(killing=damage.killing), (), AREA_EXPLOSION)
    left = damage.dice - lost
    return Share(replace(damage, dice=left), (*sorted(whole)[:left], *half), AREA_EXPLOSION)


def _dice_lost(hit: Hit, distance: int, edition: Edition) -> int:
    form = hit.form
    if not distance:
        return 0
    if 0 < form.area_size < distance:
        return hit.damage.thrown
    if edition == 5:
        classes = distance // (form.falloff or _FIFTH_FALLOFF.get(form.area or "", 1))
    else:
        classes = max(0, -((2 - distance) // (form.falloff or 2)))
    return classes // classes_a_die(form, edition)
