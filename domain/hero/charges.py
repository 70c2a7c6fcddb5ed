"""Charges."""

from typing import ClassVar

from phasekeeper.domain.hero.phase import end_if_spent, spend_time
from phasekeeper.domain.hero.sheet import FULL, Attack
from phasekeeper.domain.hero.state import Fighter, HeroCommand, HeroDecision, HeroEvent, HeroState
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Chapter

CHARGES = Chapter("HERO", "END").rule(
    "CHARGES",
    "An attack with Charges uses one each time, hit or miss, in place of END. Changing a clip takes a Full Phase.",
    basis="unconfirmed",
    gm="Whether there is another clip.",
)


class ChargesUsed(HeroEvent, frozen=True):
    rule: ClassVar[str] = CHARGES
    who: str
    pool: str
    count: int
    left: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        used = state.combatants[self.who].charges_used
        return state.changing(self.who, charges_used=used | {self.pool: used.get(self.pool, 0) + self.count})


class Reloaded(HeroEvent, frozen=True):
    rule: ClassVar[str] = CHARGES
    who: str
    pool: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        used = state.combatants[self.who].charges_used
        return state.changing(self.who, charges_used={pool: n for pool, n in used.items() if pool != self.pool})


class Reload(HeroCommand, frozen=True):
    who: str
    attack: str

    def decide(self, decision: HeroDecision) -> None:
        attack = decision.state[self.who].sheet.attack(self.attack)
        if attack.charges is None:
            raise BadInput(f"{attack.name} has no Charges to reload.")
        spend_time(decision, self.who, FULL)
        decision.record(Reloaded(self.who, attack.pool or attack.name))
        end_if_spent(decision, self.who)


def charges_left(fighter: Fighter, attack: Attack) -> int | None:
    if attack.charges is None:
        return None
    return max(0, attack.charges - fighter.charges_used.get(attack.pool or attack.name, 0))


def use_charges(decision: HeroDecision, who: str, attack: Attack, count: int) -> None:
    if (left := charges_left(decision.state[who], attack)) is not None:
        decision.record(ChargesUsed(who, attack.pool or attack.name, count, max(0, left - count)))
