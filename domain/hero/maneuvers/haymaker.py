"""Haymaker."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.dice import KeptDice, Roll
from phasekeeper.domain.hero.attack.apply import DamageAwaited, answered
from phasekeeper.domain.hero.attack.counting import count_damage, count_effect
from phasekeeper.domain.hero.attack.odds import odds_against
from phasekeeper.domain.hero.attack.prepare import prepare
from phasekeeper.domain.hero.attack.roll import roll_attack
from phasekeeper.domain.hero.mechanic import Mechanic, PreparedAttack, maneuvers_of
from phasekeeper.domain.hero.model.attack import Declaration, Hit
from phasekeeper.domain.hero.model.sheet import MANEUVERS, STRIKE, HeroSheet, Maneuver
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Ongoing, Signal, Tick
from phasekeeper.domain.hero.time.speed import in_order, segment_of
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Breach

MAN_HAYMAKER = MANEUVERS.rule(
    "MAN-HAYMAKER",
    "Haymaker: +4 Damage Classes and -5 DCV. The blow falls as the following Segment closes, and uses up any "
    "Phase that he has in it. Until then, Knockback, an Abort, being Stunned or Knocked Out, or a target that "
    "moves will spoil it.",
    reading="The roll is held against the CVs as they are when it lands. END is paid as it is begun. Dice "
    "may be given then, or with `land` before it falls; any still missing are rolled.",
)

HAYMAKER = Maneuver("Haymaker", MAN_HAYMAKER, dcv=-5, dc=4)
_KEPT = ("attack", "block", "damage", "stundie", "location", "knockback", "armor")


class WoundUp(Ongoing, frozen=True):
    """A Haymaker on its way."""

    kind, rank, takes_phase = "haymaker", 4, MAN_HAYMAKER
    maker_breaks = (Signal.DISABLED, Signal.ATTACKED, Signal.ABORTED, Signal.KNOCKED_DOWN)
    target_breaks = (Signal.MOVED, Signal.LEFT)
    declared: Declaration
    lands: Tick
    hit: Hit | None  # its dice are settled as it is begun
    dice: tuple[Roll, ...] = ()  # the table's, kept until it lands

    @property
    def targets(self) -> tuple[str, ...]:
        return self.declared.targets

    def is_broken(self, signal: Signal, who: str, others: tuple[str, ...]) -> bool:
        # One on an area still has the others to fall on.
        return super().is_broken(signal, who, others) and not (signal is Signal.MOVED and self.targets[1:])

    def needs(self, sheet: HeroSheet) -> object:
        declared, attacks = self.declared, {attack.name: attack for attack in sheet.every_attack}
        return attacks.get(declared.attack), *map(maneuvers_of(sheet).get, (declared.maneuver, *declared.how.also))

    def end(self, decision: HeroDecision) -> None:
        decision.record(HaymakerLost(self.by))


class HaymakerBegun(FighterEvent, frozen=True):
    rule = MAN_HAYMAKER
    plan: Declaration
    segment: int  # at whose end it lands
    hit: Hit | None = None

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        wound_up = WoundUp(self.who, self.plan.targets[0], entry, self.plan, Tick(state.tick + 1), self.hit)
        return state.replacing(WoundUp.find(state, by=self.who), new=wound_up)


class HaymakerDiceKept(FighterEvent, frozen=True):
    rule = MAN_HAYMAKER
    dice: tuple[Roll, ...] = ()
    awaited: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        if self.awaited:
            state = answered(state, state.pending[0].target)
        if swing := WoundUp.find(state, by=self.who):
            purposes = {roll.purpose for roll in self.dice}
            older = tuple(roll for roll in swing.dice if roll.purpose not in purposes)
            state = state.replacing(swing, new=replace(swing, dice=(*older, *self.dice)))
        return state


class HaymakerLanded(FighterEvent, frozen=True):
    rule = MAN_HAYMAKER
    is_blow: ClassVar[bool] = True
    targets: tuple[str, ...]

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(WoundUp.find(state, by=self.who))


class HaymakerLost(FighterEvent, frozen=True):
    rule = MAN_HAYMAKER

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(WoundUp.find(state, by=self.who))


class Haymaker(Mechanic):
    called_by = (MAN_HAYMAKER, WoundUp.kind, "delayed")
    maneuvers = (HAYMAKER,)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        if not prepared.declared.targets:
            raise BadInput("A Haymaker needs a target. Type `attack TARGET as Haymaker`.")
        prepared.shots = prepared.burst = prepared.how.shots or 1

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        if set(prepared.maneuvers) - {STRIKE} != {prepared.maneuver}:
            yield MAN_HAYMAKER, "A Haymaker goes with no other maneuver. Leave one of them out."

    def delays(self, decision: HeroDecision, prepared: PreparedAttack, *, wait: bool) -> bool:
        state, declared = decision.state, prepared.declared
        hit, asks = odds_against(state, prepared, declared.targets[0]).hit, wait and not decision.dice.has("damage")
        decision.record(HaymakerBegun(declared.who, declared, segment_of(state.tick + 1), hit))
        if dice := keep_dice(decision, declared.who):
            decision.record(HaymakerDiceKept(declared.who, dice))
        # An 18 will miss whatever happens in the meantime.
        if (
            hit
            and asks
            and 18 not in (each.called.get("total", sum(each.faces)) for each in dice if each.purpose == "attack")
        ):
            decision.record(DamageAwaited(replace(hit, delayed=True)))
        return True

    def holds_back(self, decision: HeroDecision, hit: Hit) -> bool:
        if hit.delayed:
            decision.record(HaymakerDiceKept(hit.who, keep_dice(decision, hit.who), awaited=True))
        return hit.delayed

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        for fighter in in_order(decision.state) if signal is Signal.SEGMENT_ENDS else ():
            swing = WoundUp.find(decision.state, by=fighter.name)
            if swing and swing.lands <= decision.state.tick:
                decision.record(HaymakerLanded(swing.by, swing.targets))
                dice, decision.dice = decision.dice, KeptDice(swing.dice, decision.dice)
                prepared = prepare(decision.state, swing.declared)
                if prepared.sure:
                    decision.record(PointedOut(prepared.sure, "It needs no Attack Roll."))
                roll_attack(decision, prepared, wait=False, dice_of=swing.hit)
                decision.dice = dice


def keep_dice(decision: HeroDecision, who: str) -> tuple[Roll, ...]:
    swing = WoundUp.find(decision.state, by=who)
    return tuple(_keep(decision, swing)) if swing else ()


def _keep(decision: HeroDecision, swing: WoundUp) -> Iterator[Roll]:
    """The table's dice, read now so that impossible ones are refused while they can still be typed again."""
    state = decision.state
    for purpose in _KEPT:
        while decision.dice.has(purpose):
            throw = decision.dice.throw(purpose)
            faces = throw.given.faces if throw.given else ()
            if purpose == "damage" and swing.hit:
                count = count_damage if swing.hit.form.power == "damage" else count_effect
                faces = count(throw, swing.hit, state.edition)[-1]
            elif purpose in ("attack", "block"):
                own = odds_against(state, prepare(state, swing.declared), swing.on).own
                faces = () if throw.result(own) is not None or throw.calls else throw.faces(3)
            if throw.given:
                yield replace(throw.given, purpose=purpose, faces=faces)
