"""An attack that is made now and lands later, with the table's dice kept until then."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.dice import KeptDice, Roll
from phasekeeper.domain.hero.attack.apply import DMG_PENDING, DamageAwaited, answered
from phasekeeper.domain.hero.attack.counting import count_hit_dice
from phasekeeper.domain.hero.attack.odds import odds_against
from phasekeeper.domain.hero.attack.prepare import prepare
from phasekeeper.domain.hero.attack.roll import has_spare_damage, pass_over, roll_attack
from phasekeeper.domain.hero.mechanic import Mechanic, maneuvers_of
from phasekeeper.domain.hero.model.attack import Declaration, Hit
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import HeroSheet
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Ongoing, Signal, Tick
from phasekeeper.domain.hero.time.speed import rank
from phasekeeper.domain.messages import EntryNumber, Event

_KEPT = ("attack", "block", "damage", "stundie", "location", "knockback", "armor", "scatter")


class DiceKept(FighterEvent, frozen=True, tag="hero.HaymakerDiceKept"):
    rule = DMG_PENDING
    dice: tuple[Roll, ...] = ()
    awaited: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        if self.awaited:
            state = answered(state, state.pending[0].target)
        if delayed := Delayed.find(state, by=self.who):
            purposes = {roll.purpose for roll in self.dice}
            older = tuple(roll for roll in delayed.dice if roll.purpose not in purposes)
            state = state.replacing(delayed, new=replace(delayed, dice=(*older, *self.dice)))
        return state


class Delayed(Ongoing, frozen=True):
    """Someone has one on its way at most."""

    declared: Declaration
    lands: Tick
    hit: Hit | None  # its dice are settled as it is begun
    dice: tuple[Roll, ...] = ()  # the table's

    @property
    def targets(self) -> tuple[str, ...]:
        return self.declared.targets

    @property
    def uses(self) -> tuple[tuple[str, int], ...]:
        how = self.declared.how
        return tuple((name, dict(how.points).get(name, 0)) for name in (self.declared.attack, *how.others))

    def needs(self, sheet: HeroSheet) -> object:
        declared, attacks = self.declared, {attack.name: attack for attack in sheet.every_attack}
        maneuvers = map(maneuvers_of(sheet).get, (declared.maneuver, *declared.how.also))
        return *map(attacks.get, (declared.attack, *declared.how.others)), *maneuvers


class DelayedDice(Mechanic):
    called_by = ("delayed",)

    def holds_back(self, decision: HeroDecision, hit: Hit) -> bool:
        if hit.delayed:
            decision.record(keep_dice(decision, hit.who, awaited=True))
        return hit.delayed


def put_off(
    decision: HeroDecision, prepared: PreparedAttack, begun: Callable[[Hit | None], Event], *, wait: bool
) -> None:
    """`begun` makes the event that leaves it `Delayed`."""
    declared, first = prepared.declared, next(each for each in prepared.every if each.works)
    hit = odds_against(decision.state, first, declared.targets[0]).hit
    asks = wait and not decision.dice.has("damage")
    decision.record(begun(hit))
    if (kept := keep_dice(decision, declared.who, made=prepared)).dice:
        decision.record(kept)
    rolls = (each.called.get("total", sum(each.faces)) for each in kept.dice if each.purpose == "attack")
    if hit and asks and 18 not in rolls:  # an 18 will miss whatever happens in the meantime
        decision.record(DamageAwaited(replace(hit, delayed=True)))


def keep_dice(
    decision: HeroDecision, who: str, *, awaited: bool = False, made: PreparedAttack | None = None
) -> DiceKept:
    """`made` is the attack as it has just been declared, with any parts that failed their rolls."""
    delayed = Delayed.find(decision.state, by=who)  # it may have been spoiled while its dice were awaited
    return DiceKept(who, tuple(_given_dice(decision, delayed, made)) if delayed else (), awaited)


def land(decision: HeroDecision, delayed: Delayed) -> None:
    dice, decision.dice = decision.dice, KeptDice(delayed.dice, decision.dice)
    prepared = prepare(decision.state, delayed.declared)
    if prepared.sure:
        decision.record(PointedOut(prepared.sure, "It needs no Attack Roll."))
    roll_attack(decision, prepared, wait=False, dice_of=delayed.hit)
    decision.dice = dice


def has_come(state: HeroState, signal: Signal, who: str, tick: int, dex: int | None) -> bool:
    """Whether the signal brings the clock to this DEX in this Segment or, with none, to the Segment's end."""
    if signal is Signal.PHASE_NEARS:
        return tick < state.tick or (tick == state.tick and dex is not None and rank(state, state[who]) <= dex)
    return signal is Signal.SEGMENT_ENDS and tick <= state.tick


def _given_dice(decision: HeroDecision, delayed: Delayed, made: PreparedAttack | None) -> Iterator[Roll]:
    """They are read now, so that impossible ones are refused while they can still be typed again."""
    state, prepared = decision.state, prepare(decision.state, delayed.declared)
    hits = [delayed.hit, *(odds_against(state, part, delayed.on).hit for part in prepared.every[1:])]
    rolled = [hit for hit in hits if hit]
    parts = [each for each in made.every if each.form.damage] if made else []
    if not has_spare_damage(decision, [each for each in parts if each.works]):
        parts = []
    for purpose in _KEPT:
        while decision.dice.has(purpose):
            if purpose == "damage" and parts and not (part := parts.pop(0)).works:
                pass_over(decision, part)
                continue
            throw = decision.dice.throw(purpose)
            faces = throw.given.faces if throw.given else ()
            if purpose == "damage" and rolled:
                faces = count_hit_dice(throw, rolled.pop(0) if rolled[1:] else rolled[0], state.edition)
            elif purpose in ("attack", "block"):
                own = odds_against(state, prepared, delayed.on).own
                faces = () if throw.result(own) is not None or throw.calls else throw.faces(3)
            if throw.given:
                yield replace(throw.given, purpose=purpose, faces=faces)
