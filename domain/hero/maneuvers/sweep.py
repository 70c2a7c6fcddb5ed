"""Sweep, Rapid Fire and Multiple Attack, and Blazing Away."""

from collections.abc import Iterable

from phasekeeper.domain.hero.maneuvers.move_by import MAN_MOVE_BY
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.options import RISING_SWEEP
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import FULL, HALF, HTH, MANEUVERS, RANGED, Edition, Maneuver
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.rulebook import Breach
from phasekeeper.domain.terms import Term

MAN_SWEEP = MANEUVERS.rule(
    "MAN-SWEEP",
    "Sweep (HTH) and Rapid Fire, which 6th Edition joins as Multiple Attack: several attacks in a Full "
    "Phase at half DCV. Every roll is at -2 for each attack after the first, and after one miss the rest "
    "miss. Each is paid for and defended against by itself, and only the worst Knockback counts. With Rapid "
    "Attack a Half Phase is enough. With Two-Weapon Fighting the second attack and the off hand cost no OCV.",
    reading="With the option rising-sweep the rolls are at 0, -2, -4 and so on. In 6th Edition the attacks may be "
    "Move Bys, with no further penalty for their number.",
)
MAN_BLAZING = MANEUVERS.rule("MAN-BLAZING", "Blazing Away: any number of shots, each paid for, that hit only on a 3.")

MULTIPLE_ATTACK = "Multiple Attack"


class Sweeping(Mechanic):
    called_by, combines, several, editions = (MAN_SWEEP,), True, True, {MULTIPLE_ATTACK: 6}
    maneuvers = (
        Maneuver("Sweep", MAN_SWEEP, takes=FULL, kinds=HTH, halves_dcv=True),
        Maneuver("Rapid Fire", MAN_SWEEP, takes=FULL, kinds=("ranged", "mental"), halves_dcv=True),
        Maneuver(MULTIPLE_ATTACK, MAN_SWEEP, takes=FULL, halves_dcv=True),
    )

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        _repeat(prepared)
        sheet = prepared.fighter.sheet
        prepared.stops_at_a_miss, prepared.two_weapons = True, sheet.two_weapon_fighting
        is_hth = prepared.attack.kind == "hth"
        if sheet.rapid_attack and sheet.rapid_attack_with in (None, "hth" if is_hth else "ranged"):
            prepared.takes = max(HALF if each.rule == MAN_SWEEP else each.takes for each in prepared.maneuvers)

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        if MAN_MOVE_BY in prepared.calls and state.edition == 5:
            yield MAN_SWEEP, "A Move By cannot be part of a Sweep. Name several targets for the Move By itself."

    def penalties(self, state: HeroState, prepared: PreparedAttack, roll: int, classes: int) -> Iterable[Term]:
        extra = roll if RISING_SWEEP in state.options else len(prepared.rolls) - 1
        yield Term(f"{len(prepared.rolls)} attacks", -2 * extra, MAN_SWEEP)
        yield Term("Two-Weapon Fighting", 2 * bool(extra and prepared.two_weapons), MAN_SWEEP)


class BlazingAway(Mechanic):
    called_by, editions = (MAN_BLAZING,), {"Blazing Away": 5}
    maneuvers = (Maneuver("Blazing Away", MAN_BLAZING, kinds=RANGED),)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        _repeat(prepared)
        prepared.need = 3


def _repeat(prepared: PreparedAttack) -> None:
    targets = prepared.declared.targets
    prepared.rolls = tuple((target,) for target in targets) * (max(prepared.how.shots, 1) if len(targets) == 1 else 1)
    prepared.repeats, prepared.many_targets, prepared.shots, prepared.burst = MAN_SWEEP, True, len(prepared.rolls), 1


def is_offered(maneuver: Maneuver, edition: Edition) -> bool:
    """6th Edition still understands the older names, but has one of its own."""
    return edition == 5 or maneuver.rule != MAN_SWEEP or maneuver.name in Sweeping.editions
