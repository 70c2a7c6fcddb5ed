"""Skill rolls, which is where an Overall Level has its other use."""

from typing import ClassVar

from phasekeeper.domain.hero.level_faults import overall_in_combat
from phasekeeper.domain.hero.level_rules import CSL_COUNT, CSL_OVERALL
from phasekeeper.domain.hero.plan import Modifier, one_offs
from phasekeeper.domain.hero.state import HeroCommand, HeroDecision, HeroEvent, HeroState
from phasekeeper.domain.hero.to_hit import succeeds
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

SKILL_ROLL = Chapter("HERO", "Actions").rule(
    "SKILL-ROLL",
    "A skill roll succeeds if 3d6 is no more than its number. A 3 always succeeds and an 18 always fails.",
    gm="How long the task takes: the roll itself takes no time.",
)


class SkillRolled(HeroEvent, frozen=True):
    rule: ClassVar[str] = SKILL_ROLL
    who: str
    need: Sum
    roll: int
    success: bool
    overall: int = 0

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, on_skill=max(state.combatants[self.who].on_skill, self.overall))


class RollSkill(HeroCommand, frozen=True):
    who: str
    skill: str
    number: int
    overall: int = 0
    modifiers: tuple[Modifier, ...] = ()

    def decide(self, decision: HeroDecision) -> None:
        owned, in_combat = overall_in_combat(decision.state[self.who], {})
        if self.overall:
            if not owned:
                decision.forbid(CSL_OVERALL, f"{self.who} has no Overall Levels. Leave `overall` out.")
            elif in_combat and self.overall + in_combat > owned:
                decision.forbid(
                    CSL_OVERALL,
                    f"{self.who} has {in_combat} of {owned} Overall Levels on combat. "
                    f"Use {f'at most {owned - in_combat}' if owned > in_combat else 'none'} on the roll.",
                )
            if self.overall > owned:
                decision.forbid(CSL_COUNT, f"{self.who} has {owned} Overall Levels. Use at most that many.")
        need = sum_of(
            self.skill,
            Term("skill", self.number, SKILL_ROLL),
            Term("Overall Levels", self.overall, CSL_OVERALL),
            *one_offs(self.modifiers),
        )
        roll_against(decision, self.who, need, "skill", self.overall)


def roll_against(decision: HeroDecision, who: str, need: Sum, purpose: str, overall: int = 0) -> int | None:
    """How much the roll was made by, or None if it failed."""
    roll = decision.dice.throw(purpose).total(3)
    decision.record(SkillRolled(who, need, roll, success := succeeds(roll, need.total), overall))
    return max(0, need.total - roll) if success else None
