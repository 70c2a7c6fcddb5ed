"""Blows that land later than they are declared: a Haymaker, a Cover, and a hit that waits for its dice."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.dice import Cup, Dice, Roll
from phasekeeper.domain.hero.blow import DMG_PENDING, DamageAwaited, answered, count_damage, deal, settle
from phasekeeper.domain.hero.commitments import CoverEnded
from phasekeeper.domain.hero.health import require_able
from phasekeeper.domain.hero.maneuver_rules import MAN_HAYMAKER
from phasekeeper.domain.hero.odds import Assault, prepare, reckon
from phasekeeper.domain.hero.plan import Plan
from phasekeeper.domain.hero.powers import count_effect
from phasekeeper.domain.hero.speed import in_order, segment_of
from phasekeeper.domain.hero.state import HeroCommand, HeroEvent, HeroState, HeroTable, Hit, Swing
from phasekeeper.domain.hero.volley import fire
from phasekeeper.domain.rulebook import BadInput

_KEPT = ("attack", "block", "damage", "stundie", "location", "knockback", "armor")


class HaymakerBegun(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_HAYMAKER
    who: str
    plan: Plan
    segment: int  # at whose end it lands
    hit: Hit | None = None

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        return state.changing(self.who, haymaker=Swing(self.plan, state.tick + 1, self.hit))


class HaymakerDiceKept(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_HAYMAKER
    who: str
    dice: tuple[Roll, ...] = ()
    awaited: bool = False

    def evolve(self, state: HeroState, entry: int) -> HeroState:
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

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        return state.changing(self.who, haymaker=None)


class SettleDamage(HeroCommand, frozen=True):
    def decide(self, table: HeroTable) -> None:
        if table.state.pending:
            settle_next(table)
        else:  # in an amended course the attack may have missed
            table.insist(DMG_PENDING, "No hit is waiting for damage. Make an attack first.")
            return
        while table.state.pending and table.dice.has("damage"):
            settle_next(table)
        if table.dice.has("damage") and not table.rerun:
            raise BadInput("That is more lots of damage than there are hits. Give one for each hit.")


class Land(HeroCommand, frozen=True):
    """Deal the blow of a Cover, or give the dice of a Haymaker."""

    who: str
    wait: bool = False

    def decide(self, table: HeroTable) -> None:
        fighter = table.state[self.who]
        if fighter.haymaker:
            table.record(HaymakerDiceKept(self.who, tuple(_keep(table, fighter.haymaker))))
        elif fighter.covering:
            require_able(table, self.who)
            table.record(CoverEnded(self.who, fired=True))
            deal(table, fighter.covering, wait=self.wait)
        elif not table.rerun:  # in an amended course it may have missed, or been lost
            raise BadInput(f"{self.who} has no Haymaker on its way, and nobody Covered.")


def settle_next(table: HeroTable) -> None:
    hit = table.state.pending[0]
    if not hit.delayed:
        settle(table, hit, awaited=True)
        return
    swing = table.state[hit.who].haymaker
    table.record(HaymakerDiceKept(hit.who, tuple(_keep(table, swing)) if swing else (), awaited=True))


def wind_up(table: HeroTable, assault: Assault, *, wait: bool) -> None:
    state, plan = table.state, assault.plan
    hit, asks = reckon(state, assault, plan.targets[0]).hit, wait and not table.dice.has("damage")
    table.record(HaymakerBegun(plan.who, plan, segment_of(state.tick + 1), hit))
    if dice := tuple(_keep(table, Swing(plan, state.tick + 1, hit))):
        table.record(HaymakerDiceKept(plan.who, dice))
    if hit and asks and not any(_is_18(roll) for roll in dice):
        table.record(DamageAwaited(replace(hit, delayed=True)))


def _is_18(roll: Roll) -> bool:
    """It will miss whatever happens in the meantime."""
    return roll.purpose == "attack" and roll.called.get("total", sum(roll.faces)) == 18


def land_haymakers(table: HeroTable) -> None:
    swinging = any(each.haymaker for each in table.state.combatants.values())
    for who in [each.name for each in in_order(table.state)] if swinging else ():
        swing = table.state[who].haymaker
        if swing and swing.lands <= table.state.tick:
            table.record(HaymakerLanded(who, swing.plan.targets))
            dice, table.dice = table.dice, _KeptDice(swing.dice, table.dice)
            try:
                fire(table, prepare(table.state, swing.plan), wait=False, dice_of=swing.hit)
            finally:
                table.dice = dice


def _keep(table: HeroTable, swing: Swing) -> Iterator[Roll]:
    """The table's dice, read now so that impossible ones are refused while they can still be typed again."""
    state, plan = table.state, swing.plan
    for purpose in _KEPT:
        while table.dice.has(purpose):
            cup = table.dice.cup(purpose)
            faces = cup.given.faces if cup.given else ()
            if purpose == "damage" and swing.hit:
                count = count_damage if swing.hit.form.power == "damage" else count_effect
                faces = count(cup, swing.hit, state.edition)[-1]
            elif purpose in ("attack", "block"):
                own = reckon(state, prepare(state, plan), plan.targets[0]).own
                faces = () if cup.result(own) is not None or cup.calls else cup.faces(3)
            if cup.given:
                yield replace(cup.given, purpose=purpose, faces=faces)


class _KeptCup(Cup):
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

    def cup(self, purpose: str, *, origin: str = "") -> Cup:
        for roll in self._rolls:
            if roll.purpose == purpose:
                self._rolls.remove(roll)
                return _KeptCup(purpose, purpose, roll, kept=True)
        return self._rest.cup(purpose, origin=origin)
