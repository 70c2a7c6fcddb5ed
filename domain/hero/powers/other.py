"""Any power that is not played: it is rolled and paid for, and its effect is the GM's."""

from phasekeeper.domain.hero.mechanic import AttackPower, SwitchedPower
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.rulebook import Chapter

POWER_OTHER = Chapter("HERO", "Other attacks").rule(
    "POWER-OTHER",
    "Any other power is rolled to hit and paid for like an attack, and its dice are added up.",
    basis="engine",
    gm="Its effect: `effect`, `mark`, `set` and `note` put that on the record.",
)


class PowerLanded(FighterEvent, frozen=True):
    """It has no dice, so its effect is the GM's to say."""

    rule = POWER_OTHER
    target: str
    attack: str
    note: str = ""


class OtherPower(AttackPower):
    called_by, rule = ("other",), POWER_OTHER

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        prepared.harmless = True

    def strikes(self, decision: HeroDecision, prepared: PreparedAttack, target: str) -> None:
        if not prepared.attack.negative:
            decision.record(PowerLanded(prepared.fighter.name, target, prepared.attack.name, prepared.attack.note))


class OtherConstantPower(SwitchedPower):
    """Only its END and its slot are played."""

    name = "other"


class Characteristics(SwitchedPower):
    name, needs = "characteristics", ("changes",)
