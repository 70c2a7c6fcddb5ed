import pytest

from tests.novus.cast import duel, move, odds, troll, wren


@pytest.mark.parametrize(
    ("own", "rng", "increment"), [(70, 20, 90), (70, 50, 105), (75, 50, 112), (30, 50, 50), (70, -40, 30), (30, -40, 1)]
)
def test_gains_are_capped_at_twenty_feet_or_half_and_losses_leave_a_foot(own, rng, increment):
    archer = wren(weapons=[{"name": "Long Bow", "skill": "Bows", "increment": own}])
    fight = duel(archer, troll(), move("Lob", kind="ranged", ap=3, rng=rng))
    assert odds(fight, "Troll as Lob")["increment"] == increment
