"""Concentration."""

from collections.abc import Iterable

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.mechanic import Mechanic, end_all
from phasekeeper.domain.hero.model.abilities import LIMITS
from phasekeeper.domain.hero.model.measures import length, one_hex
from phasekeeper.domain.hero.model.questions import Blow, Intent, PreparedAttack, Query, Usage
from phasekeeper.domain.hero.model.sheet import HeroSheet
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Ongoing, Signal
from phasekeeper.domain.hero.powers.extra_time import slow_powers
from phasekeeper.domain.hero.powers.switches import in_use, stop_using
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach
from phasekeeper.domain.terms import Term

CONCENTRATION = LIMITS.rule(
    "CONCENTRATION",
    "Using a power with Concentration leaves him at half DCV, or at 0, until his next Phase. That lasts through any "
    'Extra Time and, if it was so bought, for as long as the power is on. Meanwhile he may move 1" or 2 m and do '
    "nothing else, his PER Rolls are at -3, and any STUN or BODY that he takes stops the power.",
    reading="He cannot Abort meanwhile. If the GM allows that, and the power no longer needs him, the Abort ends it.",
    gm="An EGO Roll to keep the power through damage.",
)


class Concentrating(Ongoing, frozen=True):
    kind, maker_breaks = "concentration", (Signal.POWERS_OFF, Signal.REFRESHED)
    power: str
    phase: int  # the count of his Phases when he began

    def needs(self, sheet: HeroSheet) -> object:
        return [each for each in sheet.abilities if each.name == self.power]

    def end(self, decision: HeroDecision) -> None:
        decision.record(ConcentrationEnded(self.by, self.power))

    def is_needed(self, state: HeroState) -> bool:
        """Whether the power still rests on it."""
        if state[self.by].sheet.ability(self.power).use.throughout:
            return self.power in in_use(state, self.by)
        return any(self.power in dict(each.uses) for each in slow_powers(state, self.by))

    def is_over(self, state: HeroState) -> bool:
        fighter = state[self.by]
        return self.phase < fighter.phases + bool(fighter.aborted) and not self.is_needed(state)


class ConcentrationBegan(FighterEvent, frozen=True):
    rule = CONCENTRATION
    power: str
    zero: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        new = Concentrating(self.who, self.who, entry, self.power, fighter.phases + bool(fighter.aborted))
        return state.replacing(Concentrating.find(state, by=self.who, power=self.power), new=new)


class ConcentrationEnded(FighterEvent, frozen=True):
    rule = CONCENTRATION
    power: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(Concentrating.find(state, by=self.who, power=self.power))


class Concentration(Mechanic):
    called_by = (Concentrating.kind, "limits")

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        if prepared.moves:
            yield CONCENTRATION, f"{prepared.attack.name} takes Concentration, so he cannot use it on the move."

    def works(self, decision: HeroDecision, who: str, usage: Usage) -> bool:
        decision.record(ConcentrationBegan(who, usage.ability.name, usage.ability.use.concentration == "zero"))
        return True

    def forbids(self, state: HeroState, intent: Intent) -> Iterable[Breach]:
        step = one_hex(state.edition)
        if 0 < intent.distance <= step and not intent.maneuvers:
            return
        fault = f"{intent.who} is concentrating, and may only move {length(step, state.edition)}."
        own = Concentrating.every(state, by=intent.who)
        if needed := [each.power for each in own if each.is_needed(state)]:
            yield CONCENTRATION, f"{fault} Stop {needed[0]} with `release` or `switch`."
        elif any(each.phase >= state[intent.who].phases for each in own):
            yield CONCENTRATION, f"{fault} Wait for the next Phase."

    def terms(self, state: HeroState, query: Query) -> None:
        for each in concentrating(state, query.fighter.name) if query.of == "dcv" else ():
            zero = query.fighter.sheet.ability(each.power).use.concentration == "zero"
            why = Term(f"concentrating on {each.power}", 0, CONCENTRATION, each.cause)
            (query.zeroes if zero else query.halvings).append(why)
        for each in concentrating(state, query.fighter.name)[:1] if query.of == "per" else ():
            query.terms.append(Term(f"concentrating on {each.power}", -3, CONCENTRATION, each.cause))

    def suffers(self, decision: HeroDecision, blow: Blow) -> None:
        who = blow.target.name
        for each in Concentrating.every(decision.state, by=who) if any(x.total for x in blow.taken) else ():
            if each.is_needed(decision.state):
                decision.record(PointedOut(CONCENTRATION, f"The blow breaks {who}'s concentration on {each.power}."))
                stop_using(decision, who, each.power)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        for name in in_use(decision.state, who) if signal is Signal.JOINED else ():
            if (use := decision.state[who].sheet.ability(name).use).throughout and use.concentration:
                decision.record(ConcentrationBegan(who, name, use.concentration == "zero"))
        if signal in (Signal.PHASE_CAME, Signal.ABORTED):
            end_all(decision, [x for x in Concentrating.every(decision.state, by=who) if x.is_over(decision.state)])


def concentrating(state: HeroState, who: str) -> list[Concentrating]:
    return [each for each in Concentrating.every(state, by=who) if not each.is_over(state)]
