"""From a hit to the STUN and BODY that it costs."""

from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.damage import Damage
from phasekeeper.domain.hero.health import STUNNING, suffer
from phasekeeper.domain.hero.sheet import Attack
from phasekeeper.domain.hero.state import (
    STUNNED,
    UNCONSCIOUS,
    Fighter,
    HeroCommand,
    HeroEvent,
    HeroState,
    HeroTable,
    Hit,
)
from phasekeeper.domain.hero.values import MOD_OUT
from phasekeeper.domain.rulebook import BadInput, Chapter, Refusal
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Damage and defences")
DMG_NORMAL = _chapter.rule(
    "DMG-NORMAL",
    "Normal damage does the dice's total in STUN. For BODY, a 1 counts 0, a 6 counts 2 and the rest count "
    "1. A half die is a d6 halved and rounded up, and does 1 BODY if it shows 4 or more.",
)
DMG_KILLING = _chapter.rule(
    "DMG-KILLING", "Killing damage does the dice's total in BODY, and that times 1d6-1, at least 1, in STUN."
)
DMG_MENTAL = _chapter.rule(
    "DMG-MENTAL",
    "A mental attack does only STUN, has no range penalty, and only Mental Defense reduces it.",
    reading="A roster's mental_defense is the final value, with any share of EGO already in it.",
)
DEF_NORMAL = _chapter.rule("DEF-NORMAL", "All of the target's PD or ED comes off both STUN and BODY of Normal damage.")
DEF_KILLING = _chapter.rule(
    "DEF-KILLING",
    "Only resistant defence reduces Killing BODY. With any resistant defence, the whole PD or ED reduces "
    "the STUN; with none, nothing does.",
)
DMG_MINIMUM = _chapter.rule("DMG-MINIMUM", "A blow always does at least as much STUN as BODY.")
DMG_PENDING = _chapter.rule(
    "DMG-PENDING",
    "A hit may wait for its damage dice, and play goes on once they are in.",
    basis="engine",
    firm=True,
)


class DamageAwaited(HeroEvent, frozen=True):
    rule: ClassVar[str] = DMG_PENDING
    hit: Hit

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        return replace(state, pending=(*state.pending, self.hit))


class DamageRolled(HeroEvent, frozen=True):
    who: str
    target: str
    damage: Damage
    classes: Sum
    stun: int
    body: int
    rule: str
    faces: tuple[int, ...] = ()  # none if the totals were called
    multiplier: int | None = None
    awaited: bool = False

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        if self.awaited and state.pending[0].target != self.target:
            raise ValueError(f"no hit on {self.target} was waiting")
        return replace(state, pending=state.pending[1:]) if self.awaited else state


class DamageTaken(HeroEvent, frozen=True):
    who: str
    by: str
    stun: Sum
    body: Sum

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        fighter, stun, body = state.combatants[self.who], self.stun.total, self.body.total
        if not (stun or body):
            return state
        again = state.tick if STUNNED in fighter.conditions else fighter.hurt_stunned
        return state.changing(
            self.who, stun=fighter.stun - stun, body=fighter.body - body, hurt=state.tick, hurt_stunned=again
        )


class SettleDamage(HeroCommand, frozen=True):
    def decide(self, table: HeroTable) -> None:
        if table.state.pending:
            settle(table, table.state.pending[0], awaited=True)
        elif not table.rerun:  # in an amended course the attack may have missed
            raise Refusal(DMG_PENDING, "No hit is waiting for damage. Make an attack first.")


def settle(table: HeroTable, hit: Hit, *, awaited: bool = False) -> None:
    attack, target = table.state[hit.who].sheet.attack(hit.attack), table.state[hit.target]
    rolled = replace(_roll(table, hit, attack), awaited=awaited)
    stun, body = past_defences(target, attack, rolled.damage, rolled.stun, rolled.body)
    table.record(rolled, DamageTaken(hit.target, hit.who, stun, body))
    if stuns(target, stun.total):
        put_condition(table, hit.target, STUNNED, STUNNING)
    suffer(table, target)


def stuns(target: Fighter, stun: int) -> bool:
    return stun > max(target.sheet["con"], 0)


def stun_multiplier(face: int) -> int:
    return max(1, face - 1)


def _roll(table: HeroTable, hit: Hit, attack: Attack) -> DamageRolled:
    damage, cup = hit.damage, table.dice.cup("damage")
    ones, sixes = (1,) * damage.thrown, (6,) * damage.thrown
    low, high, of = damage.total(ones), damage.total(sixes), str(damage)
    faces: tuple[int, ...] = ()
    multiplier = None
    if damage.killing:
        rule, body = DMG_KILLING, cup.called("body", of, low, high)
        if body is None and cup.calls:
            raise BadInput("Killing damage is called with its BODY: `stun N body N`.")
        if body is None:
            body = damage.total(faces := cup.faces(damage.thrown))
        stun = cup.called("stun", of, body, body * stun_multiplier(6))
        if stun is None:
            multiplier = stun_multiplier(table.dice.cup("stundie").faces(1)[0])
            stun = body * multiplier
    else:
        mental = attack.kind == "mental"
        rule, stun = DMG_MENTAL if mental else DMG_NORMAL, cup.called("stun", of, low, high)
        body = 0 if mental else cup.called("body", of, 0, damage.normal_body(sixes))
        if cup.calls and (stun is None or body is None):
            raise BadInput(f"Call the damage as `stun N{'' if mental else ' body N'}`, or give its `dice`.")
        if stun is None or body is None:
            faces = cup.faces(damage.thrown)
            stun, body = damage.total(faces), 0 if mental else damage.normal_body(faces)
    return DamageRolled(hit.who, hit.target, damage, hit.classes, stun, body, rule, faces, multiplier)


def past_defences(target: Fighter, attack: Attack, damage: Damage, stun: int, body: int) -> tuple[Sum, Sum]:
    """The STUN and BODY that a target takes from what was rolled."""
    rule = DMG_KILLING if damage.killing else DMG_MENTAL if attack.kind == "mental" else DMG_NORMAL
    stun_sum, body_sum = (
        sum_of("STUN", Term("rolled", stun, rule)),
        sum_of("BODY", Term("rolled", body, rule)),
    )
    if UNCONSCIOUS in target.conditions:
        stun_sum = stun_sum.plus(Term("doubled, unconscious", stun, MOD_OUT, target.conditions[UNCONSCIOUS]))
    total, resistant = attack.defense, f"r{attack.defense}"
    if attack.kind == "mental":
        stun_sum = _less(stun_sum, target, "mental_defense", DMG_MENTAL)
    elif damage.killing:
        body_sum = _less(body_sum, target, resistant, DEF_KILLING)
        stun_sum = _less(stun_sum, target, total if target.sheet[resistant] > 0 else resistant, DEF_KILLING)
    else:
        stun_sum, body_sum = (_less(each, target, total, DEF_NORMAL) for each in (stun_sum, body_sum))
    shortfall = max(0, body_sum.total - stun_sum.total)
    return stun_sum.plus(Term("to match the BODY", shortfall, DMG_MINIMUM)), body_sum


_DEFENCES = {"pd": "PD", "ed": "ED", "rpd": "rPD", "red": "rED", "mental_defense": "Mental Defense"}


def _less(damage: Sum, target: Fighter, defence: str, rule: str) -> Sum:
    """A defence of 0 is shown too: that it did not help is often the point."""
    term = Term(_DEFENCES[defence], -max(target.sheet[defence], 0), rule, target.edited.get(defence, 0))
    return Sum(damage.label, (*damage.terms, term)).at_least(0, rule)
