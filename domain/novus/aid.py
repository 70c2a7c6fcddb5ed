"""First Aid: stopping bleeding, and making the dying stable."""

from typing import ClassVar

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.novus.health import HP_AID, BleedingChanged, require_able
from phasekeeper.domain.novus.roll import roll
from phasekeeper.domain.novus.state import BLEEDING, DYING, STABLE, NovusCommand, NovusDecision, NovusEvent
from phasekeeper.domain.novus.values import hindrances
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.terms import Sum, Term, sum_of


class AidRolled(NovusEvent, frozen=True):
    rule: ClassVar[str] = HP_AID
    who: str
    target: str
    bonus: Sum
    total: Sum
    tn: Sum
    success: bool


class GiveAid(NovusCommand, frozen=True):
    is_check = True
    who: str
    target: str
    bonus: int = 0

    @property
    def judged(self) -> tuple[int, ...]:
        return (self.bonus,) if self.bonus else ()

    def decide(self, decision: NovusDecision) -> None:
        healer, patient = decision.state[self.who], decision.state[self.target]
        if self.who != self.target or healer.disability != DYING:
            require_able(decision, self.who)
        if patient.bleeding:
            wound = Term(f"bleeding {patient.bleeding}", 3 * patient.bleeding, HP_AID, patient.conditions[BLEEDING])
            tn = sum_of("TN", Term("base", 15, HP_AID), wound)
        elif DYING in patient.conditions and STABLE not in patient.conditions:
            tn = sum_of("TN", Term(DYING, 25, HP_AID))
        else:
            message = f"{self.target} is neither bleeding nor sinking. To restore Hit Points, type `heal NAME N`."
            raise Refusal(HP_AID, message)
        bonus = sum_of("First Aid", Term("skill", self.bonus, HP_AID), *hindrances(healer))
        total = roll(decision, self.who, "aid", bonus)
        success = total.total >= tn.total
        decision.record(AidRolled(self.who, self.target, bonus, total, tn, success))
        if success and patient.bleeding:
            decision.record(BleedingChanged(self.target, 0))
        elif success:
            put_condition(decision, self.target, STABLE, HP_AID)
