"""Assigning Combat Skill Levels, and losing an assignment."""

from typing import ClassVar, Self

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero import level_rules as rules
from phasekeeper.domain.hero.classes import force
from phasekeeper.domain.hero.coverage import covers, suits_every_phase
from phasekeeper.domain.hero.health import disability
from phasekeeper.domain.hero.level_faults import Deed, Split, faults, use_faults
from phasekeeper.domain.hero.maneuvers import STRIKE
from phasekeeper.domain.hero.options import FREE_LEVELS
from phasekeeper.domain.hero.sheet import Edition
from phasekeeper.domain.hero.state import (
    Assignment,
    Fighter,
    HeroCommand,
    HeroDecision,
    HeroEvent,
    HeroState,
    Use,
)
from phasekeeper.domain.messages import Command, EntryNumber

_TIMING = (rules.CSL_WHEN, rules.CSL_ONCE, rules.CSL_USED)


class LevelsAssigned(HeroEvent, frozen=True):
    who: str
    split: Split
    excused: bool = False  # the GM lets them stand whatever he does this Phase
    edition: Edition = 5  # which names the mental CVs
    rule: str = rules.CSL_STAYS

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        levels = fighter.levels | {name: Assignment(uses, entry) for name, uses in self.split.items()}
        state = state.changing(self.who, levels={name: each for name, each in levels.items() if each.uses})
        if phase := fighter.phase:
            excused = (*phase.excused, *self.split) if self.excused else phase.excused
            state = state.changing_phase(
                self.who, assigned=entry, on_trust=(*phase.on_trust, *self.split), excused=excused
            )
        return state


class LevelsLapsed(HeroEvent, frozen=True):
    rule: ClassVar[str] = rules.CSL_USED
    who: str
    purchase: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        levels = dict(state.combatants[self.who].levels)
        del levels[self.purchase]
        return state.changing(self.who, levels=levels)


class LevelsSwitchedOff(HeroEvent, frozen=True):
    rule: ClassVar[str] = rules.CSL_PERSISTENT
    who: str
    dcv_stays: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        kept = {
            name: Assignment({"dcv": each.uses["dcv"]}, each.cause)
            for name, each in state.combatants[self.who].levels.items()
            if self.dcv_stays and "dcv" in each.uses
        }
        return state.changing(self.who, levels=kept)


class UseWithdrawn(HeroEvent, frozen=True):
    who: str
    purchase: str
    use: Use
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        levels = dict(state.combatants[self.who].levels)
        was = levels.pop(self.purchase)
        if uses := {use: count for use, count in was.uses.items() if use != self.use}:
            levels[self.purchase] = Assignment(uses, was.cause)
        return state.changing(self.who, levels=levels)


class AssignLevels(HeroCommand, frozen=True):
    who: str
    split: Split
    late: bool = False

    def decide(self, decision: HeroDecision) -> None:
        assign(decision, self.who, self.split, late=self.late)

    def belated(self) -> Self:
        return replace(self, late=True)

    def replacing(self, old: Command) -> Self:
        return replace(self, late=old.late) if isinstance(old, AssignLevels) else self


def assign(decision: HeroDecision, who: str, split: Split, abort: Deed | None = None, *, late: bool = False) -> None:
    fighter = decision.state[who]
    split = {name: {use: count for use, count in uses.items() if count} for name, uses in split.items()}
    for rule, message in faults(decision.state, fighter, split, abort, late=late):
        # A defender's forgotten levels belong to an earlier Phase, so `late` would be no use without this.
        if late and rule in _TIMING and not fighter.phase and not disability(fighter):
            breach = f"It was not {who}'s Phase." if rule == rules.CSL_WHEN else message
            decision.forbid(rule, breach, allowed="forgotten")
        else:
            decision.forbid(rule, message)
    narrow = [name for name, uses in split.items() if uses and not suits_every_phase(fighter.sheet.purchase(name))]
    excused = bool(narrow and fighter.phase and not abort) and decision.excuses(
        rules.CSL_USED, f"{who} keeps {', '.join(narrow)} assigned whatever this Phase is used for."
    )
    rule = rules.CSL_ABORT if abort else rules.CSL_STAYS
    decision.record(LevelsAssigned(who, split, excused, decision.state.edition, rule))
    if any("damage" in uses for uses in split.values()):
        _point_out_idle(decision, decision.state[who])


def _point_out_idle(decision: HeroDecision, fighter: Fighter) -> None:
    on_damage = [fighter.sheet.purchase(name) for name, each in fighter.levels.items() if "damage" in each.uses]
    idle = [
        f"{result.idle} with {attack.name}"
        for attack in fighter.sheet.every_attack
        if attack.kind != "mental" and any(covers(purchase, attack, STRIKE) for purchase in on_damage)
        if (result := force(decision.state, fighter, attack, STRIKE)) and result.idle
    ]
    if idle:
        decision.record(PointedOut(rules.CSL_DAMAGE, f"Levels on damage that add nothing: {', '.join(idle)}."))


def lapse(decision: HeroDecision, who: str, deed: Deed) -> None:
    """As a Phase ends, unassign the levels that it did not use."""
    fighter = decision.state[who]
    if FREE_LEVELS in decision.state.options or fighter.phase is None:
        return
    attacked = deed.maneuver is not None and deed.maneuver.does == "attack"
    for name in fighter.levels:
        at_stake = name not in fighter.phase.excused and (attacked or name in fighter.phase.on_trust)
        if (
            at_stake
            and not deed.suits(fighter.sheet.purchase(name))
            and not decision.excuses(rules.CSL_USED, f"{who} keeps {name} assigned, though it was not used.")
        ):
            decision.record(LevelsLapsed(who, name))


def withdraw_outlawed(decision: HeroDecision, after: HeroState) -> None:
    """Unassign the levels whose use is legal now, and will not be under the options of `after`."""
    for who, fighter in decision.state.combatants.items():
        for name, assignment in fighter.levels.items():
            for use in assignment.uses:
                now, then = (
                    set(use_faults(each, fighter, fighter.sheet.purchase(name), use))
                    for each in (decision.state, after)
                )
                if then - now:
                    decision.record(UseWithdrawn(who, name, use, min(then - now)[0]))


def switch_off(decision: HeroDecision, fighter: Fighter) -> None:
    dcv_stays = fighter.sheet.defense_maneuver >= 4
    if any(use != "dcv" or not dcv_stays for each in fighter.levels.values() for use in each.uses):
        decision.record(LevelsSwitchedOff(fighter.name, dcv_stays))
