"""Joining a fight, and changing one's sheet during it."""

from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.common import GM_WORD, require_place
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.characteristics import CHAR_FIGURED
from phasekeeper.domain.hero.commitments import give_up
from phasekeeper.domain.hero.health import VITALS, update_conditions
from phasekeeper.domain.hero.level_rules import CSL_USED
from phasekeeper.domain.hero.maneuvers import maneuvers_of
from phasekeeper.domain.hero.negative import PowerReleased, kept_up
from phasekeeper.domain.hero.plan import Plan
from phasekeeper.domain.hero.purchases import faults, unknown_names
from phasekeeper.domain.hero.sheet import HeroSheet
from phasekeeper.domain.hero.speed import change_speed
from phasekeeper.domain.hero.state import Fighter, HeroCommand, HeroDecision, HeroEvent, HeroState
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput


def _fresh(sheet: HeroSheet) -> Fighter:
    return Fighter(sheet=sheet, stun=sheet["stun"], body=sheet["body"], end=sheet["end"])


def _means(sheet: HeroSheet, plan: Plan) -> tuple[object, ...]:
    """What a declared attack needs from the sheet."""
    attacks, maneuvers = {attack.name: attack for attack in sheet.every_attack}, maneuvers_of(sheet)
    return attacks.get(plan.attack), *map(maneuvers.get, (plan.maneuver, *plan.how.also))


class Joined(HeroEvent, frozen=True):
    rule: ClassVar[str] = CHAR_FIGURED
    who: str
    sheet: HeroSheet

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        if self.who in state.combatants:
            raise ValueError(f"{self.who} had already joined")
        wounded = {name: self.sheet[name] - self.sheet.wounds.get(name, 0) for name in VITALS}
        return state.having(replace(_fresh(self.sheet), **wounded))


class SheetReplaced(HeroEvent, frozen=True):
    """He keeps his wounds, and the assignments of the purchases that are as they were."""

    rule: ClassVar[str] = GM_WORD
    who: str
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


class Join(HeroCommand, frozen=True):
    who: str
    sheet: HeroSheet
    again: bool = False

    def decide(self, decision: HeroDecision) -> None:
        sheet = self.sheet
        require_place(decision.state, self.who, again=self.again)
        for purchase in sheet.levels:
            for rule, message in faults(purchase, sheet):
                decision.forbid(rule, message, allowed=purchase.allow)
        if sheet.edition != decision.state.edition:
            raise BadInput(f"{self.who} is a {sheet.edition}th Edition character, and this fight is not.")
        if self.again:
            self._replace(decision)
        else:
            decision.record(Joined(self.who, sheet))
            update_conditions(decision, _fresh(sheet))
        for purchase in sheet.levels:
            if unknown := unknown_names(purchase, sheet):
                text = f"{self.who}'s level {purchase.name} names {', '.join(unknown)}, which is not on the sheet."
                decision.record(PointedOut(CSL_USED, text))

    def _replace(self, decision: HeroDecision) -> None:
        before = decision.state[self.who]
        for name in dict.fromkeys(kept_up(decision.state, self.who)):
            if before.sheet.attack(name) not in self.sheet.attacks:
                decision.record(PowerReleased(self.who, name))
        if before.haymaker and _means(before.sheet, before.haymaker.plan) != _means(self.sheet, before.haymaker.plan):
            give_up(decision, self.who, "haymaker")
        decision.record(SheetReplaced(self.who, self.sheet))
        change_speed(decision, self.who, before["spd"], decision.state[self.who]["spd"])
        update_conditions(decision, before, by_gm=True)
