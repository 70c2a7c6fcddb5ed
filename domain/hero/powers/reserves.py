"""END Reserves. What is drawn from one is recorded with all other END, in `health/endurance.py`."""

from collections.abc import Iterable, Sequence

from phasekeeper.domain.hero.health.endurance import END_RESERVE, reserve_left
from phasekeeper.domain.hero.mechanic import Mechanic, remark_on
from phasekeeper.domain.hero.model.questions import Usage
from phasekeeper.domain.hero.model.state import Count, FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach


class ReserveRefilled(FighterEvent, frozen=True):
    rule = END_RESERVE
    reserve: str
    end: int
    left: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        drawn = state.combatants[self.who].sheet.reserve(self.reserve).end - self.left
        return state.counting(self.who, Count(END_RESERVE, self.reserve, drawn, entry))


class Reserves(Mechanic):
    called_by = ("reserve", "reserves")

    def bars(self, state: HeroState, who: str, usages: Sequence[Usage]) -> Iterable[Breach]:
        for name in dict.fromkeys(each.ability.use.reserve for each in usages if each.ability.use.reserve):
            cost, left = sum(x.end for x in usages if x.ability.use.reserve == name), reserve_left(state[who], name)
            if cost > left:
                yield END_RESERVE, f"That takes {cost} END from {name}, which has {left}. Use fewer `points`, or wait."

    def works(self, decision: HeroDecision, who: str, usage: Usage) -> bool:
        reserve = decision.state[who].sheet.reserve(usage.ability.use.reserve)
        decision.record(*[remark_on(reserve)] * bool(reserve.note))
        return True

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal not in (Signal.TURN_ENDS, Signal.REFRESHED, Signal.MENDED):
            return
        for fighter in [decision.state[who]] if who else decision.state.combatants.values():
            for each in fighter.sheet.reserves:
                left = reserve_left(fighter, each.name)
                # One with no REC of its own is charged some other way, which takes a full rest.
                most = {Signal.TURN_ENDS: each.rec, Signal.REFRESHED: each.end * bool(each.rec)}.get(signal, each.end)
                if gained := min(most, each.end - left):
                    decision.record(ReserveRefilled(fighter.name, each.name, gained, left + gained))
