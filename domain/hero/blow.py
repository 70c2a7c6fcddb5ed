"""From a hit to the STUN and BODY that it costs."""

from fractions import Fraction
from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.dice import Throw
from phasekeeper.domain.hero.conditions import MOD_ATTACKERS
from phasekeeper.domain.hero.damage import Damage
from phasekeeper.domain.hero.health import STUNNING, count_hit, update_conditions
from phasekeeper.domain.hero.knockback import knock_back
from phasekeeper.domain.hero.locations import LOC_ROLL, LOCATIONS, is_located, roll_location
from phasekeeper.domain.hero.maneuver_rules import MAN_MARTIAL, MAN_MOVE_BY, MAN_MOVE_THROUGH, MAN_ROLL
from phasekeeper.domain.hero.powers import POWER_RULES, count_effect, strike_bonds, take_effect
from phasekeeper.domain.hero.protection import (
    covering,
    damage_rule,
    does_body,
    meets_bonds,
    past_defences,
    stun_multiplier,
    stuns,
)
from phasekeeper.domain.hero.rounding import round_down_half
from phasekeeper.domain.hero.sheet import Attack, Edition
from phasekeeper.domain.hero.state import PRONE, STUNNED, HeroDecision, HeroEvent, HeroState, Hit
from phasekeeper.domain.hero.to_hit import activates
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.terms import Sum, Term

DMG_PENDING = Chapter("HERO", "Damage and defences").rule(
    "DMG-PENDING",
    "A hit may wait for its damage dice, and play goes on once they are in.",
    basis="engine",
    reading="If the GM allows play to go on without them, the engine rolls them.",
)


class DamageAwaited(HeroEvent, frozen=True):
    rule: ClassVar[str] = DMG_PENDING
    hit: Hit

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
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

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return answered(state, self.target) if self.awaited else state


class EffectRolled(HeroEvent, frozen=True):
    """The dice of a power that does no damage."""

    who: str
    target: str
    damage: Damage
    classes: Sum
    count: int
    rule: str
    faces: tuple[int, ...] = ()
    awaited: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return answered(state, self.target) if self.awaited else state


class LocationStruck(HeroEvent, frozen=True):
    rule: ClassVar[str] = LOC_ROLL
    who: str
    roll: int


class RecoilFelt(HeroEvent, frozen=True):
    """The DamageTaken that comes next is the attacker's share of his own blow."""

    who: str
    stun: Sum
    body: Sum
    rule: str


class DamageTaken(HeroEvent, frozen=True):
    who: str
    by: str
    stun: Sum
    body: Sum
    coordinated: bool = False
    recoil: bool = False  # his share of his own blow

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter, stun, body = state.combatants[self.who], self.stun.total, self.body.total
        if fighter.stance and fighter.stance.rule == MAN_ROLL and fighter.stance.made:
            fighter = replace(fighter, stance=replace(fighter.stance, spent=True))
        if self.coordinated:
            when, so_far = fighter.ganged
            fighter = replace(fighter, ganged=(state.tick, stun + so_far * (when == state.tick)))
        if stun or body:
            again = state.tick if STUNNED in fighter.conditions else fighter.hurt_stunned
            fighter = replace(fighter.losing(stun=stun, body=body), hurt=state.tick, hurt_stunned=again)
        return state.having(fighter)


def answered(state: HeroState, target: str) -> HeroState:
    if state.pending[0].target != target:
        raise ValueError(f"no hit on {target} was waiting")
    return replace(state, pending=state.pending[1:])


def deal(decision: HeroDecision, hit: Hit, *, wait: bool) -> None:
    """Settle a hit, or leave it waiting for the table's dice. Hits are settled in the order in which they land."""
    if wait and (not decision.dice.has("damage") or any(each.who == hit.who for each in decision.state.pending)):
        decision.record(DamageAwaited(_with_early_dice(decision, hit)))
    else:
        settle(decision, hit)


def _with_early_dice(decision: HeroDecision, hit: Hit) -> Hit:
    """A location may be rolled before the damage. The dice that depend on the damage may not."""
    for purpose in ("stundie", "knockback"):
        if decision.dice.typed(purpose) and not decision.dice.has("damage"):
            raise BadInput(f"`{purpose}` goes with the damage. Give them together, now or after `damage`.")
    if decision.dice.has("location") and is_located(decision.state, hit) and hit.location not in LOCATIONS:
        return replace(hit, struck=roll_location(hit.location, decision.dice.throw("location")))
    return hit


def settle(decision: HeroDecision, hit: Hit, *, awaited: bool = False) -> None:
    edition, targets = decision.state.edition, (hit.target, *hit.others)
    if hit.form.power != "damage":
        count, faces = count_effect(decision.dice.throw("damage"), hit, edition)
        rule = POWER_RULES[hit.form.power]
        decision.record(EffectRolled(hit.who, hit.target, hit.damage, hit.classes, count, rule, faces, awaited))
        for who in targets:
            take_effect(decision, hit, who, count)
        return
    location = None
    if is_located(decision.state, hit):
        aimed = LOCATIONS.get(hit.location)
        location = (
            aimed.rolls[0] if aimed else hit.struck or roll_location(hit.location, decision.dice.throw("location"))
        )
        decision.record(LocationStruck(hit.target, location))
    stun, body, faces = count_damage(decision.dice.throw("damage"), hit, edition)
    multiplier = None
    if stun is None:
        face = decision.dice.throw("stundie").faces(1)[0] if location is None else 0
        multiplier = stun_multiplier(edition, hit.form, face=face, location=location)
        stun = body * multiplier
    rule = damage_rule(hit)
    decision.record(
        DamageRolled(hit.who, hit.target, hit.damage, hit.classes, stun, body, rule, faces, multiplier, awaited)
    )
    for who in targets:
        before = decision.state[who]
        wound(decision, hit, who, stun, body, location, hit.damage.normal_body(faces) if faces else None)
        thrown = knock_back(decision, hit, before, body)
        if hit.falls:
            put_condition(decision, who, PRONE, MAN_MARTIAL)
        if hit.recoil:
            _recoil(decision, hit, stun, body, 1 if hit.recoil == 2 and thrown == 0 else hit.recoil)


def count_damage(throw: Throw, hit: Hit, edition: Edition) -> tuple[int | None, int, tuple[int, ...]]:
    """The STUN, the BODY and the faces. Killing STUN that was not called is None, as it needs its multiplier."""
    damage = hit.damage
    ones, sixes = (1,) * damage.thrown, (6,) * damage.thrown
    low, high, of = damage.total(ones), damage.total(sixes), str(damage)
    faces: tuple[int, ...] = ()
    if damage.killing:
        body = throw.called("body", of, low, high)
        if body is None and throw.calls:
            raise BadInput("Killing damage is called with its BODY: `stun N body N`.")
        if body is None:
            body = damage.total(faces := throw.faces(damage.thrown))
        # A blow to the head is the worst in both editions, where locations are in play.
        worst = max(stun_multiplier(edition, hit.form, location=each) for each in (None, 3))
        return throw.called("stun", of, body, body * worst), body, faces
    stun, counts_body = throw.called("stun", of, low, high), does_body(hit.form)
    body = throw.called("body", of, 0, damage.normal_body(sixes)) if counts_body else 0
    if throw.calls and (stun is None or body is None):
        raise BadInput(f"Call the damage as `stun N{' body N' if counts_body else ''}`, or give its `dice`.")
    if stun is not None and body is not None and body > stun:
        raise BadInput(f"Normal damage never does more BODY than STUN. Did you mean `stun {body} body {stun}`?")
    if stun is None or body is None:
        faces = throw.faces(damage.thrown)
        stun, body = damage.total(faces), damage.normal_body(faces) * counts_body
    return stun, body, faces


def wound(
    decision: HeroDecision,
    hit: Hit,
    who: str,
    stun: int,
    body: int,
    location: int | None = None,
    pierce: int | None = None,
    *,
    recoil: bool = False,
) -> None:
    """Put rolled STUN and BODY through someone's defences, with all that follows."""
    target = decision.state[who]
    failed = [
        each.name
        for each in covering(target, location)
        if each.activation and not activates(decision, who, each.name, each.activation, "armor")
    ]
    taken = past_defences(decision.state, hit, target, stun, body, location, pierce=pierce, failed=failed)
    if target.bonds and meets_bonds(hit.form) and does_body(hit.form):
        strike_bonds(decision, who, target.bonds, body)
    decision.record(DamageTaken(who, hit.who, *taken, hit.coordinated, recoil))
    if stuns(target, taken[0].total):
        put_condition(decision, who, STUNNED, STUNNING)
    elif hit.coordinated and stuns(target, decision.state[who].ganged[1]):
        put_condition(decision, who, STUNNED, MOD_ATTACKERS)
    update_conditions(decision, target)
    if taken[0].total or taken[1].total:
        count_hit(decision, who)


def _recoil(decision: HeroDecision, hit: Hit, stun: int, body: int, parts: int) -> None:
    rule = MAN_MOVE_BY if hit.recoil == 3 else MAN_MOVE_THROUGH
    label = {1: "all of it, with no Knockback", 2: "half", 3: "a third"}[parts]
    stuns_, bodies = (
        Sum(name, (Term("rolled", dealt, rule), Term(label, round_down_half(Fraction(dealt, parts)) - dealt, rule)))
        for name, dealt in (("STUN", stun), ("BODY", body))
    )
    decision.record(RecoilFelt(hit.who, stuns_, bodies, rule))
    own = Hit(hit.who, hit.who, hit.attack, hit.damage, hit.classes, Attack(hit.attack, "hth", hit.damage))
    wound(decision, own, hit.who, stuns_.total, bodies.total, recoil=True)
