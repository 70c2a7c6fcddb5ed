"""Regeneration."""

from phasekeeper.domain.hero.attack.protection import is_any
from phasekeeper.domain.hero.health.vitals import update_conditions
from phasekeeper.domain.hero.mechanic import SwitchedPower
from phasekeeper.domain.hero.model.abilities import TURN
from phasekeeper.domain.hero.model.questions import Blow
from phasekeeper.domain.hero.model.sheet import ConstantPower, Edition
from phasekeeper.domain.hero.model.state import DEAD, HeroDecision, Signal
from phasekeeper.domain.hero.powers.healing import Healed, wounds
from phasekeeper.domain.hero.powers.switches import KeptOn
from phasekeeper.domain.hero.powers.tally import Tallied
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term, sum_of

REGENERATION = Chapter("HERO", "Healing and adjusting").rule(
    "REGENERATION",
    "Regeneration restores its BODY after each Segment 12, or as seldom as it is bought, with no roll and even to "
    "someone Knocked Out. It owes nothing to earlier Healing. It does not mend the wounds against which it fails.",
    basis="unconfirmed",
    reading="It comes after someone dying has lost his 1 BODY. A longer time is counted in Turns from the start of the "
    "fight, so once a minute is after every fifth Turn.",
)


class Regeneration(SwitchedPower):
    name, rule, called_by, always_on, needs = "regeneration", REGENERATION, ("regeneration",), True, ("levels",)

    def points(self, levels: int, edition: Edition) -> int:
        return levels * (20 if edition == 5 else 16)

    def suffers(self, decision: HeroDecision, blow: Blow) -> None:
        target, body = blow.target, blow.taken[1].total
        for power in target.sheet.powers if body else ():
            if power.power == self.name and is_any(blow.hit, power.against):
                lasting = min(target.count(REGENERATION, power.name), wounds(target, "body"))
                decision.record(Tallied(target.name, REGENERATION, power.name, lasting + body, wear=True))

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        for each in KeptOn.every(decision.state) if signal is Signal.TURN_ENDS else ():
            if each.power.power == self.name and decision.state.turn % max(1, each.power.every // TURN) == 0:
                _regenerate(decision, each.by, each.power)


def _regenerate(decision: HeroDecision, who: str, power: ConstantPower) -> None:
    before = decision.state[who]
    if DEAD in before.conditions or not (lost := wounds(before, "body")):
        return
    amount = sum_of("BODY", Term(power.name, power.levels, REGENERATION))
    amount = amount.at_most(lost, "past the starting value", REGENERATION)
    mendable = max(0, lost - before.count(REGENERATION, power.name))
    if (amount := amount.at_most(mendable, "wounds that it cannot mend", REGENERATION)).total:
        decision.record(Healed(who, "body", amount, amount.total, REGENERATION))
        update_conditions(decision, before)
