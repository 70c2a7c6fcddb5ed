"""Transform."""

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.advantages import ALL_OR_NOTHING
from phasekeeper.domain.hero.mechanic import AttackPower
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import Condition
from phasekeeper.domain.hero.model.state import Count, FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.hero.powers.adjustment import past_power_defense
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

TRANSFORM = Chapter("HERO", "Healing and adjusting").rule(
    "TRANSFORM",
    "A Transform's total, less Power Defense, must reach twice the target's full BODY, and he is then `transformed`. "
    "The totals of Transforms into one thing add up, unless they are All Or Nothing. He loses no BODY.",
    basis="unconfirmed",
    gm="What he becomes, what a Partial Transform shows sooner, and how it heals: `edit`, `effect` and `unmark` put "
    "those on the record.",
)

TRANSFORMED = "transformed"


class TransformMet(FighterEvent, frozen=True):
    rule = TRANSFORM
    by: str
    into: str
    points: Sum
    against: Sum
    adds_up: bool = True

    @property
    def works(self) -> bool:
        return self.points.total >= self.against.total

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        count = Count(TRANSFORM, self.into, 0 if self.works else self.points.total, entry)
        return state.counting(self.who, count) if self.adds_up else state


class Transform(AttackPower):
    called_by, rule, points = ("transform",), TRANSFORM, {5: 15, 6: 10}
    conditions = {TRANSFORMED: Condition(TRANSFORM)}

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        target, into, adds_up = decision.state[who], hit.form.affects or hit.attack, not hit.form.has(ALL_OR_NOTHING)
        points = past_power_defense(decision.state, hit, who, count, TRANSFORM)
        if adds_up and (earlier := target.counted(TRANSFORM, into)):
            points = points.plus(Term("earlier hits", earlier.value, TRANSFORM, earlier.cause))
        body = max(target["body"], 1)
        against = sum_of("Needed", Term(f"twice BODY {body}", 2 * body, TRANSFORM, target.cause("body")))
        decision.record(met := TransformMet(who, hit.who, into, points, against, adds_up))
        if met.works:
            put_condition(decision, who, TRANSFORMED, TRANSFORM)
