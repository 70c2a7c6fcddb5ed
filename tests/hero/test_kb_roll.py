import pytest

from tests.hero.ring import BOLT, has, ring


def flung(words, *first, **keys):
    fight = ring(options=["knockback"], **keys).given(*first)
    return fight.play(f"attack Birch roll 5 {words}").get("knockback"), has(fight, "prone")


@pytest.mark.parametrize(("roll", "expected"), [(9, (None, False)), (8, (0, True)), (5, (3, True))])
def test_body_rolled_less_two_dice_whatever_the_defence(roll, expected):
    assert flung(f"stun 28 body 8 knockback {roll}", birch={"ed": 40}) == expected


def test_resistance_comes_off_and_sixth_edition_counts_metres():
    assert flung("stun 28 body 8 knockback 5", birch={"knockback_resistance": 2}) == (1, True)
    assert flung("stun 28 body 8 knockback 5", birch={"knockback_resistance": 2}, rules="hero6") == (4, True)


def test_killing_damage_adds_a_die_and_flight_takes_one_away():
    assert flung("with Rifle dice 6 6 knockback 2 2 2") == (6, True)
    assert flung("with Rifle dice 6 6 knockback 2 2", "mark Birch airborne") == (8, True)


def test_a_mental_attack_does_none():
    assert flung("with Mind") == (None, False)


def test_there_is_none_without_the_option():
    assert not has(ring().given("attack Birch roll 5 stun 48 body 16"), "prone")


@pytest.mark.parametrize(("advantages", "far"), [(["extra knockback"], 5), (["nnd", "does knockback"], 1)])
def test_half_as_much_again_and_knockback_from_an_attack_that_does_no_body(advantages, far):
    fight = ring(BOLT | {"advantages": advantages}, options=["knockback"])
    assert fight.play("attack Birch roll 3 stun 28 body 8 knockback 7")["knockback"] == far
