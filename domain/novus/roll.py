"""The open-ended 2d10, Fate Points and Saves."""

from typing import ClassVar

from phasekeeper.domain.dice import Throw
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.actions import Modifier
from phasekeeper.domain.novus.catalogue import SAVE_TN, Stat
from phasekeeper.domain.novus.chances import NOVA_TOTAL
from phasekeeper.domain.novus.sheet import NovusSheet
from phasekeeper.domain.novus.state import NovusCommand, NovusDecision, NovusEvent, NovusState
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

LOWEST_TOTAL, HIGHEST_TOTAL = -99, 199
MOST_FATE_DICE = 3

_chapter = Chapter("Novus", "Dice")
ROLL_OPEN = _chapter.rule(
    "ROLL-OPEN",
    "A roll is 2d10 plus modifiers, and succeeds if it reaches the target number. A die that shows 10 is rolled "
    "again and added, for as long as it shows 10. One that shows 1 is rolled again and subtracted, for as long as "
    "it shows 1.",
    reading="Two 10s or two 1s start a chain each.",
)
ROLL_NOVA = _chapter.rule(
    "ROLL-NOVA",
    "A 1 with a 10 is a Nova: the dice total 11, nothing is rolled again, and the roller gains a Fate Point.",
    gm="The odd thing that happens.",
)
ROLL_SAVE = _chapter.rule(
    "ROLL-SAVE",
    "A Save is a roll plus the stat's bonus plus 5, against 15 unless the effect names another number.",
    reading="Being Dazed or running does not hinder it, and it earns neither Boons nor Snags.",
)
FATE_SPEND = _chapter.rule(
    "FATE-SPEND",
    "One Fate Point adds a d10 to one's own roll, up to three dice, or cancels a Snag Point. "
    "Two buy a Boon Point, once for a roll.",
    basis="unconfirmed",
    reading="The added dice neither explode nor implode.",
)


class NovaRolled(NovusEvent, frozen=True):
    rule: ClassVar[str] = ROLL_NOVA
    who: str

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing_sheet(self.who, fate=state.combatants[self.who].sheet.fate + 1)


class FateSpent(NovusEvent, frozen=True):
    rule: ClassVar[str] = FATE_SPEND
    who: str
    points: int

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing_sheet(self.who, fate=state.combatants[self.who].sheet.fate - self.points)


class SaveRolled(NovusEvent, frozen=True):
    rule: ClassVar[str] = ROLL_SAVE
    who: str
    stat: Stat
    total: Sum
    tn: Sum
    success: bool


def spend_fate(decision: NovusDecision, who: str, points: int) -> None:
    has = decision.state[who].sheet.fate
    if points > has:
        decision.forbid(FATE_SPEND, f"That takes {points} in Fate Points, and {who} has {has}. A Nova roll earns one.")
    decision.record(FateSpent(who, min(points, has)))


def roll(decision: NovusDecision, who: str, purpose: str, bonus: Sum, *, fate: int = 0) -> Sum:
    """The dice plus `bonus`, which is one term of the result."""
    if fate > MOST_FATE_DICE:
        decision.forbid(FATE_SPEND, f"Fate adds at most {MOST_FATE_DICE} dice to a roll. Ask for fewer.")
    if fate:
        spend_fate(decision, who, fate)
    throw = decision.dice.throw(purpose)
    if (called := throw.result(bonus.total)) is not None:
        dice = [Term("dice, from the called total", called - bonus.total, ROLL_OPEN)]
    elif (total := throw.called("total", "2d10", LOWEST_TOTAL, HIGHEST_TOTAL)) is not None:
        dice = [Term("dice", total, ROLL_OPEN)]
    else:
        dice = _throw(throw)
    if dice[0].rule == ROLL_NOVA:
        decision.record(NovaRolled(who))
    if fate:
        dice.append(Term("Fate dice", decision.dice.throw("fate").total(fate, 10), FATE_SPEND))
    return sum_of("Total", *dice, Term(bonus.label, bonus.total, ROLL_OPEN))


def _throw(throw: Throw) -> list[Term]:
    faces = throw.draw(10), throw.draw(10)
    if sorted(faces) == [1, 10]:
        terms = [Term("Nova", NOVA_TOTAL, ROLL_NOVA)]
    else:
        terms = [Term("dice", sum(faces), ROLL_OPEN), *(_chain(throw, face) for face in faces if face in (1, 10))]
    throw.finish()
    return terms


def _chain(throw: Throw, face: int) -> Term:
    rerolls = [throw.draw(10)]
    while rerolls[-1] == face:
        rerolls.append(throw.draw(10))
    return Term("explosion", sum(rerolls), ROLL_OPEN) if face == 10 else Term("implosion", -sum(rerolls), ROLL_OPEN)


def situation(modifiers: tuple[Modifier, ...], rule: str) -> list[Term]:
    return [Term(each.label, each.value, rule) for each in modifiers]


def save_bonus(sheet: NovusSheet, stat: Stat) -> Sum:
    return sum_of("Save", Term("base", 5, ROLL_SAVE), sheet.stat_term(stat, ROLL_SAVE))


def save(decision: NovusDecision, who: str, stat: Stat, tn: Sum, modifiers: tuple[Modifier, ...] = ()) -> bool:
    bonus = save_bonus(decision.state[who].sheet, stat).plus(*situation(modifiers, ROLL_SAVE))
    rolled = roll(decision, who, "save", bonus)
    total = Sum(rolled.label, rolled.terms[: -1 if bonus.total else None] + bonus.terms)
    decision.record(SaveRolled(who, stat, total, tn, total.total >= tn.total))
    return total.total >= tn.total


class RollSave(NovusCommand, frozen=True):
    is_check = True
    who: str
    stat: Stat
    tn: int = SAVE_TN
    modifiers: tuple[Modifier, ...] = ()

    @property
    def attempt(self) -> str:
        return self.stat

    @property
    def judged(self) -> tuple[int, ...]:
        return () if self.tn == SAVE_TN else (SAVE_TN - self.tn,)

    def decide(self, decision: NovusDecision) -> None:
        save(decision, self.who, self.stat, sum_of("TN", Term("as set", self.tn, ROLL_SAVE)), self.modifiers)
