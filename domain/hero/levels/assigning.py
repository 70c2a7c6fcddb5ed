"""Assigning Combat Skill Levels."""

from typing import Self

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.attack.classes import attack_dice
from phasekeeper.domain.hero.attack.prepare import plain_attack
from phasekeeper.domain.hero.health.vitals import disability
from phasekeeper.domain.hero.levels.coverage import covers, suits_every_phase
from phasekeeper.domain.hero.levels.legality import Split, assignment_faults
from phasekeeper.domain.hero.levels.rules import CSL_ABORT, CSL_DAMAGE, CSL_ONCE, CSL_STAYS, CSL_USED, CSL_WHEN
from phasekeeper.domain.hero.model.questions import Intent
from phasekeeper.domain.hero.model.sheet import STRIKE, Edition
from phasekeeper.domain.hero.model.state import (
    Assignment,
    Fighter,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
)
from phasekeeper.domain.messages import Command, EntryNumber

_TIMING = (CSL_WHEN, CSL_ONCE, CSL_USED)


class LevelsAssigned(FighterEvent, frozen=True):
    split: Split
    excused: bool = False  # the GM lets them stand whatever he does this Phase
    edition: Edition = 5  # which names the mental CVs
    rule: str = CSL_STAYS

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        levels = fighter.levels.copy()
        for name, uses in self.split.items():
            if uses:
                levels[name] = Assignment(uses, entry)
            else:
                levels.pop(name, None)
        if phase := fighter.phase:
            excused = (*phase.excused, *self.split) if self.excused else phase.excused
            phase = replace(phase, assigned=entry, on_trust=(*phase.on_trust, *self.split), excused=excused)
        return state.having(replace(fighter, phase=phase, levels=levels))


class AssignLevels(FighterCommand, frozen=True):
    split: Split
    late: bool = False

    def decide(self, decision: HeroDecision) -> None:
        assign(decision, self.who, self.split, late=self.late)

    def belated(self) -> Self:
        return replace(self, late=True)

    def replacing(self, old: Command) -> Self:
        return replace(self, late=old.late) if isinstance(old, AssignLevels) else self


def assign(decision: HeroDecision, who: str, split: Split, abort: Intent | None = None, *, late: bool = False) -> None:
    fighter = decision.state[who]
    split = {name: {use: count for use, count in uses.items() if count} for name, uses in split.items()}
    for rule, message in assignment_faults(decision.state, fighter, split, abort, late=late):
        # A defender's forgotten levels belong to an earlier Phase, so `late` would be no use without this.
        if late and rule in _TIMING and not fighter.phase and not disability(fighter):
            breach = f"It was not {who}'s Phase." if rule == CSL_WHEN else message
            decision.forbid(rule, breach, allowed="forgotten")
        else:
            decision.forbid(rule, message)
    narrow = [name for name, uses in split.items() if uses and not suits_every_phase(fighter.sheet.purchase(name))]
    excused = bool(narrow and fighter.phase and not abort) and decision.excuses(
        CSL_USED, f"{who} keeps {', '.join(narrow)} assigned whatever this Phase is used for."
    )
    rule = CSL_ABORT if abort else CSL_STAYS
    decision.record(LevelsAssigned(who, split, excused, decision.state.edition, rule))
    if any("damage" in uses for uses in split.values()):
        _point_out_idle(decision, decision.state[who])


def _point_out_idle(decision: HeroDecision, fighter: Fighter) -> None:
    on_damage = [fighter.sheet.purchase(name) for name, each in fighter.levels.items() if "damage" in each.uses]
    idle = [
        f"{result.idle} with {attack.name}"
        for attack in fighter.sheet.every_attack
        if (attack.kind != "mental" or decision.state.edition == 6)
        and any(covers(purchase, attack, STRIKE) for purchase in on_damage)
        if (result := attack_dice(decision.state, plain_attack(decision.state, fighter, attack))) and result.idle
    ]
    if idle:
        decision.record(PointedOut(CSL_DAMAGE, f"Levels on damage that add nothing: {', '.join(idle)}."))
