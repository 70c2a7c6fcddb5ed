"""Powers that work only on a roll: an Activation Roll or a skill's, and Burnout and Jammed."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.health.vitals import disability
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.abilities import LIMITS
from phasekeeper.domain.hero.model.measures import round_down_half
from phasekeeper.domain.hero.model.questions import Usage
from phasekeeper.domain.hero.model.sheet import Ability, Defense, Edition, Switchable
from phasekeeper.domain.hero.model.state import Count, Fighter, FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.hero.powers.kept_up import KeptUp
from phasekeeper.domain.hero.powers.switches import POWER_ON, come_on, in_use, is_on, points_now, stop_using
from phasekeeper.domain.hero.powers.tally import Tallied
from phasekeeper.domain.hero.rolls import activates, chance, roll_against
from phasekeeper.domain.hero.skills import own_skill
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Breach
from phasekeeper.domain.terms import Sum, Term

POWER_ROLL = LIMITS.rule(
    "POWER-ROLL",
    "A power that Requires A Roll works only if its skill roll is made, at -1 for each 10 Active Points used, or each "
    "5 or 20 if it was so bought. A half rounds down. A Constant power is rolled for as it is switched on, and "
    "again as each later Phase comes if it was so bought or has a 5th Edition Activation Roll.",
    reading="A failure still costs the action, the END and the Charge. The engine makes the later rolls, and a failure "
    "ends the power. One that the sheet has on at no END is tried again in his next Phase.",
)
POWER_LOST = LIMITS.rule(
    "POWER-LOST",
    "A power with Burnout that fails its roll works this once, and is then lost. One that is Jammed is lost at once.",
    basis="unconfirmed",
    reading="`reload` puts it right again.",
)


class PowerLost(FighterEvent, frozen=True):
    rule = POWER_LOST
    power: str
    jammed: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.counting(self.who, Count(POWER_LOST, self.power, 1, entry, wear=True))


class RequiredRolls(Mechanic):
    called_by = ("activation", "skill", "failure")
    dice = {"skill": PointedOut(POWER_ROLL, "No skill roll was required, so that one is not used.")}

    def bars(self, state: HeroState, who: str, usages: Sequence[Usage]) -> Iterable[Breach]:
        for ability in (each.ability for each in usages):
            if state[who].count(POWER_LOST, ability.name):
                how = "is jammed" if ability.use.failure == "jammed" else "has burnt out"
                yield POWER_LOST, f"{ability.name} {how}. Use something else, or `reload` it."

    def works(self, decision: HeroDecision, who: str, usage: Usage) -> bool:
        ability = usage.ability
        need = None if isinstance(ability, Defense) else ability.activation  # a defence's is made for each hit
        made = need is None or activates(decision, who, ability.name, need)
        if made and (skill := required_roll(decision.state[who], ability, usage.points)):
            made = roll_against(decision, who, skill, "skill") is not None
        if not made and ability.use.failure:
            decision.record(PowerLost(who, ability.name, ability.use.failure == "jammed"))
        return made or ability.use.failure == "burnout"

    def falters(self, decision: HeroDecision, who: str, defense: Defense) -> bool:
        if defense.use.failure:
            decision.record(PowerLost(who, defense.name, defense.use.failure == "jammed"))
            stop_using(decision, who, defense.name)
        return defense.use.failure == "burnout"

    def chance_to_work(self, fighter: Fighter, usage: Usage) -> Fraction:
        ability, skill = usage.ability, required_roll(fighter, usage.ability, usage.points)
        needs = [] if ability.use.failure == "burnout" else [ability.activation, skill.total if skill else None]
        return prod((chance(need) for need in needs if need is not None), start=Fraction(1))


class RolledEachPhase(Mechanic):
    called_by = ("powers", "limits", KeptUp.family)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal is not Signal.PHASE_CAME:
            return
        state, fighter = decision.state, decision.state[who]
        rolled = [each for each in fighter.sheet.abilities if _is_rolled_again(each, state.edition)]
        if not rolled or fighter.count(POWER_ROLL, "") == fighter.phases:  # a Phase that is put off comes twice
            return
        decision.record(Tallied(who, POWER_ROLL, "", fighter.phases))
        kept, used = [each.attack for each in KeptUp.every(state, by=who)], in_use(state, who)
        for each in rolled:
            if each.name in used and (each.name in kept or is_on(state, who, each.name)):
                _roll_again(decision, who, Usage(each, used[each.name], 0))
            elif isinstance(each, Switchable) and fighter.count(POWER_ROLL, each.name) and not disability(fighter):
                _roll_again(decision, who, Usage(each, points_now(fighter, each), 0))


def _is_rolled_again(ability: Ability, edition: Edition) -> bool:
    if isinstance(ability, Defense):
        return ability.use.every_phase and bool(ability.use.skill)
    return ability.use.every_phase or (edition == 5 and ability.activation is not None)


def _roll_again(decision: HeroDecision, who: str, usage: Usage) -> None:
    ability, name = usage.ability, usage.ability.name
    works = not decision.state[who].count(POWER_LOST, name) and RequiredRolls().works(decision, who, usage)
    if not works:
        stop_using(decision, who, name)
    if isinstance(ability, Switchable):
        decision.record(Tallied(who, POWER_ROLL, name, int(not works and ability.on and not ability.end)))
        if works:
            come_on(decision, who, ability)
        else:
            decision.record(Tallied(who, POWER_ON, name, decision.state[who].phases))


def required_roll(fighter: Fighter, ability: Ability, points: int) -> Sum | None:
    """The skill roll that it takes to use so many of its Active Points."""
    name, use = ability.name, ability.use
    if not use.skill:
        return None
    if (skill := own_skill(fighter, use.skill)) is None:
        raise BadInput(f"{name} requires a roll of {use.skill}, which {fighter.name} lacks. Add it with `edit`.")
    penalty = round_down_half(points, use.skill_per) if use.skill_per else 0
    return skill.plus(Term(f"{name} at {points} points", -penalty, POWER_ROLL))
