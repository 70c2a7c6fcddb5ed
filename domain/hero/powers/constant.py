"""Constant attacks, which strike again in each of their maker's Phases."""

from collections.abc import Iterable

from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import CONSTANT, UNCONTROLLED
from phasekeeper.domain.hero.attack.apply import deal
from phasekeeper.domain.hero.attack.odds import odds_against
from phasekeeper.domain.hero.attack.prepare import prepare
from phasekeeper.domain.hero.mechanic import POWERS, Mechanic
from phasekeeper.domain.hero.model.abilities import LIMITS
from phasekeeper.domain.hero.model.attack import Declaration, Details, Hit
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import STRIKE, Attack
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Signal, Tick
from phasekeeper.domain.hero.powers.kept_up import KeptUp
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach

CONSTANT_ATTACK = LIMITS.rule(
    "CONSTANT-ATTACK",
    "A Constant attack that has hit does its damage again as each of its maker's Phases comes, with no roll and no "
    "action, for as long as he keeps it up. An Uncontrolled one may instead be given the END for some Phases at the "
    "start, and then runs whatever becomes of him, unless he leaves the fight.",
    reading="A maneuver or a Push adds only to the first damage, but what was given up to Spread it stays lost. "
    "Later damage is rolled for each target by itself.",
    gm="Who enters or leaves its area: `hurt` deals the damage, and `release` ends it.",
)


class Sustained(KeptUp, frozen=True):
    kind = "constant attack"
    declared: Declaration
    wait: bool  # for the table's dice
    began: Tick  # one that is slow may go off just as a Phase of his comes
    phases: int  # that are left of an Uncontrolled one; 0 if he keeps it up

    @property
    def uses(self) -> tuple[tuple[str, int], ...]:
        return () if self.phases else ((self.attack, self.points),)

    @property
    def figures(self) -> dict[str, str]:
        return {self.attack: f"by {self.by}"}

    def made_with(self, state: HeroState) -> Attack | None:
        return prepare(state, self.declared).form

    def is_broken(self, signal: Signal, who: str, others: tuple[str, ...]) -> bool:
        if signal in (Signal.LEFT, Signal.REFRESHED):
            return who in (self.by, self.on)
        return who == self.by and signal in self.maker_breaks and not self.phases

    def upkeep(self, state: HeroState) -> int:
        return 0 if self.phases or self.began == state.tick else KeptUp.upkeep(self, state)

    def recurs(self, decision: HeroDecision) -> None:
        if self.began == (state := decision.state).tick:
            return
        decision.record(ConstantStruck(self.by, self.on, self.attack, self.cause, last=self.phases == 1))
        if hit := odds_against(state, prepare(state, self.declared), self.on).hit:
            with decision.dice.against(self.on):
                deal(decision, hit, wait=self.wait and state[self.by].phase is not None)

    def end(self, decision: HeroDecision) -> None:
        decision.record(ConstantEnded(self.by, self.on, self.attack, self.cause))


class ConstantBegan(FighterEvent, frozen=True):
    rule = CONSTANT_ATTACK
    target: str
    plan: Declaration
    wait: bool = False
    phases: int = 0

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        name = self.plan.attack
        points = dict(self.plan.how.points).get(name, 0)
        new = Sustained(self.who, self.target, entry, name, points, self.plan, self.wait, state.tick, self.phases)
        return state.replacing(Sustained.find(state, by=self.who, on=self.target, attack=name, cause=entry), new=new)


class ConstantStruck(FighterEvent, frozen=True):
    rule = CONSTANT_ATTACK
    is_blow = True
    target: str
    attack: str
    cause: EntryNumber
    last: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        old = Sustained.find(state, by=self.who, on=self.target, attack=self.attack, cause=self.cause)
        if old is None or not old.phases:
            return state
        return state.replacing(old, new=None if self.last else replace(old, phases=old.phases - 1))


class ConstantEnded(FighterEvent, frozen=True):
    rule = CONSTANT_ATTACK
    target: str
    attack: str
    cause: EntryNumber

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(Sustained.find(state, by=self.who, on=self.target, attack=self.attack, cause=self.cause))


class ConstantAttacks(Mechanic):
    called_by, heeds = (CONSTANT, UNCONTROLLED), ("phases",)

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        name = prepared.attack.name
        if prepared.held_back:
            yield CONSTANT_ATTACK, f"{name} is Constant, and cannot be held back. Make it a plain attack."
        if prepared.how.phases and not prepared.attack.has(UNCONTROLLED):
            yield CONSTANT_ATTACK, f"{name} is not Uncontrolled, so it is paid for as it goes. Leave `phases` out."

    def lands(self, decision: HeroDecision, prepared: PreparedAttack, hit: Hit, *, wait: bool) -> None:
        attack, how, power = prepared.attack, prepared.how, POWERS.get(hit.form.power)
        if power and power.kept_up:
            return
        distances = dict(hit.distances)
        kept = Details(
            points=how.points, level=how.level, trait=how.trait, using=how.using, sfx=how.sfx, spread=how.spread
        )
        for target in hit.targets:
            far = (distances[target],) if target in distances else ()
            plan = Declaration(
                hit.who, (target,), attack.name, STRIKE.name, prepared.declared.range, replace(kept, distances=far)
            )
            decision.record(ConstantBegan(hit.who, target, plan, wait, how.phases * attack.has(UNCONTROLLED)))
