"""Losing an assignment: unused, switched off, or outlawed by an option."""

from phasekeeper.domain.hero.levels.coverage import suits
from phasekeeper.domain.hero.levels.legality import use_faults
from phasekeeper.domain.hero.levels.rules import CSL_PERSISTENT, CSL_USED
from phasekeeper.domain.hero.model.options import FREE_LEVELS
from phasekeeper.domain.hero.model.questions import Intent
from phasekeeper.domain.hero.model.state import Assignment, Fighter, FighterEvent, HeroDecision, HeroState, Use
from phasekeeper.domain.messages import EntryNumber


class LevelsLapsed(FighterEvent, frozen=True):
    rule = CSL_USED
    purchase: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        levels = dict(state.combatants[self.who].levels)
        del levels[self.purchase]
        return state.changing(self.who, levels=levels)


class LevelsSwitchedOff(FighterEvent, frozen=True):
    rule = CSL_PERSISTENT
    dcv_stays: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        kept = {
            name: Assignment({"dcv": each.uses["dcv"]}, each.cause)
            for name, each in state.combatants[self.who].levels.items()
            if self.dcv_stays and "dcv" in each.uses
        }
        return state.changing(self.who, levels=kept)


class UseWithdrawn(FighterEvent, frozen=True):
    purchase: str
    use: Use
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        levels = dict(state.combatants[self.who].levels)
        was = levels.pop(self.purchase)
        if uses := {use: count for use, count in was.uses.items() if use != self.use}:
            levels[self.purchase] = Assignment(uses, was.cause)
        return state.changing(self.who, levels=levels)


def lapse(decision: HeroDecision, intent: Intent) -> None:
    """As a Phase ends, unassign the levels that it did not use."""
    who, fighter = intent.who, decision.state[intent.who]
    if FREE_LEVELS in decision.state.options or fighter.phase is None:
        return
    for name in fighter.levels:
        at_stake = name not in fighter.phase.excused and (intent.does == "attack" or name in fighter.phase.on_trust)
        if (
            at_stake
            and not suits(fighter.sheet.purchase(name), intent)
            and not decision.excuses(CSL_USED, f"{who} keeps {name} assigned, though it was not used.")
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
    if fighter.levels and any(use != "dcv" or not dcv_stays for each in fighter.levels.values() for use in each.uses):
        decision.record(LevelsSwitchedOff(fighter.name, dcv_stays))
