"""Negative Combat Skill Levels: a Constant power that lowers someone's OCV or DCV."""

from typing import ClassVar, Literal

from phasekeeper.domain.hero.endurance import power_end, spend_end
from phasekeeper.domain.hero.level_rules import CSL_NEGATIVE
from phasekeeper.domain.hero.protection import protection
from phasekeeper.domain.hero.sheet import Attack
from phasekeeper.domain.hero.state import Curse, HeroCommand, HeroEvent, HeroState, HeroTable
from phasekeeper.domain.hero.switches import DEF_SWITCH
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

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        others = _without(state, self.target, self.who, self.attack)
        curse = Curse(self.who, self.attack, self.lowers, self.levels.total, entry)
        return state.changing(self.target, curses=(*others, curse) if curse.levels else others)


class PowerReleased(HeroEvent, frozen=True):
    rule: ClassVar[str] = CSL_NEGATIVE
    who: str
    attack: str

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        for target in [name for name, each in state.combatants.items() if each.curses]:
            state = state.changing(target, curses=_without(state, target, self.who, self.attack))
        return state


class Release(HeroCommand, frozen=True):
    who: str
    attack: str

    def decide(self, table: HeroTable) -> None:
        kept = kept_up(table.state, self.who)
        if self.attack not in kept:
            instead = f"Release {' or '.join(dict.fromkeys(kept))}." if kept else "There is nothing to release."
            raise Refusal(CONSTANT, f"{self.who} is not keeping {self.attack} up. {instead}")
        table.record(PowerReleased(self.who, self.attack))


def _without(state: HeroState, target: str, who: str, attack: str) -> tuple[Curse, ...]:
    return tuple(each for each in state.combatants[target].curses if (each.by, each.attack) != (who, attack))


def kept_up(state: HeroState, who: str, *, not_from: int | None = None) -> list[str]:
    """His Constant powers, each once for every target that it holds, bar those that one entry imposed."""
    curses = (curse for each in state.combatants.values() for curse in each.curses)
    return [curse.attack for curse in curses if curse.by == who and curse.cause != not_from]


def impose(table: HeroTable, who: str, attack: Attack, target: str) -> None:
    defence = min(
        -sum(term.value for term in protection(table.state[target], "power_defense", CSL_NEGATIVE)), attack.negative
    )
    levels = sum_of(
        "Negative levels",
        Term(attack.name, attack.negative, CSL_NEGATIVE),
        Term("Power Defense", -defence, CSL_NEGATIVE),
    )
    table.record(NegativeLevelsImposed(who, target, attack.name, attack.lowers or "ocv", levels))


def pay_upkeep(table: HeroTable, who: str) -> None:
    """What he has just imposed was paid for with its attack."""
    fighter, kept = table.state[who], kept_up(table.state, who, not_from=table.entry)
    spend_end(
        table,
        who,
        *(Term(f"keeping {name} up", power_end(fighter.sheet.attack(name)), CONSTANT) for name in kept),
        *(Term(f"keeping {each.name} up", each.end, DEF_SWITCH) for each in fighter.defenses),
    )


def release_all(table: HeroTable, who: str) -> None:
    table.record(*(PowerReleased(who, attack) for attack in dict.fromkeys(kept_up(table.state, who))))
