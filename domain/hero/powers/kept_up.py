"""Attacks that their maker keeps up, Phase after Phase."""

from typing import ClassVar

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.advantages import at_points, is_area
from phasekeeper.domain.hero.health.endurance import power_end
from phasekeeper.domain.hero.mechanic import Mechanic, end_all
from phasekeeper.domain.hero.model.sheet import Attack, HeroSheet
from phasekeeper.domain.hero.model.state import (
    Count,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
    Ongoing,
    Signal,
)
from phasekeeper.domain.hero.powers.switches import pay_or_stop, stop_using
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter, NothingToDo
from phasekeeper.domain.terms import Term

CONSTANT = Chapter("HERO", "END").rule(
    "END-CONSTANT",
    "An attack that is kept up costs its END again in each later Phase, for each time that it was made. It ends "
    "when its maker cannot pay or takes a Recovery, and as a Segment ends with him Stunned or Knocked Out.",
    reading="He may let it go at any time. It is paid for as his Phase comes; negative levels, as it ends.",
    gm="Whether he still has a line of sight: `release` ends it.",
    firm=True,
)


class KeptUp(Ongoing, frozen=True):
    family = "kept up"
    maker_breaks: ClassVar[tuple[Signal, ...]] = (Signal.POWERS_OFF, Signal.RESTED, Signal.REFRESHED)
    attack: str
    points: int  # the Active Points in use, or 0 for all

    @property
    def uses(self) -> tuple[tuple[str, int], ...]:
        return ((self.attack, self.points),)

    def needs(self, sheet: HeroSheet) -> object:
        return [each for each in sheet.attacks if each.name == self.attack]

    def as_used(self, state: HeroState) -> Attack:
        attack = state[self.by].sheet.attack(self.attack)
        return at_points(attack, self.points, state.edition) if self.points else attack

    def upkeep(self, state: HeroState) -> int:
        """The END that is due as a Phase of its maker's comes."""
        attack = self.as_used(state)
        return 0 if attack.use.end_to_start else power_end(attack, state.edition)

    def recurs(self, decision: HeroDecision) -> None:
        """Do what it does in each such Phase."""


class UpkeepMet(FighterEvent, frozen=True):
    """A Phase that is put off comes twice, and must not count twice."""

    rule = CONSTANT

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.counting(self.who, Count(CONSTANT, "", state.combatants[self.who].phases, entry))


class Release(FighterCommand, frozen=True):
    attack: str

    def decide(self, decision: HeroDecision) -> None:
        own = Ongoing.every(decision.state, by=decision.state[self.who].name)
        attacks = KeptUp.every(decision.state, by=self.who)
        kept = dict.fromkeys([*(name for each in own for name, _ in each.uses), *(each.attack for each in attacks)])
        if self.attack not in kept:
            instead = f"Release {' or '.join(kept)}." if kept else "There is nothing to release."
            raise NothingToDo(f"{self.who} is not keeping {self.attack} up. {instead}", CONSTANT)
        put_an_end_to(decision, self.who, self.attack)


class KeepingUp(Mechanic):
    called_by = (KeptUp.family,)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal is not Signal.PHASE_CAME or not (kept := KeptUp.every(decision.state, by=who)):
            return
        if decision.state[who].count(CONSTANT, "") == decision.state[who].phases:
            return
        decision.record(UpkeepMet(who))
        paid = set()
        for each in kept:
            if each not in decision.state.ongoing:
                continue
            if (use := (each.attack, each.cause, is_area(each.as_used(decision.state)) or each.on)) not in paid:
                paid.add(use)
                cost = Term(f"keeping {each.attack} up", each.upkeep(decision.state), CONSTANT)
                pay_or_stop(decision, who, attack := each.as_used(decision.state), cost)
                if attack.charges is not None:
                    text = f"{attack.name} is still on its first Charge. Unless that is Continuing, `release` it."
                    decision.record(PointedOut(CONSTANT, text))
            if each in decision.state.ongoing:
                each.recurs(decision)


def put_an_end_to(decision: HeroDecision, who: str, name: str) -> None:
    """Stop an ability, and also what it has made that lasts without him."""
    end_all(decision, [each for each in KeptUp.every(decision.state, by=who) if each.attack == name])
    stop_using(decision, who, name)
