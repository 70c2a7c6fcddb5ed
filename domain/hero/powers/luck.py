"""Luck and Unluck."""

from phasekeeper.domain.hero.model.attack import Modifier, one_offs
from phasekeeper.domain.hero.model.damage import MOST_DICE
from phasekeeper.domain.hero.model.state import FighterCommand, FighterEvent, HeroDecision
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

LUCK = Chapter("HERO", "Other attacks").rule(
    "LUCK",
    "When the GM calls for it, a character rolls his dice of Luck or of Unluck, which takes no time. Each 6 is a point "
    "of Luck, and each 1 a point of Unluck.",
    gm="When to call for the roll, and what the points bring.",
)


class LuckRolled(FighterEvent, frozen=True):
    rule = LUCK
    dice: Sum
    points: int
    unlucky: bool = False


class RollLuck(FighterCommand, frozen=True):
    is_check = True
    unlucky: bool = False
    modifiers: tuple[Modifier, ...] = ()

    @property
    def attempt(self) -> str:
        return "unluck" if self.unlucky else "luck"

    def decide(self, decision: HeroDecision) -> None:
        sheet = decision.state[self.who].sheet
        name, own, face = ("Unluck", sheet.unluck, 1) if self.unlucky else ("Luck", sheet.luck, 6)
        dice = sum_of(f"{name} dice", Term(name, own, LUCK), *one_offs(self.modifiers))
        if not 0 < dice.total <= MOST_DICE:
            raise BadInput(f"{self.who} has {own}d6 of {name}. Use `mod` to make that 1 to {MOST_DICE} dice.")
        faces = decision.dice.throw("luck").faces(dice.total)
        decision.record(LuckRolled(self.who, dice, faces.count(face), self.unlucky))
