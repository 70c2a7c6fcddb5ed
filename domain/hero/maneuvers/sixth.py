"""Shove, Throw, Trip, Choke and Strafe."""

from collections.abc import Iterable

from phasekeeper.domain.hero.maneuvers.strength import wrestling_strength
from phasekeeper.domain.hero.mechanic import Mechanic, announce
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import HTH, MANEUVERS, RANGED, Maneuver
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.terms import Term

MAN_SIXTH = MANEUVERS.rule(
    "MAN-SIXTH",
    "6th Edition adds Shove (-1 OCV, -1 DCV, 1 m for each 5 STR), Throw (STR damage, and the target falls), "
    "Trip (-1, -2, the target falls), Choke (-2, -2, a Grab that does 1d6 NND) and Strafe (-1 OCV for each "
    "6 m of velocity, -2 DCV). It has no Hurry or Blazing Away.",
    basis="unconfirmed",
)

STRAFE = Maneuver("Strafe", MAN_SIXTH, dcv=-2, kinds=RANGED)


class Shoved(FighterEvent, frozen=True):
    rule = MAN_SIXTH
    target: str
    metres: int


class SixthEdition(Mechanic):
    called_by = (MAN_SIXTH, "shove")
    maneuvers = (
        Maneuver("Shove", MAN_SIXTH, ocv=-1, dcv=-1, kinds=HTH, damage="none", effect="shove"),
        Maneuver("Throw", MAN_SIXTH, kinds=HTH, falls="target"),
        Maneuver("Trip", MAN_SIXTH, ocv=-1, dcv=-2, kinds=HTH, damage="none", falls="target"),
        Maneuver("Choke", MAN_SIXTH, ocv=-2, dcv=-2, kinds=HTH, damage="nnd", dc=2, effect="grab"),
        STRAFE,
    )
    editions = dict.fromkeys([each.name for each in maneuvers], 6)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        prepared.moves |= STRAFE in prepared.maneuvers

    def penalties(self, state: HeroState, prepared: PreparedAttack, roll: int, classes: int) -> Iterable[Term]:
        if STRAFE in prepared.maneuvers:
            yield Term(f"velocity {prepared.how.velocity} m", -(prepared.how.velocity // 6), MAN_SIXTH)

    def strikes(self, decision: HeroDecision, prepared: PreparedAttack, target: str) -> None:
        if prepared.maneuver.effect == "shove":
            who, metres = prepared.fighter.name, max(wrestling_strength(prepared).total, 0) // 5
            decision.record(Shoved(who, target, metres))
            announce(decision, Signal.MOVED, target)
            if metres:
                announce(decision, Signal.DISPLACED, target, who)
