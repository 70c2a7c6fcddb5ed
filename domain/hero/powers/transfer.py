"""Transfer."""

from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.state import HeroDecision, Signal
from phasekeeper.domain.hero.powers.adjustment import drain, fade, giving
from phasekeeper.domain.hero.powers.traits import AimedAtTraits
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term, sum_of

TRANSFER = Chapter("HERO", "Healing and adjusting").rule(
    "TRANSFER",
    "A Transfer, which only 5th Edition has, is a Drain whose points go to its user as an Aid. He gains no more in all "
    "than its dice could roll.",
    reading="He gains the trait that was taken, unless the sheet names another. The Drain goes on when he can gain no "
    "more.",
)


class Transfer(AimedAtTraits):
    called_by, rule, points = ("transfer", TRANSFER), TRANSFER, {5: 15, 6: 15}

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        if (taken := drain(decision, hit, who, count)) and hit.who in decision.state.combatants:
            gains = [hit.form.gives] if hit.form.gives else hit.form.traits
            points = sum_of("Points", Term(f"taken from {who}", taken, TRANSFER))
            giving("Transfer", TRANSFER, hit).make(decision, hit.who, gains, points)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal is Signal.TURN_ENDS:
            fade(decision, TRANSFER)
