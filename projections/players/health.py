"""A foe's health in words."""

from phasekeeper.domain.games import RULESETS, AnyState

# Few and wide, so that counting the damage between two words gives little away.
WORDS = ((1, "unhurt"), (1 / 2, "hurt"), (1 / 4, "badly hurt"))
WORST = "critical"

EFFORT = ("end",)  # gauges that acting wears down, which say nothing of wounds


def health(state: AnyState, who: str) -> str:
    left = 1.0
    for gauge in RULESETS[state.rules].gauges(state, who):
        if gauge.full > 0 and gauge.name not in EFFORT:
            left = min(left, gauge.now / gauge.full)
    for least, word in WORDS:
        if left >= least:
            return word
    return WORST
