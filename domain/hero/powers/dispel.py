"""Dispel."""

from collections.abc import Iterable

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.advantages import points_of
from phasekeeper.domain.hero.model.abilities import POWER_POINTS
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import Ability
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.hero.powers.adjustment import past_power_defense
from phasekeeper.domain.hero.powers.kept_up import KeptUp, put_an_end_to
from phasekeeper.domain.hero.powers.switches import in_use
from phasekeeper.domain.hero.powers.traits import AimedAtTraits, abilities_called, values_of
from phasekeeper.domain.rulebook import Breach, Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

DISPEL = Chapter("HERO", "Healing and adjusting").rule(
    "DISPEL",
    "If a Dispel's total, less Power Defense, is more than the Active Points of a power, that power goes off. "
    "Otherwise nothing happens. Its owner may start it afresh. Each level of Difficult To Dispel doubles the points. A "
    "characteristic cannot be Dispelled.",
    reading="It is aimed at the power's owner, also for what he keeps up at a distance. Of several powers that fit, it "
    "takes the first that is on, unless `on` names another. One that is on at fewer points counts only those.",
    gm="A held Dispel against an attack as it is made: the log gives the comparison, and `amend` can drop the attack.",
)


class DispelMet(FighterEvent, frozen=True):
    rule = DISPEL
    by: str
    power: str
    points: Sum
    against: Sum

    @property
    def works(self) -> bool:
        return self.points.total > self.against.total


class Dispel(AimedAtTraits):
    called_by, rule, points = ("dispel",), DISPEL, {5: 3, 6: 3}

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        yield from super().check(state, prepared)
        traits = prepared.form.traits
        if all(each in values_of(state.edition) for each in traits) and not any(
            abilities_called(state[who].sheet, each) for who in prepared.declared.targets for each in traits
        ):
            yield DISPEL, f"{prepared.attack.name} works only on a power. Name one of the target's, with `on`."

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        points = past_power_defense(decision.state, hit, who, count, DISPEL)
        for trait in hit.form.traits:
            if fitting := abilities_called(decision.state[who].sheet, trait):
                running = (each for each in fitting if _is_running(decision.state, who, each))
                _dispel(decision, hit.who, who, next(running, fitting[0]), points)
            else:
                decision.record(PointedOut(DISPEL, f"{who} has no {trait} to Dispel."))


def _is_running(state: HeroState, who: str, ability: Ability) -> bool:
    return ability.name in in_use(state, who) or bool(KeptUp.find(state, by=who, attack=ability.name))


def _dispel(decision: HeroDecision, by: str, who: str, ability: Ability, points: Sum) -> None:
    fighter = decision.state[who]
    if not (active := points_of(ability, fighter.sheet.edition)):
        text = (
            f"The sheet gives no Active Points for {ability.name}. If they are under {points.total}, `switch` it off."
        )
        decision.record(PointedOut(DISPEL, text))
        return
    against = sum_of("Active Points", Term(ability.name, active, DISPEL), *fighter.changes(ability.name))
    unused = max(0, against.total - in_use(decision.state, who).get(ability.name, against.total))
    against = against.plus(Term("not in use", -unused, POWER_POINTS))
    against = against.plus(
        Term("Difficult To Dispel", against.total * (2**ability.use.difficult_to_dispel - 1), DISPEL)
    )
    decision.record(met := DispelMet(who, by, ability.name, points, against))
    if met.works:
        put_an_end_to(decision, who, ability.name)
