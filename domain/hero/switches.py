"""Defences that are switched on and off."""

from typing import ClassVar

from phasekeeper.domain.hero.health import require_able
from phasekeeper.domain.hero.state import HeroCommand, HeroDecision, HeroEvent, HeroState
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter

DEF_SWITCH = Chapter("HERO", "Damage and defences").rule(
    "DEF-SWITCH",
    "A defence that costs END is switched on in its owner's Phase, taking no time, or on an Abort. It is paid "
    "for in each Phase, and goes off as a Segment ends with him Stunned or Knocked Out.",
    reading="It is paid for as the Phase ends. One that costs nothing stands for gear or circumstance, and may "
    "be switched at any time.",
    excuses=True,
)


class DefenseSwitched(HeroEvent, frozen=True):
    rule: ClassVar[str] = DEF_SWITCH
    who: str
    defense: str
    on: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        switched = {name: cause for name, cause in fighter.switched.items() if name != self.defense}
        as_on_sheet = {each.name: each.on for each in fighter.sheet.defenses}[self.defense] == self.on
        return state.changing(self.who, switched=switched if as_on_sheet else switched | {self.defense: entry})


class Switch(HeroCommand, frozen=True):
    who: str
    defense: str
    on: bool = True

    def decide(self, decision: HeroDecision) -> None:
        fighter = decision.state[self.who]
        if self.on and fighter.sheet.defense(self.defense).end and decision.state.started:
            require_able(decision, self.who)
            if not fighter.phase:
                decision.forbid(DEF_SWITCH, f"It is not {self.who}'s Phase. Wait for it, or use `abort switch …`.")
        switch(decision, self.who, self.defense, on=self.on)


def switch(decision: HeroDecision, who: str, name: str, *, on: bool) -> None:
    fighter = decision.state[who]
    if on != (fighter.sheet.defense(name) in fighter.defenses):
        decision.record(DefenseSwitched(who, name, on))


def drop_defenses(decision: HeroDecision, who: str) -> None:
    decision.record(*(DefenseSwitched(who, each.name, on=False) for each in decision.state[who].defenses if each.end))
