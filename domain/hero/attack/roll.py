"""Rolling an attack's Attack Rolls, and dealing what hits."""

from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.dice import DICE_CALLED
from phasekeeper.domain.hero.advantages import EXPLOSION, NO_RANGE, PERSONAL_IMMUNITY, is_area, is_selective
from phasekeeper.domain.hero.attack.apply import deal
from phasekeeper.domain.hero.attack.areas import (
    AREA_EXPLOSION,
    AREA_SHARE,
    AREA_SIZE,
    HIT_AREA,
    is_outside,
    one_roll,
    stray,
)
from phasekeeper.domain.hero.attack.knockback import knocks_back
from phasekeeper.domain.hero.attack.odds import Odds, odds_against
from phasekeeper.domain.hero.attack.prepare import HIT_AUTOFIRE
from phasekeeper.domain.hero.mechanic import called, in_play
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.hero.model.state import UNCONSCIOUS, FighterEvent, HeroDecision
from phasekeeper.domain.hero.rolls import HIT_CALLED, HIT_ROLL, succeeds
from phasekeeper.domain.terms import Sum


class AttackRolled(FighterEvent, frozen=True):
    rolled_for = "attack"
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


class _Struck(Struct):
    """What one Attack Roll has come to."""

    touched: list[tuple[PreparedAttack, str]] = []  # by which attack, and who
    hits: list[tuple[PreparedAttack, Hit]] = []  # that are left to be settled


def roll_attack(decision: HeroDecision, prepared: PreparedAttack, *, wait: bool, dice_of: Hit | None = None) -> None:
    """All rolls come before any damage, so that `wait` changes nothing."""
    struck = _Struck()
    for index, targets in enumerate(prepared.rolls):
        before = len(struck.touched)
        with decision.dice.against(targets[0] if len(targets) == 1 else ""):
            _strike(decision, prepared.making(index), targets, index, struck)
        if len(struck.touched) == before and prepared.stops_at_a_miss and index + 1 < len(prepared.rolls):
            decision.record(PointedOut(prepared.repeats, "After a miss, the rest miss too."))
            break
    hits = [hit for _, hit in struck.hits]
    awake = {hit.target for hit in hits if UNCONSCIOUS not in decision.state[hit.target].conditions}
    spare = (
        bool(prepared.joined) and len(prepared.rolls) == 1 and has_spare_damage(decision, [x for x, _ in struck.hits])
    )
    for index, (part, hit) in enumerate(struck.hits):
        if len(hits) > 1:
            later = (each for each in hits[index + 1 :] if each.form == hit.form or knocks_back(each.form))
            was_awake = hit.target in awake and any(each.target == hit.target for each in hits[:index])
            hit = replace(hit, more=any(each.target == hit.target for each in later), was_awake=was_awake)
        if dice_of and dice_of.attack == hit.attack:
            hit = replace(hit, damage=dice_of.damage, classes=dice_of.classes, lesser=dice_of.lesser)
        with decision.dice.against(hit.alone):
            if spare and not (index and struck.hits[index - 1][0] is part):
                _pass_over_earlier(decision, prepared, part, struck)
            if not any(each.holds_back(decision, hit) for each in called(part.calls)):
                for mechanic in in_play(decision.state, decision.state[hit.target]):
                    mechanic.meets(decision, hit)
                for mechanic in called(part.calls):
                    mechanic.lands(decision, part, hit, wait=wait)
                deal(decision, hit, wait=wait)
    for part, target in struck.touched:
        for mechanic in in_play(decision.state, prepared.fighter, decision.state[target]):
            mechanic.touches(decision, part, target, wait=wait)


def landed(prepared: PreparedAttack, hit: Hit | None, margin: int) -> tuple[int, Hit | None]:
    """How many hits a roll made by `margin` lands, and what each is."""
    for mechanic in called(prepared.calls):
        hit = hit and mechanic.by_margin(hit, margin)
    return hits_of(prepared.burst, margin), hit


def hits_of(burst: int, margin: int) -> int:
    return min(burst, 1 + margin // 2)


def _strike(
    decision: HeroDecision, prepared: PreparedAttack, targets: tuple[str, ...], index: int, struck: _Struck
) -> None:
    """One Attack Roll, for all the attacks that share it."""
    parts = [each for each in (prepared, *prepared.joined) if each.works]
    odds = {target: odds_against(decision.state, prepared, target, index) for target in targets} if parts else {}
    exposed = [target for target in odds if _is_exposed(decision, prepared, target, odds[target])]
    reached = [(part, _reached(decision, part, exposed, index, odds if part is prepared else {})) for part in parts]
    exposed = [*{target: None for _, hits in reached for target in hits}]
    area = is_area(prepared.attack)
    if not exposed or (margin := _roll(decision, prepared, targets[0], odds[targets[0]], area=area)) is None:
        return
    if area and is_selective(prepared.attack):
        exposed = [target for target in exposed if _singles_out(decision, prepared, target, index)]
    for part, hits in reached:
        struck.hits += [(part, x) for x in _land(decision, part, {x: hits[x] for x in exposed if x in hits}, margin)]
    struck.touched += [(prepared, target) for target in exposed]


def _is_exposed(decision: HeroDecision, prepared: PreparedAttack, target: str, odds: Odds) -> bool:
    if is_outside(prepared, target):
        decision.record(PointedOut(AREA_SIZE, f"{target} is outside the area."))
        return False
    return not (odds.guards and any(guard.stops_all and guard.stops(decision) for guard in odds.guards))


def _reached(
    decision: HeroDecision, part: PreparedAttack, targets: list[str], index: int, known: dict[str, Odds]
) -> dict[str, Hit | None]:
    """Whom one of the attacks gets to, and what its hit would be."""
    hits = {}
    for target in targets:
        odds = known.get(target) or odds_against(decision.state, part, target, index)
        immune = target == part.fighter.name and _spares_its_maker(part.attack) and not part.harmless
        if immune or (not known and is_outside(part, target)):
            continue
        if not (odds.guards and any(not each.stops_all and each.stops(decision) for each in odds.guards)):
            hits[target] = odds.hit
    return hits


def _spares_its_maker(attack: Attack) -> bool:
    """A No Range cone or line begins in front of him."""
    return bool(attack.has(PERSONAL_IMMUNITY) or (attack.has(NO_RANGE) and attack.area in ("cone", "line")))


def _pass_over_earlier(decision: HeroDecision, prepared: PreparedAttack, part: PreparedAttack, struck: _Struck) -> None:
    """If damage was typed for every attack, that of one before `part` which did not land must not go to it."""
    landing = {each.attack.name for each, _ in struck.hits}
    earlier = reversed([*takewhile(lambda each: each is not part, prepared.every)])
    for each in takewhile(lambda each: each.attack.name not in landing, earlier):
        if each.form.damage:
            pass_over(decision, each)


def pass_over(decision: HeroDecision, part: PreparedAttack) -> None:
    decision.dice.throw("damage")
    decision.record(PointedOut(DICE_CALLED, f"The damage that was given for {part.attack.name} is not used."))


def has_spare_damage(decision: HeroDecision, hitting: list[PreparedAttack]) -> bool:
    """Whether more damage was typed than these hits need."""
    dice = decision.dice.copy()
    for part in hitting:
        for _ in range(part.doses):
            dice.throw("damage")
    return dice.has("damage")


def _singles_out(decision: HeroDecision, prepared: PreparedAttack, target: str, index: int) -> bool:
    with decision.dice.against(target):
        odds = odds_against(decision.state, prepared, target, index, own_dcv=True)
        return _roll(decision, prepared, target, odds, area=False) is not None


def _land(decision: HeroDecision, prepared: PreparedAttack, hits: dict[str, Hit | None], margin: int) -> list[Hit]:
    """Do what needs no dice to those who are hit, and return what is left to be settled."""
    left = [hit for hit in hits.values() if hit]
    count, hit = landed(prepared, one_roll(left) if left[1:] else next(iter(left), None), margin)
    if prepared.burst > 1:
        decision.record(BurstLanded(prepared.fighter.name, count, prepared.burst))
    if hit and hit.others and not hit.distances and prepared.attack.has(EXPLOSION):
        decision.record(PointedOut(AREA_EXPLOSION, "With no `distances`, all are taken to be at its centre."))
    if hit and hit.lesser:
        decision.record(PointedOut(AREA_SHARE, f"One roll of {hit.damage} serves the whole area."))
    for target in hits:
        for mechanic in called(prepared.calls):
            mechanic.strikes(decision, prepared, target)
    return [hit] * count if hit else []


def _roll(decision: HeroDecision, prepared: PreparedAttack, target: str, odds: Odds, *, area: bool) -> int | None:
    """How much the roll was made by, or None for a miss."""
    if prepared.sure:
        return 1
    throw, rule = decision.dice.throw("attack"), HIT_AREA if area else HIT_ROLL
    roll, called = None, throw.result(odds.own)
    if called is None:
        roll = throw.total(3)
        margin, hit = odds.need - roll, succeeds(roll, odds.need)
    else:
        called += odds.ocv.total - odds.own
        rule, margin = HIT_CALLED, odds.need - (11 + odds.ocv.total - called)
        hit = margin >= 0
    who, many = prepared.fighter.name, len(set(prepared.rolls)) > 1 or (is_area(prepared.attack) and not area)
    decision.record(AttackRolled(who, target, odds.ocv, odds.dcv, odds.need, hit, rule, roll, called, many))
    if area and not hit and not prepared.helps:
        stray(decision, prepared, max(-margin, 1))
    return max(margin, 0) if hit else None
