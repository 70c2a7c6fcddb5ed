"""Negative Combat Skill Levels: a Constant power that lowers someone's OCV or DCV."""

from typing import ClassVar, Literal

from phasekeeper.domain.hero.endurance import power_end, spend_end
from phasekeeper.domain.hero.level_rules import CSL_NEGATIVE
from phasekeeper.domain.hero.protection import protection
from phasekeeper.domain.hero.sheet import Attack
from phasekeeper.domain.hero.state import Curse, HeroCommand, HeroDecision, HeroEvent, HeroState
from phasekeeper.domain.hero.switches import DEF_SWITCH
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter, Refusal
from phasekeeper.domain.terms import Sum, Term, sum_of

CONSTANT = Chapter("HERO", "END").rule(
    "END-CONSTANT",
    "A Constant power costs its END again in each Phase in which it is kept up.",
    reading="Its user may let it go at any time.",
    firm=True,
)


class NegativeLevelsImposed(HeroEvent, frozen=True):
    rule: ClassVar[str] = CSL_NEGATIVE
    who: str
    target: str
    attack: str
    lowers: Literal["ocv", "dcv"]
    levels: Sum

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        others = _without(state, self.target, self.who, self.attack)
        curse = Curse(self.who, self.attack, self.lowers, self.levels.total, entry)
        return state.changing(self.target, curses=(*others, curse) if curse.levels else others)


class PowerReleased(HeroEvent, frozen=True):
    rule: ClassVar[str] = CSL_NEGATIVE
    who: str
    attack: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        for target in [name for name, each in state.combatants.items() if each.curses]:
            state = state.changing(target, curses=_without(state, target, self.who, self.attack))
        return state


class Release(HeroCommand, frozen=True):
    who: str
    attack: str

    def decide(self, decision: HeroDecision) -> None:
        kept = kept_up(decision.state, self.who)
        if self.attack not in kept:
            instead = f"Release {' or '.join(dict.fromkeys(kept))}." if kept else "There is nothing to release."
            raise Refusal(CONSTANT, f"{self.who} is not keeping {self.attack} up. {instead}")
        decision.record(PowerReleased(self.who, self.attack))


def _without(state: HeroState, target: str, who: str, attack: str) -> tuple[Curse, ...]:
    return tuple(each for each in state.combatants[target].curses if (each.by, each.attack) != (who, attack))


def kept_up(state: HeroState, who: str, *, not_from: int | None = None) -> list[str]:
    """His Constant powers, each once for every target that it holds, bar those that one entry imposed."""
    curses = (curse for each in state.combatants.values() for curse in each.curses)
    return [curse.attack for curse in curses if curse.by == who and curse.cause != not_from]


def impose(decision: HeroDecision, who: str, attack: Attack, target: str) -> None:
    defence = min(
        -sum(term.value for term in protection(decision.state[target], "power_defense", CSL_NEGATIVE)), attack.negative
    )
    levels = sum_of(
        "Negative levels",
        Term(attack.name, attack.negative, CSL_NEGATIVE),
        Term("Power Defense", -defence, CSL_NEGATIVE),
    )
    decision.record(NegativeLevelsImposed(who, target, attack.name, attack.lowers or "ocv", levels))


def pay_upkeep(decision: HeroDecision, who: str) -> None:
    """What he has just imposed was paid for with its attack."""
    fighter, kept = decision.state[who], kept_up(decision.state, who, not_from=decision.entry)
    spend_end(
        decision,
        who,
        *(Term(f"keeping {name} up", power_end(fighter.sheet.attack(name)), CONSTANT) for name in kept),
        *(Term(f"keeping {each.name} up", each.end, DEF_SWITCH) for each in fighter.defenses),
    )


def release_all(decision: HeroDecision, who: str) -> None:
    decision.record(*(PowerReleased(who, attack) for attack in dict.fromkeys(kept_up(decision.state, who))))
