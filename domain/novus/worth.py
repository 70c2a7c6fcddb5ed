"""What a result is worth in Hit Points, for ranking Moves and Boons. Play never asks."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.messages import NO_ENTRY
from phasekeeper.domain.novus.actions import Attack, Cast
from phasekeeper.domain.novus.catalogue import ATTACKS, CHANGEABLE, DISARMED, Result
from phasekeeper.domain.novus.chances import chance
from phasekeeper.domain.novus.effects import EffectBegan
from phasekeeper.domain.novus.odds import odds
from phasekeeper.domain.novus.plan import plain_attack
from phasekeeper.domain.novus.results import Source, in_vain, save_tn
from phasekeeper.domain.novus.roll import save_bonus
from phasekeeper.domain.novus.state import BLEEDING, ROUND_AP, Fighter, NovusState
from phasekeeper.domain.novus.weapons import held_weapon

HORIZON = 2  # rounds. Few foes last longer once they are being hit
NOTHING = Fraction(0)


class Worth(Struct, frozen=True):
    """On average, to the one whose result it is."""

    dealt: Fraction = NOTHING
    spared: Fraction = NOTHING

    def times(self, share: Fraction | int) -> "Worth":
        return Worth(self.dealt * share, self.spared * share)


def usual_attack(state: NovusState, who: str, target: str) -> Attack | Cast:
    """What he would most likely do to the target: the same as he last did, with no frills."""
    fighter = state[who]
    actions = (*(each.action for each in fighter.plan), *fighter.last)
    if cast := next((each for each in actions if isinstance(each, Cast) and each.spell), None):
        return replace(cast, target=target)
    return plain_attack(state, who, next((each for each in actions if isinstance(each, Attack)), Cast()), target)


def threat(state: NovusState, who: str, target: str) -> Fraction:
    """The mean damage of his next attack on the target."""
    if state[who].disability or state[target].fallen or who == target:
        return NOTHING
    return odds(state, who, usual_attack(state, who, target)).expected


def takes_hold(state: NovusState, source: Source, result: Result) -> Fraction:
    """The chance that no Save escapes it."""
    if not result.save:
        return Fraction(1)
    bonus = save_bonus(state[source.bearer(result)].sheet, result.save)
    return 1 - chance(save_tn(state, source, result).total - bonus.total)


def _lost_by_a_disarm(fighter: Fighter) -> Fraction:
    """As a share of an attack: all of one that he has yet to make with that weapon, or else the AP to pick it up."""
    weapon = held_weapon(fighter)
    to_come = (each.action for each in fighter.plan if not each.done)
    is_needed = any(isinstance(action, Attack) and action.weapon == weapon for action in to_come)
    return Fraction(1) if is_needed else Fraction(1, ROUND_AP)


def worth(state: NovusState, source: Source, result: Result) -> Worth:
    if not source.target or in_vain(state[source.bearer(result)], result):
        return Worth()
    return _if_it_holds(state, source, result).times(takes_hold(state, source, result))


def _if_it_holds(state: NovusState, source: Source, result: Result) -> Worth:
    who, foe, bearer = source.who, source.target, state[source.bearer(result)]
    now, own = Worth(threat(state, who, foe), -threat(state, foe, who)), result.on == "self"
    his_attack = Worth(dealt=now.dealt) if own else Worth(spared=now.spared)
    rounds = min(HORIZON, result.rounds or 1)
    if result.what in ("hp", BLEEDING):
        lost = Fraction(-result.by if result.what == "hp" else result.by * HORIZON)
        return Worth(spared=-lost) if own else Worth(dealt=lost)
    if result.what == ATTACKS:
        return his_attack
    if result.what == DISARMED:
        return his_attack.times(-_lost_by_a_disarm(bearer))
    if result.what == "ap":
        return his_attack.times(Fraction(result.by * rounds, ROUND_AP))
    then = changed(state, source, result)
    return Worth(threat(then, who, foe) - now.dealt, -threat(then, foe, who) - now.spared).times(rounds)


def changed(state: NovusState, source: Source, result: Result) -> NovusState:
    """With a change or a condition in force."""
    who = source.bearer(result)
    if result.what in CHANGEABLE:
        return EffectBegan(who, source.label, result.what, result.by, source.rule).evolve(state, NO_ENTRY)
    return state.changing(who, conditions=state[who].conditions | {result.what: NO_ENTRY})
