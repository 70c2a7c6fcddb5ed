"""Changing the order of play: going early, winning a contest, choosing a lower SPD."""

from collections.abc import Collection
from typing import ClassVar, Literal

from phasekeeper.domain.common import ensure_started
from phasekeeper.domain.hero.characteristics import characteristic_roll
from phasekeeper.domain.hero.clock import let_in
from phasekeeper.domain.hero.health import require_able
from phasekeeper.domain.hero.maneuver_rules import MAN_HASTE
from phasekeeper.domain.hero.maneuvers import HIPSHOT, HURRY, maneuver_called
from phasekeeper.domain.hero.plan import Modifier, one_offs
from phasekeeper.domain.hero.speed import (
    TIME_CHOSEN,
    TIME_EGO,
    TIME_REFLEXES,
    SpeedChosen,
    in_order,
    next_action,
    segment_of,
    yet_to_come,
)
from phasekeeper.domain.hero.state import Haste, HeroCommand, HeroDecision, HeroEvent, HeroState
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.terms import Sum

TIME_CONTEST = Chapter("HERO", "Time and order").rule(
    "TIME-CONTEST",
    "When a holder interrupts, or two would act at once, each makes a DEX Roll, or an EGO Roll for a Mental "
    "Power. The better margin goes first, and equal margins are simultaneous.",
    gm="When to call for it. A defensive action always goes first, and needs no roll.",
)


class Hastened(HeroEvent, frozen=True):
    who: str
    haste: Haste
    segment: int
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, haste=self.haste)


class ContestRolled(HeroEvent, frozen=True):
    rule: ClassVar[str] = TIME_CONTEST
    who: str
    need: Sum
    roll: int


class ContestDecided(HeroEvent, frozen=True):
    rule: ClassVar[str] = TIME_CONTEST
    targets: tuple[str, ...]  # who goes first; several, if at once


class PutAhead(HeroEvent, frozen=True):
    who: str
    target: str
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(
            self.who, ahead_of=state.combatants[self.who].ahead_too(state.tick, state.tick, self.target)
        )


class GoEarly(HeroCommand, frozen=True):
    """Declared for his next Phase, before it begins."""

    who: str
    how: Literal["ego", "reflexes", "hipshot", "hurry"]

    def decide(self, decision: HeroDecision) -> None:
        state, fighter = decision.state, decision.state[self.who]
        require_able(decision, self.who)
        if (tick := next_action(state, fighter)) is None:
            raise BadInput(f"{self.who} has no Phase to come.")
        name, rule, bonus = str(self.how), MAN_HASTE, 1
        if self.how == "ego":
            rule, bonus = TIME_EGO, fighter["ego"] - fighter["dex"] - fighter.sheet.lightning_reflexes
            if bonus <= 0:
                decision.forbid(rule, f"{self.who}'s EGO is no quicker than DEX. Act in the usual order.")
        elif self.how == "reflexes":
            rule, bonus = TIME_REFLEXES, max((each.bonus for each in fighter.sheet.reflexes), default=0)
            if not bonus:
                decision.forbid(rule, f"{self.who} has no Lightning Reflexes to declare. Try `early hipshot`.")
        else:
            name = maneuver_called((HIPSHOT if self.how == "hipshot" else HURRY).name, fighter.sheet).name
            bonus = decision.dice.throw("hurry").total(1) if self.how == "hurry" else 1
        if fighter.haste and fighter.haste.tick == tick:
            decision.forbid(
                rule, f"{self.who} has already declared {fighter.haste.how} for that Phase. Undo that first."
            )
        decision.record(Hastened(self.who, Haste(tick, name, bonus), segment_of(tick), rule))
        let_in(decision, self.who)


class ContestOrder(HeroCommand, frozen=True):
    targets: tuple[str, ...]
    mental: tuple[str, ...] = ()  # those who roll EGO
    modifiers: tuple[Modifier, ...] = ()  # each is `on` one of them

    def decide(self, decision: HeroDecision) -> None:
        ensure_started(decision)
        margins = {}
        for who in self.targets:
            require_able(decision, who)
            need = characteristic_roll(decision.state[who], "ego" if who in self.mental else "dex")
            need, roll = need.plus(*one_offs(self.modifiers, who)), decision.dice.throw("contest").total(3)
            decision.record(ContestRolled(who, need, roll))
            margins[who] = need.total - roll
        first = tuple(who for who, margin in margins.items() if margin == max(margins.values()))
        decision.record(ContestDecided(first))
        if len(first) == 1:
            put_ahead(decision, first[0], self.targets, TIME_CONTEST)


class ChooseSpeed(HeroCommand, frozen=True):
    who: str
    spd: int

    def decide(self, decision: HeroDecision) -> None:
        fighter = decision.state[self.who]
        require_able(decision, self.who)
        if self.spd > (own := fighter.sheet["spd"] + sum(term.value for term in fighter.changes("spd"))):
            raise BadInput(f"{self.who} has SPD {own}, and can choose no more. Raise it with `set` or `effect`.")
        decision.record(SpeedChosen(self.who, self.spd, TIME_CHOSEN))


def put_ahead(decision: HeroDecision, who: str, others: Collection[str], rule: str) -> None:
    """Let him go before the first of these, if both have yet to act in this Segment."""
    state = decision.state
    if not state.started or state[who] not in yet_to_come(state):
        return
    unplayed = {each.name for each in yet_to_come(state)}
    if state.acting and state[state.acting].phase and state[state.acting].acted != state.tick:
        unplayed.add(state.acting)
    first = next(each.name for each in in_order(state) if each.name in unplayed and each.name in (who, *others))
    if first != who:
        decision.record(PutAhead(who, first, rule))
        let_in(decision, who)
