"""Changing the order of play: winning a contest, choosing a lower SPD."""

from collections.abc import Collection

from phasekeeper.domain.common import ensure_started
from phasekeeper.domain.hero.health.vitals import require_able
from phasekeeper.domain.hero.model.attack import Modifier, one_offs
from phasekeeper.domain.hero.model.characteristics import characteristic_roll
from phasekeeper.domain.hero.model.state import (
    FighterCommand,
    FighterEvent,
    HeroCommand,
    HeroDecision,
    HeroEvent,
    HeroState,
)
from phasekeeper.domain.hero.time.clock import let_in
from phasekeeper.domain.hero.time.speed import TIME_CHOSEN, SpeedChosen, in_order, yet_to_come
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.terms import Sum

TIME_CONTEST = Chapter("HERO", "Time and order").rule(
    "TIME-CONTEST",
    "When a holder interrupts, or two would act at once, each makes a DEX Roll, or an EGO Roll for a Mental "
    "Power. The better margin goes first, and equal margins are simultaneous.",
    gm="When to call for it. A defensive action always goes first, and needs no roll.",
)


class ContestRolled(FighterEvent, frozen=True):
    rule = TIME_CONTEST
    need: Sum
    roll: int


class ContestDecided(HeroEvent, frozen=True):
    rule = TIME_CONTEST
    targets: tuple[str, ...]  # who goes first; several, if at once


class PutAhead(FighterEvent, frozen=True):
    target: str
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(
            self.who, ahead_of=state.combatants[self.who].ahead_too(state.tick, state.tick, self.target)
        )


class ContestOrder(HeroCommand, frozen=True):
    is_check = True
    targets: tuple[str, ...]
    mental: tuple[str, ...] = ()  # those who roll EGO
    modifiers: tuple[Modifier, ...] = ()  # each is `on` one of them

    def replaces(self, state: HeroState) -> bool:
        present = [state[who] for who in self.targets if who in state.combatants]
        return any(other in self.targets for each in present for other in each.outpacing(state.tick))

    def maker(self, state: HeroState) -> str:
        return ", ".join(sorted(self.targets))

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


class ChooseSpeed(FighterCommand, frozen=True):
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
