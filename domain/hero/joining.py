"""Joining a fight, and changing one's sheet during it."""

from typing import Self

from msgspec.structs import replace

from phasekeeper.domain.common import GM_WORD, require_place
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.edits import carried_over
from phasekeeper.domain.hero.health.vitals import VITALS, update_conditions
from phasekeeper.domain.hero.levels.purchases import purchase_faults, unknown_names
from phasekeeper.domain.hero.levels.rules import CSL_USED
from phasekeeper.domain.hero.mechanic import announce, end_all
from phasekeeper.domain.hero.model.characteristics import CHAR_FIGURED
from phasekeeper.domain.hero.model.sheet import HeroSheet
from phasekeeper.domain.hero.model.state import (
    Fighter,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
    Ongoing,
    Signal,
)
from phasekeeper.domain.hero.time.speed import change_speed
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput


def _fresh(sheet: HeroSheet) -> Fighter:
    return Fighter(sheet=sheet, stun=sheet["stun"], body=sheet["body"], end=sheet["end"])


class Joined(FighterEvent, frozen=True):
    rule = CHAR_FIGURED
    sheet: HeroSheet

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        if self.who in state.combatants:
            raise ValueError(f"{self.who} had already joined")
        wounded = {name: self.sheet[name] - self.sheet.wounds.get(name, 0) for name in VITALS}
        return state.having(replace(_fresh(self.sheet), **wounded))


class SheetReplaced(FighterEvent, frozen=True):
    """He keeps his wounds, and the assignments of the purchases that are as they were."""

    rule = GM_WORD
    sheet: HeroSheet

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        old, new, stance = fighter.sheet, self.sheet, fighter.stance
        if stance and stance.attack not in [attack.name for attack in new.every_attack]:
            stance = replace(stance, attack=None)
        return state.changing(
            self.who,
            sheet=new,
            stance=stance,
            switched={name: cause for name, cause in fighter.switched.items() if old.defense(name) in new.defenses},
            levels={name: each for name, each in fighter.levels.items() if old.purchase(name) in new.levels},
            edited=fighter.edited | {name: entry for name, value in new.characteristics.items() if old[name] != value},
            **{name: getattr(fighter, name) + new[name] - old[name] for name in VITALS},
        )


class Join(FighterCommand, frozen=True):
    discretion = "cast"
    sheet: HeroSheet
    again: bool = False
    like: str = ""  # whose sheet it is a copy of
    first: tuple[HeroSheet, ...] = ()  # if an amendment has changed it, the sheets that it first found and made

    def following(self, was: HeroState, now: HeroState) -> Self:
        return carried_over(self, was, now)

    def decide(self, decision: HeroDecision) -> None:
        sheet = self.sheet
        require_place(decision.state, self.who, again=self.again)
        for purchase in sheet.levels:
            for rule, message in purchase_faults(purchase, sheet):
                decision.forbid(rule, message, allowed=purchase.allow)
        if sheet.edition != decision.state.edition:
            raise BadInput(f"{self.who} is a {sheet.edition}th Edition character, and this fight is not.")
        if self.again:
            self._replace(decision)
        else:
            decision.record(Joined(self.who, sheet))
            update_conditions(decision, _fresh(sheet))
            announce(decision, Signal.JOINED, self.who)
        for purchase in sheet.levels:
            if unknown := unknown_names(purchase, sheet):
                text = f"{self.who}'s level {purchase.name} names {', '.join(unknown)}, which is not on the sheet."
                decision.record(PointedOut(CSL_USED, text))

    def _replace(self, decision: HeroDecision) -> None:
        before = decision.state[self.who]
        own = sorted(Ongoing.every(decision.state, by=self.who), key=lambda each: each.rank)
        end_all(decision, [each for each in own if each.needs(before.sheet) != each.needs(self.sheet)])
        decision.record(SheetReplaced(self.who, self.sheet))
        change_speed(decision, self.who, before["spd"], decision.state[self.who]["spd"])
        update_conditions(decision, before, by_gm=True)
        announce(decision, Signal.EDITED, self.who)
