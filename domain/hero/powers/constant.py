"""Constant powers that their owner switches on and keeps on."""

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.health.endurance import spend_end
from phasekeeper.domain.hero.mechanic import SWITCHED_POWERS, Mechanic, announce
from phasekeeper.domain.hero.model.sheet import ConstantPower, HeroSheet
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Ongoing, Signal
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term

POWER_ON = Chapter("HERO", "END").rule(
    "POWER-ON",
    "A Constant power is switched on in its owner's Phase, taking no time, or on an Abort. Its END is paid as it "
    "comes on and as each later Phase of his comes. It goes off when he cannot pay, when he takes a Recovery, and, "
    "unless it is Persistent, as a Segment ends with him Stunned or Knocked Out.",
    reading="A Recovery leaves on one that costs no END. He may switch it off at any time.",
)


class KeptOn(Ongoing, frozen=True):
    kind = "power"
    power: ConstantPower
    paid: int  # the count of his Phases, up to the last that it is paid for

    @property
    def gives(self) -> tuple[str, str]:
        return next(iter(SWITCHED_POWERS[self.power.power].conditions)), ""

    def is_broken(self, signal: Signal, who: str, others: tuple[str, ...]) -> bool:
        breaks = {Signal.RESTED: self.power.end > 0, Signal.POWERS_OFF: not self.power.persistent}
        return who == self.by and breaks.get(signal, False)

    def needs(self, sheet: HeroSheet) -> object:
        return self.power in sheet.powers

    def end(self, decision: HeroDecision) -> None:
        decision.record(PowerSwitched(self.by, self.power.name, on=False))
        condition = self.gives[0]
        put_condition(decision, self.by, condition, POWER_ON, on=bool(decision.state.giving(self.by, condition)))


class PowerSwitched(FighterEvent, frozen=True):
    rule = POWER_ON
    power: str
    on: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        paid = fighter.phases + bool(fighter.aborted)  # an Abort has already begun his next
        kept = KeptOn(self.who, self.who, entry, fighter.sheet.power(self.power), paid)
        return state.replacing(kept_on(state, self.who, self.power), new=kept if self.on else None)


class PowerKeptOn(FighterEvent, frozen=True):
    rule = POWER_ON
    power: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        kept = kept_on(state, self.who, self.power)
        return state.replacing(kept, new=kept and replace(kept, paid=state.combatants[self.who].phases))


class ConstantPowers(Mechanic):
    called_by = ("powers",)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal is Signal.JOINED:
            for power in (each for each in decision.state[who].sheet.powers if each.on):
                _come_on(decision, who, power)
        for each in KeptOn.every(decision.state, by=who) if signal is Signal.PHASE_CAME else ():
            if each.power.end and each.paid < decision.state[who].phases:
                _keep_on(decision, each)


def kept_on(state: HeroState, who: str, name: str) -> KeptOn | None:
    return next((each for each in KeptOn.every(state, by=who) if each.power.name == name), None)


def switch_power(decision: HeroDecision, who: str, power: ConstantPower, *, on: bool) -> None:
    if (kept := kept_on(decision.state, who, power.name)) and not on:
        kept.end(decision)
    elif on and not kept:
        _come_on(decision, who, power)
        spend_end(decision, who, Term(f"switching {power.name} on", power.end * decision.state.started, POWER_ON))


def _come_on(decision: HeroDecision, who: str, power: ConstantPower) -> None:
    decision.record(PowerSwitched(who, power.name, on=True))
    put_condition(decision, who, next(iter(SWITCHED_POWERS[power.power].conditions)), POWER_ON)
    announce(decision, Signal.MARKED, who)


def _keep_on(decision: HeroDecision, kept: KeptOn) -> None:
    who, power = kept.by, kept.power
    if decision.state[who].end < power.end:
        decision.record(PointedOut(POWER_ON, f"{who} has not the {power.end} END to keep {power.name} on."))
        kept.end(decision)
    else:
        decision.record(PowerKeptOn(who, power.name))
        spend_end(decision, who, Term(f"keeping {power.name} on", power.end, POWER_ON))
