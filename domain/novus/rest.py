"""What a rest restores, and what someone who has had none brings to his next fight."""

from collections.abc import Iterator

from phasekeeper.domain.common import Mark, SetValue
from phasekeeper.domain.messages import Command
from phasekeeper.domain.novus.effects import end_effects
from phasekeeper.domain.novus.expiry import relieve
from phasekeeper.domain.novus.health import full_hp
from phasekeeper.domain.novus.overrule import set_value, value_of
from phasekeeper.domain.novus.state import BLEEDING, PRONE, STABLE, UNCONSCIOUS, NovusCommand, NovusDecision, NovusState
from phasekeeper.domain.rest import REST


def rest(decision: NovusDecision, who: str, *, full: bool) -> None:
    fighter = decision.state[who]
    least = {"hp": full_hp(fighter.sheet).total, "sp": fighter.sheet.sp} if full else {"hp": 1}
    for field, value in least.items():
        if value_of(decision.state, who, field) < value:
            set_value(decision, who, field, value)
    if fighter.bleeding:
        set_value(decision, who, BLEEDING, 0)
    end_effects(decision, who, lambda each: each.last is not None or each.next_attack)
    for condition in (*fighter.expiry, UNCONSCIOUS, PRONE):
        relieve(decision, who, condition, REST)


class CarrySpent(NovusCommand, frozen=True):
    """The Spell Points that he spent in an earlier fight. A changed sheet may have fewer than that."""

    who: str
    spent: int

    def decide(self, decision: NovusDecision) -> None:
        set_value(decision, self.who, "sp", max(0, decision.state[self.who].sp - self.spent))


def carried(state: NovusState, who: str) -> Iterator[Command]:
    fighter = state[who]
    if STABLE in fighter.conditions:
        yield Mark(who, STABLE)
    if fighter.bleeding:
        yield SetValue(who, BLEEDING, fighter.bleeding)
    if spent := fighter.sheet.sp - fighter.sp:
        yield CarrySpent(who, spent)
