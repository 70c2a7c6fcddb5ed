"""Haymaker."""

from collections.abc import Iterable
from functools import partial

from phasekeeper.domain.hero.attack.delayed import Delayed, land, put_off
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.attack import Declaration, Hit
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import MANEUVERS, STRIKE, Maneuver
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Signal, Tick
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


class WoundUp(Delayed, frozen=True):
    """A Haymaker on its way."""

    kind, rank, takes_phase = "haymaker", 4, MAN_HAYMAKER
    maker_breaks = (Signal.DISABLED, Signal.ATTACKED, Signal.ABORTED, Signal.KNOCKED_DOWN)
    target_breaks = (Signal.MOVED, Signal.LEFT)

    def is_broken(self, signal: Signal, who: str, others: tuple[str, ...]) -> bool:
        # One on an area still has the others to fall on.
        return super().is_broken(signal, who, others) and not (signal is Signal.MOVED and self.targets[1:])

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


class HaymakerLanded(FighterEvent, frozen=True):
    rule = MAN_HAYMAKER
    is_blow = True
    targets: tuple[str, ...]

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(WoundUp.find(state, by=self.who))


class HaymakerLost(FighterEvent, frozen=True):
    rule = MAN_HAYMAKER

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(WoundUp.find(state, by=self.who))


class Haymaker(Mechanic):
    called_by = (MAN_HAYMAKER, WoundUp.kind)
    maneuvers = (HAYMAKER,)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        if not prepared.declared.targets:
            raise BadInput("A Haymaker needs a target. Type `attack TARGET as Haymaker`.")
        prepared.shots = prepared.burst = prepared.how.shots or 1

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        if set(prepared.maneuvers) - {STRIKE} != {prepared.maneuver}:
            yield MAN_HAYMAKER, "A Haymaker goes with no other maneuver. Leave one of them out."
        if any(each.attack.use.extra_time not in (0, "full phase") for each in prepared.every):
            yield MAN_HAYMAKER, "A power that is slow to go off cannot be a Haymaker. Leave the Haymaker out."

    def delays(self, decision: HeroDecision, prepared: PreparedAttack, *, wait: bool) -> bool:
        begun = partial(HaymakerBegun, prepared.declared.who, prepared.plan, segment_of(decision.state.tick + 1))
        put_off(decision, prepared, begun, wait=wait)
        return True

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        for fighter in in_order(decision.state) if signal is Signal.SEGMENT_ENDS else ():
            swing = WoundUp.find(decision.state, by=fighter.name)
            if swing and swing.lands <= decision.state.tick:
                decision.record(HaymakerLanded(swing.by, swing.targets))
                land(decision, swing)
