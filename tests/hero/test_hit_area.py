from tests.hero.cast import level
from tests.hero.ring import odds, power, ring, value

BOMB = power("4d6", advantages=["area"])


def test_it_is_rolled_against_the_hex_whatever_the_target_does():
    fight = ring(BOMB).given("Birch: abort dodge")
    assert (odds(fight, "range 4", "dcv"), odds(fight, "range 1", "dcv")) == (3, 0)


def test_one_roll_and_one_damage_roll_serve_everyone():
    fight = ring(BOMB, birch={"pd": 4}).given("attack Birch, Cedar roll 15 wait", "damage dice 4 4 4 4")
    assert (value(fight, "stun"), value(fight, "stun", "Cedar"), value(fight, "end", "Ash")) == (188, 184, 96)


def test_levels_count():
    assert odds(ring(BOMB, levels=[level(8)]).given("levels ocv 2"), "range 8", "ocv") == 7
