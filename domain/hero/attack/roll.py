"""Rolling an attack's Attack Rolls, and dealing what hits."""

from collections.abc import Iterator

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.advantages import is_area
from phasekeeper.domain.hero.attack.apply import deal
from phasekeeper.domain.hero.attack.odds import HIT_AREA, Odds, odds_against
from phasekeeper.domain.hero.attack.prepare import HIT_AUTOFIRE
from phasekeeper.domain.hero.mechanic import PreparedAttack, called, in_play
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.state import UNCONSCIOUS, FighterEvent, HeroDecision
from phasekeeper.domain.hero.rolls import HIT_CALLED, HIT_ROLL, succeeds
from phasekeeper.domain.terms import Sum


class AttackRolled(FighterEvent, frozen=True):
    target: str
    ocv: Sum
    dcv: Sum
    need: int
    hit: bool
    rule: str
    roll: int | None = None
    called: int | None = None  # the DCV that a player's call hits, once range and the situation are in
    one_of_many: bool = False  # the attack has rolls against others too


class BurstLanded(FighterEvent, frozen=True):
    rule = HIT_AUTOFIRE
    hits: int
    shots: int


def roll_attack(decision: HeroDecision, prepared: PreparedAttack, *, wait: bool, dice_of: Hit | None = None) -> None:
    """All rolls come before any damage, so that `wait` changes nothing."""
    hits: list[Hit] = []
    for index, targets in enumerate(prepared.rolls):
        with decision.dice.against(targets[0] if len(targets) == 1 else ""):
            struck = list(_strike(decision, prepared, targets, index))
        hits += _by_dice([hit for hit in struck if hit]) if len(targets) > 1 else filter(None, struck)
        if not struck and prepared.stops_at_a_miss and index + 1 < len(prepared.rolls):
            decision.record(PointedOut(prepared.repeats, "After a miss, the rest miss too."))
            break
    awake = {hit.target for hit in hits if UNCONSCIOUS not in decision.state[hit.target].conditions}
    for index, hit in enumerate(hits):
        earlier, later = ([each.target for each in some] for some in (hits[:index], hits[index + 1 :]))
        hit = replace(hit, more=hit.target in later, was_awake=hit.target in earlier and hit.target in awake)
        if dice_of:
            hit = replace(hit, damage=dice_of.damage, classes=dice_of.classes)
        with decision.dice.against(hit.alone):
            if not any(each.holds_back(decision, hit) for each in called(prepared.calls)):
                for mechanic in in_play(decision.state, decision.state[hit.target]):
                    mechanic.meets(decision, hit)
                deal(decision, hit, wait=wait)


def landed(prepared: PreparedAttack, margin: int) -> tuple[int, bool]:
    """How many hits a roll made by `margin` lands, and whether a blow that he meant to pull is pulled."""
    return min(prepared.burst, 1 + margin // 2), margin > 0


def _strike(
    decision: HeroDecision, prepared: PreparedAttack, targets: tuple[str, ...], index: int
) -> Iterator[Hit | None]:
    """One Attack Roll. Yields once for each hit: what is left to be settled of it, if anything."""
    odds = {target: odds_against(decision.state, prepared, target, index) for target in targets}
    exposed = [target for target in odds if not any(guard.stops(decision) for guard in odds[target].guards)]
    if (
        not exposed
        or (margin := 1 if prepared.sure else _roll(decision, prepared, targets[0], odds[targets[0]])) is None
    ):
        return
    count, pulled = landed(prepared, margin)
    if prepared.burst > 1:
        decision.record(BurstLanded(prepared.fighter.name, count, prepared.burst))
    for target in exposed:
        for mechanic in called(prepared.calls):
            mechanic.strikes(decision, prepared, target)
        hit = odds[target].hit
        yield from [hit and replace(hit, pulled=hit.pulled and pulled)] * count


def _roll(decision: HeroDecision, prepared: PreparedAttack, target: str, odds: Odds) -> int | None:
    """How much the roll was made by, or None for a miss."""
    throw, rule = decision.dice.throw("attack"), HIT_AREA if is_area(prepared.attack) else HIT_ROLL
    roll, called = None, throw.result(odds.own)
    if called is None:
        roll = throw.total(3)
        margin, hit = odds.need - roll, succeeds(roll, odds.need)
    else:
        called += odds.ocv.total - odds.own
        rule, margin = HIT_CALLED, odds.need - (11 + odds.ocv.total - called)
        hit = margin >= 0
    who, many = prepared.fighter.name, len(set(prepared.rolls)) > 1
    decision.record(AttackRolled(who, target, odds.ocv, odds.dcv, odds.need, hit, rule, roll, called, many))
    return max(margin, 0) if hit else None


def _by_dice(hits: list[Hit]) -> Iterator[Hit]:
    """Everyone in an area shares a roll, unless Damage Negation leaves him different dice."""
    for damage in dict.fromkeys(hit.damage for hit in hits):
        alike = [hit for hit in hits if hit.damage == damage]
        first, *others = dict.fromkeys(hit.target for hit in alike)
        yield from (replace(hit, others=tuple(others)) for hit in alike if hit.target == first)
