"""Blows that land later than they are declared: a Haymaker, a Cover, and a hit that waits for its dice."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.dice import Dice, Roll, Throw
from phasekeeper.domain.hero.blow import DMG_PENDING, DamageAwaited, answered, count_damage, deal, settle
from phasekeeper.domain.hero.commitments import CoverEnded
from phasekeeper.domain.hero.health import require_able
from phasekeeper.domain.hero.maneuver_rules import MAN_HAYMAKER
from phasekeeper.domain.hero.odds import Assault, prepare, reckon
from phasekeeper.domain.hero.plan import Plan
from phasekeeper.domain.hero.powers import count_effect
from phasekeeper.domain.hero.speed import in_order, segment_of
from phasekeeper.domain.hero.state import HeroCommand, HeroDecision, HeroEvent, HeroState, Hit, Swing
from phasekeeper.domain.hero.volley import fire
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, NothingToDo

_KEPT = ("attack", "block", "damage", "stundie", "location", "knockback", "armor")


class HaymakerBegun(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_HAYMAKER
    who: str
    plan: Plan
    segment: int  # at whose end it lands
    hit: Hit | None = None

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, haymaker=Swing(self.plan, state.tick + 1, self.hit))


class HaymakerDiceKept(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_HAYMAKER
    who: str
    dice: tuple[Roll, ...] = ()
    awaited: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        if self.awaited:
            state = answered(state, state.pending[0].target)
        if swing := state.combatants[self.who].haymaker:
            purposes = {roll.purpose for roll in self.dice}
            older = tuple(roll for roll in swing.dice if roll.purpose not in purposes)
            state = state.changing(self.who, haymaker=replace(swing, dice=(*older, *self.dice)))
        return state


class HaymakerLanded(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_HAYMAKER
    is_blow: ClassVar[bool] = True
    who: str
    targets: tuple[str, ...]

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, haymaker=None)


class SettleDamage(HeroCommand, frozen=True):
    def decide(self, decision: HeroDecision) -> None:
        if decision.state.pending:
            settle_next(decision)
        else:  # in an amended course the attack may have missed
            decision.insist(DMG_PENDING, "No hit is waiting for damage. Make an attack first.")
            return
        while decision.state.pending and decision.dice.has("damage"):
            settle_next(decision)
        if decision.dice.typed("damage"):
            raise BadInput("That is more lots of damage than there are hits. Give one for each hit.")


class Land(HeroCommand, frozen=True):
    """Deal the blow of a Cover, or give the dice of a Haymaker."""

    who: str
    wait: bool = False

    def decide(self, decision: HeroDecision) -> None:
        fighter = decision.state[self.who]
        if fighter.haymaker:
            decision.record(HaymakerDiceKept(self.who, tuple(_keep(decision, fighter.haymaker))))
        elif fighter.covering:
            require_able(decision, self.who)
            decision.record(CoverEnded(self.who, fired=True))
            deal(decision, fighter.covering, wait=self.wait)
        else:
            raise NothingToDo(f"{self.who} has no Haymaker on its way, and nobody Covered.")


def settle_next(decision: HeroDecision) -> None:
    hit = decision.state.pending[0]
    if not hit.delayed:
        settle(decision, hit, awaited=True)
        return
    swing = decision.state[hit.who].haymaker
    decision.record(HaymakerDiceKept(hit.who, tuple(_keep(decision, swing)) if swing else (), awaited=True))


def wind_up(decision: HeroDecision, assault: Assault, *, wait: bool) -> None:
    state, plan = decision.state, assault.plan
    hit, asks = reckon(state, assault, plan.targets[0]).hit, wait and not decision.dice.has("damage")
    decision.record(HaymakerBegun(plan.who, plan, segment_of(state.tick + 1), hit))
    if dice := tuple(_keep(decision, Swing(plan, state.tick + 1, hit))):
        decision.record(HaymakerDiceKept(plan.who, dice))
    if hit and asks and not any(_is_18(roll) for roll in dice):
        decision.record(DamageAwaited(replace(hit, delayed=True)))


def _is_18(roll: Roll) -> bool:
    """It will miss whatever happens in the meantime."""
    return roll.purpose == "attack" and roll.called.get("total", sum(roll.faces)) == 18


def land_haymakers(decision: HeroDecision) -> None:
    swinging = any(each.haymaker for each in decision.state.combatants.values())
    for who in [each.name for each in in_order(decision.state)] if swinging else ():
        swing = decision.state[who].haymaker
        if swing and swing.lands <= decision.state.tick:
            decision.record(HaymakerLanded(who, swing.plan.targets))
            dice, decision.dice = decision.dice, _KeptDice(swing.dice, decision.dice)
            try:
                fire(decision, prepare(decision.state, swing.plan), wait=False, dice_of=swing.hit)
            finally:
                decision.dice = dice


def _keep(decision: HeroDecision, swing: Swing) -> Iterator[Roll]:
    """The table's dice, read now so that impossible ones are refused while they can still be typed again."""
    state, plan = decision.state, swing.plan
    for purpose in _KEPT:
        while decision.dice.has(purpose):
            throw = decision.dice.throw(purpose)
            faces = throw.given.faces if throw.given else ()
            if purpose == "damage" and swing.hit:
                count = count_damage if swing.hit.form.power == "damage" else count_effect
                faces = count(throw, swing.hit, state.edition)[-1]
            elif purpose in ("attack", "block"):
                own = reckon(state, prepare(state, plan), plan.targets[0]).own
                faces = () if throw.result(own) is not None or throw.calls else throw.faces(3)
            if throw.given:
                yield replace(throw.given, purpose=purpose, faces=faces)


class _KeptThrow(Throw):
    def called(self, name: str, of: str, low: int, high: int) -> int | None:
        """Nobody can type it again now, so a total that no longer fits its dice is brought within them."""
        if self.given is None or name not in self.given.called:
            return None
        return max(low, min(self.given.called[name], high))


class _KeptDice(Dice):
    """Dice that were given in an earlier entry. Those that were not come from this one."""

    def __init__(self, kept: tuple[Roll, ...], rest: Dice) -> None:
        super().__init__("", "", ())
        self._rolls = list(kept)
        self._rest = rest

    def throw(self, purpose: str, *, origin: str = "") -> Throw:
        for roll in self._rolls:
            if roll.purpose == purpose:
                self._rolls.remove(roll)
                return _KeptThrow(purpose, purpose, roll, kept=True)
        return self._rest.throw(purpose, origin=origin)
