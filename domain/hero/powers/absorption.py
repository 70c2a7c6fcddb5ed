"""Absorption."""

from phasekeeper.domain.hero.attack.protection import is_any
from phasekeeper.domain.hero.mechanic import SwitchedPower
from phasekeeper.domain.hero.model.questions import Blow
from phasekeeper.domain.hero.model.sheet import ConstantPower, Edition, parted
from phasekeeper.domain.hero.model.state import DEAD, HeroDecision, Signal
from phasekeeper.domain.hero.powers.adjustment import Adjustment, fade
from phasekeeper.domain.hero.powers.switches import powers_on
from phasekeeper.domain.hero.powers.tally import Tallied
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term, sum_of

ABSORPTION = Chapter("HERO", "Healing and adjusting").rule(
    "ABSORPTION",
    "Once he has taken the damage, each BODY that was rolled against someone who absorbs such attacks gives him a "
    "Character Point, as an Aid would. In one Segment he gains no more than his dice roll, and in all no more than "
    "they could roll. In 6th Edition the limits are its levels, and twice that.",
    reading="The dice are rolled at the first such blow of each Segment.",
)


class Absorption(SwitchedPower):
    name, rule, called_by = "absorption", ABSORPTION, ("absorption", ABSORPTION)
    always_on, needs = True, ("levels", "against", "affects")

    def points(self, levels: int, edition: Edition) -> int:
        return levels * (5 if edition == 5 else 1)

    def suffers(self, decision: HeroDecision, blow: Blow) -> None:
        who = blow.target.name
        for power in powers_on(decision.state, who, self.name):
            if blow.body and is_any(blow.hit, power.against) and DEAD not in decision.state[who].conditions:
                _absorb(decision, who, power, blow.body)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal is Signal.TURN_ENDS:
            fade(decision, ABSORPTION)


def _absorb(decision: HeroDecision, who: str, power: ConstantPower, body: int) -> None:
    fighter, now, fifth = decision.state[who], decision.state.tick, decision.state.edition == 5
    levels, limit_name = power.levels, f"{power.name}'s limit"
    limit = fighter.count(ABSORPTION, limit_name, now) if fifth else levels
    if fifth and levels and not limit:
        limit = decision.dice.throw("absorption").total(levels)
        decision.record(Tallied(who, ABSORPTION, limit_name, limit, now))
    so_far = fighter.count(ABSORPTION, power.name, now)
    points = sum_of("Points", Term("BODY rolled", body, ABSORPTION))
    points = points.at_most(max(0, limit - so_far), f"past {limit} in one Segment", ABSORPTION)
    if points.total:
        decision.record(Tallied(who, ABSORPTION, power.name, so_far + points.total, now))
        most = power.most or levels * (6 if fifth else 2)
        absorbed = Adjustment(power.name, ABSORPTION, most, power.fade, power.only_restores)
        absorbed.make(decision, who, parted(power.affects), points)
