"""From a hit to the STUN and BODY that it costs."""

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.dice import Throw
from phasekeeper.domain.hero.advantages import PENETRATING, STANDARD_EFFECT
from phasekeeper.domain.hero.attack.areas import AREA_SHARE, Share, ShareMet, share_of
from phasekeeper.domain.hero.attack.counting import DMG_STANDARD, count_damage, count_effect, read_damage
from phasekeeper.domain.hero.attack.defences import altered, damage_rule, past_defences, stun_multiplier, stuns
from phasekeeper.domain.hero.attack.knockback import KB_ROLL, knock_back
from phasekeeper.domain.hero.attack.locations import LOC_ROLL, LOCATIONS, is_located, roll_location
from phasekeeper.domain.hero.attack.protection import activation_of, covering
from phasekeeper.domain.hero.health.vitals import STUNNING, count_hit, update_conditions
from phasekeeper.domain.hero.mechanic import POWERS, AttackPower, announce, called, in_play
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import MOD_ATTACKERS
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.measures import round_down_half
from phasekeeper.domain.hero.model.questions import Blow
from phasekeeper.domain.hero.model.sheet import Defense
from phasekeeper.domain.hero.model.state import (
    STUNNED,
    Fighter,
    FighterEvent,
    HeroCommand,
    HeroDecision,
    HeroEvent,
    HeroState,
    Signal,
)
from phasekeeper.domain.hero.rolls import activates
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

DMG_PENDING = Chapter("HERO", "Damage and defences").rule(
    "DMG-PENDING",
    "A hit may wait for its damage dice, and play goes on once they are in.",
    basis="engine",
    reading="If the GM allows play to go on without them, the engine rolls them.",
)


class DamageAwaited(HeroEvent, frozen=True):
    rule = DMG_PENDING
    hit: Hit

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return replace(state, pending=(*state.pending, self.hit))


class _Thrown(FighterEvent, frozen=True):
    """Dice that a hit was waiting for are a roll for its attack, whatever command threw them."""

    rolled_for = "attack"

    def maker(self, state: HeroState) -> str:
        return self.who if getattr(self, "awaited", False) else ""


class DamageRolled(_Thrown, frozen=True):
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


class EffectRolled(_Thrown, frozen=True):
    """The dice of a power that does no damage."""

    target: str
    damage: Damage
    classes: Sum
    count: int
    rule: str
    faces: tuple[int, ...] = ()
    awaited: bool = False
    body: int | None = None  # if they are read as damage, and `count` is their STUN

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return answered(state, self.target) if self.awaited else state


class EffectAltered(FighterEvent, frozen=True):
    effect: Sum
    rule: str


class LocationStruck(FighterEvent, frozen=True):
    rule = LOC_ROLL
    roll: int


class DamageTaken(FighterEvent, frozen=True):
    by: str
    stun: Sum
    body: Sum
    coordinated: bool = False
    recoil: bool = False  # his share of his own blow

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter, stun, body = state.combatants[self.who], self.stun.total, self.body.total
        if fighter.stance and fighter.stance.cushioned:
            fighter = replace(fighter, stance=replace(fighter.stance, cushioned=False))
        if self.coordinated:
            when, so_far = fighter.ganged
            fighter = replace(fighter, ganged=(state.tick, stun + so_far * (when == state.tick)))
        if stun or body:
            now = state.tick
            again = now if STUNNED in fighter.conditions else fighter.hurt_stunned
            aided = fighter.aided and fighter.aid_left(stun=stun, body=body)
            stun, body = fighter.stun - stun, fighter.body - body
            fighter = replace(fighter, stun=stun, body=body, aided=aided, hurt=now, hurt_stunned=again)
        return state.having(fighter)


class SettleDamage(HeroCommand, frozen=True):
    completes = True

    def maker(self, state: HeroState) -> str:
        return state.pending[0].who if state.pending else ""

    def decide(self, decision: HeroDecision) -> None:
        if not decision.state.pending:
            decision.insist(DMG_PENDING, "No hit is waiting for damage. Make an attack first.")
            return
        if decision.dice.are_for_others("damage", *_awaited(decision)):
            return
        settle_next(decision)
        while decision.state.pending and decision.dice.has("damage", *_awaited(decision)):
            settle_next(decision)
        if decision.dice.typed("damage"):
            raise BadInput("That is more lots of damage than there are hits. Give one for each hit.")


def _awaited(decision: HeroDecision) -> list[str]:
    return [hit.alone for hit in decision.state.pending]


def settle_next(decision: HeroDecision) -> None:
    hit = decision.state.pending[0]
    with decision.dice.against(hit.alone):
        if not any(each.holds_back(decision, hit) for each in called(hit.calls)):
            settle(decision, hit, awaited=True)
    announce(decision, Signal.SETTLED)


def answered(state: HeroState, target: str) -> HeroState:
    if state.pending[0].target != target:
        raise ValueError(f"no hit on {target} was waiting")
    return replace(state, pending=state.pending[1:])


def deal(decision: HeroDecision, hit: Hit, *, wait: bool, purpose: str = "damage") -> None:
    """Settle a hit, or leave it waiting for the table's dice. Hits are settled in the order in which they land."""
    lacks_dice = wait and not (decision.dice.has(purpose) or hit.form.has(STANDARD_EFFECT))
    if lacks_dice or (wait and any(each.who == hit.who for each in decision.state.pending)):
        decision.record(DamageAwaited(_with_early_dice(decision, hit)))
    else:
        settle(decision, hit, purpose=purpose)


def _with_early_dice(decision: HeroDecision, hit: Hit) -> Hit:
    """A location may be rolled before the damage. The dice that depend on the damage may not."""
    for purpose in ("stundie", "knockback"):
        if decision.dice.typed(purpose) and not decision.dice.has("damage"):
            raise BadInput(f"`{purpose}` goes with the damage. Give them together, now or after `damage`.")
    if decision.dice.has("location") and is_located(decision.state, hit) and hit.location not in LOCATIONS:
        return replace(hit, struck=roll_location(hit.location, decision.dice.throw("location")))
    return hit


def settle(decision: HeroDecision, hit: Hit, *, awaited: bool = False, purpose: str = "damage") -> tuple[int, int]:
    """Take its dice and deal it. Returns the STUN and BODY that were rolled, or what a power's dice came to."""
    if hit.form.has(STANDARD_EFFECT):
        unused = " The dice that were given are not used." * decision.dice.has(purpose)
        decision.record(PointedOut(DMG_STANDARD, f"{hit.attack} has a Standard Effect.{unused}"))
    if power := POWERS.get(hit.form.power):
        return _settle_effect(decision, hit, power, decision.dice.throw(purpose), awaited=awaited)
    edition, location = decision.state.edition, None
    if is_located(decision.state, hit):
        aimed = LOCATIONS.get(hit.location)
        location = (
            aimed.rolls[0] if aimed else hit.struck or roll_location(hit.location, decision.dice.throw("location"))
        )
        decision.record(LocationStruck(hit.target, location))
    stun, body, faces = count_damage(decision.dice.throw(purpose), hit, edition)
    multiplier = None
    if stun is None:
        face = decision.dice.throw("stundie").faces(1)[0] if location is None else 0
        multiplier = stun_multiplier(edition, hit.form, face=face, location=location)
        stun = body * multiplier
    rolled = DamageRolled(
        hit.who, hit.target, hit.damage, hit.classes, stun, body, damage_rule(hit), faces, multiplier, awaited
    )
    decision.record(rolled)
    for who in hit.targets:
        with decision.dice.against(who):
            if (hit.lesser or hit.distances) and (share := share_of(hit, who, faces, edition)):
                _apply_share(decision, hit, who, share, rolled)
            else:
                apply_hit(decision, hit, who, stun, body, location, hit.damage.normal_body(faces) if faces else None)
    return stun, body


def _apply_share(decision: HeroDecision, hit: Hit, who: str, share: Share, rolled: DamageRolled) -> None:
    own, faces = replace(hit, damage=share.damage), share.faces
    called_again = not (rolled.faces or hit.more) and share.rule == AREA_SHARE and decision.dice.has("damage")
    estimated = bool(share.damage.thrown) and not (rolled.faces or called_again)
    decision.record(ShareMet(who, share.damage, share.rule, estimated))
    if called_again:
        stun, body, faces = count_damage(decision.dice.throw("damage"), own, decision.state.edition)
    elif estimated:
        stun, body = (_in_proportion(each, hit, share) for each in (rolled.stun, rolled.body))
    else:
        stun, body = read_damage(hit, share.damage, faces)
    if stun is None:
        stun = round_down_half(body * rolled.stun, max(rolled.body, 1))
    if share.damage.thrown or share.damage.pips:
        apply_hit(decision, own, who, stun, body, None, share.damage.normal_body(faces) if faces else None)


def _in_proportion(total: int, hit: Hit, share: Share) -> int:
    most, all_dice = (each.total((6,) * each.thrown) for each in (share.damage, hit.damage))
    return round_down_half(total * most, all_dice)


def _settle_effect(
    decision: HeroDecision, hit: Hit, power: AttackPower, throw: Throw, *, awaited: bool
) -> tuple[int, int]:
    edition, body = decision.state.edition, None
    if power.counts_both(hit.form):
        stun, body, faces = count_damage(throw, hit, edition)
        count = stun or 0
    else:
        count, faces = count_effect(throw, hit, edition)
    decision.record(EffectRolled(hit.who, hit.target, hit.damage, hit.classes, count, power.rule, faces, awaited, body))
    if hit.form.has(PENETRATING) and not power.counts_body:
        hit = replace(hit, pierce=hit.damage.normal_body(faces) if faces else hit.damage.dice)
    for who in hit.targets:
        if _is_shielded(decision, hit, who, 0):
            continue
        if body is None:
            _take_effect(decision, hit, who, count, faces)
        else:
            power.takes_both(decision, hit, who, count, body)
    return count, body or 0


def _take_effect(decision: HeroDecision, hit: Hit, who: str, count: int, faces: tuple[int, ...]) -> None:
    """With what a power's dice come to against one of its targets."""
    state, power = decision.state, POWERS[hit.form.power]
    if share := share_of(hit, who, faces, state.edition):
        decision.record(ShareMet(who, share.damage, share.rule, bool(share.damage.thrown) and not faces))
        count = power.count(share.damage, share.faces, state.edition) if faces else _in_proportion(count, hit, share)
        hit = replace(hit, damage=share.damage)
    effect = altered(state, hit, state[who], sum_of("Effect", Term("rolled", count, power.rule)), "effect")
    if effect.total != count:
        decision.record(EffectAltered(who, effect, effect.terms[-1].rule))
    power.takes_effect(decision, hit, who, effect.total)


def apply_hit(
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
    """Put rolled STUN and BODY through someone's defences, with all that follows. Every hit comes this way."""
    state, target = decision.state, decision.state[who]
    worn = covering(target, location, hit)
    failed = [each.name for each in worn if not _holds_up(decision, target, each)]
    if _is_shielded(decision, hit, who, body):
        if target.worst_body:
            knock_back(decision, hit, target, 0)
        return
    taken = past_defences(state, hit, target, stun, body, location, pierce=pierce, failed=failed)
    decision.record(DamageTaken(who, hit.who, *taken, hit.coordinated, recoil))
    if stuns(target, taken[0].total):
        put_condition(decision, who, STUNNED, STUNNING)
    elif hit.coordinated and stuns(target, decision.state[who].ganged[1]):
        put_condition(decision, who, STUNNED, MOD_ATTACKERS)
    update_conditions(decision, target)
    if taken[0].total or taken[1].total:
        count_hit(decision, who)
    mechanics = in_play(state, target, also=state.options)
    force = (
        altered(state, hit, target, sum_of("BODY", Term("rolled", body, KB_ROLL)), "body").total if mechanics else body
    )
    flew = knock_back(decision, hit, target, force)
    for mechanic in mechanics:
        met = [each for each in worn if each.name not in failed]
        mechanic.suffers(decision, Blow(hit, target, stun, body, taken, location, met))
    for mechanic in called(hit.calls):
        mechanic.aftermath(decision, hit, who, (stun, body), flew)


def _holds_up(decision: HeroDecision, target: Fighter, defense: Defense) -> bool:
    who, need = target.name, activation_of(target, defense)
    if not need or activates(decision, who, defense.name, need, "armor"):
        return True
    outcomes = [each.falters(decision, who, defense) for each in called(frozenset(defense.use.calls))]
    return any(outcomes)


def _is_shielded(decision: HeroDecision, hit: Hit, who: str, body: int) -> bool:
    mechanics = in_play(decision.state, decision.state[who])
    return bool(mechanics) and any(each.shields(decision, hit, who, body) for each in mechanics)
