"""Rolling an attack's Attack Rolls, and dealing what hits."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero import maneuver_rules as rules
from phasekeeper.domain.hero.advantages import is_area
from phasekeeper.domain.hero.blow import deal
from phasekeeper.domain.hero.defence import block_ocv, blocker_of, try_block, try_rolling_with
from phasekeeper.domain.hero.grab import wrestle
from phasekeeper.domain.hero.negative import impose
from phasekeeper.domain.hero.odds import HIT_AREA, HIT_AUTOFIRE, Assault, Odds, dived, reckon
from phasekeeper.domain.hero.plan import one_offs
from phasekeeper.domain.hero.powers import POWER_OTHER
from phasekeeper.domain.hero.state import PRONE, UNCONSCIOUS, HeroDecision, HeroEvent, HeroState, Hit
from phasekeeper.domain.hero.to_hit import HIT_CALLED, HIT_ROLL, succeeds
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.terms import Sum


class AttackRolled(HeroEvent, frozen=True):
    who: str
    target: str
    ocv: Sum
    dcv: Sum
    need: int
    hit: bool
    rule: str
    roll: int | None = None
    called: int | None = None  # the DCV that a player's call hits, once range and the situation are in
    one_of_many: bool = False  # the attack has rolls against others too


class BurstLanded(HeroEvent, frozen=True):
    rule: ClassVar[str] = HIT_AUTOFIRE
    who: str
    hits: int
    shots: int


class DiveMet(HeroEvent, frozen=True):
    rule: ClassVar[str] = rules.MAN_DIVE
    who: str
    clear: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing_stance(self.who, spent=True)


class TargetCovered(HeroEvent, frozen=True):
    rule: ClassVar[str] = rules.MAN_COVER
    who: str
    hit: Hit

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, covering=self.hit)


class PowerLanded(HeroEvent, frozen=True):
    """It has no dice, so its effect is the GM's to say."""

    rule: ClassVar[str] = POWER_OTHER
    who: str
    target: str
    attack: str
    note: str = ""


def fire(
    decision: HeroDecision, assault: Assault, *, wait: bool, sure: bool = False, dice_of: Hit | None = None
) -> None:
    """All rolls come before any damage, so that `wait` changes nothing. A `sure` attack needs no roll."""
    hits: list[Hit] = []
    for index, targets in enumerate(assault.rolls):
        struck = list(_strike(decision, assault, targets, index, sure=sure))
        hits += _by_dice([hit for hit in struck if hit]) if len(targets) > 1 else filter(None, struck)
        if not struck and assault.uses(rules.MAN_SWEEP) and index + 1 < len(assault.rolls):
            decision.record(PointedOut(rules.MAN_SWEEP, "After a miss, the rest miss too."))
            break
    awake = {hit.target for hit in hits if UNCONSCIOUS not in decision.state[hit.target].conditions}
    for index, hit in enumerate(hits):
        earlier, later = ([each.target for each in some] for some in (hits[:index], hits[index + 1 :]))
        hit = replace(hit, more=hit.target in later, was_awake=hit.target in earlier and hit.target in awake)
        if dice_of:
            hit = replace(hit, damage=dice_of.damage, classes=dice_of.classes)
        if assault.uses(rules.MAN_COVER):
            decision.record(TargetCovered(hit.who, replace(hit, more=False)))
        else:
            try_rolling_with(decision, hit)
            deal(decision, hit, wait=wait)


def landed(assault: Assault, margin: int) -> tuple[int, bool]:
    """How many hits a roll made by `margin` lands, and whether a blow that he meant to pull is pulled."""
    return min(assault.burst, 1 + margin // 2), margin > 0


def _strike(
    decision: HeroDecision, assault: Assault, targets: tuple[str, ...], index: int, *, sure: bool
) -> Iterator[Hit | None]:
    """One Attack Roll. Yields once for each hit: what is left to be settled of it, if anything."""
    if not targets:
        return
    state, who, area = decision.state, assault.fighter.name, is_area(assault.attack)
    odds = {target: reckon(state, assault, target, index) for target in targets}
    first, dives = odds[targets[0]], {target: dived(state, state[target]) for target in targets}
    decision.record(*(DiveMet(target, made) for target, made in dives.items() if made is not None))
    exposed = [target for target in odds if not dives[target]]
    if not exposed or (not sure and not area and _is_blocked(decision, assault, targets[0], first)):
        return
    margin = 1 if sure else _roll(decision, assault, targets[0], first)
    if margin is None:
        return
    count, pulled = landed(assault, margin)
    if assault.burst > 1:
        decision.record(BurstLanded(who, count, assault.burst))
    for target in exposed:
        hit = odds[target].hit
        _without_dice(decision, assault, target, has_dice=hit is not None)
        yield from [hit and replace(hit, pulled=hit.pulled and pulled)] * count


def _is_blocked(decision: HeroDecision, assault: Assault, target: str, odds: Odds) -> bool:
    blocker, own = blocker_of(decision.state, target), odds.block
    if blocker is None:
        return False
    tries_anyway = assault.attack.kind == "ranged" and decision.dice.has("block")
    if tries_anyway and decision.excuses(rules.MAN_BLOCK, f"{blocker.name} Blocks a Ranged attack."):
        own = block_ocv(blocker, target, *one_offs(assault.plan.how.modifiers, "block"), foe=assault.fighter)
    return own is not None and try_block(decision, blocker.name, assault.fighter.name, own, odds.ocv)


def _roll(decision: HeroDecision, assault: Assault, target: str, odds: Odds) -> int | None:
    """How much the roll was made by, or None for a miss."""
    throw, rule = decision.dice.throw("attack"), HIT_AREA if is_area(assault.attack) else HIT_ROLL
    roll, called = None, throw.result(odds.own)
    if called is None:
        roll = throw.total(3)
        margin, hit = odds.need - roll, succeeds(roll, odds.need)
    else:
        called += odds.ocv.total - odds.own
        rule, margin = HIT_CALLED, odds.need - (11 + odds.ocv.total - called)
        hit = margin >= 0
    who, many = assault.fighter.name, len(set(assault.rolls)) > 1
    decision.record(AttackRolled(who, target, odds.ocv, odds.dcv, odds.need, hit, rule, roll, called, many))
    return max(margin, 0) if hit else None


def _without_dice(decision: HeroDecision, assault: Assault, target: str, *, has_dice: bool) -> None:
    who, attack, maneuver = assault.fighter.name, assault.attack, assault.maneuver
    if maneuver.effect or maneuver.rule == rules.GRAB_HOLD:
        wrestle(decision, assault, target)
    if attack.negative:
        impose(decision, who, attack, target)
    elif attack.power == "other":
        decision.record(PowerLanded(who, target, attack.name, attack.note))
    if maneuver.falls and not has_dice:
        put_condition(decision, target, PRONE, maneuver.rule)
    if maneuver.falls == "both":
        put_condition(decision, who, PRONE, maneuver.rule)


def _by_dice(hits: list[Hit]) -> Iterator[Hit]:
    """Everyone in an area shares a roll, unless Damage Negation leaves him different dice."""
    for damage in dict.fromkeys(hit.damage for hit in hits):
        alike = [hit for hit in hits if hit.damage == damage]
        first, *others = dict.fromkeys(hit.target for hit in alike)
        yield from (replace(hit, others=tuple(others)) for hit in alike if hit.target == first)
