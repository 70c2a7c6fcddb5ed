"""Dive For Cover."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.advantages import is_area
from phasekeeper.domain.hero.attack.areas import is_outside
from phasekeeper.domain.hero.mechanic import Mechanic, announce
from phasekeeper.domain.hero.model.attack import Modifier, one_offs
from phasekeeper.domain.hero.model.characteristics import characteristic_roll
from phasekeeper.domain.hero.model.measures import length, one_hex, round_up_half
from phasekeeper.domain.hero.model.questions import Guard, PreparedAttack, Query
from phasekeeper.domain.hero.model.sheet import HTH, MANEUVERS, Maneuver
from phasekeeper.domain.hero.model.state import PRONE, Fighter, FighterEvent, HeroDecision, HeroState, Signal, Stance
from phasekeeper.domain.hero.rolls import succeeds
from phasekeeper.domain.hero.time.actions import MOVE_LIMIT, full_move
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.terms import Sum, Term

MAN_DIVE = MANEUVERS.rule(
    "MAN-DIVE",
    'Dive For Cover: a DEX Roll at -1 for each 1" or 2 m, ending prone. One may Abort to it. If it is made, '
    "the next attack on him in this Segment finds him gone; if not, that attack has +2 OCV unless it is an "
    "area attack, and for the rest of the Segment he counts as `airborne` for Knockback.",
    basis="unconfirmed",
    reading="With `distances`, his is where he lands, and he is hit if that is still in the area.",
    gm="Otherwise, whether the distance takes him out of the area.",
)

DIVE = Maneuver("Dive For Cover", MAN_DIVE, "dive", kinds=HTH)


class Dived(FighterEvent, frozen=True):
    rule, rolled_for = MAN_DIVE, "dive"
    need: Sum
    roll: int
    made: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing_stance(self.who, made=self.made, in_the_air=not self.made)


class DiveMet(FighterEvent, frozen=True):
    rule = MAN_DIVE
    clear: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing_stance(self.who, made=None)


class Diving(Mechanic):
    called_by = (MAN_DIVE,)
    maneuvers = (DIVE,)

    def terms(self, state: HeroState, query: Query) -> None:
        if query.of == "knockback dice":
            own = query.fighter.stance
            if own and own.in_the_air and own.tick == state.tick and "airborne" not in query.fighter.conditions:
                query.terms.append(Term("caught in his dive", -1, MAN_DIVE, own.cause))
        elif (
            query.attacking
            and not is_area(query.attacking.attack)
            and query.foe
            and (stance := _unmet(state, query.foe))
            and not stance.made
        ):
            query.terms.append(Term("failed Dive For Cover", 2, MAN_DIVE, stance.cause))

    def guards(self, state: HeroState, prepared: PreparedAttack, target: str, ocv: Sum) -> Guard | None:
        if stance := _unmet(state, state[target]):
            is_inside = bool(prepared.how.distances) and not is_outside(prepared, target)
            met = DiveMet(target, bool(stance.made) and not is_inside)
            return Guard("dived clear of", Fraction(met.clear), partial(_meet, met, short=met.clear != stance.made))
        return None


def roll_dive(decision: HeroDecision, who: str, distance: int, modifiers: Iterable[Modifier]) -> None:
    edition = decision.state.edition
    distance = distance or one_hex(edition)
    fighter = decision.state[who]
    ways = [each for each in fighter.sheet.movement if each.mode not in ("swimming", "tunneling")]
    if ways and distance > (most := max(one_hex(edition), *(round_up_half(full_move(fighter, x), 2) for x in ways))):
        decision.forbid(MOVE_LIMIT, f"{who} can dive a Half Move, which is {length(most, edition)}. Dive less far.")
    far = Term(length(distance, edition), -distance // one_hex(edition), MAN_DIVE)
    need = characteristic_roll(decision.state[who], "dex").plus(far, *one_offs(modifiers))
    roll = decision.dice.throw("skill").total(3)
    decision.record(Dived(who, need, roll, made := succeeds(roll, need.total)))
    put_condition(decision, who, PRONE, MAN_DIVE)
    if made:
        announce(decision, Signal.MOVED, who)


def _unmet(state: HeroState, fighter: Fighter) -> Stance | None:
    """His dive, if it was made in this Segment and no attack has met it."""
    stance = fighter.stance
    return (
        stance if stance and (stance.rule, stance.tick) == (MAN_DIVE, state.tick) and stance.made is not None else None
    )


def _meet(met: DiveMet, decision: HeroDecision, *, short: bool) -> bool:
    decision.record(met, *[PointedOut(MAN_DIVE, f"{met.who}'s dive ends inside the area.")] * short)
    return met.clear
