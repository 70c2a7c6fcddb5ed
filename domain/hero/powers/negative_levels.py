"""Negative Combat Skill Levels: a Constant power that lowers someone's OCV or DCV."""

from collections.abc import Iterable
from typing import Literal

from phasekeeper.domain.hero.attack.protection import protection
from phasekeeper.domain.hero.health.endurance import power_end
from phasekeeper.domain.hero.levels.rules import CSL_NEGATIVE
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.questions import Intent, PreparedAttack, Query
from phasekeeper.domain.hero.model.sheet import Attack, HeroSheet
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Ongoing, Signal
from phasekeeper.domain.hero.powers.kept_up import CONSTANT
from phasekeeper.domain.hero.powers.switches import pay_or_stop
from phasekeeper.domain.hero.time.recovery import REC_ACTION
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach
from phasekeeper.domain.terms import Sum, Term, sum_of


class Curse(Ongoing, frozen=True):
    kind, maker_breaks = "curse", (Signal.POWERS_OFF, Signal.REFRESHED)
    attack: str
    lowers: Literal["ocv", "dcv"]
    levels: int

    @property
    def uses(self) -> tuple[tuple[str, int], ...]:
        return ((self.attack, 0),)

    def needs(self, sheet: HeroSheet) -> object:
        return [each for each in sheet.attacks if each.name == self.attack]

    @property
    def figures(self) -> dict[str, str]:
        return {self.attack: f"-{self.levels} {self.lowers.upper()}"}

    def made_with(self, state: HeroState) -> Attack | None:
        return state[self.by].sheet.attack(self.attack)

    def end(self, decision: HeroDecision) -> None:
        decision.record(PowerReleased(self.by, self.attack))


class NegativeLevelsImposed(FighterEvent, frozen=True):
    rule = CSL_NEGATIVE
    target: str
    attack: str
    lowers: Literal["ocv", "dcv"]
    levels: Sum

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        old = Curse.find(state, by=self.who, on=self.target, attack=self.attack)
        curse = Curse(self.who, self.target, entry, self.attack, self.lowers, self.levels.total)
        return state.replacing(old, new=curse if curse.levels else None)


class PowerReleased(FighterEvent, frozen=True):
    rule = CSL_NEGATIVE
    attack: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(*(each for each in Curse.every(state, by=self.who) if each.attack == self.attack))


class NegativeLevels(Mechanic):
    called_by = ("negative", Curse.kind)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        prepared.no_range = CSL_NEGATIVE

    def strikes(self, decision: HeroDecision, prepared: PreparedAttack, target: str) -> None:
        attack, defence = prepared.attack, protection(decision.state[target], "power_defense", CSL_NEGATIVE)
        resisted = Term("Power Defense", max(sum(term.value for term in defence), -attack.negative), CSL_NEGATIVE)
        levels = sum_of("Negative levels", Term(attack.name, attack.negative, CSL_NEGATIVE), resisted)
        decision.record(
            NegativeLevelsImposed(prepared.fighter.name, target, attack.name, attack.lowers or "ocv", levels)
        )

    def forbids(self, state: HeroState, intent: Intent) -> Iterable[Breach]:
        if intent.rests and (curse := Curse.find(state, by=intent.who)):
            yield REC_ACTION, f"{intent.who} is keeping {curse.attack} up. Type `release {curse.attack}` first."

    def terms(self, state: HeroState, query: Query) -> None:
        for each in Curse.every(state, on=query.fighter.name):
            if each.lowers == query.of:
                query.terms.append(Term(f"{each.by}'s {each.attack}", -each.levels, CSL_NEGATIVE, each.cause))

    def upkeep(self, decision: HeroDecision, who: str) -> Iterable[Term]:
        sheet = decision.state[who].sheet
        for each in Curse.every(decision.state, by=who):
            if each.cause != decision.entry:  # what he has just imposed was paid for with its attack
                attack = sheet.attack(each.attack)
                end = 0 if attack.use.end_to_start else power_end(attack, sheet.edition)
                cost = Term(f"keeping {each.attack} up", end, CONSTANT)
                if attack.use.reserve:
                    pay_or_stop(decision, who, attack, cost)
                else:
                    yield cost
