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


def test_with_no_range_it_is_rolled_against_dcv_0():
    assert odds(ring(BOMB | {"limitations": ["no range"]}), "", "dcv") == 0


def test_a_selective_one_is_then_rolled_against_each_dcv():
    fight = ring(BOMB | {"advantages": ["area", "selective"]}).given(
        "attack Birch, Cedar rolls 15 15 15 stun 14 body 4"
    )
    assert (value(fight, "stun"), value(fight, "stun", "Cedar")) == (200, 186)


def test_personal_immunity_spares_its_maker():
    fight = ring(BOMB | {"advantages": ["area", "personal immunity"]}).given("attack Ash, Birch roll 3 stun 14 body 4")
    assert (value(fight, "stun", "Ash"), value(fight, "stun")) == (50, 186)
