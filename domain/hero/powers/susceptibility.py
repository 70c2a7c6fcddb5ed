"""Susceptibilities."""

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.dice import Throw
from phasekeeper.domain.hero.advantages import STUN_ONLY
from phasekeeper.domain.hero.attack.apply import DamageRolled, DamageTaken
from phasekeeper.domain.hero.attack.counting import count_damage
from phasekeeper.domain.hero.attack.defences import AUTOMATON, stuns
from phasekeeper.domain.hero.health.vitals import STUNNING, update_conditions
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.abilities import Susceptibility
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.hero.model.state import (
    DEAD,
    STUNNED,
    UNCONSCIOUS,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
    Ongoing,
    Signal,
)
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Chapter, NothingToDo
from phasekeeper.domain.terms import Term, sum_of

SUSCEPTIBILITY = Chapter("HERO", "Weaknesses and wounds").rule(
    "SUSCEPTIBILITY",
    "Someone exposed to his Susceptibility takes its dice in STUN, with no defence, as often as it says. Once he is "
    "Knocked Out he takes their Normal BODY too.",
    basis="unconfirmed",
    reading="He takes them as he is exposed, and then as each Phase of his comes, or as the Segment ends in which the "
    "time is up. They can Stun him.",
    gm="When he is exposed, and when that ends: `expose`.",
)


class Exposure(Ongoing, frozen=True):
    kind = "exposure"
    to: Susceptibility
    last: int  # the tick in which it last hurt him

    @property
    def due(self) -> int:
        return self.last + self.to.every if isinstance(self.to.every, int) else 0

    def end(self, decision: HeroDecision) -> None:
        decision.record(ExposureEnded(self.on, self.to.name))


class Exposed(FighterEvent, frozen=True):
    rule, is_blow = SUSCEPTIBILITY, True
    to: Susceptibility

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        old = exposure(state, self.who, self.to.name)
        new = replace(old, last=state.tick) if old else Exposure("", self.who, entry, self.to, state.tick)
        return state if self.to.every == "instant" else state.replacing(old, new=new)


class ExposureEnded(FighterEvent, frozen=True):
    rule = SUSCEPTIBILITY
    to: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(exposure(state, self.who, self.to))


class Expose(FighterCommand, frozen=True):
    discretion = "hurt"
    to: str
    on: bool = True

    def decide(self, decision: HeroDecision) -> None:
        if not self.on:
            if not (lasting := exposure(decision.state, self.who, self.to)):
                raise NothingToDo(f"{self.who} is not exposed to {self.to}.")
            lasting.end(decision)
        elif found := [each for each in decision.state[self.who].sheet.susceptibilities if each.name == self.to]:
            _suffer(decision, self.who, found[0], decision.dice.throw("damage"))
        else:
            raise BadInput(f"{self.who} has no Susceptibility called {self.to}.")


class Susceptibilities(Mechanic):
    called_by = (Exposure.kind,)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        now = decision.state.tick
        for each in Exposure.every(decision.state) if signal in (Signal.PHASE_CAME, Signal.SEGMENT_ENDS) else ():
            his_phase = each.on == who and each.to.every == "phase" and each.last < now
            if DEAD in decision.state[each.on].conditions:
                each.end(decision)
            elif his_phase or (signal is Signal.SEGMENT_ENDS and 0 < each.due <= now):
                throw = decision.dice.throw("susceptibility", origin=f"{now}/{each.on}/{each.to.name}")
                _suffer(decision, each.on, each.to, throw)


def exposure(state: HeroState, who: str, name: str) -> Exposure | None:
    return next((each for each in Exposure.every(state, on=who) if each.to.name == name), None)


def _suffer(decision: HeroDecision, who: str, to: Susceptibility, throw: Throw) -> None:
    before, damage = decision.state[who], Damage(to.dice)
    mindless = before.sheet.automaton == "takes no stun"
    form = Attack(to.name, "ranged", damage, limitations=(STUN_ONLY,) * (UNCONSCIOUS not in before.conditions))
    classes = sum_of("DC", Term(to.name, to.dice, SUSCEPTIBILITY))
    stun, body, faces = count_damage(throw, Hit("", who, to.name, damage, classes, form), decision.state.edition)
    stuns_ = sum_of("STUN", Term("rolled", stun or 0, SUSCEPTIBILITY))
    stuns_ = stuns_.plus(Term("automaton", -stuns_.total * mindless, AUTOMATON))
    decision.record(
        Exposed(who, to),
        DamageRolled("", who, damage, classes, stun or 0, body, SUSCEPTIBILITY, faces),
        DamageTaken(who, "", stuns_, sum_of("BODY", Term("rolled", body, SUSCEPTIBILITY))),
    )
    if stuns(before, stuns_.total):
        put_condition(decision, who, STUNNED, STUNNING)
    update_conditions(decision, before)
