"""Initiative, and the order in which people declare and resolve."""

from typing import ClassVar

from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.state import (
    DECLARING,
    FIRST_WAVE,
    Fighter,
    NovusCommand,
    NovusDecision,
    NovusEvent,
    NovusState,
)
from phasekeeper.domain.novus.values import changes
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("Novus", "The round")
INIT_ROLL = _chapter.rule(
    "INIT-ROLL",
    "The Initiative Point is 2d10 plus the Spd and Wis bonuses. It is rolled once for the fight, and returns to "
    "that after any effect has shifted it.",
)
INIT_TIES = _chapter.rule(
    "INIT-TIES",
    "Initiative dice neither explode nor implode. A tie goes to the higher Spd, and then to whoever joined first. "
    "A group of minions shares one roll, and a latecomer rolls on joining.",
    basis="house",
)
ROUND_DELAY = _chapter.rule(
    "ROUND-DELAY",
    "Anyone may delay to a lower Initiative Point, and goes ahead of whoever else is on it. "
    "That is free if declared, and otherwise costs 1 AP.",
)


class InitiativeRolled(NovusEvent, frozen=True):
    rule: ClassVar[str] = INIT_ROLL
    rolled_for = "initiative"
    who: str
    initiative: Sum

    def maker(self, state: NovusState) -> str:
        return _roller(state, self.who)

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, initiative=self.initiative.total, initiative_cause=entry)


class InitiativeShared(NovusEvent, frozen=True):
    rule: ClassVar[str] = INIT_TIES
    who: str
    initiative: int

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, initiative=self.initiative, initiative_cause=entry)


def _roller(state: NovusState, who: str) -> str:
    """One roll serves a whole group."""
    return (who in state.combatants and state[who].sheet.group) or who


def _roll(decision: NovusDecision, who: str, purpose: str) -> None:
    sheet, throw = decision.state[who].sheet, decision.dice.throw(purpose)
    stats = sheet.stat_term("spd", INIT_ROLL), sheet.stat_term("wis", INIT_ROLL)
    own = sum(term.value for term in stats)
    called = throw.result(own)
    dice = throw.total(2, 10) if called is None else called - own
    decision.record(InitiativeRolled(who, sum_of("Initiative", Term("dice", dice, INIT_ROLL), *stats)))


def take_place(decision: NovusDecision, who: str) -> None:
    """Give an Initiative Point to someone who has rolled none."""
    group = decision.state[who].sheet.group
    mates = (each for each in decision.state.combatants.values() if group and each.sheet.group == group)
    shared = next((mate.initiative for mate in mates if mate.initiative is not None), None)
    if shared is None:
        _roll(decision, who, f"initiative of {group or who}")
    else:
        decision.record(InitiativeShared(who, shared))


class RollInitiative(NovusCommand, frozen=True):
    who: str

    def maker(self, state: NovusState) -> str:
        return _roller(state, self.who)

    def replaces(self, state: NovusState) -> bool:
        return self.who in state.combatants and state[self.who].initiative is not None

    def decide(self, decision: NovusDecision) -> None:
        fighter = decision.state[self.who]
        if decision.state.started:
            decision.forbid(
                INIT_ROLL, "Initiative is rolled once, before `start`. Change it with `set NAME initiative N`."
            )
        if fighter.initiative is None and not decision.dice.has("initiative"):
            take_place(decision, self.who)
        else:
            _roll(decision, self.who, "initiative")


def initiative(fighter: Fighter) -> Sum:
    rolled = Term("rolled", fighter.initiative or 0, INIT_ROLL, fighter.initiative_cause)
    return sum_of("Initiative", rolled, *changes(fighter, "initiative"))


def place(fighter: Fighter) -> int:
    """The Initiative Point at which he resolves this round."""
    return _point(fighter) if fighter.delayed_to is None else fighter.delayed_to


def _point(fighter: Fighter) -> int:
    return initiative(fighter).total if fighter.effects else fighter.initiative or 0


def in_order(state: NovusState, *, declaring: bool = False) -> list[Fighter]:
    """Everyone, in the order of resolving or of declaring. Either way, minions go from the first to the last."""
    joined: dict[str, int] = {}
    for index, each in enumerate(state.combatants.values()):
        joined.setdefault(each.sheet.group or each.name, index)

    def precedence(fighter: Fighter) -> tuple[int, ...]:
        at = _point(fighter) if declaring else place(fighter)
        delayed = fighter.delayed_to is not None and not declaring
        return at, delayed, fighter.sheet["spd"], -joined[fighter.sheet.group or fighter.name]

    return sorted(state.combatants.values(), key=precedence, reverse=not declaring)


def is_awaited(fighter: Fighter, wave: int) -> bool:
    """Whether play is still to stop for him in a wave."""
    if fighter.disability:
        return False
    if wave == DECLARING:
        return not fighter.declared
    roll = None if fighter.next_roll is None else fighter.plan[fighter.next_roll]
    has_more = roll is not None and not roll.owed and roll.wave <= wave
    return fighter.came_up < wave and (wave == FIRST_WAVE or has_more)


def yet_to_come(state: NovusState) -> list[Fighter]:
    return [each for each in in_order(state, declaring=state.wave == DECLARING) if is_awaited(each, state.wave)]
