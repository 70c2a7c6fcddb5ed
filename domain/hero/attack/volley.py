"""A minion's attack that waits until the hit before it has its damage, in case that fells his target."""

from msgspec.structs import astuple, replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.dice import KeptDice, Roll
from phasekeeper.domain.groups import GROUP_FIRE, FireHeld
from phasekeeper.domain.hero.attack.declare import MakeAttack
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.attack import Declaration
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Ongoing, Signal
from phasekeeper.domain.messages import Command, EntryNumber

_ROLLED_AHEAD = ("attack", "block", "activation", "ego", "location")


class NextToFire(Ongoing, frozen=True):
    kind = "volley"
    maker_breaks = (Signal.DISABLED,)
    declared: Declaration
    dice: tuple[Roll, ...]

    def end(self, decision: HeroDecision) -> None:
        decision.record(WaitEnded(self.by))


class AttackPutOff(FighterEvent, frozen=True):
    rule = GROUP_FIRE
    declared: Declaration
    dice: tuple[Roll, ...] = ()

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(new=NextToFire(self.who, self.declared.targets[0], entry, self.declared, self.dice))


class WaitEnded(FighterEvent, frozen=True):
    rule = GROUP_FIRE

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(NextToFire.find(state, by=self.who))


def puts_off(decision: HeroDecision, command: Command) -> bool:
    if not (
        isinstance(command, MakeAttack) and len(command.targets) == 1 and _awaits(decision.state, *command.targets)
    ):
        return False
    # What would be refused is refused now, while the line can still be typed again.
    if decision.dice.has("damage") or (tried := decision.trial(command)) is None or tried.lifted:
        return False
    dice = []
    for purpose in _ROLLED_AHEAD:
        while decision.dice.has(purpose) and (given := decision.dice.throw(purpose).given):
            dice.append(replace(given, purpose=purpose))
    decision.record(AttackPutOff(command.who, command.declared, tuple(dice)))
    return True


class Volley(Mechanic):
    called_by = (NextToFire.kind,)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        for each in NextToFire.every(decision.state) if signal is Signal.SETTLED else ():
            if each in decision.state.ongoing and not _awaits(decision.state, each.on):
                each.end(decision)
                _fire(decision, each)


def _awaits(state: HeroState, target: str) -> bool:
    return any(hit.target == target and not hit.delayed for hit in state.pending)


def _fire(decision: HeroDecision, waiting: NextToFire) -> None:
    who, targets, attack, maneuver, distance, how = astuple(waiting.declared)
    command, dice = MakeAttack(who, targets, attack, maneuver, distance, True, how), decision.dice
    decision.dice = KeptDice(waiting.dice, dice)
    if decision.ruleset.is_down(decision.state, waiting.on):
        decision.record(FireHeld(who, waiting.on))
    elif (tried := decision.trial(command)) and not tried.lifted:
        command.decide(decision)
    else:
        decision.record(PointedOut(GROUP_FIRE, f"{who} can no longer make that attack, and keeps the action."))
    decision.dice = dice
