"""What actions cost in END, and what happens when there is none left."""

from functools import lru_cache

from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import HALF_END, ZERO_END, points_paid_for
from phasekeeper.domain.hero.health.vitals import update_conditions
from phasekeeper.domain.hero.mechanic import POWERS
from phasekeeper.domain.hero.model.measures import end_for
from phasekeeper.domain.hero.model.sheet import Ability, Attack, Edition
from phasekeeper.domain.hero.model.state import UNCONSCIOUS, Count, Fighter, FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term

_chapter = Chapter("HERO", "END")
END_POWER = _chapter.rule(
    "END-POWER",
    "A power costs 1 END for each 10 Active Points, its Advantages included, and at least 1. Reduced Endurance "
    "halves or removes that. In 5th Edition an Aid costs none.",
)
END_STR = _chapter.rule(
    "END-STR",
    "STR costs 1 END for each 10 points used, or each 5 in a Heroic campaign. A weapon costs only its STR. "
    "STR that broke a hold is not paid for again in the same Phase. Reduced Endurance halves or removes it.",
    reading="A HTH attack uses all his STR; a Ranged weapon uses its STR Minimum.",
)
END_MANEUVER = _chapter.rule("END-MANEUVER", "A maneuver that uses no STR, such as Block or Dodge, costs 1 END.")
END_MOVE = _chapter.rule(
    "END-MOVE",
    'Movement costs 1 END for each 5" or 10 m.',
    reading="Each move is paid for by itself, so give two Half Moves as one `move full`.",
    gm="The END of the movement in a Move By or Move Through.",
    basis="unconfirmed",
)
END_RESERVE = _chapter.rule(
    "END-RESERVE",
    "A power that draws on an END Reserve takes its END from there alone, and fails when there is too little. The "
    "reserve regains its own REC after each Segment 12, even if its owner is Knocked Out.",
    reading="His own Recoveries do not fill it. The END of the STR behind such a power is still his own.",
)
END_BURN = _chapter.rule(
    "END-BURN", "Someone short of END takes 1d6 STUN for each 2 END he lacks, or part of 2, with no defence."
)


class EndSpent(FighterEvent, frozen=True):
    cost: Sum
    short: int = 0

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter, end = state.combatants[self.who], self.cost.total - self.short
        return state.having(replace(fighter, end=fighter.end - end, aided=fighter.aided and fighter.aid_left(end=end)))


class ReserveDrawn(FighterEvent, frozen=True):
    rule = END_RESERVE
    reserve: str
    cost: Sum
    left: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        drawn = state.combatants[self.who].count(END_RESERVE, self.reserve) + self.cost.total
        return state.counting(self.who, Count(END_RESERVE, self.reserve, drawn, entry))


class StunBurned(FighterEvent, frozen=True):
    rule = END_BURN
    stun: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.having(state.combatants[self.who].losing(stun=self.stun))


@lru_cache(maxsize=1024)
def power_end(attack: Attack, edition: Edition) -> int:
    """The attack's own END, without that of the STR behind it."""
    if attack.end is not None:
        return attack.end
    free = attack.power in POWERS and edition not in POWERS[attack.power].costs_end
    if attack.str_min is not None or attack.charges is not None or attack.has(ZERO_END) or free:
        return 0
    full = end_for(points_paid_for(attack, edition), 10)
    return end_for(full, 2) if attack.has(HALF_END) else full


def spend_end(decision: HeroDecision, who: str, *costs: Term) -> None:
    cost, fighter = Sum("END", ()).plus(*costs), decision.state[who]
    if not (total := cost.total) or UNCONSCIOUS in fighter.conditions:  # being Knocked Out has taken it all
        return
    short = max(0, total - max(fighter.end, 0))
    decision.record(EndSpent(who, cost, short))
    if short and fighter.sheet.automaton != "takes no stun":
        decision.record(StunBurned(who, decision.dice.throw("burn").total((short + 1) // 2)))
        update_conditions(decision, fighter)


def end_at_hand(fighter: Fighter, ability: Ability) -> int:
    """What is left where this ability takes its END from."""
    return reserve_left(fighter, ability.use.reserve) if ability.use.reserve else fighter.end


def reserve_left(fighter: Fighter, name: str) -> int:
    return max(0, fighter.sheet.reserve(name).end - fighter.count(END_RESERVE, name))


def pay_for(decision: HeroDecision, who: str, ability: Ability, cost: Term) -> None:
    if not (reserve := ability.use.reserve):
        spend_end(decision, who, cost)
    elif cost.value:
        left = reserve_left(decision.state[who], reserve)
        drawn = Sum("END", (cost,)).at_most(left, "more than it holds", END_RESERVE)
        decision.record(ReserveDrawn(who, reserve, drawn, left - drawn.total))
