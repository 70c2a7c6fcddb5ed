"""How long a Charge keeps a defence, a power or a way of moving going. `attack/costs.py` counts the Charges."""

from collections.abc import Iterable, Sequence

from phasekeeper.domain.hero.attack.costs import CHARGES, charges_left, use_charges
from phasekeeper.domain.hero.attack.delayed import has_come
from phasekeeper.domain.hero.mechanic import Mechanic, end_all
from phasekeeper.domain.hero.model.abilities import Movement
from phasekeeper.domain.hero.model.questions import Usage
from phasekeeper.domain.hero.model.sheet import HeroSheet, Switchable
from phasekeeper.domain.hero.model.state import NEVER, FighterEvent, HeroDecision, HeroState, Ongoing, Signal, Tick
from phasekeeper.domain.hero.powers.switches import is_on, stop_using
from phasekeeper.domain.hero.time.speed import rank
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach, Chapter

CHARGE_LASTS = Chapter("HERO", "END").rule(
    "CHARGE-LASTS",
    "A Charge keeps a defence, a power or a way of moving going until its owner's next Phase. A Continuing Charge "
    "lasts for its own time, even while he is Stunned or Knocked Out, and holds a Multipower's points only in the "
    "Phase in which it is used.",
    basis="unconfirmed",
    reading="The time runs from when it comes on, to his DEX in the Segment in which it is up. Switching off, or any "
    "rest, wastes what is left. The next Charge is used only when he switches it on, or moves, again.",
    gm="Whatever else ends a Continuing Charge, and how long one keeps an attack up.",
)


class Charge(Ongoing, frozen=True):
    """One that has been used, and has not yet run out."""

    kind, maker_breaks = "charge", (Signal.REFRESHED,)
    power: str
    phase: int  # the count of his Phases at which it runs out, if it goes by those
    ends: Tick
    dex: int

    @property
    def due(self) -> int:
        return self.ends

    @property
    def figures(self) -> dict[str, str]:
        return {f"{self.power}'s Charge": "in use"}

    def needs(self, sheet: HeroSheet) -> object:
        return [each for each in (*sheet.switchables, *sheet.movement) if each.name == self.power]

    def end(self, decision: HeroDecision) -> None:
        decision.record(ChargeEnded(self.by, self.power))
        stop_using(decision, self.by, self.power)

    def is_over(self, state: HeroState, signal: Signal, who: str) -> bool:
        if self.ends:
            return has_come(state, signal, who, self.ends, self.dex)
        return signal is Signal.PHASE_CAME and state[self.by].phases >= self.phase


class ChargeBegan(FighterEvent, frozen=True):
    rule = CHARGE_LASTS
    power: str
    phases: int = 0  # how many it lasts, if it goes by those
    ends: Tick = NEVER
    dex: int = 0

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        now = max(fighter.phases + bool(fighter.aborted), not state.started)  # an Abort has begun his next Phase
        charge = Charge(self.who, self.who, entry, self.power, now + self.phases, self.ends, self.dex)
        return state.replacing(new=charge)


class ChargeEnded(FighterEvent, frozen=True):
    rule = CHARGE_LASTS
    power: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(charge_on(state, self.who, self.power))


class Charges(Mechanic):
    called_by = ("charges", Charge.kind)

    def bars(self, state: HeroState, who: str, usages: Sequence[Usage]) -> Iterable[Breach]:
        for each in (usage.ability for usage in usages):
            going = is_on(state, who, each.name) or charge_on(state, who, each.name)
            if charges_left(state[who], each) == 0 and not going:
                yield CHARGES, f"{each.name} has no Charges left. Use something else, or `reload` it."

    def works(self, decision: HeroDecision, who: str, usage: Usage) -> bool:
        way = usage.ability
        if isinstance(way, Movement) and not charge_on(decision.state, who, way.name):
            use_charges(decision, who, way, 1)
            _begin(decision, who, way)
        return True

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        for each in decision.state[who].sheet.switchables if signal is Signal.SWITCHED else ():
            on, charge = is_on(decision.state, who, each.name), charge_on(decision.state, who, each.name)
            if on and not charge and each.charges is not None:
                _begin(decision, who, each)
            elif charge and not on:
                decision.record(ChargeEnded(who, each.name))
        end_all(decision, [each for each in Charge.every(decision.state) if each.is_over(decision.state, signal, who)])


def charge_on(state: HeroState, who: str, name: str) -> Charge | None:
    return Charge.find(state, by=who, power=name)


def _begin(decision: HeroDecision, who: str, ability: Switchable | Movement) -> None:
    state, time = decision.state, ability.continuing
    if time and isinstance(time, int):
        decision.record(ChargeBegan(who, ability.name, ends=Tick(state.tick + time), dex=rank(state, state[who])))
    else:
        decision.record(ChargeBegan(who, ability.name, phases=1 + bool(time)))
