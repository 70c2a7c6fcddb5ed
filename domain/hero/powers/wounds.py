"""The optional effects of a bad wound: Wounding, Impairing and Disabling."""

from collections.abc import Iterable

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.attack.locations import location_at
from phasekeeper.domain.hero.health.effects import EffectBegan, end_effect
from phasekeeper.domain.hero.health.vitals import update_conditions
from phasekeeper.domain.hero.mechanic import Mechanic, announce
from phasekeeper.domain.hero.model.abilities import DAY, HOUR, MINUTE, TURN
from phasekeeper.domain.hero.model.characteristics import characteristic_roll
from phasekeeper.domain.hero.model.conditions import Condition
from phasekeeper.domain.hero.model.options import DISABLING, IMPAIRING, KNOCKDOWN, WOUNDING
from phasekeeper.domain.hero.model.questions import Blow, Intent
from phasekeeper.domain.hero.model.state import (
    DEAD,
    PRONE,
    UNCONSCIOUS,
    Ending,
    Fighter,
    FighterEvent,
    HeroDecision,
    HeroState,
    Signal,
)
from phasekeeper.domain.hero.rolls import roll_against
from phasekeeper.domain.hero.time.actions import full_move, way_of_moving
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach, Chapter
from phasekeeper.domain.terms import Term

WOUNDS = Chapter("HERO", "Weaknesses and wounds")
WOUND_EGO = WOUNDS.rule(
    "WOUND-EGO",
    "With the option wounding, someone who takes BODY makes an EGO Roll, at -1 for each full 2 of it. If he fails he "
    "is `wounded`, and cannot attack in his next Phase.",
    reading="Only that hit's BODY counts. An automaton, or someone Knocked Out, does not roll.",
)
WOUND_IMPAIR = WOUNDS.rule(
    "WOUND-IMPAIR",
    "With the options impairing and hit-locations, one hit that does more than half of someone's full BODY Impairs the "
    "place. An arm is -3 OCV. A leg is -2 DCV and half Running. On a failed CON Roll, the head Knocks him Out at -10 "
    "STUN, and the torso leaves him `winded`, with no Recovery after Segment 12. 1d6 gives how long: a Turn, a minute, "
    "5 minutes, an hour, 5 hours or a day. With the option knockdown, he also makes a DEX Roll or falls.",
    reading="The BODY counts as taken, after the location's multiplier. The hands and shoulders are part of the arm.",
    gm="Which arm it was: `lift` the penalty if he fights with the other.",
)
WOUND_DISABLE = WOUNDS.rule(
    "WOUND-DISABLE",
    "With the option disabling, one hit that does more than someone's full BODY Disables the place. That is as if it "
    "were Impaired, but for the whole fight. With the option knockdown, he falls.",
    gm="The lasting harm.",
)

WOUNDED, WINDED = "wounded", "winded"

_PARTS = {"head": "head", **dict.fromkeys(("hands", "arms", "shoulders"), "arm")}
_PARTS |= dict.fromkeys(("chest", "stomach", "vitals"), "torso") | dict.fromkeys(("thighs", "legs", "feet"), "leg")
_TIMES = (TURN, MINUTE, 5 * MINUTE, HOUR, 5 * HOUR, DAY)
_SENSELESS = -10


class PartHurt(FighterEvent, frozen=True):
    part: str
    rule: str
    segments: int = 0  # for which it is Impaired; 0 if it is Disabled


class Concussed(FighterEvent, frozen=True):
    rule: str
    stun: int  # that he loses

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.having(state.combatants[self.who].losing(stun=self.stun))


class Wounding(Mechanic):
    called_by = (WOUNDING, WOUNDED)
    conditions = {WOUNDED: Condition(WOUND_EGO)}

    def suffers(self, decision: HeroDecision, blow: Blow) -> None:
        fighter, body = decision.state[blow.target.name], blow.taken[1].total
        feels = not fighter.sheet.automaton and fighter.conditions.keys().isdisjoint((UNCONSCIOUS, DEAD))
        if body and feels and WOUNDING in decision.state.options:
            need = characteristic_roll(fighter, "ego").plus(Term(f"{body} BODY", -(body // 2), WOUND_EGO))
            if roll_against(decision, fighter.name, need, "wounding") is None:
                last = fighter.phases + 1
                decision.record(EffectBegan(fighter.name, "The wound", WOUNDED, 0, WOUND_EGO, "phase end", last, 1))
                put_condition(decision, fighter.name, WOUNDED, WOUND_EGO)

    def forbids(self, state: HeroState, intent: Intent) -> Iterable[Breach]:
        if intent.does == "attack" and WOUNDED in state[intent.who].conditions:
            yield WOUND_EGO, f"{intent.who} is wounded, and cannot attack in this Phase. Defend, move or recover."


class Impairing(Mechanic):
    called_by = (IMPAIRING, DISABLING)
    conditions = {WINDED: Condition(WOUND_IMPAIR, ("no free Recovery",))}

    def suffers(self, decision: HeroDecision, blow: Blow) -> None:
        who, options, body, full = blow.target.name, decision.state.options, blow.taken[1].total, blow.target["body"]
        if blow.location is None or not body or DEAD in decision.state[who].conditions:
            return
        part = _PARTS[location_at(blow.location).name]
        if DISABLING in options and body > full:
            _hurt(decision, PartHurt(who, part, WOUND_DISABLE))
        elif IMPAIRING in options and 2 * body > full:
            _hurt(decision, PartHurt(who, part, WOUND_IMPAIR, _TIMES[decision.dice.throw("impairing").total(1) - 1]))


def _hurt(decision: HeroDecision, hurt: PartHurt) -> None:
    who, rule, label = hurt.who, hurt.rule, f"{'Impaired' if hurt.segments else 'Disabled'} {hurt.part}"
    decision.record(hurt)
    ends: Ending = "segment" if hurt.segments else "never"
    last = hurt.segments and decision.state.tick + hurt.segments - 1
    earlier = [x for x in decision.state[who].effects if x.label in (f"Impaired {hurt.part}", f"Disabled {hurt.part}")]
    if not (last and any(not 0 < each.at < last for each in earlier)):  # the longer of the two stands
        for each in earlier:
            end_effect(decision, who, each)
        for on, value in _changes(decision, hurt).items():
            decision.record(EffectBegan(who, label, on, value, rule, ends, last))
            if not value:
                put_condition(decision, who, on, rule)
    may_fall = KNOCKDOWN in decision.state.options and PRONE not in decision.state[who].conditions
    if may_fall and not (hurt.segments and _withstands(decision, who, "dex")):
        put_condition(decision, who, PRONE, rule)
        announce(decision, Signal.KNOCKED_DOWN, who)


def _changes(decision: HeroDecision, hurt: PartHurt) -> dict[str, int]:
    """With 0 for a condition."""
    fighter = decision.state[hurt.who]
    if hurt.part == "arm":
        return {"ocv": -3}
    if hurt.part == "leg":
        return {"dcv": -2} | ({"running": -lost} if (lost := _running(fighter) // 2) else {})
    if fighter.sheet.automaton or _withstands(decision, hurt.who, "con"):
        return {}
    if hurt.part == "torso":
        return {WINDED: 0}
    decision.record(Concussed(hurt.who, hurt.rule, max(0, fighter.stun - _SENSELESS)))
    update_conditions(decision, fighter)
    return {}


def _running(fighter: Fighter) -> int:
    return full_move(fighter, way) if (way := way_of_moving(fighter)) else 0


def _withstands(decision: HeroDecision, who: str, characteristic: str) -> bool:
    need = characteristic_roll(decision.state[who], characteristic)
    return roll_against(decision, who, need, characteristic) is not None
