"""Defences that are switched on and off."""

from collections.abc import Iterable

from phasekeeper.domain.hero.health.vitals import require_able
from phasekeeper.domain.hero.mechanic import Intent, Mechanic, Query
from phasekeeper.domain.hero.model.sheet import HeroSheet
from phasekeeper.domain.hero.model.state import FighterCommand, FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.hero.powers.constant import kept_on, switch_power
from phasekeeper.domain.hero.time.recovery import REC_ACTION
from phasekeeper.domain.hero.values import CV_GEAR
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach, Chapter
from phasekeeper.domain.terms import Term

DEF_SWITCH = Chapter("HERO", "Damage and defences").rule(
    "DEF-SWITCH",
    "A defence that costs END is switched on in its owner's Phase, taking no time, or on an Abort. It is paid "
    "for in each Phase, and goes off as a Segment ends with him Stunned or Knocked Out.",
    reading="It is paid for as the Phase ends. One that costs nothing stands for gear or circumstance, and may "
    "be switched at any time.",
    excuses=True,
)


class DefenseSwitched(FighterEvent, frozen=True):
    rule = DEF_SWITCH
    defense: str
    on: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        switched = {name: cause for name, cause in fighter.switched.items() if name != self.defense}
        as_on_sheet = {each.name: each.on for each in fighter.sheet.defenses}[self.defense] == self.on
        return state.changing(self.who, switched=switched if as_on_sheet else switched | {self.defense: entry})


class Switch(FighterCommand, frozen=True):
    defense: str  # or a Constant power
    on: bool = True

    def decide(self, decision: HeroDecision) -> None:
        fighter, sheet = decision.state[self.who], decision.state[self.who].sheet
        if self.on and decision.state.started and (_is_power(sheet, self.defense) or sheet.defense(self.defense).end):
            require_able(decision, self.who)
            if not fighter.phase:
                decision.forbid(DEF_SWITCH, f"It is not {self.who}'s Phase. Wait for it, or use `abort switch …`.")
        switch(decision, self.who, self.defense, on=self.on)


def switch(decision: HeroDecision, who: str, name: str, *, on: bool) -> None:
    fighter = decision.state[who]
    if _is_power(fighter.sheet, name):
        switch_power(decision, who, fighter.sheet.power(name), on=on)
    elif on != is_on(decision.state, who, name):
        decision.record(DefenseSwitched(who, name, on))


def is_on(state: HeroState, who: str, name: str) -> bool:
    return any(each.name == name for each in state[who].defenses) or kept_on(state, who, name) is not None


def _is_power(sheet: HeroSheet, name: str) -> bool:
    return any(each.name == name for each in sheet.powers)


class Defenses(Mechanic):
    called_by = ("defenses",)

    def forbids(self, state: HeroState, intent: Intent) -> Iterable[Breach]:
        if intent.rests and (costly := [each.name for each in state[intent.who].defenses if each.end]):
            yield REC_ACTION, f"{intent.who} is keeping {costly[0]} up. Type `switch {costly[0]} off` first."

    def terms(self, state: HeroState, query: Query) -> None:
        for each in query.fighter.defenses if query.of == "dcv" else ():
            cause = query.fighter.switched.get(each.name, 0)
            query.terms.append(Term(each.name, each.values.get("dcv", 0), CV_GEAR, cause))

    def upkeep(self, decision: HeroDecision, who: str) -> Iterable[Term]:
        return [Term(f"keeping {each.name} up", each.end, DEF_SWITCH) for each in decision.state[who].defenses]

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal is Signal.POWERS_OFF:
            decision.record(
                *(DefenseSwitched(who, each.name, False) for each in decision.state[who].defenses if each.end)
            )
