"""A foe's health in words."""

from phasekeeper.domain.games import RULESETS, AnyState

# Few and wide, so that counting the damage between two words gives little away.
WORDS = ((1, "unhurt"), (1 / 2, "hurt"), (1 / 4, "badly hurt"))
WORST = "critical"

EFFORT = ("end",)  # gauges that acting wears down, which say nothing of wounds


def health(state: AnyState, who: str) -> str:
    gauges = RULESETS[state.rules].gauges(state, who)
    left = min((g.now / g.full for g in gauges if g.full > 0 and g.name not in EFFORT), default=1)
    return next((word for least, word in WORDS if left >= least), WORST)
