"""Strength against strength: Grab, Disarm, Shove, and getting free."""

from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero import maneuver_rules as rules
from phasekeeper.domain.hero.charges import CHARGES, charges_left, use_charges
from phasekeeper.domain.hero.classes import DC_MANEUVER, DC_STR, PUSHING, force, strength_dice
from phasekeeper.domain.hero.commitments import free, moved_away
from phasekeeper.domain.hero.conditions import DISARMED, GRABBED, GRABBING
from phasekeeper.domain.hero.damage import Damage
from phasekeeper.domain.hero.endurance import END_STR, attack_cost, paid_already, spend_end, strength_in
from phasekeeper.domain.hero.health import require_able
from phasekeeper.domain.hero.level_faults import Deed
from phasekeeper.domain.hero.maneuvers import ESCAPE, knows, maneuver_called
from phasekeeper.domain.hero.odds import Assault
from phasekeeper.domain.hero.phase import StanceTaken, TimeSpent, end_if_spent, require_time
from phasekeeper.domain.hero.plan import Modifier, one_offs
from phasekeeper.domain.hero.powers import strike_bonds
from phasekeeper.domain.hero.protection import ENTANGLE, does_body
from phasekeeper.domain.hero.sheet import FULL, HALF, PUNCH, Maneuver
from phasekeeper.domain.hero.state import Bonds, Fighter, Grip, HeroCommand, HeroDecision, HeroEvent, HeroState
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, NothingToDo
from phasekeeper.domain.terms import Sum, Term, sum_of

OUTMATCHED = 20


class Grabbed(HeroEvent, frozen=True):
    rule: ClassVar[str] = rules.MAN_GRAB
    who: str
    target: str
    strength: Sum
    bonus: int = 0
    weak: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.target, grip=Grip(self.who, self.bonus, state.tick, self.weak))


class GrabUsed(HeroEvent, frozen=True):
    rule: ClassVar[str] = rules.GRAB_HOLD
    who: str
    target: str
    free: bool = False

    @property
    def follows_on(self) -> bool:
        return self.free

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        grip = state.combatants[self.target].grip
        return state.changing(self.target, grip=grip and replace(grip, squeezed=True))


class StrengthContested(HeroEvent, frozen=True):
    who: str
    target: str
    strength: Sum
    against: Sum
    body: int
    resisted: int
    rule: str
    casual: bool = False

    @property
    def won(self) -> bool:
        return self.body > self.resisted

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        grip = state.combatants[self.who].grip
        return state.changing(self.who, grip=replace(grip, shrugged=True)) if grip and self.casual else state


class Shoved(HeroEvent, frozen=True):
    rule: ClassVar[str] = rules.MAN_SIXTH
    who: str
    target: str
    metres: int


class StrengthPaid(HeroEvent, frozen=True):
    rule: ClassVar[str] = END_STR
    who: str
    end: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing_phase(self.who, strength_paid=self.end)


class Escape(HeroCommand, frozen=True):
    """From a Grab or, if none holds him, from an Entangle."""

    who: str
    maneuver: str = ESCAPE.name
    attack: str | None = None
    casual: bool = False
    modifiers: tuple[Modifier, ...] = ()

    def decide(self, decision: HeroDecision) -> None:
        fighter = decision.state[self.who]
        maneuver = maneuver_called(self.maneuver, fighter.sheet)
        if not fighter.grip and not fighter.bonds:
            raise NothingToDo(f"No Grab or Entangle holds {self.who}. End one that was marked by hand with `unmark`.")
        if self.casual:
            self._shrug(decision, fighter)
            return
        attack = fighter.sheet.attack(self.attack) if self.attack and not fighter.grip else PUNCH
        require_time(decision, self.who, HALF, Deed(maneuver, attack))
        if maneuver.does != "escape" or not knows(fighter.sheet, maneuver):
            decision.forbid(rules.MAN_FITS, f"{self.who} cannot escape with {maneuver.name}. Leave `as` out.")
        if attack.power != "damage" or attack.kind == "mental" or not does_body(attack):
            decision.forbid(
                ENTANGLE, f"{attack.name} does no BODY to an Entangle. Use another attack, or leave `with` out."
            )
        if charges_left(fighter, attack) == 0:
            decision.forbid(CHARGES, f"{attack.name} has no Charges left. Use another attack, or leave `with` out.")
        if maneuver.dcv:
            decision.record(StanceTaken(self.who, maneuver.name, maneuver.rule, maneuver.dcv))
        strength = strength_of(fighter, maneuver).plus(*one_offs(self.modifiers))
        if fighter.grip:
            takes = _break_grip(decision, fighter, fighter.grip, strength)
        elif fighter.bonds:
            result = force(decision.state, fighter, attack, ESCAPE) if self.attack else None
            takes = _break_bonds(
                decision, self.who, fighter.bonds, result.damage if result else strength_dice(strength.total)
            )
        decision.record(TimeSpent(self.who, takes))
        use_charges(decision, self.who, attack, 1)
        cost = attack_cost(decision.state, fighter, attack)
        spend_end(decision, self.who, *cost.terms, paid_already(fighter, cost))
        if takes < FULL:
            decision.record(StrengthPaid(self.who, strength_in(cost)))
        end_if_spent(decision, self.who, Deed(maneuver, attack))

    def _shrug(self, decision: HeroDecision, fighter: Fighter) -> None:
        require_able(decision, self.who)
        grip = fighter.grip
        if grip is None:
            raise BadInput("Casual STR is tried against a Grab. Leave `casual` out.")
        if grip.shrugged or grip.tick != decision.state.tick:
            decision.forbid(
                rules.GRAB_ESCAPE, f"The free try comes once, as the Grab is made. {self.who} must `escape`."
            )
        casual = sum_of("STR", Term("Casual STR", (fighter["str"] + 1) // 2, rules.GRAB_ESCAPE, fighter.cause("str")))
        _break_grip(decision, fighter, grip, casual.plus(*one_offs(self.modifiers)), casual=True)


def strength_of(fighter: Fighter, maneuver: Maneuver | None = None) -> Sum:
    strength = sum_of("STR", Term(f"{fighter.name}'s STR", fighter["str"], DC_STR, fighter.cause("str")))
    if maneuver is None:
        return strength
    return strength.plus(
        Term(maneuver.name, maneuver.strength, maneuver.rule),
        Term("Extra DCs", 5 * fighter.sheet.extra_dc * maneuver.martial, DC_MANEUVER),
    )


def wrestle(decision: HeroDecision, assault: Assault, target: str) -> None:
    """What a maneuver that uses STR for something other than damage does on a hit."""
    fighter, maneuver, how = assault.fighter, assault.maneuver, assault.plan.how
    who, foe = fighter.name, decision.state[target]
    strength = strength_of(fighter, maneuver).plus(
        Term("velocity", how.velocity // maneuver.velocity if maneuver.velocity else 0, maneuver.rule),
        Term("Pushed", how.push, PUSHING),
    )
    if maneuver.rule == rules.GRAB_HOLD:
        decision.record(GrabUsed(who, target, free=fighter.phase is None))
        if maneuver.falls:
            free(decision, target)
            moved_away(decision, target)
    elif maneuver.effect == "grab":
        if foe.grip and foe.grip.by != who:
            free(decision, target)
        weak = foe["str"] >= strength.total + OUTMATCHED
        decision.record(Grabbed(who, target, strength, strength.total - fighter["str"], weak))
        put_condition(decision, target, GRABBED, rules.MAN_GRAB)
        put_condition(decision, who, GRABBING, rules.MAN_GRAB)
    elif maneuver.effect == "disarm":
        if assault.attack.kind == "ranged" and assault.attack.damage:
            strength = sum_of("STR", Term(assault.attack.name, 5 * assault.attack.damage.classes, rules.MAN_DISARM))
        body, resisted = _contest(decision, who, target, strength, strength_of(foe), rules.MAN_DISARM)
        if body > resisted:
            put_condition(decision, target, DISARMED, rules.MAN_DISARM)
    elif maneuver.effect == "shove":
        decision.record(Shoved(who, target, max(strength.total, 0) // 5))
        moved_away(decision, target)


def _break_grip(decision: HeroDecision, fighter: Fighter, grip: Grip, strength: Sum, *, casual: bool = False) -> int:
    """Returns the Half Phases that the try takes."""
    hold = strength_of(decision.state[grip.by]).plus(Term("the hold", grip.bonus, rules.MAN_GRAB))
    body, resisted = _contest(decision, fighter.name, grip.by, strength, hold, rules.GRAB_ESCAPE, casual=casual)
    if body <= resisted:
        return FULL
    free(decision, fighter.name)
    return 0 if body >= 2 * resisted else FULL


def _break_bonds(decision: HeroDecision, who: str, bonds: Bonds, damage: Damage) -> int:
    done = strike_bonds(decision, who, bonds, _body_of(decision, damage, "strength"))
    return 0 if done >= 2 * bonds.body else HALF if done >= bonds.body else FULL


def _contest(
    decision: HeroDecision, who: str, target: str, strength: Sum, against: Sum, rule: str, *, casual: bool = False
) -> tuple[int, int]:
    body = _body_of(decision, strength_dice(strength.total), "strength")
    resisted = _body_of(decision, strength_dice(against.total), "resistance")
    decision.record(StrengthContested(who, target, strength, against, body, resisted, rule, casual))
    return body, resisted


def _body_of(decision: HeroDecision, damage: Damage, purpose: str) -> int:
    throw, count = decision.dice.throw(purpose), damage.total if damage.killing else damage.normal_body
    called = throw.called("body", str(damage), count((1,) * damage.thrown), count((6,) * damage.thrown))
    return count(throw.faces(damage.thrown)) if called is None else called
