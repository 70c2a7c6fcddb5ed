"""Skill rolls, which is where an Overall Level has its other use, and the Defense Maneuver skill."""

from typing import Final, Self

from msgspec.structs import replace

from phasekeeper.domain.hero.danger_sense import sense_danger
from phasekeeper.domain.hero.levels.legality import overall_in_combat
from phasekeeper.domain.hero.levels.rules import CSL_COUNT, CSL_OVERALL
from phasekeeper.domain.hero.mechanic import ask
from phasekeeper.domain.hero.model.attack import Modifier, one_offs
from phasekeeper.domain.hero.model.characteristics import PRIMARY, characteristic_roll, skill_roll
from phasekeeper.domain.hero.model.questions import Intent, Query
from phasekeeper.domain.hero.model.sheet import DANGER_SKILL, HALF, HeroSheet
from phasekeeper.domain.hero.model.state import Fighter, FighterCommand, FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.hero.rolls import SKILL_ROLL, roll_against
from phasekeeper.domain.hero.time.phase import end_if_spent, spend_time
from phasekeeper.domain.hero.values import DEFENSE_MANEUVER
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.terms import Sum, Term, sum_of

_PER: Final = "per"


def own_skill(fighter: Fighter, name: str) -> Sum | None:
    """As it stands now, so a characteristic's roll follows the characteristic."""
    fold, sheet = name.casefold(), fighter.sheet
    if fold in PRIMARY and all(each.name.casefold() != fold for each in sheet.skills):
        return characteristic_roll(fighter, fold)
    number = skill_number(sheet, name)
    changes = fighter.changes(_PER if _is_per(name) else "rolls")
    return None if number is None else sum_of(name, Term("skill", number, SKILL_ROLL), *changes)


def _is_per(name: str) -> bool:
    return name.casefold().split(" ")[0] in (_PER, "perception")


def skill_names(sheet: HeroSheet) -> list[str]:
    """All that he has a roll for."""
    usual = [*map(str.upper, (*PRIMARY, _PER)), "Perception", *["Breakfall"] * bool(sheet.breakfall)]
    return [*{name.casefold(): name for name in (*usual, *(each.name for each in sheet.skills))}.values()]


def skill_number(sheet: HeroSheet, name: str) -> int | None:
    """The roll for a skill on the sheet, for a characteristic, or for PER."""
    fold = _PER if name.casefold() == "perception" else name.casefold()
    own = {_PER if each.name.casefold() == "perception" else each.name.casefold(): each.roll for each in sheet.skills}
    own = ({"breakfall": sheet.breakfall} if sheet.breakfall else {}) | own
    characteristic = "int" if fold == _PER else fold
    return own.get(fold, skill_roll(sheet[characteristic]) if characteristic in PRIMARY else None)


class RollSkill(FighterCommand, frozen=True):
    is_check = True
    skill: str
    number: int | None  # None for the one on his sheet
    overall: int = 0
    modifiers: tuple[Modifier, ...] = ()

    @property
    def attempt(self) -> str:
        return _PER if _is_per(self.skill) else self.skill.casefold()

    @property
    def judged(self) -> tuple[int, ...]:
        return () if self.number is None else (0,)

    def against_sheet(self, fighter: Fighter) -> Self:
        """A number for a skill that he has becomes a modifier, so that the roll shows how far the GM has moved it."""
        if self.number is None or not (own := own_skill(fighter, self.skill)):
            return self
        moved = [Modifier("roll", by, "set by the GM")] if (by := self.number - own.total) else []
        return replace(self, number=None, modifiers=(*moved, *self.modifiers))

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
        if self.number is not None:
            need = sum_of(self.skill, Term("skill", self.number, SKILL_ROLL))
        elif own := own_skill(decision.state[self.who], self.skill):
            need = own
        else:
            raise BadInput(f"{self.who}'s sheet has no {self.skill}. Give its roll, as in `skill NAME 11`.")
        need = need.plus(Term("Overall Levels", self.overall, CSL_OVERALL), *one_offs(self.modifiers))
        if _is_per(self.skill):
            need = need.plus(*ask(decision.state, Query(_PER, decision.state[self.who])).terms)
        margin = roll_against(decision, self.who, need, "skill", self.overall)
        if self.skill.casefold() == DANGER_SKILL.casefold():
            sense_danger(decision, self.who, made=margin is not None)


class DefenseManeuverMade(FighterEvent, frozen=True):
    rule = DEFENSE_MANEUVER

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, wary=True)


class MakeDefenseManeuver(FighterCommand, frozen=True):
    def decide(self, decision: HeroDecision) -> None:
        level = decision.state[self.who].sheet.defense_maneuver
        spend_time(decision, Intent(self.who), 0 if level >= 4 else HALF)
        if not level:
            decision.forbid(DEFENSE_MANEUVER, f"{self.who} has no Defense Maneuver. Dodge or Block instead.")
        decision.record(DefenseManeuverMade(self.who))
        end_if_spent(decision, Intent(self.who))
