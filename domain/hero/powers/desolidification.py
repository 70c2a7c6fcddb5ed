"""Desolidification."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.advantages import NND
from phasekeeper.domain.hero.levels.coverage import names_attack
from phasekeeper.domain.hero.mechanic import Guard, Intent, PreparedAttack, SwitchedPower
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import Condition
from phasekeeper.domain.hero.model.sheet import Attack, ConstantPower
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Ongoing, Signal
from phasekeeper.domain.hero.powers.switches import KeptOn
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach, Chapter
from phasekeeper.domain.terms import Sum

DESOLIDIFICATION = Chapter("HERO", "Other attacks").rule(
    "DESOLIDIFICATION",
    "Physical and energy attacks pass through someone `desolid`, Drains and NNDs too. Mental attacks, Flashes and "
    "Presence Attacks reach him, as does an attack with Affects Desolid or one that his power names as its weakness. "
    "His own attacks, even mental ones, need Affects Physical World. Two who are desolid can touch if their powers "
    "share a special effect. As he turns desolid he slips out of whatever held him, and lets go of anyone he held.",
    reading="An attack that passes through is paid for, and not rolled. `hurt` reaches him if it is `mental` or "
    "`direct`, or if its label is his weakness.",
    gm="What he breathes, and an Advantage that reaches only one kind of Desolidification: `allow` lets such an attack "
    "through. An Entangle that would still hold him as he turns desolid.",
)

DESOLID = "desolid"
AFFECTS_DESOLID, AFFECTS_PHYSICAL = "affects desolid", "affects physical world"
_UNFELT = ("flash", "darkness", "wall")  # which need not touch him


class PassedThrough(FighterEvent, frozen=True):
    rule = DESOLIDIFICATION


class SlippedFree(FighterEvent, frozen=True):
    """What `by` had on `target` ends, because `who`, one of the two, has turned desolid."""

    rule = DESOLIDIFICATION
    kind: str
    by: str
    target: str
    attack: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        between = (each for each in Ongoing.every(state, by=self.by, on=self.target) if each.kind == self.kind)
        return state.replacing(*(each for each in between if (x := each.made_with(state)) and x.name == self.attack))


class Desolidification(SwitchedPower):
    name, price, called_by = "desolidification", (40, 0), (DESOLID,)
    conditions = {DESOLID: Condition(DESOLIDIFICATION)}
    advantages = {AFFECTS_DESOLID: (2, 2), AFFECTS_PHYSICAL: (8, 8)}

    def forbids(self, state: HeroState, intent: Intent) -> Iterable[Breach]:
        who, attack = intent.who, intent.attack
        if (
            intent.does == "attack"
            and attack
            and not all(_has_effect(state, who, attack, each) for each in intent.targets or [""])
        ):
            yield (
                DESOLIDIFICATION,
                f"{who} is desolid, and {attack.name} does not affect the physical world. `switch` that off first.",
            )

    def guards(self, state: HeroState, prepared: PreparedAttack, target: str, ocv: Sum) -> Guard | None:
        if _reaches(state, prepared.fighter.name, prepared.attack, target) or prepared.form.power in _UNFELT:
            return None
        return Guard(DESOLID, Fraction(1), partial(_passes_through, target))

    def shields(self, decision: HeroDecision, hit: Hit, who: str, body: int) -> bool:
        """An attack has been stopped already, so this is for hazards. The GM's `direct` damage is an NND."""
        hazard = replace(hit.form, name=hit.attack)
        return not (hit.who or hazard.has(NND) or _reaches(decision.state, "", hazard, who)) and _passes_through(
            who, decision
        )

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        for each in decision.state.ongoing if signal is Signal.MARKED and _is_desolid(decision.state, who) else ():
            if slipped := _slipping(decision.state, who, each):
                decision.record(slipped)
                for name, condition in zip((each.by, each.on), each.gives, strict=True):
                    if condition and not decision.state.giving(name, condition):
                        put_condition(decision, name, condition, DESOLIDIFICATION, on=False)


def _is_desolid(state: HeroState, who: str) -> bool:
    return who in state.combatants and DESOLID in state[who].conditions


def _powers(state: HeroState, who: str) -> list[ConstantPower]:
    return [each.power for each in state.giving(who, DESOLID) if isinstance(each, KeptOn)]


def _can_touch(state: HeroState, who: str, other: str) -> bool:
    own, others = ({tag.casefold() for each in _powers(state, name) for tag in each.tags} for name in (who, other))
    return who == other or bool(own & others)


def _has_effect(state: HeroState, who: str, attack: Attack, target: str) -> bool:
    """Whether the attack leaves its maker."""
    minds = attack.kind == "mental" and _is_desolid(state, target)
    return not _is_desolid(state, who) or bool(attack.has(AFFECTS_PHYSICAL)) or minds or _can_touch(state, who, target)


def _reaches(state: HeroState, who: str, attack: Attack, target: str) -> bool:
    if not _is_desolid(state, target) or attack.kind == "mental" or attack.has(AFFECTS_DESOLID):
        return True
    weaknesses = (name for each in _powers(state, target) for name in each.against)
    return any(names_attack(name, attack) for name in weaknesses) or _can_touch(state, who, target)


def _slipping(state: HeroState, who: str, ongoing: Ongoing) -> SlippedFree | None:
    by, on, attack = ongoing.by, ongoing.on, ongoing.made_with(state)
    if attack and (
        (who == on and not _reaches(state, by, attack, on)) or (who == by and not _has_effect(state, by, attack, on))
    ):
        return SlippedFree(who, ongoing.kind, by, on, attack.name)
    return None


def _passes_through(who: str, decision: HeroDecision) -> bool:
    if decision.excuses(DESOLIDIFICATION, f"{who} is desolid, and is reached all the same."):
        return False
    decision.record(PassedThrough(who))
    return True
