"""Escape: from a Grab or, if none holds him, from an Entangle."""

from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import does_body
from phasekeeper.domain.hero.attack.classes import attack_dice, strength_dice
from phasekeeper.domain.hero.attack.costs import CHARGES, charges_left, pay_for_attack, shot_cost, strength_in, usage_of
from phasekeeper.domain.hero.attack.legality import MAN_FITS
from phasekeeper.domain.hero.attack.prepare import plain_attack
from phasekeeper.domain.hero.health.endurance import END_STR
from phasekeeper.domain.hero.health.vitals import require_able
from phasekeeper.domain.hero.maneuvers.grab import MAN_GRAB, Grip
from phasekeeper.domain.hero.maneuvers.strength import body_of, strength_of
from phasekeeper.domain.hero.mechanic import Mechanic, barred, comes_off, maneuver_called, remark_on
from phasekeeper.domain.hero.model.attack import Modifier, one_offs
from phasekeeper.domain.hero.model.questions import Intent
from phasekeeper.domain.hero.model.sheet import FULL, HALF, HTH, MANEUVERS, PUNCH, Maneuver
from phasekeeper.domain.hero.model.stance import StanceTaken
from phasekeeper.domain.hero.model.state import Fighter, FighterCommand, FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.hero.powers.entangle import ENTANGLE, Bonds
from phasekeeper.domain.hero.powers.extra_time import EXTRA_TIME
from phasekeeper.domain.hero.time.phase import TimeSpent, end_if_spent, require_time
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, NothingToDo
from phasekeeper.domain.terms import Sum, Term, sum_of

GRAB_ESCAPE = MANEUVERS.rule(
    "GRAB-ESCAPE",
    "To escape, the victim must roll more BODY on his STR dice than the grabber. That uses his Phase, unless he "
    "rolls double. As he is grabbed he has one free try with Casual STR, which is half.",
    basis="unconfirmed",
)

ESCAPE = Maneuver("Escape", GRAB_ESCAPE, "escape", kinds=HTH)


class Escaping(Mechanic):
    maneuvers = (ESCAPE,)


class StrengthContested(FighterEvent, frozen=True):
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
        grip = Grip.find(state, on=self.who)
        return state.replacing(grip, new=replace(grip, shrugged=True)) if grip and self.casual else state


class StrengthPaid(FighterEvent, frozen=True):
    rule = END_STR
    end: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing_phase(self.who, strength_paid=self.end)


class Escape(FighterCommand, frozen=True):
    maneuver: str = ESCAPE.name
    attack: str | None = None
    casual: bool = False
    modifiers: tuple[Modifier, ...] = ()

    def decide(self, decision: HeroDecision) -> None:
        state, fighter = decision.state, decision.state[self.who]
        maneuver = maneuver_called(self.maneuver, fighter.sheet)
        if not (held := Grip.find(state, on=self.who) or Bonds.find(state, on=self.who)):
            raise NothingToDo(f"No Grab or Entangle holds {self.who}. End one that was marked by hand with `unmark`.")
        if self.casual:
            self._shrug(decision, fighter, held)
            return
        attack = fighter.sheet.attack(self.attack) if self.attack and isinstance(held, Bonds) else PUNCH
        intent, prepared = Intent(self.who, (maneuver,), attack), plain_attack(state, fighter, attack, ESCAPE)
        prepared.shots = 1
        require_time(decision, self.who, prepared.takes, intent)
        if maneuver.does != "escape" or not fighter.sheet.knows(maneuver):
            decision.forbid(MAN_FITS, f"{self.who} cannot escape with {maneuver.name}. Leave `as` out.")
        if attack.power != "damage" or attack.kind == "mental" or not does_body(attack):
            decision.forbid(ENTANGLE, f"{attack.name} does no BODY to an Entangle. Use another, or leave `with` out.")
        if charges_left(fighter, attack) == 0:
            decision.forbid(CHARGES, f"{attack.name} has no Charges left. Use another attack, or leave `with` out.")
        if attack.use.extra_time not in (0, "delayed phase", "full phase"):
            decision.forbid(EXTRA_TIME, f"{attack.name} is too slow for an escape. Use another, or leave `with` out.")
        usage = usage_of(state, prepared)
        for rule, message in barred(state, self.who, usage):
            decision.forbid(rule, message)
        if maneuver.dcv:
            decision.record(StanceTaken(self.who, maneuver.name, maneuver.rule, maneuver.dcv))
        strength = strength_of(fighter, maneuver).plus(*one_offs(self.modifiers))
        if isinstance(held, Grip):
            takes = _break_grip(decision, held, strength)
        elif not comes_off(decision, self.who, usage):
            takes = FULL
        else:
            dice = attack_dice(state, prepared) if self.attack else None
            rolled = body_of(decision, dice.damage if dice else strength_dice(strength.total), "strength")
            done = held.strike(decision, rolled)
            takes = 0 if done >= 2 * held.body else HALF if done >= held.body else FULL
        takes = FULL if attack.use.extra_time else takes
        decision.record(TimeSpent(self.who, takes), *[remark_on(maneuver)] * bool(maneuver.note))
        pay_for_attack(decision, prepared)
        if takes < FULL:
            decision.record(StrengthPaid(self.who, strength_in(shot_cost(state, prepared))))
        end_if_spent(decision, intent)

    def _shrug(self, decision: HeroDecision, fighter: Fighter, grip: Grip | Bonds) -> None:
        require_able(decision, self.who)
        if not isinstance(grip, Grip):
            raise BadInput("Casual STR is tried against a Grab. Leave `casual` out.")
        if grip.shrugged or grip.tick != decision.state.tick:
            decision.forbid(GRAB_ESCAPE, f"The free try comes once, as the Grab is made. {self.who} must `escape`.")
        casual = sum_of("STR", Term("Casual STR", (fighter["str"] + 1) // 2, GRAB_ESCAPE, fighter.cause("str")))
        _break_grip(decision, grip, casual.plus(*one_offs(self.modifiers)), casual=True)


def strength_of_hold(state: HeroState, grip: Grip) -> Sum:
    if grip.attack:
        return sum_of("STR", Term(grip.attack, grip.bonus, MAN_GRAB, grip.cause))
    return strength_of(state[grip.by]).plus(Term("the hold", grip.bonus, MAN_GRAB))


def _break_grip(decision: HeroDecision, grip: Grip, strength: Sum, *, casual: bool = False) -> int:
    """Returns the Half Phases that the try takes."""
    hold = strength_of_hold(decision.state, grip)
    rolled = contest(decision, grip.on, grip.by, strength, hold, GRAB_ESCAPE, casual=casual)
    if rolled.won:
        grip.end(decision)
    return 0 if rolled.won and rolled.body >= 2 * rolled.resisted else FULL


def contest(
    decision: HeroDecision, who: str, target: str, strength: Sum, against: Sum, rule: str, *, casual: bool = False
) -> StrengthContested:
    body = body_of(decision, strength_dice(strength.total), "strength")
    resisted = body_of(decision, strength_dice(against.total), "resistance")
    decision.record(rolled := StrengthContested(who, target, strength, against, body, resisted, rule, casual))
    return rolled
