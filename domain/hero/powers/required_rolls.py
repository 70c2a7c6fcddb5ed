"""Powers that work only on a roll: an Activation Roll or a skill's, and Burnout and Jammed."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.mechanic import Mechanic, Usage
from phasekeeper.domain.hero.model.abilities import LIMITS
from phasekeeper.domain.hero.model.measures import round_down_half
from phasekeeper.domain.hero.model.sheet import Ability, Defense
from phasekeeper.domain.hero.model.state import Count, Fighter, FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.hero.powers.switches import stop_using
from phasekeeper.domain.hero.rolls import activates, chance, roll_against
from phasekeeper.domain.hero.skills import own_skill
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Breach
from phasekeeper.domain.terms import Sum, Term

POWER_ROLL = LIMITS.rule(
    "POWER-ROLL",
    "A power that Requires A Roll works only if its skill roll is made, at -1 for each 10 Active Points used, or each "
    "5 or 20 if it was so bought. A half rounds down. A Constant power is rolled for as it is switched on.",
    reading="A failure still costs the action, the END and the Charge.",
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


def required_roll(fighter: Fighter, ability: Ability, points: int) -> Sum | None:
    """The skill roll that it takes to use so many of its Active Points."""
    name, use = ability.name, ability.use
    if not use.skill:
        return None
    if (skill := own_skill(fighter, use.skill)) is None:
        raise BadInput(f"{name} requires a roll of {use.skill}, which {fighter.name} lacks. Add it with `edit`.")
    penalty = round_down_half(points, use.skill_per) if use.skill_per else 0
    return skill.plus(Term(f"{name} at {points} points", -penalty, POWER_ROLL))
